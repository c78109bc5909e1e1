"""Mettle's part of the windows."""
