"""Words for wounds, scars, and experience."""
