"""Saving by itself, from snapshots, on the worker's thread."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.files import disk
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.files.tables import TableFile, encode_table
from woundbox.core.game import Game
from woundbox.gui.files.open_file import OpenFile
from woundbox.gui.files.worker import Worker

SAVE_AFTER_MS = 400
RETRY_AFTER_MS = 3000


class Saver(QObject):
    file_changed = Signal(str)
    """A document's path or saved state has changed."""

    def __init__(self, game: Game, files: dict[str, OpenFile], parent: QObject) -> None:
        super().__init__(parent)
        self._game, self._files = game, files
        self.worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_dirty)

    def touch(self, places: Iterable[str]) -> None:
        for place in places:
            file = self._files.get(place)
            if file and not file.dirty:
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
        for place, file in self._files.items():
            if file.dirty:
                file.dirty = False
                file.writing += 1
                file.revision += 1
                write = partial(_write, file.path, self._snapshot(place, file))
                self.worker.submit(write, partial(self._written, place, file))

    def _snapshot(self, place: str, file: OpenFile) -> Callable[[], bytes]:
        sheets = self._game.sheets
        if place in sheets:
            unknown = file.unknown.get(place, {})
            return partial(encode_sheet, SheetFile(sheets[place], file.revision, unknown))
        table = self._game.tables[place]
        # A sheet may have been saved elsewhere since it was seated.
        members = tuple(
            replace(m, path=str(self._files[m.id].path)) if m.id in self._files else m
            for m in table.members
        )
        extras = {m.id: sheets[m.id] for m in members if m.path is None}
        snapshot = TableFile(replace(table, members=members), extras, file.revision, file.unknown)
        return partial(encode_table, snapshot, file.path.parent)

    def _written(self, place: str, file: OpenFile, _: None, error: Exception | None) -> None:
        file.writing -= 1
        file.trouble = disk.cause_of(error) if isinstance(error, OSError) else str(error or "")
        if error:
            file.dirty = True
            self._save_within(RETRY_AFTER_MS)
        self.file_changed.emit(place)


def _write(path: Path, encode: Callable[[], bytes]) -> None:
    disk.write_whole(path, encode())
