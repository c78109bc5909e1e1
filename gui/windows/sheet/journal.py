"""The Journal tab."""

from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.inputs import TextEdit
from woundbox.gui.widgets.layouts import Card, Columns, column


def journal_page(handle: SheetHandle[Any]) -> QWidget:
    card, notes = Card(tr("Notes")), editor(handle, "notes")
    assert isinstance(notes, TextEdit)
    notes.setPlaceholderText(tr("Background, debts, enemies, plans: anything you want to keep."))
    card.add(notes, stretch=notes)
    return Columns([column(card)], (20,))
