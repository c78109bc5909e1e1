"""Seating sheets from their files, which are read on the reading thread."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.creation import follows
from woundbox.core.actions.seating import Reseat, Seat, Succeed
from woundbox.core.errors import Refusal
from woundbox.core.files import sheets
from woundbox.core.files.paths import as_text, from_text
from woundbox.core.play import Action
from woundbox.core.sharing.loading import Loaded, Unreadable
from woundbox.core.table import Member
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.action_runner import ActionRunner, Then
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.files.rescue import copy_last_good
from woundbox.gui.widgets import dialogs


class Seats(QObject):
    """Asks for sheets' files, opens them, and submits the action that seats them."""

    def __init__(self, runner: ActionRunner, files: OpenFiles, window: QWidget) -> None:
        super().__init__(window)
        self._runner, self._files, self._window = runner, files, window
        self._table = runner.document_id

    def ask_for_sheets(self) -> None:
        dialogs.choose_files(self._window, tr("Seat sheets"), self._folder, _kinds(), self.seat)

    def seat(self, paths: Sequence[Path]) -> None:
        """Seat all of them, or none."""
        self._open(lambda: paths, self._seating)

    def _seating(self, paths: dict[str, str]) -> Action:
        """A sheet that was made as a dead member's next character takes their seat."""
        state = self._runner.state
        if len(paths) == 1:
            ((who, path),) = paths.items()
            for member in state.tables[self._table].members:
                if (dead := state.sheets.get(member.id)) and follows(state.sheets[who], dead):
                    return Succeed(dead.id, who, path)
        return Seat(paths)

    def locate(self, seat: Member) -> None:
        was = from_text(seat.path or "")

        def found(paths: list[Path]) -> None:
            then = partial(self._find_neighbours, was, paths[0])
            self._open(lambda: paths[:1], partial(_reseat, seat.id), then)

        title = tr("Locate the sheet of {name}", name=shortened(Path(seat.path or "").stem))
        dialogs.choose_files(self._window, title, self._folder, _kinds(), found)

    def recover(self, seat: Member) -> None:
        damaged = from_text(seat.path or "")
        self._open(lambda: [copy_last_good(self._files, damaged)], partial(_reseat, seat.id))

    @property
    def _folder(self) -> Path:
        return self._files.files[self._table].path.parent

    def _find_neighbours(self, was: Path, now: Path, *_: object) -> None:
        state = self._runner.state
        missing = [m for m in state.tables[self._table].members if m.id not in state.sheets]
        look = partial(self._files.loader().load_neighbours, missing, was, now)
        self._files.reader.fetch(look, self._seat_neighbours, self)

    def _seat_neighbours(self, found: Sequence[Loaded]) -> None:
        """Opening a sheet fills the seat that has its id."""
        names = []
        for loaded in found:
            sheet, state = loaded.contents.main, self._runner.state
            table = state.table_of(sheet.id)
            if table and table.id == self._table and not state.find(sheet.id):
                self._files.adopt(loaded)
                names.append(shortened(sheet.called))
        if names:
            self._runner.said.emit(tr("Found {names} too.", names=listed(names)))

    def _open(
        self,
        find: Callable[[], Sequence[Path]],
        action_for: Callable[[dict[str, str]], Action],
        then: Then | None = None,
    ) -> None:
        """`find` runs on the reading thread. `action_for` gets each sheet's path by its id."""
        files, loader = self._files, self._files.loader()

        def seat(loaded: Sequence[Loaded | Unreadable]) -> None:
            if self._table not in files.files:  # The table was closed meanwhile.
                return
            try:
                opened = [files.adopt_for_table(self._table, each) for each in loaded]
            except Refusal as refusal:
                self._runner.refuse(refusal)
            else:
                paths = {who: as_text(files.files[who].path) for who in opened}
                self._runner.perform(action_for(paths), then=then)

        files.reader.fetch(
            lambda: list(map(loader.load_sheet, find())), seat, self, self._runner.refuse
        )


def _reseat(seat: str, paths: dict[str, str]) -> Reseat:
    ((who, path),) = paths.items()
    return Reseat(seat, who, path)


def _kinds() -> str:
    return f"{tr('Woundbox sheets')} (*{sheets.SUFFIX})"
