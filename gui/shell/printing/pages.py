"""What goes on each kind of page."""

import html

from woundbox.core import pack
from woundbox.core.clock import date_text
from woundbox.core.presentation.spans import text_of
from woundbox.core.records import value_at
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.roster.columns import columns_of, is_inherited
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import number, shortened, tr
from woundbox.gui.shell.help import reference
from woundbox.gui.shell.printing import markup, tracks
from woundbox.gui.shell.printing.drawn import PORTRAIT
from woundbox.gui.shell.printing.markup import heading, joined, paragraph, ruled, small, text
from woundbox.gui.shell.printing.sections import (
    Sections,
    figure_of,
    headline_title,
    own_fields,
    spelt_out,
)
from woundbox.gui.shell.printing.stat_blocks import clipped

_NUMBERS_ACROSS = 6
_LONGEST_LARGE_WORD = 24
_MOST_ROWS_BESIDE = 30
"""Longer lists go one below the other, since two columns run badly over a page's end."""


def full_sheet(sheet: Sheet, *, blank: bool = False, has_portrait: bool = False) -> str:
    sections = Sections(sheet, blank)
    parts = [
        _blank_header(sheet) if blank else _header(sheet, has_portrait),
        _numbers(sheet, blank),
        "" if blank else _standing_modifiers(sheet),
        _wounds(sheet, blank),
        sections.gear(),
        sections.traits(),
        _short_lists(sections),
        sections.abilities(),
        sections.magic(),
        sections.journal(),
        sections.notes(),
    ]
    return "".join(parts)


def rules_reference(sheet: Sheet) -> str:
    key = tr(
        "An unofficial summary. Woundbox’s own rulings are in italics; house rules are underlined."
    )
    title = tr("{rules} at a glance", rules=system_of(sheet).title)
    return (
        f'<h1>{text(title)}</h1><p class="small">{html.escape(key)}</p>{reference.summary(sheet)}'
    )


def _short_lists(sections: Sections) -> str:
    """The lists with short lines, in two columns that the hazards' spare lines even out."""
    left = sections.inventory() + sections.scars()
    right = sections.money() + sections.own_tracks() + sections.skills() + sections.named_rolls()
    on_left, on_right = (each.count("<tr>") + each.count("<h2>") for each in (left, right))
    if max(on_left, on_right) > _MOST_ROWS_BESIDE:
        return sections.hazards(2) + right + left
    right = sections.hazards(max(2, min(8, on_left - on_right - 1))) + right
    # A heading loses its margin at the top of a cell, so the whole row is moved down.
    return markup.side_by_side((left, 50), ("", 3), (right, 47), above=9)


def _blank_header(sheet: Sheet) -> str:
    columns = {tr("Name"): 34, tr("Player"): 20, tr("Concept"): 26, tr("Level"): 8, tr("XP"): 12}
    return f"<h1>{text(system_of(sheet).title)}</h1>{ruled(list(columns.items()), (), 1)}"


def _header(sheet: Sheet, has_portrait: bool) -> str:
    facts = (
        system_of(sheet).title,
        clipped(presenter_of(sheet).calling(sheet), 200),
        sheet.player,
        date_text(sheet.clock).replace(" ", "\xa0"),
        markup.bold(tr("Dead") * sheet.dead),
    )
    cells = [(PORTRAIT, 14)] * has_portrait
    name: str = text(sheet.called)
    if max(map(len, sheet.called.split())) > _LONGEST_LARGE_WORD:
        name = f'<span class="long">{name}</span>'
    words = f"<h1>{name}</h1>{paragraph(joined(facts))}"
    shared = shared_part(sheet)
    gains = {"level": (tr("Level"), str(shared.level)), "xp": (tr("XP"), f"{shared.xp:,}")}
    pairs = [pair for name, pair in gains.items() if is_inherited(type(sheet), name)]
    boxes = markup.boxed_values(pairs, len(pairs) or 1)
    return markup.side_by_side(*cells, (words, 60 if has_portrait else 74), ("", 2), (boxes, 24))


def _numbers(sheet: Sheet, blank: bool) -> str:
    """The rule system's own numbers. A block of stats comes first, so that it fills a row."""
    columns = [
        column
        for column in columns_of(type(sheet))
        if column.field.kind is int and not column.in_list and not column.is_house_rule
        if not is_inherited(type(sheet), column.key.partition(".")[0])
    ]
    pairs = [
        (spelt_out(sheet, each.field.title), value_at(sheet, tuple(each.key.split("."))))
        for each in sorted(columns, key=lambda column: "." not in column.key)
    ]
    spare = 0
    for field in own_fields(sheet):
        if figure := figure_of(field):
            pairs += [(each.name, getattr(each, figure)) for each in getattr(sheet, field.name)]
            spare = _NUMBERS_ACROSS * blank
    values = [(title, "" if blank else number(value)) for title, value in pairs]
    across = min(_NUMBERS_ACROSS, max(4, len(values) + spare))
    return markup.boxed_values(values + [("", "")] * spare, across, above=8)


def _standing_modifiers(sheet: Sheet) -> str:
    """The numbers are printed bare, so what always changes them goes right below."""
    effects = [
        f"{system_of(sheet).hazard_effect(sheet, each)} ({shortened(each.name)})"
        for each in pack.standing_modifiers(shared_part(sheet))
    ]
    words = tr("Not counted above: {effects}", effects=" · ".join(effects))
    return paragraph(small(words)) if effects else ""


def _wounds(sheet: Sheet, blank: bool) -> str:
    presenter = presenter_of(sheet)
    headline = presenter.headline(sheet)
    label = tr("{stat} now", stat=headline_title(sheet))
    now: str = markup.boxed_values([(label, "" if blank else number(headline.value))], 1)
    if not blank:
        about = text_of(headline.title).splitlines()[1:]
        about += text_of(headline.thresholds).splitlines()
        now += paragraph(small("\n".join(about).replace(" · ", "\n")))
    own = presenter.tracks(sheet)
    drawn = tracks.wound_tracks(own, shared_part(sheet).named_wounds, blank)
    return heading(tr("Wounds"), tracks.legend(own)) + markup.side_by_side(
        (now, 20), ("", 2), (drawn, 78), above=2
    )
