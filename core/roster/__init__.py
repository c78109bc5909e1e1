"""Importing and exporting rosters: spreadsheets with one character in each row."""
