"""What the program remembers between starts. None of it is worth failing to start for."""

import contextlib
from pathlib import Path

import msgspec
from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.files import disk, jsontext

MOST_RECENT = 10
MOST_PLACED = 60


class Placement(Struct, frozen=True):
    """A file, and how its window stood."""

    path: str
    name: str = ""
    geometry: bytes = b""
    compact: bool = False
    on_top: bool = False
    extra: str = ""
    """The id of an extra, whose window this is; the file is their table's."""


class Settings(Struct):
    theme: str = "system"
    zoom: int = 100
    animations: bool = True
    open: list[Placement] = []
    recent: list[Placement] = []

    @classmethod
    def read(cls, path: Path) -> "Settings":
        settings = cls()
        with contextlib.suppress(Refusal):
            raw = jsontext.parse(disk.read_bytes(path))
            for name, field in fields_of(cls).items():
                with contextlib.suppress(Refusal):
                    if isinstance(raw, dict) and name in raw:
                        setattr(settings, name, field.accept(raw[name]))
        return settings

    def encode(self) -> bytes:
        return jsontext.laid_out(msgspec.to_builtins(self))

    def placement_of(self, path: Path, extra: str = "") -> Placement | None:
        return next(
            (p for p in (*self.open, *self.recent) if (p.path, p.extra) == (str(path), extra)), None
        )

    def note_recent(self, placement: Placement) -> None:
        others = [each for each in self.recent if each.path != placement.path]
        self.recent = [placement, *others][:MOST_PLACED]
