"""A sheet or a table as a widget sees it: its state, a signal when it changes, a way to act."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, cast

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.engine import Document
from woundbox.core.play import Action, S
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table, present_at
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner

if TYPE_CHECKING:
    from woundbox.gui.widgets.panel import BasePanel


class Command(Struct, frozen=True):
    """Something that can be done with a character, for a button or a menu."""

    key: str
    label: str
    run: "Action | Callable[[Any], object]"
    tip: str = ""
    place: str = ""
    """Where on the sheet its button goes: beside that box track, or in that card."""
    primary: bool = False
    keys: str = ""
    """Its shortcut."""


class DocumentHandle(QObject):
    changed = Signal()
    settled = Signal()
    """The same, once wounds, numbers and rows have been drawn. Logs can wait that long."""
    panel_wanted = Signal(object)

    def __init__(self, runner: ActionRunner, who: str, parent: QObject) -> None:
        super().__init__(parent)
        self.runner = runner
        self.game = runner.game
        self.who = who
        found = self.game.find(who)
        assert found is not None
        self._last = found
        self._after_painting = QTimer(self, singleShot=True, interval=0)
        self._after_painting.timeout.connect(self._settle)
        self._relay = runner.session.signal_for(who)
        self._relay.changed.connect(self._world_changed)

    @property
    def document(self) -> Document:
        """The last state known, if it has just left."""
        return self.game.find(self.who) or self._last

    def follow(self, refresh: Callable[[], None]) -> None:
        """`refresh` must be a QObject's bound method, so that it stops when its owner goes."""
        self.changed.connect(refresh)
        refresh()

    def trail(self, refresh: Callable[[], None]) -> None:
        self.settled.connect(refresh)
        refresh()

    def run(self, what: "Command | Action") -> None:
        run = what.run if isinstance(what, Command) else what
        if isinstance(run, Action):
            self.runner.perform(run)
        else:
            run(self)

    def show_panel(self, panel: "BasePanel") -> None:
        self.runner.dismiss()
        self.panel_wanted.emit(panel)

    def _world_changed(self) -> None:
        if found := self.game.find(self.who):
            before, self._last = self._last, found
            self._tell(before)
            self._after_painting.start()

    def _tell(self, before: Document) -> None:
        self.changed.emit()

    def _settle(self) -> None:
        if self.game.find(self.who):
            self.settled.emit()


class SheetHandle(DocumentHandle, Generic[S]):
    restated = Signal()
    """It has changed in more than its log. Most rolls change nothing else."""
    suggested = ""
    """Whom the next panel starts with as the other one."""
    last_opponent = ""

    @property
    def sheet(self) -> S:
        return cast(S, self.document)

    def follow_state(self, refresh: Callable[[], None]) -> None:
        self.restated.connect(refresh)
        refresh()

    def _tell(self, before: Document) -> None:
        if before.log is self.sheet.log or replace(before, log=self.sheet.log) != self.sheet:
            self.restated.emit()
        super()._tell(before)

    def tablemates(self) -> list[Sheet]:
        table = self.game.table_of(self.who)
        everyone = present_at(table, self.game.sheets) if table else ()
        return [sheet for sheet in everyone if sheet.id != self.who]

    def open_panel(self, make: Callable[["SheetHandle[S]"], "BasePanel"]) -> None:
        self.show_panel(make(self))


class TableHandle(DocumentHandle):
    """It changes when the table does, or anyone at it."""

    def __init__(self, runner: ActionRunner, parent: QObject) -> None:
        super().__init__(runner, runner.document_id, parent)
        self.selection: Callable[[], list[Sheet]] = list
        self._handles: dict[str, SheetHandle[Any]] = {}

    @property
    def table(self) -> Table:
        return cast(Table, self.document)

    def present(self) -> list[Sheet]:
        return present_at(self.table, self.game.sheets)

    def of(self, who: str) -> SheetHandle[Any]:
        """One member, whose panels open in the table's window."""
        if who not in self._handles:
            self._handles[who] = SheetHandle(self.runner, who, self)
            self._handles[who].panel_wanted.connect(self.panel_wanted)
        return self._handles[who]

    def open_panel(self, make: Callable[[ActionRunner], "BasePanel"]) -> None:
        self.show_panel(make(self.runner))


class Opens(Struct, frozen=True):
    """What a command runs to open a panel."""

    make: Callable[..., "BasePanel"]
    arguments: tuple[object, ...] = ()

    def __call__(self, handle: SheetHandle[Any]) -> None:
        handle.open_panel(lambda handle: self.make(handle, *self.arguments))


class ForSelected(Struct, frozen=True):
    """What a table runs for the first one selected. A second is the other one in it."""

    rules: str
    command: Command

    def __call__(self, table: TableHandle) -> None:
        selected = table.selection()
        if not selected:
            table.runner.refuse(tr("Select a character first."))
        elif selected[0].rules != self.rules:
            title = SYSTEMS[self.rules].title
            table.runner.refuse(
                tr("That is for characters who play by {rules} rules.", rules=title)
            )
        else:
            handle = table.of(selected[0].id)
            handle.suggested = selected[1].id if len(selected) > 1 else ""
            handle.run(self.command)
