"""Comparing a file of an earlier version with the same file saved again."""


def cut_to(old, new):
    """`new` without the keys that a later version has added."""
    if isinstance(old, dict):
        return {key: cut_to(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new
