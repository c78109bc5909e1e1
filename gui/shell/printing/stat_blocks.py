"""A character in brief, as the GM needs them in a fight: on a card, or on an encounter's page."""

from woundbox.core import status
from woundbox.core.display.traits import trait_text
from woundbox.core.presentation.spans import on_one_line, one_line, text_of
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import number, shortened, tr
from woundbox.core.traits import trait_name, traits_of
from woundbox.gui.shell.printing import tracks
from woundbox.gui.shell.printing.markup import Html, bold, joined, lines, paragraph, small, text
from woundbox.gui.shell.printing.sections import headline_title

_MOST_LISTED = 12
_ON_A_CARD = 150
"""The most characters in each of its lines."""


def card(sheet: Sheet) -> str:
    """It takes a tenth of a page."""
    return (
        paragraph(Html(f'<span class="threshold">{text(clipped(sheet.called, 36))}</span>'))
        + thresholds(sheet)
        + tracks.card_tracks(presenter_of(sheet).tracks(sheet))
        + paragraph(small(details(sheet, _ON_A_CARD)))
    )


def thresholds(sheet: Sheet) -> Html:
    """The numbers by which a hit is judged, large enough to read across a table."""
    headline = presenter_of(sheet).headline(sheet)
    large = joined(
        (
            Html(f'<span class="threshold">{text(span.text)}</span>')
            if span.bold
            else small(span.text)
            for span in on_one_line(headline.thresholds)
        ),
        Html("\u200b"),
    )
    about = " · ".join(text_of(headline.title).splitlines()[1:])
    figure = Html(f'<span class="figure">{number(headline.value)}</span>')
    return Html(
        '<table cellspacing="0" cellpadding="0"><tr>'
        f'<td valign="middle" style="padding-right:7px"><nobr>{figure}</nobr></td>'
        f'<td valign="middle">{lines(joined([headline_title(sheet), about]), large)}</td>'
        "</tr></table>"
    )


def details(sheet: Sheet, most: int) -> Html:
    """Rolls, gear, traits, powers, hazards and notes, with at most so many characters of each."""
    presenter, shared = presenter_of(sheet), shared_part(sheet)
    rolls = [tile.text.replace(" ", "\xa0") for tile in presenter.roll_tiles(sheet)]
    named = [f"{each.name} {each.in_brief}" for each in shared.named_rolls]
    gear = [
        line.text for name in presenter.gear_lists() for line in presenter.gear_lines(sheet, name)
    ]
    traits = [
        ": ".join(filter(None, (trait_name(each), trait_text(each) or one_line(each.note))))
        for each in traits_of(sheet)
    ]
    powers = [each.name for each in (*shared.templates, *shared.abilities)]
    powers += [spell.name for spell in shared.spells]
    if shared.magic_dice:
        powers.insert(0, tr("Magic Dice {n}", n=shared.magic_dice))
    marks = [tr("Dead")] if sheet.dead else [each.name for each in status.conditions(sheet)]
    return lines(
        " · ".join(rolls[:_MOST_LISTED]),
        clipped(" · ".join(map(one_line, gear)), most),
        bold(clipped(" · ".join(traits), 2 * most)),
        clipped(" · ".join(filter(None, (*named, *powers))), most),
        clipped(", ".join(marks), most),
        clipped(sheet.notes, most),
    )


def clipped(words: str, most: int) -> str:
    """Shorten a text, between words if it has several."""
    short = shortened(words, most)
    if short == shortened(words, most + 1) or " " not in short:
        return short
    return short.rpartition(" ")[0] + "…"
