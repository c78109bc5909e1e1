"""A blast's thrower and its Save. They stay folded away until they are asked for."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from woundbox.core.actions.blast import Save
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.inputs import ComboBox, SpinBox
from woundbox.gui.widgets.labels import Label


class BlastOptions(QWidget):
    """The fields. `button` unfolds them; the panel puts it where it has room."""

    thrower_changed = Signal()
    save_changed = Signal()
    """Other dice are now to be rolled for the Saves."""
    edited = Signal()
    """The same dice now have another effect."""

    def __init__(self, need: SpinBox | None = None) -> None:
        """`need` is for the successes, if these rules count them."""
        super().__init__()
        tip = tr("Say who threw it, or give each target a Save for half or nothing.")
        self.button = Button(tr("Thrower or Save…"), self._unfold, name="blast_options", tip=tip)
        self._thrower = ComboBox(tr("Thrown by"), name="thrower")
        explain(self._thrower, tr("Their weapons are listed, and their ammunition is spent."))
        self._stat = ComboBox(tr("Each rolls"), name="save_stat")
        takes = {"half": tr("half"), "nothing": tr("nothing")}
        self._takes = ComboBox(tr("A success takes"), takes, name="on_success")
        self._need = need
        self._of_save: list[QWidget] = [need, self._takes] if need else [self._takes]
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in (self._thrower, self._stat, *self._of_save):
            self._form.addRow(Label(field.accessibleName()), field)
        self._thrower.currentIndexChanged.connect(self.thrower_changed)
        self._stat.currentIndexChanged.connect(self.save_changed)
        self._takes.currentIndexChanged.connect(self.edited)
        if need:
            need.valueChanged.connect(self.edited)
        self.hide()

    def offer(self, throwers: Sequence[Sheet], stats: Mapping[str, str]) -> None:
        names = {sheet.id: shortened(sheet.called, 60) for sheet in throwers if not sheet.dead}
        self._thrower.set_choices({"": tr("nobody"), **names})
        self._stat.set_choices({"": tr("no Save"), **stats})
        for field in self._of_save:
            self._form.setRowVisible(field, bool(self._stat.key))

    @property
    def thrower(self) -> str:
        return self._thrower.key

    @property
    def save(self) -> Save | None:
        if not self._stat.key:
            return None
        need = self._need.value() if self._need else None
        return Save(self._stat.key, "half" if self._takes.key == "half" else "nothing", need)

    def _unfold(self) -> None:
        self.show()
        self.edited.emit()
        self._thrower.setFocus()
        self.button.hide()
