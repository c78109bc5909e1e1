"""Many characters in a spreadsheet, one to a row."""
