"""Resting, and what time refills."""
