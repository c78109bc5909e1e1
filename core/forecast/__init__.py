"""How a fight is likely to go, found by fighting it many times."""
