"""The bestiary as a list: the campaign's foes, then the user's own, then the built-in ones."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from msgspec import Struct

from woundbox.core.actions.foes import kind_of
from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.presentation.rows import MORE, RecordLine
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import folded, name_order, number, shortened, tr

Shelf = Literal["campaign", "own", "built in"]
SHELVES: dict[Shelf, str] = {
    "campaign": tr("This campaign"),
    "own": tr("Your own"),
    "built in": tr("Built in"),
}
MOST_LISTED = 100


class Listing(Struct, frozen=True):
    """One foe on offer."""

    key: str
    """The id of the campaign's entry, or else the path of the template."""
    shelf: Shelf
    sheet: Sheet


def in_order(listings: Iterable[Listing]) -> list[Listing]:
    """By shelf, then name. A foe hides its namesakes on later shelves, as it is their copy."""
    order = list(SHELVES)
    ordered = sorted(listings, key=lambda e: (order.index(e.shelf), name_order(e.sheet.called)))
    first: dict[tuple[str, str], Shelf] = {}
    return [e for e in ordered if first.setdefault(kind_of(e.sheet), e.shelf) == e.shelf]


def matching(listings: Sequence[Listing], text: str, rules: Collection[str]) -> list[Listing]:
    """With no text, the campaign's foes and the others that play by the `rules` in use."""
    if words := folded(text).split():
        return [e for e in listings if all(word in _searched(e.sheet) for word in words)]
    return [e for e in listings if e.shelf == "campaign" or not rules or e.sheet.rules in rules]


def bestiary_lines(
    listings: Sequence[Listing], rules: Collection[str], to: str
) -> list[RecordLine]:
    """`to` names where + puts a foe. A foe's system is named unless it is the only one in use."""
    lines, shelf = [], None
    for each in listings[:MOST_LISTED]:
        if each.shelf != shelf:
            shelf = each.shelf
            heading = (Span(SHELVES[shelf], "muted"),)
            lines.append(RecordLine(key=f"shelf:{shelf}", spans=heading, ruled=True))
        sheet, name = each.sheet, shortened(each.sheet.called)
        system = "" if set(rules) == {sheet.rules} else system_of(sheet).title
        facts = " · ".join(filter(None, (*_facts(sheet), system))).replace(" ", "\u00a0")
        label = tr("Add {name} to {encounter}", name=name, encounter=to)
        lines.append(
            RecordLine(
                key=each.key,
                spans=(Span(name, bold=True), Span(f"  {facts}", "muted")),
                tip="\n".join(filter(None, (sheet.concept, tr("Click to see or edit.")))),
                run=OpenPanel("foe", (each.key,)),
                chips=(Command("add", label, OpenPanel("add_foe", (each.key,)), short=MORE),),
            )
        )
    if (more := len(listings) - MOST_LISTED) > 0:
        text = tr("{n:,} more. Search to find them.", n=more)
        lines.append(RecordLine(key="more", spans=(Span(text, "muted"),), ruled=True))
    return lines


def _facts(sheet: Sheet) -> list[str]:
    presenter = presenter_of(sheet)
    headline = f"{presenter.headline_name} {number(presenter.headline(sheet).value)}".strip()
    weapons = getattr(sheet, "weapons", ())[:1]
    damages = [shortened(str(getattr(each, "damage", "")), 10) for each in weapons]
    return [headline, *(tr("hits {n}", n=each) if each.isdigit() else each for each in damages)]


def _searched(sheet: Sheet) -> str:
    things = (*shared_part(sheet).traits, *getattr(sheet, "weapons", ()))
    names = (getattr(each, "name", "") for each in things)
    return folded(" ".join((sheet.name, sheet.concept, system_of(sheet).title, *names)))
