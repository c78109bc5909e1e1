"""The fields for a roll's one-off modifier."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.modifier import Modifier
from woundbox.core.display.sheet import one_off
from woundbox.core.fields import fields_of
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Hazard
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.labels import Caption
from woundbox.gui.widgets.layouts import row


class ModifierFields(QWidget):
    """Two numbers, named as on hazards, that change one roll only. Next roll adds to them."""

    edited = Signal()
    entered = Signal()

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__()
        self._handle, self._next_roll = handle, 0
        names, labels = ("dice", "target"), presenter_of(handle.sheet).hazard_labels
        self.dice, self.target = (
            SpinBox(tr("{what} ±", what=label), *fields_of(Hazard)[name].range, name=f"{name}_by")
            for name, label in zip(names, labels, strict=True)
        )
        line = row()
        for spin in (self.dice, self.target):
            explain(spin, tr("A modifier for this roll alone. It works like a hazard’s."))
            spin.valueChanged.connect(self.edited)
            spin.entered.connect(self.entered)
            caption = Caption(spin.accessibleName())
            caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            line.addWidget(caption, len(caption.text()))
            line.addWidget(spin)
        self.setLayout(line)
        handle.follow_display(self._follow)

    def _follow(self) -> None:
        handle = self._handle
        by, self._next_roll = handle.next_roll - self._next_roll, handle.next_roll
        change = one_off(handle.sheet, by)
        for spin, amount in ((self.dice, change.dice), (self.target, change.target)):
            if amount:
                spin.setValue(spin.value() + amount)

    def use_up(self) -> None:
        """The roll has been made. The fields stay as they are, since their panel is closing."""
        self._next_roll = 0
        self._handle.set_next_roll(0)

    def value(self) -> Modifier:
        return Modifier(self.dice.value(), self.target.value())
