"""Bringing a log into line with steps that have been played again."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from woundbox.core.events import LOG_LENGTH, Entry
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr


class Told(NamedTuple):
    """What one step wrote when it was played again."""

    name: str
    entries: Sequence[Entry] | None = None
    """None if its old entries stand."""
    refused: str = ""
    taken_back: bool = False
    is_timer: bool = False


def retold(
    log: Sequence[Entry], told: Sequence[Told], old_timers: Collection[str]
) -> tuple[Entry, ...]:
    """Put the steps' entries in the order of play. Others, such as rolls, follow what they did."""
    own: dict[str, list[Entry]] = {each.name: [] for each in told}
    following: dict[str, list[Entry]] = {"": []}
    latest = ""
    for entry in log:
        if entry.part in own:
            latest = entry.part
            own[latest].append(entry)
        elif entry.part not in old_timers:
            following.setdefault(latest, []).append(entry)

    result: list[Entry] = []
    waiting = following[""]
    for each in told:
        entries = each.entries
        if entries is None:
            entries = [
                replace(entry, refused=each.refused, taken_back=each.taken_back)
                for entry in own[each.name]
            ]
        if entries:
            # A timer may fire at a new time, and goes before the entries that are later than it.
            count = len(waiting)
            while (
                each.is_timer and count and waiting[count - 1].at >= entries[0].at > _last(result)
            ):
                count -= 1
            result += (*waiting[:count], *entries)
            waiting = waiting[count:]
        waiting = [*waiting, *following.get(each.name, ())]
    return tuple({entry.id: entry for entry in (*result, *waiting)}.values())[-LOG_LENGTH:]


def _last(log: Sequence[Entry]) -> int:
    return log[-1].at if log else -1


class Difference(NamedTuple):
    """What one step said before it was played again, and after. Either may be empty."""

    was: str
    now: str

    @property
    def told(self) -> tuple[str, str]:
        """As a log entry's text and outcome."""
        if self.was and self.now:
            return tr("“{was}” is judged again", was=shortened(self.was, 80)), self.now
        return tr("Now happens") if self.now else tr("No longer happens"), self.now or self.was


def differences(before: Sequence[Entry], after: Sequence[Entry]) -> list[Difference]:
    old, new = _lines(before), _lines(after)
    pairs = (Difference(old.get(name, ""), new.get(name, "")) for name in old | new)
    return [each for each in pairs if each.was != each.now]


def followed(table_log: Sequence[Entry], before: Sheet, after: Sheet) -> tuple[Entry, ...]:
    """The table's log, with its copies of a sheet's entries changed as those have been."""
    old, new = ({entry.id: entry for entry in each.log} for each in (before, after))
    return tuple(
        entry
        if old.get(entry.id) == new.get(entry.id)
        else _follow(entry, old.get(entry.id), new[entry.id])
        for entry in table_log
        if entry.id in new or entry.id not in old
    )


def _follow(entry: Entry, old: Entry | None, new: Entry) -> Entry:
    """Take only what changed: a player's copy may say less than the table's."""
    names = ("text", "outcome", "tone", "why", "dice", "changes", "reversible", "taken_back")
    fields = {name: getattr(new, name) for name in (*names, "refused")}
    return replace(entry, **{k: v for k, v in fields.items() if not old or getattr(old, k) != v})


def caught_up(table: Table, before: Sheet, after: Sheet) -> Table:
    """The table after a sheet was played away from it: its log follows, and gains what is new."""
    log = followed(table.log, before, after)
    known = {entry.id for entry in (*log, *before.log)}
    new = (
        replace(entry, who=(after.id,), name="" if after.called in entry.text else after.called)
        for entry in after.log
        if entry.id not in known and not entry.is_news
    )
    log = (*log, *new)[-LOG_LENGTH:]
    return table if log == table.log else replace(table, log=log)


def _lines(log: Sequence[Entry]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for entry in log:
        if entry.counts and not entry.is_news:
            found.setdefault(entry.part, []).append(entry.line)
    return {name: "; ".join(each) for name, each in found.items()}
