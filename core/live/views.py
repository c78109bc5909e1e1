"""Each device's view, in named parts of JSON. A part is made again only when its sources change."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Raw, Struct
from msgspec.structs import replace

from woundbox.core.clock import DAY
from woundbox.core.display.players_view import PlayersViews
from woundbox.core.display.prompts import prompt_display
from woundbox.core.gateway.requests import Redo, StepSummary, Undo
from woundbox.core.live.aliases import Aliases
from woundbox.core.live.messages import App, Splice, Update
from woundbox.core.live.page import sheet_page
from woundbox.core.live.seen_state import seen_seats, seen_sheet
from woundbox.core.live.seen_table import SeenTable, seen_entries, seen_lines, seen_table
from woundbox.core.live.tokens import WATCHER
from woundbox.core.presentation.commands import Command
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.sight import sight_now
from woundbox.core.state import State
from woundbox.core.table import Table

T = TypeVar("T")
StepFor = Callable[[str, Undo | Redo], StepSummary | None]
LONG_FIELDS = ("notes", "journal", "portrait")
"""Of a player's own sheet, each of these is a part by itself, so that a tap does not resend it."""
LIST_FIELDS = ("log", "steps")
"""These are sent as changes."""
_GONE = Raw(b"null")


class SeatView(Struct, frozen=True):
    """Whose device it is, and what its Undo and Redo would take."""

    who: str
    undo: StepSummary | None = None
    redo: StepSummary | None = None


class Sent:
    """What one connection has been sent."""

    def __init__(self) -> None:
        self.serial = 0
        self.parts: dict[str, bytes] = {}
        self.lists: dict[str, Sequence[object]] = {}


class Views:
    """Makes the updates for all devices of one table."""

    def __init__(self, table_id: str, aliases: Aliases, step_for: StepFor) -> None:
        self._table_id, self._aliases, self._step_for = table_id, aliases, step_for
        self._rows = PlayersViews()
        self._made: dict[Hashable, tuple[object, Any]] = {}
        self._members: object = None

    def update(self, sent: Sent, who: str, app: App, state: State) -> Update | None:
        """What that connection lacks, which then counts as sent. None if it lacks nothing."""
        table = state.tables[self._table_id]
        if table.members is not self._members:  # Who is seen, and by which id, may have changed.
            self._members = table.members
            self._made.clear()
            self._aliases.follow(table)
        parts = dict(self._parts(table, who, app, state))
        changed = {name: Raw(data) for name, data in parts.items() if sent.parts.get(name) != data}
        changed |= dict.fromkeys(sent.parts.keys() - parts.keys(), _GONE)
        lists = {}
        for name in LIST_FIELDS if app == "desktop" and who != WATCHER else ():
            old, new = sent.lists.get(name), getattr(state.sheets[who], name)
            if old is not new:
                lists[name], sent.lists[name] = self._splice(old or (), new, who), new
        if not (changed or lists):
            return None
        sent.serial, sent.parts = sent.serial + 1, parts
        return Update(sent.serial, changed, lists)

    def _parts(self, table: Table, who: str, app: App, state: State) -> Iterator[tuple[str, bytes]]:
        def part(
            name: str, viewer: str, source: object, make: Callable[[], object]
        ) -> tuple[str, bytes]:
            return name, self._kept(
                (name, viewer), source, lambda: self._aliases.encode(make(), viewer)
            )

        shown = self._kept("shown", state, lambda: seen_table(self._rows, table, state.sheets))
        yield part("table", "", state, lambda: shown)
        yield part(
            "log",
            "",
            table,
            lambda: seen_lines(seen_entries(table, state.sheets), table.clock // DAY),
        )
        if who == WATCHER:
            yield part("seat", who, None, lambda: SeatView(""))
            return
        sheet, own = state.sheets[who], [each for each in table.prompts if each.who == who]
        yield part("seat", who, state, lambda: self._seat(who))
        yield part("prompts", who, state, lambda: [prompt_display(p, state, False) for p in own])
        if app == "page":
            yield part("sheet", who, sheet, lambda: sheet_page(sheet))
            yield part("help", who, state, lambda: _help(sheet, shown, state))
            return
        yield part("own", who, sheet, lambda: _short_fields(sheet))
        for name in LONG_FIELDS:
            value = getattr(sheet, name)
            yield part(f"own:{name}", who, value, lambda: value)  # noqa: B023 (it is called at once)
        seats = seen_seats(table, shown, who)
        yield part("seats", who, state, lambda: seats)
        hidden = self._kept("hidden", None, lambda: _hidden(table))
        for member in seats.members:
            if member.id != who and (other := state.sheets.get(member.id)):
                sight = state.sight(member.id, who)
                data = part(member.id, "", other, lambda: seen_sheet(other, sight, hidden))[1]  # noqa: B023
                yield f"sheet:{self._aliases.alias(member.id)}", data

    def _kept(self, key: Hashable, source: object, make: Callable[[], T]) -> T:
        known = self._made.get(key)
        if known is None or known[0] is not source:
            known = self._made[key] = (source, make())
        made: T = known[1]
        return made

    def _seat(self, who: str) -> SeatView:
        return SeatView(who, self._step_for(who, Undo()), self._step_for(who, Redo()))

    def _splice(self, old: Sequence[object], new: Sequence[object], who: str) -> Splice:
        drop = next((at for at, each in enumerate(old) if new and each is new[0]), len(old))
        pairs = enumerate(zip(old[drop:], new, strict=False))
        keep = next((at for at, (a, b) in pairs if a is not b), min(len(old) - drop, len(new)))
        return Splice(drop, keep, Raw(self._aliases.encode(new[keep:], who)))


def _hidden(table: Table) -> set[str]:
    return {member.id for member in table.members if sight_now(member) == "nothing"}


def _short_fields(sheet: Sheet) -> Sheet:
    return replace(sheet, notes="", journal=(), portrait=b"", log=(), steps=())


def _help(sheet: Sheet, shown: SeenTable, state: State) -> list[Command]:
    friends = (state.sheets[row.key] for row in shown.rows if row.side == "party")
    alike = (each for each in friends if each is not sheet and each.rules == sheet.rules)
    commands = (presenter_of(sheet).help_for(sheet, each) for each in alike if not each.dead)
    return list(filter(None, commands))
