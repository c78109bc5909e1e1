"""Iapheia's part of the windows."""
