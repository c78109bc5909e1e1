"""The file behind each open document, and saving it by itself."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.files import disk
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.files.unknown import Unknown
from woundbox.core.game import Game
from woundbox.gui.worker import Worker

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 3000


@dataclass(eq=False)
class OpenFile:
    path: Path
    revision: int = 0
    unknown: Unknown = field(default_factory=dict)
    dirty: bool = False
    writing: int = 0
    trouble: str = ""
    """Why the last save failed."""

    @property
    def saved(self) -> bool:
        return not (self.dirty or self.writing)


class Library(QObject):
    file_changed = Signal(str)
    """A document's path or saved state has changed."""

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self._game = game
        self.files: dict[str, OpenFile] = {}
        self.worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_dirty)

    def place_of(self, path: Path) -> str | None:
        """The document that is open from this file, by whatever path or link."""
        for place, file in self.files.items():
            try:
                if file.path == path or file.path.samefile(path):
                    return place
            except OSError:
                continue
        return None

    def touch(self, place: str) -> None:
        file = self.files[place]
        if not file.dirty:
            file.dirty = True
            self.file_changed.emit(place)
        self._save_within(SAVE_AFTER_MS)

    def save_soon(self) -> None:
        self._save_within(0)

    def flush(self) -> None:
        """Save now, and wait. For closing and quitting only."""
        self.worker.wait()
        self._save_dirty()
        self.worker.wait()

    def stop(self) -> None:
        self._timer.stop()
        self.worker.stop()

    def _save_within(self, milliseconds: int) -> None:
        # Not restarted by further changes, so that steady typing is saved too.
        if not self._timer.isActive() or self._timer.remainingTime() > milliseconds:
            self._timer.start(milliseconds)

    def _save_dirty(self) -> None:
        for place, file in self.files.items():
            if file.dirty:
                file.dirty = False
                file.writing += 1
                file.revision += 1
                snapshot = SheetFile(self._game.sheets[place], file.revision, file.unknown)
                self.worker.submit(
                    partial(_write, file.path, snapshot), partial(self._written, place, file)
                )

    def _written(self, place: str, file: OpenFile, _: None, error: Exception | None) -> None:
        file.writing -= 1
        file.trouble = disk.cause_of(error) if isinstance(error, OSError) else str(error or "")
        if error:
            file.dirty = True
            self._save_within(RETRY_AFTER_MS)
        self.file_changed.emit(place)


def _write(path: Path, snapshot: SheetFile) -> None:
    disk.write_whole(path, encode_sheet(snapshot))
