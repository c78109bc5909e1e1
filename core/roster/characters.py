"""Turning a roster's entries into characters, with remarks and a list of what cannot be read."""

from collections.abc import Sequence

from woundbox.core.errors import Refusal
from woundbox.core.files.games import all_systems
from woundbox.core.progress import Progress, counted
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.character import Character
from woundbox.core.roster.columns import system_called
from woundbox.core.roster.entries import Entry
from woundbox.core.roster.faults import SKIP_ROWS, Fault, NeedsRules
from woundbox.core.roster.headings import Heading, refuse_doubles
from woundbox.core.roster.values import means_nothing
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr, trn

_MOST_NOTED = 200


def characters_of(
    entries: Sequence[Entry], rules: str, remedy: str, progress: Progress
) -> tuple[list[Sheet], list[str], list[Fault]]:
    """Return the sheets, remarks and faults. `rules`, if given, is for entries that name none."""
    made, faults, bare = list[Character](), list[Fault](), list[str]()
    noted: dict[int, Heading] = {}
    for entry in counted(entries, progress):
        if isinstance(found := _character(entry, rules), Fault):
            faults.append(found)
            continue
        own = found.faults
        if any(fault.is_of_row or remedy == SKIP_ROWS for fault in own):
            faults += [Fault(fault.words, is_of_row=True) for fault in own]
            continue
        faults += own
        made.append(found)
        noted |= found.noted
        if len(noted) > _MOST_NOTED:
            raise Refusal(tr("more than {n} of its columns would go into the notes", n=_MOST_NOTED))
        if len(entry.cells) == 1:
            bare.append(f"{entry.place} ({shortened(entry.name, 20)})")
    if not made and all(fault.needs_rules for fault in faults):
        raise NeedsRules(faults[0].words)  # One choice mends them all.
    remarks = _remarks(made, noted)
    if 0 < len(bare) < len(made):
        remarks.append(tr("With only a name, so perhaps a title: {rows}.", rows=listed(bare)))
    return [each.sheet for each in made], remarks, faults


def _character(entry: Entry, rules: str) -> Character | Fault:
    if entry.is_too_long:
        words = tr(
            "{row} has more cells than there are headings; put quotes round text with commas",
            row=entry.place,
        )
        return Fault(words, is_of_row=True)
    if not entry.name:
        return Fault(tr("{row} has no name", row=entry.place), is_of_row=True)
    try:
        key = _rules_of(entry, rules)
    except NeedsRules as refusal:
        return Fault(str(refusal), is_of_row=True, needs_rules=True)
    refuse_doubles((heading for heading, _ in entry.cells), [key])
    return Character(entry, key)


def _remarks(made: Sequence[Character], noted: dict[int, Heading]) -> list[str]:
    remarks = []
    if titles := _titles(noted):
        remarks.append(
            trn(
                "The column {columns} goes into each character’s notes.",
                "The columns {columns} go into each character’s notes.",
                len(titles),
                columns=listed(titles, 20),
            )
        )
    if titles := _titles({k: heading for each in made for k, heading in each.trimmed.items()}):
        remarks.append(
            tr(
                "Only the first number was read, and the whole cell is in the notes: {columns}.",
                columns=listed(titles, 20),
            )
        )
    if unrated := [place for each in made for place in each.unrated]:
        remarks.append(
            tr(
                "Morale is not a number from 2 to 12, so it is in the notes: {rows}.",
                rows=listed(unrated, 12),
            )
        )
    if assumed := list(dict.fromkeys(words for each in made for words in each.assumed)):
        remarks.append(
            tr(
                "No value was read for these, so a default is used: {items}.",
                items=listed(assumed, 12),
            )
        )
    return remarks


def _titles(headings: dict[int, Heading]) -> list[str]:
    return list(dict.fromkeys(shortened(each.title) for each in headings.values()))


def _rules_of(entry: Entry, chosen: str) -> str:
    stated = [(heading, cell) for heading, cell in entry.cells if heading.is_rules]
    if key := (stated and system_called(stated[0][1])) or chosen:
        return key
    for heading, cell in stated:
        titles = listed([system.title for system in all_systems().values()], 12)
        cause = tr("“{text}” is none of {titles}", text=shortened(cell), titles=titles)
        raise NeedsRules(entry.refusal(heading, cause))
    if len(entry.cells) == 1:
        raise NeedsRules(
            tr(
                "{row} has only a name; choose the rules, or remove it if it is a title",
                row=entry.place,
            )
        )
    given = [h.columns for h, cell in entry.cells if h.columns and not means_nothing(cell)]
    fitting = set(SYSTEMS).intersection(*given)
    if len(fitting) > 1:  # Any system has a Level or a Class, but they point to Iapheia.
        native = ({key for key, (column, _) in each.items() if column.is_native} for each in given)
        fitting.intersection_update(*filter(None, native))
    if len(fitting) != 1:
        raise NeedsRules(
            tr(
                "{row} needs a Rules cell, with one of {titles}; or choose the file’s rules",
                row=entry.place,
                titles=listed([system.title for system in SYSTEMS.values()]),
            )
        )
    return fitting.pop()
