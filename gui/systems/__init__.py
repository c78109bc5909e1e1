"""The panels that each built-in rule system needs of its own."""
