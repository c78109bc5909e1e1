"""What the program remembers between starts. A bad value is skipped, and never stops a start."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.files import disk, jsontext, paths

MOST_RECENT = 10
MOST_PLACED = 60


class Placement(Struct, frozen=True):
    """A file, and the position and mode of its window."""

    path: str
    name: str = ""
    geometry: bytes = b""
    compact: bool = False
    on_top: bool = False
    extra: str = ""
    """The id of an extra, whose window this is; the file is their table's."""
    players_view: bytes = b""
    """The geometry of a table's players' view, if that is open."""
    dead: bool = False
    table: str = ""
    """The name of the table at which the character last sat."""
    rules: str = ""
    """The title of the character's rule system."""
    open_panes: tuple[str, ...] | None = None
    """Those of a table's side panes that are unfolded."""


def distinctions_of(placements: Sequence[Placement]) -> list[str]:
    """What tells each from its namesakes among these."""
    from woundbox.core.files.namesakes import Named, distinctions

    return distinctions(
        [Named(p.name or Path(p.path).stem, Path(p.path), p.table, p.rules) for p in placements]
    )


def _after(moves: Mapping[Path, Path], path: Path) -> Path:
    moved = (moves[old] / path.relative_to(old) for old in (path, *path.parents) if old in moves)
    return next(moved, path)


class Settings(Struct):
    """The contents of the settings file."""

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
        return settings._with_paths(lambda text: str(paths.from_text(text)))

    def encode(self) -> bytes:
        return jsontext.laid_out(msgspec.to_builtins(self._with_paths(paths.as_text)))

    def _with_paths(self, convert: Callable[[str], str]) -> "Settings":
        opened, recent = (
            [replace(each, path=convert(each.path)) for each in placements]
            for placements in (self.open, self.recent)
        )
        return replace(self, open=opened, recent=recent)

    def placement_of(self, path: Path, extra: str = "") -> Placement | None:
        return next(
            (p for p in (*self.open, *self.recent) if (p.path, p.extra) == (str(path), extra)), None
        )


class SettingsStore(QObject):
    """Holds the settings, and has them written whenever they change."""

    recent_changed = Signal()

    def __init__(
        self, path: Path, later: Callable[[Callable[[], None]], None], parent: QObject
    ) -> None:
        """`later` runs a job on the saving thread."""
        super().__init__(parent)
        self._path, self._later = path, later
        self.current = Settings.read(path)

    def save(self) -> None:
        path, data = self._path, self.current.encode()

        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_whole(path, data)

        self._later(write)

    def note_recent(self, placement: Placement) -> None:
        others = [each for each in self.current.recent if each.path != placement.path]
        if not placement.table:  # A sheet that is opened alone does not know its table.
            earlier = (each.table for each in self.current.recent if each.path == placement.path)
            placement = replace(placement, table=next(earlier, ""))
        self.current.recent = [placement, *others][:MOST_PLACED]
        self.recent_changed.emit()

    def repoint_recent(self, moves: Mapping[Path, Path]) -> None:
        """Files that have moved, alone or with a folder, keep their places and their windows'."""
        by_path: dict[str, Placement] = {}
        for each in self.current.recent:
            path = str(_after(moves, Path(each.path)))
            by_path.setdefault(path, replace(each, path=path))
        self.current.recent = list(by_path.values())
        self.save()
        self.recent_changed.emit()

    def note_deaths(self, dead: Mapping[str, bool]) -> None:
        """Mark the recent files at these paths as holding someone dead, or alive."""
        recent = self.current.recent
        if any(dead.get(each.path, each.dead) != each.dead for each in recent):
            self.current.recent = [replace(p, dead=dead.get(p.path, p.dead)) for p in recent]
            self.save()
            self.recent_changed.emit()

    def forget_recent(self, path: Path) -> None:
        self.current.recent = [each for each in self.current.recent if each.path != str(path)]
        self.recent_changed.emit()
