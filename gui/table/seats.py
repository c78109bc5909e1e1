"""Seating sheets from their files, and making a sheet of an extra."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.seating import Reseat, Seat
from woundbox.core.errors import Refusal
from woundbox.core.files import names, sheets
from woundbox.core.game import fresh_id
from woundbox.core.text import tr
from woundbox.gui import dialogs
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

    def ask_to_keep(self, extra: str) -> None:
        name = names.safe_stem(self._performer.game.sheets[extra].called)
        suggestion = self._folder / f"{name}{sheets.SUFFIX}"
        title, kind = tr("Save as a sheet"), tr("Woundbox sheets")
        dialogs.choose_target(
            self._window, title, suggestion, kind, lambda to: self._keep(extra, to)
        )

    @property
    def _folder(self) -> Path:
        return self._library.files[self._table].path.parent

    def _keep(self, extra: str, path: Path) -> None:
        if sheet := self._performer.game.sheets.get(extra):
            try:
                self._library.create(replace(sheet, id=fresh_id()), path)
            except Refusal as refusal:
                self._performer.refuse(refusal)
            else:
                self._reseat(extra, path)

    def _reseat(self, seat: str, path: Path) -> None:
        try:
            who = self._library.open_for_table(self._table, path)
        except Refusal as refusal:
            self._performer.refuse(refusal)
        else:
            self._performer.perform(Reseat(seat, who, str(self._library.files[who].path)))


def _kinds() -> str:
    return f"{tr('Woundbox sheets')} (*{sheets.SUFFIX})"
