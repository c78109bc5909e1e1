"""Bytes as text, for files that people save from other programs."""

import math

# With more to choose from, the guess is wrong for about half of all short files.
_GUESSED_AMONG = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def guessed_text(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding; None if it is not text."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data, cp_isolation=_GUESSED_AMONG, threshold=math.inf, preemptive_behaviour=False
    )
    # Its ranking can put Mac Roman above valid UTF-8. UTF-16 can be valid UTF-8, but with NULs.
    utf_8 = (each for each in matches if each.encoding == "utf_8" and b"\0" not in data)
    guess = next(utf_8, matches.best())
    return None if guess is None else (str(guess), guess.encoding)
