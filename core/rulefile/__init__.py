"""Rule systems that are read from `.wbrules` files."""
