"""Mettle: Health, Stun, Action Points and pools of dice."""
