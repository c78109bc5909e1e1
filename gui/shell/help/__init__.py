"""The rules reference, the list of shortcuts, and About."""
