"""The form for one foe of the bestiary."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from woundbox.core.actions.foes import MOST_MORALE, SetMorale, morale_of
from woundbox.core.display.bestiary import Listing
from woundbox.core.display.traits import unmet_types_text
from woundbox.core.presentation.forms import FormSection, ListSection
from woundbox.core.presentation.spans import Span, on_one_line
from woundbox.core.records import field_at
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Sheet, redeclared
from woundbox.core.text import tr, without_number
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import ENTER_KEYS, Button, explain
from woundbox.gui.widgets.editors import Binding, editor
from woundbox.gui.widgets.inputs import LineEdit, SpinBox
from woundbox.gui.widgets.layouts import Flow, column, holding, labelled
from woundbox.gui.widgets.notes_field import NotesField
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.widgets.record_editor import CheckedField
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.table.prepare.foe_session import FoeSession
from woundbox.gui.windows.table.prepare.record_rows import RecordRows

_TRAIT_LINES = (("name", "effect"), ("most", "against"), ("note",))


class FoePanel(BasePanel):
    """A foe's name, numbers, gear, traits and notes. Every change is kept at once."""

    another_wanted = Signal(str)
    """The key of this foe's rule system."""
    add_wanted = Signal(str)
    """Its key in the library."""

    def __init__(self, table: TableHandle, listing: Listing) -> None:
        """A listing with no key is a new foe."""
        sheet = listing.sheet
        title = tr("Foe · {rules}", rules=system_of(sheet).title)
        super().__init__(table.runner, title, "foe_panel")
        self._listing, self._table = listing, table
        self.foe = FoeSession(table, sheet, bool(listing.key) and listing.shelf == "campaign", self)
        runner = self._own_runner = ActionRunner(self.foe, self.foe.foe_id, self)
        runner.notice_changed.connect(self._pass_notice_on)
        handle = self.handle = SheetHandle[Any](runner, self.foe.foe_id, self)

        name = self.first_field = LineEdit(tr("Name"), tr("Name"), name="foe_name")
        name.setFont(theme.font(1.15, bold=True, serif=True))
        Binding(handle, ("name",), name)
        self._morale = SpinBox(tr("Morale"), 0, MOST_MORALE, name="morale")
        self._morale.setKeyboardTracking(False)
        explain(self._morale, tr("It holds on this or less on 2d6. 0 for no Morale roll."))
        first, self._further = _number_fields(sheet)
        self._thresholds = SpanLabel("foe_thresholds")
        self._more = Button(tr("More numbers"), self._show_more, "quiet", name="more_numbers")
        self.heading.addWidget(self._more)
        self._more_slot = column()
        notes = NotesField(tr("Notes"), tr("Notes: how it fights, what it wants"), "foe_notes")
        Binding(handle, ("notes",), notes)
        another = Button(tr("Next foe"), self._another, name="next_foe")
        self._add = Button("", self._ask_to_add, name="add_foe")
        done = Button(tr("Done"), self.confirm, "primary", name="confirm")
        self.body.setSpacing(4)
        self.add(name, self._grid(first, self._morale), self._thresholds, self._more_slot)
        self.add(
            *self._lists(), notes, self.forecast, Flow(self._add, another, done, right=True), None
        )
        self._morale.valueChanged.connect(self._set_morale)
        for number in self.findChildren(SpinBox):
            number.entered.connect(self.focusNextChild)
        handle.follow(self._show_foe)

    def _grid(self, paths: Sequence[str], *after: QWidget) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(5)
        controls = [*(editor(self.handle, *path.split(".")) for path in paths), *after]
        for index, control in enumerate(controls):
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            cell = labelled(control.accessibleName(), control)
            cell.insertStretch(0)
            grid.addLayout(cell, *divmod(index, 3))
            grid.setColumnStretch(index % 3, 1)
        return grid

    def _lists(self) -> Iterator[QWidget]:
        sheet = self.handle.sheet
        for of, names in presenter_of(sheet).foe_columns.items():
            yield RecordRows(self.handle, of, [names])
        if "traits" not in redeclared(sheet):
            yield RecordRows(self.handle, "traits", _TRAIT_LINES)

    def _show_more(self) -> None:
        sheet = self.handle.sheet
        sections = (each for found in presenter_of(sheet).sections(sheet) for each in found)
        own = [each.name for each in sections if isinstance(each, ListSection)]
        lists = (
            RecordRows(self.handle, of, [("name", "dice")])
            for of in (*own, "named_rolls")
            if {"name", "dice"} <= set(field_at(sheet, (of,)).item.__struct_fields__)
        )
        concept = labelled(tr("Concept"), editor(self.handle, "concept"))
        self._more_slot.addWidget(holding(column(self._grid(self._further), concept, *lists)))
        self._more.hide()

    def _show_foe(self) -> None:
        sheet, listing = self.handle.sheet, self._listing
        if listing.key == self.foe.foe_id and not self.foe.is_kept:  # It has been deleted.
            self.finished.emit()
            return
        if (score := morale_of(sheet)) != self._morale.value():
            self._morale.setValue(score)
        self._thresholds.set_spans(on_one_line(presenter_of(sheet).headline(sheet).thresholds))
        self.forecast.set_spans(remarks := self._remarks(sheet))
        self.forecast.setVisible(bool(remarks))

    def _remarks(self, sheet: Sheet) -> list[Span]:
        table, found = self._table, []
        party = {member.id for member in table.table.members if member.side == "party"}
        if unmet := unmet_types_text(sheet, (s for s in table.present() if s.id in party)):
            found.append(Span(f"{unmet} ", "serious"))
        if self._listing.key and not self.foe.is_kept:
            found.append(Span(tr("A change makes a copy for this campaign.") + " ", "muted"))
        if any(without_number(each.called) == sheet.called for each in table.present()):
            found.append(Span(tr("Those already at the table do not change."), "muted"))
        return found

    def _set_morale(self, score: int) -> None:
        if score != morale_of(self.handle.sheet):
            self.handle.run(SetMorale(self.handle.who, score))

    def _pass_notice_on(self) -> None:
        self.runner.show(self._own_runner.notice)

    def _is_sound(self) -> bool:
        fields: list[SpinBox | CheckedField] = [
            *self.findChildren(SpinBox),
            *self.findChildren(CheckedField),
        ]
        if wrong := next((each for each in fields if each.complaint and each.isVisible()), None):
            self.runner.refuse(wrong.complaint)
            wrong.setFocus(Qt.FocusReason.TabFocusReason)
        return wrong is None

    def confirm(self) -> None:
        if self._is_sound():
            self.runner.dismiss()
            self.finished.emit()

    def show_destination(self, label: str) -> None:
        self._add.setText(label)

    def _ask_to_add(self) -> None:
        if not (self.foe.is_kept or self._listing.key):
            self.runner.refuse(tr("Give the foe a name first."))
        elif self._is_sound():
            self.add_wanted.emit(self.foe.foe_id if self.foe.is_kept else self._listing.key)

    def _another(self) -> None:
        if self._is_sound():
            self.another_wanted.emit(self.handle.sheet.rules)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on to the next field, as on the New character page."""
        if event.key() in ENTER_KEYS:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)


def _number_fields(sheet: Sheet) -> tuple[Sequence[str], Sequence[str]]:
    """The paths of the fields that the form starts with, and of the others. None is a counter."""
    presenter = presenter_of(sheet)
    sections = (each for found in presenter.sections(sheet) for each in found)
    paths = [path for each in sections if isinstance(each, FormSection) for path in each.paths]
    paths = [path for path in paths if not field_at(sheet, tuple(path.split("."))).counter]
    first = presenter.foe_fields or paths
    return first, [path for path in paths if path not in first]
