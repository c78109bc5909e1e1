"""What packing and unpacking a campaign's zip share: the limits, and the rules for names."""

import re
import unicodedata

from woundbox.core.errors import Refusal
from woundbox.core.text import tr

MOST_FILES = 2000
MOST_BYTES = 512 * 1024 * 1024
"""For all the files together, unpacked."""
MOST_DEPTH = 16
CHUNK = 1024 * 1024
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")


def check_limits(count: int, size: int) -> None:
    if count > MOST_FILES:
        raise too_many_files()
    if size > MOST_BYTES:
        raise Refusal(tr("its files come to more than the limit of {n} MiB", n=MOST_BYTES // 2**20))


def too_many_files() -> Refusal:
    return Refusal(tr("it has more than the limit of {n:,} files", n=MOST_FILES))


def is_clutter(name: str) -> bool:
    """Whether it is hidden, or something that a file manager leaves in folders."""
    return name.startswith(".") or name.casefold() in _CLUTTER


def portable(name: str) -> str:
    """One file's or folder's name, with _ for each character that some system does not allow."""
    return re.sub(
        r'[\x00-\x1f\x7f<>:"\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]|[. ]$',
        "_",
        unicodedata.normalize("NFC", name),
    )
