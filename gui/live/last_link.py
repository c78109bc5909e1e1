"""The link that this user last joined by. It opens their seat, so it stays in their own folder."""

import contextlib
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.files import disk
from woundbox.core.files.home import Home
from woundbox.core.live.links import Link, read_link


def joined_folder(home: Home) -> Path:
    return home.data / "joined"


def last_link(home: Home) -> Link | None:
    try:
        return read_link(disk.read_bytes(joined_folder(home) / "link").decode(errors="replace"))
    except Refusal:
        return None


def remember_link(home: Home, link: Link) -> None:
    with contextlib.suppress(OSError):  # It can be pasted again.
        joined_folder(home).mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.write_whole(joined_folder(home) / "link", link.url.encode())
