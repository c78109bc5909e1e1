"""The welcome, sheet and table windows."""
