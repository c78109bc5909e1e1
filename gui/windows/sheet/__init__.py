"""The sheet window, less what a rule system adds to it."""
