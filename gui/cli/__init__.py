"""The commands that `launch` hands over to."""
