"""Stand-ins for the ids of foes and of the hidden, in all that goes to a device.

Extras who arrive together are numbered in a row, so a gap in real ids would betray a hidden one.
"""

import hashlib
import re
from collections.abc import Mapping

import msgspec

from woundbox.core.table import Member, Table

_KEY = re.compile(rb'("[a-z_]+:)([^"]+)')
"""The key of a row or a command may end in an id, as in “by:…”."""


class Aliases:
    """Swaps ids in JSON. The same secret gives the same stand-ins after a restart."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._members: tuple[Member, ...] = ()
        self._outward: dict[bytes, bytes] = {}
        self._inward: dict[bytes, bytes] = {}

    def follow(self, table: Table) -> None:
        """Those who have left keep their stand-ins, since sheets still refer to them."""
        if table.members is self._members:
            return
        self._members = table.members
        for member in table.members:
            real = _in_json(member.id)
            if not (member.hidden or (member.path is None and member.side != "party")):
                self._outward.pop(real, None)
            elif real not in self._outward:
                alias = hashlib.blake2s(real, key=self._secret, digest_size=8).hexdigest().encode()
                self._outward[real], self._inward[alias] = alias, real

    def encode(self, value: object, viewer: str = "") -> bytes:
        """A viewer's own id stays as it is."""
        return _swapped(msgspec.json.encode(value), self._outward, _in_json(viewer))

    def alias(self, who: str) -> str:
        return self._outward.get(real := _in_json(who), real).decode()

    def restore(self, data: bytes) -> bytes:
        return _swapped(data, self._inward)


def _in_json(text: str) -> bytes:
    return msgspec.json.encode(text)[1:-1]


def _swapped(data: bytes, ids: Mapping[bytes, bytes], kept: bytes = b"") -> bytes:
    def in_key(found: re.Match[bytes]) -> bytes:
        return found[0] if found[2] == kept else found[1] + ids.get(found[2], found[2])

    pieces = (data := _KEY.sub(in_key, data)).split(b'"')
    if ids.keys().isdisjoint(pieces):
        return data
    return b'"'.join([each if each == kept else ids.get(each, each) for each in pieces])
