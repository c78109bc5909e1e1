"""Reading and writing sheets and tables."""
