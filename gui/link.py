"""One character as a widget sees them: the sheet now, a signal when it changes, a way to act."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, cast

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.system import S
from woundbox.gui.performer import Performer

if TYPE_CHECKING:
    from woundbox.gui.widgets.panel import Panel


class Command(Struct, frozen=True):
    """Something that can be done with a character, for a button or a menu."""

    key: str
    label: str
    run: "Action | Callable[[Link[Any]], object]"
    tip: str = ""
    place: str = ""
    """Where on the sheet its button goes: beside that box track, or in that card."""
    primary: bool = False


class Link(QObject, Generic[S]):
    changed = Signal()
    company_changed = Signal()
    """This character, or anyone at their table."""
    panel_wanted = Signal(object)

    def __init__(self, performer: Performer, who: str, parent: QObject) -> None:
        super().__init__(parent)
        self.performer = performer
        self.game = performer.game
        self.who = who
        self._last = self.game.sheets[who]
        performer.workspace.changed.connect(self._world_changed)

    @property
    def sheet(self) -> S:
        """The last state known, if the character has just left."""
        return cast(S, self.game.sheets.get(self.who, self._last))

    def follow(self, refresh: Callable[[], None]) -> None:
        """`refresh` must be a QObject's bound method, so that it stops when its owner goes."""
        self.changed.connect(refresh)
        refresh()

    def tablemates(self) -> list[Sheet]:
        table = self.game.table_of(self.who)
        seats = (seat for seat in (table.members if table else ()) if not seat.away)
        return [s for seat in seats if seat.id != self.who and (s := self.game.sheets.get(seat.id))]

    def run(self, what: "Command | Action") -> None:
        run = what.run if isinstance(what, Command) else what
        if isinstance(run, Action):
            self.performer.perform(run)
        else:
            run(self)

    def open_panel(self, make: Callable[["Link[S]"], "Panel[S]"]) -> None:
        self.performer.dismiss()
        self.panel_wanted.emit(make(self))

    def _world_changed(self, ids: frozenset[str]) -> None:
        if self.who not in self.game.sheets:
            return
        table = self.game.table_of(self.who)
        if self.who in ids:
            self._last = self.sheet
            self.changed.emit()
        if self.who in ids or (table and table.id in ids):
            self.company_changed.emit()


class Opens(Struct, frozen=True):
    """What a command runs to open a panel."""

    make: Callable[..., "Panel[Any]"]
    arguments: tuple[object, ...] = ()

    def __call__(self, link: Link[Any]) -> None:
        link.open_panel(lambda link: self.make(link, *self.arguments))
