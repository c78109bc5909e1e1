"""The secrets with which one table is hosted. They stay in the host's own folder."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from woundbox.core.errors import Refusal
from woundbox.core.files import disk
from woundbox.core.files.home import Home
from woundbox.core.text import tr

WATCHER = "watch"
"""The seat of a screen that only watches."""
USUAL_PORT = 47615
_TOKEN_BYTES = 16


class _Kept(Struct):
    """The contents of a table's file of secrets."""

    version: int = 1
    secret: str = field(default_factory=lambda: secrets.token_hex(_TOKEN_BYTES))
    tokens: dict[str, Annotated[str, Meta(pattern=r"\A[-\w]{16,100}\Z")]] = field(
        default_factory=dict
    )
    address: str = ""
    port: Annotated[int, Meta(ge=0, le=65535)] = USUAL_PORT


class Tokens:
    """A token for each seat, and the address last used. Each change is written at once."""

    def __init__(self, home: Home, table_id: str) -> None:
        self._path = home.hosting / f"{hashlib.sha256(table_id.encode()).hexdigest()[:24]}.json"
        self._kept = _read(self._path)

    @property
    def secret(self) -> bytes:
        return hashlib.sha256(self._kept.secret.encode()).digest()

    @property
    def last_place(self) -> tuple[str, int]:
        """The address is empty unless the GM chose it."""
        return self._kept.address, self._kept.port

    def note_place(self, address: str, port: int) -> None:
        if (address, port) != self.last_place:
            self._write(address=address, port=port)

    def of(self, seats: Iterable[str]) -> dict[str, str]:
        """The token of each of these seats. Any that has none is given one."""
        seats = list(seats)
        if not all(map(self.has, seats)):
            self._write({each: _new_token() for each in seats if not self.has(each)})
        return {seat: self._kept.tokens[seat] for seat in seats}

    def has(self, seat: str) -> bool:
        return seat in self._kept.tokens

    def seat_with(self, token: str) -> str | None:
        given, known = token.encode(), self._kept.tokens.items()
        return next((seat for seat, own in known if hmac.compare_digest(own.encode(), given)), None)

    def revoke(self, seat: str) -> None:
        self._write({seat: _new_token()})

    def swap(self, seat: str, other: str) -> None:
        tokens = self.of([seat, other])
        self._write({seat: tokens[other], other: tokens[seat]})

    def _write(self, tokens: Mapping[str, str] = {}, **changes: object) -> None:
        """Raises `Refusal`: a token that is revoked only in memory would work again next week."""
        # Another program may have revoked one since this one read the file.
        kept = _read(self._path) if self._path.exists() else self._kept
        kept = msgspec.structs.replace(kept, tokens={**kept.tokens, **tokens}, **changes)
        with disk.writing(self._path):
            self._path.parent.parent.mkdir(parents=True, exist_ok=True)
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            disk.write_whole(self._path, msgspec.json.format(msgspec.json.encode(kept)))
        self._kept = kept


def _new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def _read(path: Path) -> _Kept:
    if not path.exists():
        return _Kept()
    try:
        text = disk.read_bytes(path).decode("utf-8-sig")
        return msgspec.json.decode(text, type=_Kept, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            tr(
                "The table’s links cannot be read from {file} ({cause})."
                " Delete it to have new ones made.",
                file=path,
                cause=error,
            )
        ) from None
