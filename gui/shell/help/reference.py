"""The rules as HTML, with a sheet's house rules filled in: for the screen and for paper.

Each line of resources/reference/*.html is a message to translate. In it, <i> marks a ruling,
{name} is that house rule's value, and {name:a|b} picks by the value.
"""

import html
import re
from functools import cache

from woundbox import resources
from woundbox.core.fields import fields_of
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import tr, translated

_RULING = r"Ruling: (.*?(?:\.(?= )|$))"
_SCREEN_ONLY = '<p class="more">'


def summary(sheet: Sheet) -> str:
    """As much as fits one printed page."""
    lines = (line for line in _own_lines(sheet) if not line.startswith(_SCREEN_ONLY))
    return _filled("\n".join(lines), sheet) + _shared_rules(sheet)


def _shared_rules(sheet: Sheet) -> str:
    """The house rules that every system has, as far as they matter to this character."""
    options = sheet.options
    shown = {
        name: _marked(sheet, name, html.escape(field.shown(getattr(options, name))))
        for name, field in fields_of(options).items()
    }
    said = [
        tr(
            "A short rest is {rest_minutes} minutes, and a night’s rest {night_hours} hours."
            " Up to {small_per_slot} small things share a slot.",
            **shown,
        )
    ]
    if options.encumbrance == "reminder":
        said.append(tr("Carrying too much gives Encumbered, which is only a reminder."))
    else:
        shown["encumbrance"] = shown["encumbrance"].lower()
        said.append(
            tr(
                "Encumbered gives {encumbrance} on {encumbrance_scope}, by {encumbrance_by} for"
                " each slot too many.",
                **shown,
            )
            if options.encumbrance_per_slot
            else tr(
                "Carrying too much gives Encumbered: {encumbrance} on {encumbrance_scope}, by"
                " {encumbrance_by}.",
                **shown,
            )
        )
    if shared_part(sheet).magic_dice:
        said.append(
            tr(
                "A Magic Die is a d{magic_die}, and returns on {magic_returns_on} or less;"
                " {mishap_on} alike are a mishap, and {doom_on} a doom.",
                **shown,
            )
        )
    return f"<h2>{html.escape(tr('Other house rules'))}</h2><p>{' '.join(said)}</p>"


def whole(sheet: Sheet) -> str:
    body = _filled("\n".join((*_own_lines(sheet), *_lines("shared"))), sheet)
    marked = body.replace("<i>", f'<span class="ruling">{html.escape(tr("Ruling:"))}</span> ')
    key = tr(
        "An unofficial summary. Where the game is silent, Woundbox makes a ruling. House rules"
        " that differ from the usual are underlined."
    )
    if sheet.carried_system:  # Its credit, if it has one, says whether it is official.
        key = tr("House rules that differ from the usual are underlined.")
    return f'<p class="small">{html.escape(key)}</p>{marked.replace("</i>", "")}{_options(sheet)}'


def topics(body: str) -> dict[str, str]:
    """Headings by their anchors."""
    found = re.findall(r'<h2 id="([\w.]+)">(.*?)</h2>', body)
    return {anchor: html.unescape(title) for anchor, title in found}


def _own_lines(sheet: Sheet) -> list[str]:
    """The system's page. What a rule file says is plain text, in which “Ruling:” marks a ruling."""
    lines = _lines(sheet.rules)
    for index, (heading, text) in enumerate(system_of(sheet).help_pages()):
        lines.append(f'<h2 id="topic{index}">{html.escape(" ".join(heading.split()))}</h2>')
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
            words = html.escape(" ".join(paragraph.split()))
            lines.append("<p>" + re.sub(_RULING, r"<i>\1</i>", words) + "</p>")
    return lines


def _lines(name: str) -> list[str]:
    return [translated(line) for line in _source(name).splitlines() if line]


@cache
def _source(name: str) -> str:
    """The page's text, cached since an open reference is filled in at each change."""
    path = resources.FOLDER / "reference" / f"{name}.html"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _filled(body: str, sheet: Sheet) -> str:
    fields = fields_of(sheet.options)

    def value_of(match: re.Match[str]) -> str:
        if (field := fields.get(match[1])) is None:
            return match[0]
        value = getattr(sheet.options, field.name)
        if match[2] is None:
            return _marked(sheet, field.name, str(value))
        order: list[object] = list(field.choices) or [True, False]
        by_value = dict(zip(order, match[2].split("|"), strict=False))
        return _marked(sheet, field.name, by_value.get(value, ""))

    return re.sub(r"\{(\w+)(?::([^}]*))?\}", value_of, body).replace("<i></i>", "")


def _marked(sheet: Sheet, option: str, words: str) -> str:
    is_usual = getattr(sheet.options, option) == getattr(type(sheet.options)(), option)
    return words if is_usual or not words else f"<u><b>{words}</b></u>"


def _options(sheet: Sheet) -> str:
    usual, lines = type(sheet.options)(), []
    for name, field in fields_of(sheet.options).items():
        value = _marked(sheet, name, html.escape(field.shown(getattr(sheet.options, name))))
        lines.append(
            f'<p id="options.{name}"><b>{html.escape(field.title)}</b>: {value}. '
            f'<span class="small">{html.escape(field.tip_with(usual))}</span></p>'
        )
    return f'<h2 id="house_rules">{html.escape(tr("House rules"))}</h2>{"".join(lines)}'
