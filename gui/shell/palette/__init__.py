"""Ctrl+K: find any command or character by typing."""
