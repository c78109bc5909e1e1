"""One sheet or table as a widget sees it: its state, signals when it changes, and a way to act."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, cast

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.display.gear import aimed
from woundbox.core.display.outcomes import explain_box
from woundbox.core.display.sheet import SheetDisplay, sheet_display
from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, S
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.boxes import Box
from woundbox.core.presentation.commands import Ask, Command, ForSelected, Intent
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Hazard, Sheet
from woundbox.core.state import State
from woundbox.core.table import Table, present_at
from woundbox.core.text import shortened, tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.notice import Notice, Reply


class DocumentHandle(QObject):
    """A widget's handle on one document of a session."""

    changed = Signal()
    changed_late = Signal()
    """Follows `changed` once wounds, numbers and rows have been drawn. Logs can wait that long."""
    view_wanted = Signal(object, object)
    """A handle, and the `OpenPanel` or `OpenTab` that the window should show for it."""

    def __init__(self, runner: ActionRunner, who: str, parent: QObject) -> None:
        super().__init__(parent)
        self.runner, self.who = runner, who
        found = self.state.find(who)
        assert found is not None
        self._last = found
        self._after_painting = QTimer(self, singleShot=True, interval=0)
        self._after_painting.timeout.connect(self._emit_late)
        self._signal = runner.session.signal_for(who)
        self._signal.changed.connect(self._document_changed)

    @property
    def state(self) -> State:
        return self.runner.session.state

    @property
    def document(self) -> Document:
        """The document now, or as it last was if it has just been closed."""
        return self.state.find(self.who) or self._last

    def follow(self, refresh: Callable[[], None]) -> None:
        """Call `refresh` now and at each change. It must be a QObject's bound method."""
        self.changed.connect(refresh)
        refresh()

    def follow_late(self, refresh: Callable[[], None]) -> None:
        self.changed_late.connect(refresh)
        refresh()

    def run(self, what: Command | Intent) -> None:
        intent = what.run if isinstance(what, Command) else what
        if isinstance(intent, Action):
            self.runner.perform(intent)
        elif isinstance(intent, Ask):
            self.runner.ask_for_value(intent)
        else:
            self.view_wanted.emit(self, intent)

    def refusal_of(self, command: Command) -> str:
        """Why the command cannot be run now; empty if it can."""
        if isinstance(command.run, Action):
            return self.state.refusal_of(self.runner.document_id, command.run)
        return ""

    def explain_box(self, box: Box) -> str:
        return explain_box(box, self.state, self.runner.document_id)

    def replies(self, commands: Iterable[Command]) -> tuple[Reply, ...]:
        offered = self.offered(commands)
        return tuple(Reply(each.label, partial(self.run, each), each.primary) for each in offered)

    def offered(self, commands: Iterable[Command]) -> tuple[Command, ...]:
        return tuple(each for each in commands if self.runner.session.offers(each.run))

    def notice(self, banner: BannerContent) -> Notice:
        return Notice(banner.title, banner.text, banner.ink, self.replies(banner.commands))

    def _document_changed(self) -> None:
        if found := self.state.find(self.who):
            before, self._last = self._last, found
            self._emit_changed(before)
            self._after_painting.start()

    def _emit_changed(self, before: Document) -> None:
        self.changed.emit()

    def _emit_late(self) -> None:
        if self.state.find(self.who):
            self.changed_late.emit()


class SheetHandle(DocumentHandle, Generic[S]):
    """A handle on one character, from their own window or from a table."""

    display_changed = Signal()
    """The sheet changed in more than its log. Most rolls change nothing else."""
    suggested = ""
    """The id of the character whom the next panel starts with as its target."""
    last_opponent = ""
    weapon = ""
    """The id of the weapon that is ticked at the table, with which an attack starts."""
    next_roll = 0
    """How much easier the next check or attack is. It belongs to this window, and is not saved."""
    _display: SheetDisplay | None = None

    @property
    def sheet(self) -> S:
        return cast(S, self.document)

    @property
    def display(self) -> SheetDisplay:
        if self._display is None:
            display = sheet_display(self.sheet, self.next_roll)
            if self.runner.session.by_player:
                gear = {of: tuple(map(aimed, lines)) for of, lines in display.gear.items()}
                display = replace(display, gear=gear)
            self._display = replace(display, commands=self.offered(display.commands))
        return self._display

    def set_next_roll(self, easier_by: int) -> None:
        least, most = fields_of(Hazard)["target"].range
        if (easier_by := max(least, min(most, easier_by))) != self.next_roll:
            self.next_roll, self._display = easier_by, None
            self.display_changed.emit()

    def _modifier_used(self, *_: object) -> None:
        self.set_next_roll(0)

    def follow_display(self, refresh: Callable[[], None]) -> None:
        self.display_changed.connect(refresh)
        refresh()

    def run(self, what: Command | Intent) -> None:
        """At a table, a question names the character whom it is about."""
        intent = what.run if isinstance(what, Command) else what
        if isinstance(intent, Ask) and self.who != self.runner.document_id:
            intent = replace(intent, title=f"{shortened(self.sheet.called)}: {intent.title}")
        if self.next_roll and isinstance(intent, Action) and hasattr(intent, "modifier"):
            self.runner.perform(intent, then=self._modifier_used)
        else:
            super().run(intent)

    def tablemates(self) -> list[Sheet]:
        table = self.state.table_of(self.who)
        everyone = present_at(table, self.state.sheets) if table else ()
        return [sheet for sheet in everyone if sheet.id != self.who and self.sees(sheet.id)]

    def sees(self, who: str) -> bool:
        """Whether this window may name that character. A player's does not name the hidden."""
        return self.state.sight(who, self.runner.document_id) != "nothing"

    def sees_numbers_of(self, who: str) -> bool:
        return self.state.sight(who, self.runner.document_id) == "all"

    def _emit_changed(self, before: Document) -> None:
        if before.log is self.sheet.log or replace(before, log=self.sheet.log) != self.sheet:
            self._display = None
            self.display_changed.emit()
        super()._emit_changed(before)


class TableHandle(DocumentHandle):
    """A handle on a table. It changes when the table does, or anyone at it."""

    selection_wanted = Signal(list)
    """The ids of the rows to select."""

    def __init__(self, runner: ActionRunner, parent: QObject) -> None:
        super().__init__(runner, runner.document_id, parent)
        self.selection: Callable[[], list[Sheet]] = list
        self.when_opened = self.table
        self.at_last_recap: Table | None = None
        """The table when a recap was last exported from this window."""
        self._members: dict[str, SheetHandle[Any]] = {}

    @property
    def table(self) -> Table:
        return cast(Table, self.document)

    def present(self) -> list[Sheet]:
        return present_at(self.table, self.state.sheets)

    def of(self, who: str) -> SheetHandle[Any]:
        """A handle on one member, whose panels open in the table's window."""
        if who not in self._members:
            self._members[who] = SheetHandle(self.runner, who, self)
            self._members[who].view_wanted.connect(self.view_wanted)
        return self._members[who]

    def victims(self) -> list[Sheet]:
        """The selected sheets that a hit can harm. If all are dead, the rules will say so."""
        selected = self.selection()
        return [sheet for sheet in selected if not sheet.dead] or selected

    def targets(self) -> tuple[SheetHandle[Any], list[Sheet]]:
        """The victims, after a handle on the first. Raises `Refusal` if there are none."""
        if not (selected := self.victims()):
            raise Refusal(tr("First select the characters who are hit."))
        return self.of(selected[0].id), selected

    def run(self, what: Command | Intent) -> None:
        intent = what.run if isinstance(what, Command) else what
        if isinstance(intent, ForSelected):
            self._run_for_selected(intent)
        else:
            super().run(intent)

    def _run_for_selected(self, intent: ForSelected) -> None:
        """The first one selected acts. A second is their target."""
        selected = self.selection()
        if not selected:
            self.runner.refuse(tr("Select a character first."))
        elif selected[0].rules != intent.rules:
            title = SYSTEMS[intent.rules].title
            self.runner.refuse(tr("That is for characters who play by {rules} rules.", rules=title))
        else:
            handle = self.of(selected[0].id)
            handle.suggested = selected[1].id if len(selected) > 1 else ""
            handle.run(next(each for each in handle.display.commands if each.key == intent.key))
