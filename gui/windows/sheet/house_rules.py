"""The House rules tab, made from the declarations of a system's options."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSpinBox, QWidget

from woundbox.core.actions.edits import ResetOptions
from woundbox.core.display.sheet import cards_in_use
from woundbox.core.fields import Field, fields_of
from woundbox.core.sheet import Options
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, Card, Columns, column, row, stack

_OF_MAGIC = ("magic_die", "magic_returns_on", "mishap_on", "doom_on")


class HouseRulesCard(Card):
    """An editor and an explanation for each house rule."""

    def __init__(self, handle: SheetHandle[Any], title: str, fields: Sequence[Field]) -> None:
        super().__init__(title, name="house_rules")
        self._handle = handle
        self._wide_rows: list[QHBoxLayout] = []
        self.add(*map(self._option, fields))
        self.body.setSpacing(GAP)
        self._measure()

    def _measure(self) -> None:
        """Keep the numbers in one column."""
        em = theme.line(self)
        for number in self.findChildren(QSpinBox):
            number.setFixedWidth(em * 5)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A long choice goes under its words if it must."""
        for each in self._wide_rows:
            stack(each, self.width() < theme.line(self) * 36)

    def _option(self, field: Field) -> QHBoxLayout:
        about = field.tip_with(usual=type(self._handle.sheet.options)())
        control = editor(self._handle, "options", field.name)
        title = Label(field.title, wrap=True)
        title.setFont(theme.font(bold=True))
        words = column(title, Label(about, "muted", wrap=True), spacing=0)
        line = row(words, control, stretch=words, spacing=GAP)
        if isinstance(control, QCheckBox):
            control.setAccessibleName(field.title)
            control.setText("")
        elif isinstance(control, QComboBox):
            control.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            self._wide_rows.append(line)
        return line


class _MagicRulesCard(HouseRulesCard):
    """Shown only to those who have any magic."""

    def follow_sheet(self) -> None:
        self._handle.follow_display(self._refresh)

    def _refresh(self) -> None:
        self.setVisible("magic" in cards_in_use(self._handle.sheet))


def house_rules_page(handle: SheetHandle[Any]) -> QWidget:
    fields = fields_of(handle.sheet.options)
    own = [field for field in fields.values() if field.name not in fields_of(Options)]
    first = HouseRulesCard(handle, tr("House rules"), [*own, fields["round_seconds"]])
    reset = partial(handle.run, ResetOptions(handle.who))
    first.heading.addWidget(Button(tr("Reset all"), reset, "quiet", name="reset_options"))
    about = tr("They are kept with this sheet. A change leaves running timers alone.")
    first.body.insertWidget(1, Label(about, "muted", wrap=True))
    others = (name for name in fields_of(Options) if name not in ("round_seconds", *_OF_MAGIC))
    rest = HouseRulesCard(handle, tr("Rest and the pack"), [fields[name] for name in others])
    magic = _MagicRulesCard(handle, tr("Magic"), [fields[name] for name in _OF_MAGIC])
    columns = [column(first, None), column(rest, magic, None, spacing=GAP)]
    page = Columns(columns, (26, 26))
    magic.follow_sheet()  # Now that it has a parent, and so is no window.
    return page
