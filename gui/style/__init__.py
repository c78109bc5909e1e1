"""Colours, fonts, painting, animation, speech, and the user's settings."""
