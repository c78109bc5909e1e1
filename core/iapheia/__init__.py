"""Iapheia: a Pain Threshold and wounds in place of hit points."""
