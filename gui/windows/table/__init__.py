"""The GM's table window."""
