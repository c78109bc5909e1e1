"""The cards of the Character tab, drawn from a presenter's sections."""

from functools import partial
from typing import Any

from woundbox.core.presentation.forms import FormSection, ListSection, Section
from woundbox.core.reckoning import Reckoning
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.editors import DerivedLabel, FormCard
from woundbox.gui.widgets.layouts import Card
from woundbox.gui.widgets.records import RecordsCard


def section_card(handle: SheetHandle[Any], section: Section) -> Card:
    if isinstance(section, ListSection):
        return RecordsCard(handle, section.name, section.empty)
    card = FormCard(handle, section.title, section.paths, section.across)
    if command := section.command:
        run = partial(handle.run, command)
        card.heading.addWidget(Button(command.label, run, "quiet", name=command.key))
    for figure in section.figures:
        card.add(DerivedLabel(handle, figure.key, figure.title, partial(_reckoning, figure.key)))
    return card


def _reckoning(key: str, sheet: Sheet) -> Reckoning:
    sections = (each for column in presenter_of(sheet).sections(sheet) for each in column)
    figures = (each.figures for each in sections if isinstance(each, FormSection))
    # After an upgrade of its rules, a figure may be gone before its card is.
    own = (figure.reckoning for found in figures for figure in found if figure.key == key)
    return next(own, Reckoning(0, ()))
