"""Seating sheets from their files."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from woundbox.core.actions.seating import Reseat, Seat
from woundbox.core.errors import Refusal
from woundbox.core.files import sheets
from woundbox.core.table import Member
from woundbox.core.text import tr
from woundbox.gui import dialogs
from woundbox.gui.files.rescue import last_good_copy
from woundbox.gui.performer import Performer


class Seats:
    def __init__(self, performer: Performer, window: QWidget) -> None:
        self._performer, self._window = performer, window
        self._library, self._table = performer.workspace.library, performer.place

    def ask_for_sheets(self) -> None:
        dialogs.choose_files(self._window, tr("Seat sheets"), self._folder, _kinds(), self.seat)

    def seat(self, paths: Sequence[Path]) -> None:
        """All of them, or none."""
        try:
            opened = {self._library.open_for_table(self._table, path): path for path in paths}
        except Refusal as refusal:
            self._performer.refuse(refusal)
        else:
            self._performer.perform(
                Seat({who: str(self._library.files[who].path) for who in opened})
            )

    def locate(self, seat: str) -> None:
        def found(paths: list[Path]) -> None:
            self._reseat(seat, paths[0])

        dialogs.choose_files(self._window, tr("Locate the sheet"), self._folder, _kinds(), found)

    def recover(self, seat: Member) -> None:
        try:
            path = last_good_copy(
                self._library, self._performer.workspace.home, Path(seat.path or "")
            )
        except Refusal as refusal:
            self._performer.refuse(refusal)
        else:
            self._reseat(seat.id, path)

    @property
    def _folder(self) -> Path:
        return self._library.files[self._table].path.parent

    def _reseat(self, seat: str, path: Path) -> None:
        try:
            who = self._library.open_for_table(self._table, path)
        except Refusal as refusal:
            self._performer.refuse(refusal)
        else:
            self._performer.perform(Reseat(seat, who, str(self._library.files[who].path)))


def _kinds() -> str:
    return f"{tr('Woundbox sheets')} (*{sheets.SUFFIX})"
