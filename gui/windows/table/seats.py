"""Seating sheets from their files."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from woundbox.core.actions.seating import Reseat, Seat
from woundbox.core.errors import Refusal
from woundbox.core.files import sheets
from woundbox.core.table import Member
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.files.rescue import last_good_copy
from woundbox.gui.widgets import dialogs


class Seats:
    def __init__(self, runner: ActionRunner, window: QWidget) -> None:
        self._runner, self._window = runner, window
        self._library, self._table = runner.session.library, runner.document_id

    def ask_for_sheets(self) -> None:
        dialogs.choose_files(self._window, tr("Seat sheets"), self._folder, _kinds(), self.seat)

    def seat(self, paths: Sequence[Path]) -> None:
        """All of them, or none."""
        try:
            opened = {self._library.open_for_table(self._table, path): path for path in paths}
        except Refusal as refusal:
            self._runner.refuse(refusal)
        else:
            self._runner.perform(Seat({who: str(self._library.files[who].path) for who in opened}))

    def locate(self, seat: str) -> None:
        def found(paths: list[Path]) -> None:
            self._reseat(seat, paths[0])

        dialogs.choose_files(self._window, tr("Locate the sheet"), self._folder, _kinds(), found)

    def recover(self, seat: Member) -> None:
        try:
            path = last_good_copy(self._library, self._runner.session.home, Path(seat.path or ""))
        except Refusal as refusal:
            self._runner.refuse(refusal)
        else:
            self._reseat(seat.id, path)

    @property
    def _folder(self) -> Path:
        return self._library.files[self._table].path.parent

    def _reseat(self, seat: str, path: Path) -> None:
        try:
            who = self._library.open_for_table(self._table, path)
        except Refusal as refusal:
            self._runner.refuse(refusal)
        else:
            self._runner.perform(Reseat(seat, who, str(self._library.files[who].path)))


def _kinds() -> str:
    return f"{tr('Woundbox sheets')} (*{sheets.SUFFIX})"
