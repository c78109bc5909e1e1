"""The House rules tab, made from the declarations of a system's options."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSpinBox

from woundbox.core.actions.edits import ResetOptions
from woundbox.core.fields import Field, fields_of
from woundbox.core.sheet import Options
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, Card, column, row, stack


class HouseRulesCard(Card):
    """An editor and an explanation for each house rule."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__(tr("House rules"), name="house_rules")
        self._handle = handle
        self._wide_rows: list[QHBoxLayout] = []
        reset = partial(handle.run, ResetOptions(handle.who))
        self.heading.addWidget(Button(tr("Reset all"), reset, "quiet", name="reset_options"))
        about = tr("They are kept with this sheet. A change leaves running timers alone.")
        self.add(Label(about, "muted", wrap=True))
        fields = fields_of(handle.sheet.options).values()
        self.add(*map(self._option, sorted(fields, key=lambda f: f.name in fields_of(Options))))
        self.body.setSpacing(GAP)
        self._measure()

    def _measure(self) -> None:
        """Keep the lines short enough to read, and the numbers in one column."""
        em = theme.line(self)
        self.setMaximumWidth(em * 44)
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
