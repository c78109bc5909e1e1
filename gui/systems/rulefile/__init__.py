"""The panels of the games that come from rule files."""
