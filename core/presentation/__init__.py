"""What a sheet shows and offers, as plain data that a window, a page or paper can draw."""
