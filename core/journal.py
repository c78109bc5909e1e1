"""Turning an action's events into log entries, with what Take back needs to reverse them."""

from typing import Any

from msgspec.structs import replace

from woundbox.core.events import LOG_LENGTH, Entry, Event
from woundbox.core.fields import fields_of
from woundbox.core.play import Play
from woundbox.core.records import holds_records, plain
from woundbox.core.sheet import Sheet

_SHARED_LASTING_FIELDS = ("dead", "hazards", "tracks")


def write(play: Play, reversible: bool) -> None:
    told = [(play.new_id(), event) for event in play.events]
    of_sheet: dict[str, list[tuple[str, Event]]] = {}
    for pair in told:
        for who in pair[1].who:
            of_sheet.setdefault(who, []).append(pair)

    changes = {
        who: _changes(play, sheet, reversible) for who in of_sheet if (sheet := play.find(who))
    }
    reversible = reversible and any(changes.values())
    for who, changed in changes.items():
        sheet = play.sheet(who)
        start = play.world.sheets.get(who, sheet).clock if play.elapsed else sheet.clock
        entries = [_entry(key, event, start, reversible) for key, event in of_sheet[who]]
        if changed:
            entries[0] = replace(entries[0], changes=changed)
        play.put(replace(sheet, log=(*sheet.log, *entries)[-LOG_LENGTH:]))

    if play.table and play.world.table and told:
        # When one sheet catches up, time elapses but the table's clock does not move.
        moved = play.table.clock - play.world.table.clock if play.elapsed else 0
        start = play.table.clock - (play.elapsed if moved else 0)
        entries = [
            _table_entry(play, _entry(key, event, start, reversible), event, play.table.clock)
            for key, event in told[-LOG_LENGTH:]
        ]
        play.update_table(log=(*play.table.log, *entries)[-LOG_LENGTH:])


def _entry(key: str, event: Event, start: int, reversible: bool) -> Entry:
    return Entry(
        id=key,
        at=start + event.elapsed,
        text=event.text,
        outcome=event.outcome,
        tone=event.tone,
        why=event.why,
        dice=event.dice,
        reversible=reversible,
    )


def _table_entry(play: Play, entry: Entry, event: Event, latest: int) -> Entry:
    sheet = None if event.has_names else play.find(event.who[0])
    name = sheet.called if sheet else ""
    return replace(entry, at=min(entry.at, latest), who=event.who, name=name)


def _changes(play: Play, after: Sheet, reversible: bool) -> dict[str, tuple[Any, Any]]:
    """Return the before and after of each changed field that Take back restores.

    An irreversible step records its non-list fields too, so that taking back an older step does not
    overwrite them.
    """
    before = play.world.sheets.get(after.id, after)
    fields = fields_of(after)
    changes = {}
    for name in (*_SHARED_LASTING_FIELDS, *play.system(after).lasting_fields):
        old, new = getattr(before, name), getattr(after, name)
        if old is new or (holds_records(fields[name]) and not reversible) or old == new:
            continue
        if holds_records(fields[name]):
            old, new = [r for r in old if r not in new], [r for r in new if r not in old]
        changes[name] = (plain(old), plain(new))
    return changes
