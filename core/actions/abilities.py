"""Using abilities and casting spells."""
