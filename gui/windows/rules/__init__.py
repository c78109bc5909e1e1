"""The window in which a rule file is written."""
