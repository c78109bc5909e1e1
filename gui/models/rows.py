"""A list model that is given all its rows at once, and tells its views only what changed."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractItemModel, QAbstractListModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtCore import QPersistentModelIndex as Persistent

from woundbox.core.play import Action
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.session.handles import Command
from woundbox.gui.spans import Spans
from woundbox.gui.style.theme import Ink

Index = QModelIndex | Persistent
ROOT = QModelIndex()
SIGNS = {"×": tr("Take off"), "↶": tr("Take back")}
"""Buttons that are drawn as a sign, and what a screen reader calls them."""
_Role = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Row(Struct, frozen=True, kw_only=True):
    key: str
    tip: str = ""
    run: Command | Action | None = None
    """What a click does."""
    menu: tuple[Command, ...] = ()

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def spoken(self) -> str:
        return self.text

    @property
    def ticked(self) -> bool | None:
        return None


class Line(Row, frozen=True, kw_only=True):
    """Wrapped text, perhaps with a check box before it, and a note or a button after it."""

    spans: Spans
    note: str = ""
    checked: bool | None = None
    button: str = ""
    """A label, or one of the `SIGNS`. With one, only the button is clicked."""

    @property
    def spoken(self) -> str:
        button = SIGNS.get(self.button, self.button)
        return ", ".join(filter(None, (spans.one_line(self.text), button)))

    @property
    def text(self) -> str:
        return " ".join(filter(None, (spans.plain(self.spans), self.note)))

    @property
    def ticked(self) -> bool | None:
        return self.checked


class Tile(Row, frozen=True, kw_only=True):
    """A small label over a large value."""

    label: str
    value: str
    ink: Ink = "plain"
    notes: tuple[str, ...] = ()
    """Small words after the value: the first of these for which there is room."""
    chosen: bool | None = None
    """None where it is no choice among several."""

    @property
    def spoken(self) -> str:
        return ", ".join((self.text, *self.notes[:1]))

    @property
    def ticked(self) -> bool | None:
        return self.chosen

    @property
    def text(self) -> str:
        return f"{self.label} {self.value}"


RowT = TypeVar("RowT", bound=Row)
Item = TypeVar("Item")


def splice(
    model: QAbstractItemModel, rows: list[Item], new: Sequence[Item], key: Callable[[Item], str]
) -> None:
    """Make `rows` equal to `new` by inserting and removing, so that focus and selection stay."""
    old_keys, new_keys = list(map(key, rows)), list(map(key, new))
    if old_keys == new_keys:
        return
    wanted = set(new_keys)
    staying = wanted.intersection(old_keys)
    for first, last in reversed(_runs([each not in wanted for each in old_keys])):
        model.beginRemoveRows(ROOT, first, last)
        del rows[first : last + 1]
        model.endRemoveRows()
    order = [each for each in new_keys if each in staying]
    if order != list(map(key, rows)):
        model.layoutAboutToBeChanged.emit()
        place = {each: row for row, each in enumerate(order)}
        held = model.persistentIndexList()
        moved = [model.index(place[key(rows[index.row()])], index.column()) for index in held]
        rows.sort(key=lambda item: place[key(item)])
        model.changePersistentIndexList(held, moved)
        model.layoutChanged.emit()
    for first, last in _runs([each not in staying for each in new_keys]):
        model.beginInsertRows(ROOT, first, last)
        rows[first:first] = new[first : last + 1]
        model.endInsertRows()


def _runs(flags: Sequence[bool]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for index, flag in enumerate(flags):
        if flag and runs and runs[-1][1] == index - 1:
            runs[-1] = (runs[-1][0], index)
        elif flag:
            runs.append((index, index))
    return runs


class RowsModel(QAbstractListModel, Generic[RowT]):
    refilled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[RowT] = []
        self.explain: Callable[[RowT], str] = lambda row: row.tip

    def set_rows(self, rows: Sequence[RowT]) -> None:
        if self.rows == list(rows):
            return
        splice(self, self.rows, rows, lambda row: row.key)
        changed = [index for index, row in enumerate(rows) if row != self.rows[index]]
        self.rows[:] = rows
        if changed:
            self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]))
        self.refilled.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        has_state = self.rows[index.row()].ticked is not None
        return _FLAGS | Qt.ItemFlag.ItemIsUserCheckable if has_state else _FLAGS

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == _Role.DisplayRole:
            return row.text
        if role == _Role.AccessibleTextRole:
            return row.spoken
        if role == _Role.ToolTipRole:
            return spans.tooltip(self.explain(row))
        if role in (_Role.StatusTipRole, _Role.AccessibleDescriptionRole):
            return spans.one_line(self.explain(row))
        if role == _Role.CheckStateRole and row.ticked is not None:
            return Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
        return None
