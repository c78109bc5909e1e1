"""The GM’s side of a live table. It loads when Host is pressed."""
