"""The files behind what is open: opening them, and saving them by themselves."""
