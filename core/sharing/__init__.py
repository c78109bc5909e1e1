"""One file, changed on two machines."""
