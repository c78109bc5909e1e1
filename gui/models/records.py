"""One of a sheet's lists as an editable table. `setData` only ever submits an action."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from woundbox.core.actions.edits import Edit
from woundbox.core.display.gear import ask_to_restock
from woundbox.core.errors import Refusal
from woundbox.core.fields import Field, fields_of, not_in_range, whole_number
from woundbox.core.pack import supply_called
from woundbox.core.records import Record
from woundbox.core.sheet import Ammunition, Coin, Item
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.models.rows import ROOT, Index, splice
from woundbox.gui.session.handles import SheetHandle

_Role = Qt.ItemDataRole


class RecordsModel(QAbstractTableModel):
    """A row for each record of a list, and a column for each of its fields."""

    def __init__(self, handle: SheetHandle[Any], name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._handle = handle
        self._name = name
        record_type = fields_of(handle.sheet)[name].item
        self.columns: list[Field] = [f for f in fields_of(record_type).values() if f.meta.title]
        self.records: list[Record] = []
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        records = getattr(self._handle.sheet, self._name)
        splice(self, self.records, records, lambda record: record.id)
        for row, record in enumerate(records):
            if record != self.records[row]:
                self.records[row] = record
                self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.columns) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        is_switch = self.columns[index.column()].kind is bool
        how = Qt.ItemFlag.ItemIsUserCheckable if is_switch else Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | how

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_spoken = role == _Role.AccessibleTextRole and 0 <= section < len(self.records)
            return tr("Row {n}", n=section + 1) if is_spoken else None
        if not 0 <= section < len(self.columns):
            return None
        if role == _Role.ToolTipRole:
            return spans.tooltip(self.columns[section].tip)
        return self.columns[section].title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        field = self.columns[index.column()]
        value = getattr(self.records[index.row()], field.name)
        if field.kind is bool:
            if role == _Role.CheckStateRole:
                return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            return field.title if role == _Role.AccessibleTextRole else None
        if role == _Role.AccessibleTextRole and value in ("", ()):
            return tr("none")
        if role in (_Role.DisplayRole, _Role.EditRole):
            text = text_of_value(value) if field.kind is tuple else value
            return field.choices.get(text, text) if role == _Role.DisplayRole else text
        if role == _Role.ToolTipRole:
            return spans.tooltip(value if field.kind is str else field.tip)
        return field.tip if role == _Role.StatusTipRole else None

    def choices_at(self, index: Index) -> Mapping[str, str]:
        field = self.columns[index.column()]
        return field.choices_in(self._handle.sheet, index.data(_Role.EditRole))

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if not index.isValid():
            return False
        field, record = self.columns[index.column()], self.records[index.row()]
        if role != (_Role.CheckStateRole if field.kind is bool else _Role.EditRole):
            return False
        handle = self._handle
        if field.name == "name" and self._set_name_and_number(record, value):
            return True
        try:
            edit = Edit(handle.who, (self._name, record.id, field.name), _read(field, value))
            handle.runner.preview(edit)
        except Refusal as refusal:
            handle.runner.refuse(refusal)
            return False
        handle.run(edit)
        is_supply = value and field.annotation == Ammunition
        if is_supply and not supply_called(handle.sheet, value):
            handle.run(ask_to_restock(handle.sheet, value))
        return True

    def _set_name_and_number(self, record: Record, text: str) -> bool:
        """Read "5 crowns" or "three pots", where the record has no number of its own yet."""
        key = {Coin: "amount", Item: "count"}.get(type(record))
        if not key or getattr(record, key) != getattr(type(record)(id=""), key):
            return False
        from woundbox.core.dice.spoken import in_digits
        from woundbox.core.roster.item_text import mention

        first, _, rest = text.strip().partition(" ")
        said = mention(f"{in_digits(first.lower())} {rest}", "count")
        if not (said.figure.isdecimal() and said.name == rest.strip()):
            return False
        handle, path = self._handle, (self._name, record.id)
        edits = [
            Edit(handle.who, (*path, "name"), said.name),
            Edit(handle.who, (*path, key), int(said.figure)),
        ]
        if any(handle.state.refusal_of(handle.who, edit) for edit in edits):
            return False
        for edit in edits:
            handle.run(edit)
        return True


def _read(field: Field, value: Any) -> object:
    """The field's value for what a cell's editor holds. Raises `Refusal`."""
    if field.kind is bool:
        return Qt.CheckState(value) == Qt.CheckState.Checked
    if field.kind is int:
        try:
            return field.accept(whole_number(str(value)))
        except Refusal:
            raise Refusal(not_in_range(field.title, str(value), *field.range)) from None
    return read_text(field, value)


def read_text(field: Field, text: str) -> list[str] | str:
    """A list of words is typed with commas between."""
    return (
        [word.strip() for word in text.split(",") if word.strip()] if field.kind is tuple else text
    )


def text_of_value(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)
