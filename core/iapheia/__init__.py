"""The Iapheia rule system, which has a Pain Threshold and wounds in place of hit points."""
