"""The running program: starting Qt, one instance for each user, and the window manager."""
