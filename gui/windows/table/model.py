"""A table's members as a Qt model. It sorts and filters itself, as a proxy is too slow."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QObject, Qt

from woundbox.core.actions.edits import Edit
from woundbox.core.actions.turns import MoveMember, SetInitiative
from woundbox.core.display.row_summary import RowSummaries, RowSummary
from woundbox.core.errors import Refusal
from woundbox.core.fields import whole_number
from woundbox.core.play import Action
from woundbox.core.presentation.spans import Ink, one_line
from woundbox.core.registry import presenter_of
from woundbox.core.table import SIDES, Member, Table
from woundbox.core.table_report import urgency
from woundbox.core.text import folded, name_order, number, tr
from woundbox.gui import spans
from woundbox.gui.models.rows import ROOT, Index, splice
from woundbox.gui.session.action_runner import ActionRunner

_Role = Qt.ItemDataRole
_PLAIN_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


_MOVABLE_FLAGS = _PLAIN_FLAGS | Qt.ItemFlag.ItemIsDragEnabled | Qt.ItemFlag.ItemIsDropEnabled
_MOST_SEARCHED = 100
_SEAT_MIME = "application/x-woundbox-seat"


class Column(IntEnum):
    """The columns of a table's rows."""

    TURN, NAME, HEADLINE, WOUNDS, POINTS, HAZARDS, NEXT = range(7)


class CellRole(IntEnum):
    """What the delegates ask for, beside Qt's own roles."""

    SEAT = Qt.ItemDataRole.UserRole
    """A `SeatLook`, the same in every column."""
    INK = SEAT + 1
    TRACKS = SEAT + 2
    CHIPS = SEAT + 3


class SeatLook(Struct, frozen=True):
    """The member in a row, and what changes the look of the whole row."""

    member: Member
    is_acting: bool
    is_dead: bool
    is_missing: bool
    presence: str = ""


class MembersModel(QAbstractTableModel):
    """One row for each member. An edit or a drop only submits an action."""

    def __init__(
        self,
        runner: ActionRunner,
        absent: Mapping[str, str],
        parent: QObject,
    ) -> None:
        """`absent` says why a member's sheet is missing."""
        super().__init__(parent)
        self._runner, self._absent = runner, absent
        self.table: Table = self._runner.state.tables[runner.document_id]
        self.members: list[Member] = []
        self.summaries = RowSummaries()
        self.hazards_last = False
        """Whether the last column stands for the hazards too, as theirs is not shown."""
        self.presence: Mapping[str, str] = {}
        """A word for each seat whose player has joined."""
        self._words: Sequence[str] = ()
        self._side = ""
        self._sorting = (Column.TURN, False)
        self.titles = self._column_titles()
        self._arrange()
        runner.session.changed.connect(self._state_changed)

    def summary(self, member: Member) -> RowSummary | None:
        """What a member's row shows; None if their sheet is missing."""
        sheet = self._runner.state.sheets.get(member.id)
        return self.summaries.of(sheet) if sheet else None

    def name_of(self, member: Member) -> str:
        sheet = self._runner.state.sheets.get(member.id)
        return sheet.called if sheet else Path(member.path or "").stem

    def row_of(self, who: str) -> int:
        return next((row for row, member in enumerate(self.members) if member.id == who), -1)

    def has_points(self) -> bool:
        """Whether anyone has points to show. A crowd is taken to have some."""
        if len(self.table.members) > _MOST_SEARCHED:
            return True
        return any(each.has_points for each in map(self.summary, self.table.members) if each)

    def put_hazards_last(self, wanted: bool) -> None:
        if wanted != self.hazards_last:
            self.hazards_last = wanted
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, Column.NEXT, Column.NEXT)

    def show_presence(self, words: Mapping[str, str]) -> None:
        old, self.presence = self.presence, words
        if old != words and self.members:
            last = len(self.members) - 1
            self.dataChanged.emit(self.index(0, Column.NAME), self.index(last, Column.NAME))

    def set_filter(self, text: str, side: str) -> None:
        self._words, self._side = folded(text).split(), side
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (Column(max(0, column)), order == Qt.SortOrder.DescendingOrder)
        self._arrange()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.members)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled if self._can_reorder else Qt.ItemFlag.NoItemFlags
        flags = _MOVABLE_FLAGS if self._can_reorder else _PLAIN_FLAGS
        has_sheet = self.members[index.row()].id in self._runner.state.sheets
        is_typed = index.column() == Column.TURN or (index.column() == Column.NAME and has_sheet)
        return flags | Qt.ItemFlag.ItemIsEditable if is_typed else flags

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        is_spoken = role == _Role.AccessibleTextRole
        if orientation == Qt.Orientation.Vertical:
            has_row = 0 <= section < len(self.members)
            return self.name_of(self.members[section]) if is_spoken and has_row else None
        if (is_spoken or role == _Role.DisplayRole) and 0 <= section < len(Column):
            if section == Column.NEXT and self.hazards_last:
                return tr("State")
            return self.titles[section] or (tr("none") if is_spoken else "")
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        member, column = self.members[index.row()], Column(index.column())
        if role >= CellRole.SEAT:
            return self._cell_data(member, column, role)
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.text(member, column)
        if role == _Role.AccessibleTextRole:
            return self._spoken(member, column)
        if role == _Role.ToolTipRole:
            return spans.tooltip(self._why(member, column))
        if role in (_Role.StatusTipRole, _Role.AccessibleDescriptionRole):
            return one_line(self._why(member, column).replace("\n", " · "))
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role != _Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        try:
            action = _typed(self.members[index.row()].id, index.column(), value.strip())
            self._runner.preview(action)  # So that a number out of range stays in its editor.
        except Refusal as refusal:
            self._runner.refuse(refusal)
            return False
        self._runner.perform(action)
        return True

    def mimeTypes(self) -> list[str]:
        return [_SEAT_MIME]

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """The ids of the rows that are dragged, from the top down."""
        ids = [self.members[row].id for row in sorted({index.row() for index in indexes})]
        data = QMimeData()
        data.setData(_SEAT_MIME, msgspec.json.encode(ids))
        return data

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        return self._can_reorder and bool(self._dragged(data))

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """Dropped on a row, the members take its place. Between rows, they go there."""
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        dragged, order = self._dragged(data), [member.id for member in self.table.members]
        if parent.isValid():
            gap = order.index(self.members[parent.row()].id)
            gap += gap > order.index(dragged[0])
        else:
            gap = order.index(self.members[row].id) if 0 <= row < len(self.members) else len(order)
        position = sum(who not in dragged for who in order[:gap])
        self._runner.perform(MoveMember(dragged[0], position, tuple(dragged[1:])))
        return True

    @property
    def _can_reorder(self) -> bool:
        return self._sorting == (Column.TURN, False)

    def _dragged(self, data: QMimeData) -> list[str]:
        """The members of this table among those dragged."""
        try:
            ids = set(msgspec.json.decode(bytes(data.data(_SEAT_MIME).data()), type=list[str]))
        except msgspec.DecodeError:
            return []
        return [member.id for member in self.members if member.id in ids]

    def _cell_data(self, member: Member, column: Column, role: int) -> object:
        summary = self.summary(member)
        if role == CellRole.SEAT:
            is_dead = summary is not None and summary.sheet.dead
            is_acting, presence = self.table.turn == member.id, self.presence.get(member.id, "")
            return SeatLook(member, is_acting, is_dead, summary is None, presence)
        if role == CellRole.INK:
            return self._ink(member, summary, column)
        if summary and role == CellRole.TRACKS and column in (Column.WOUNDS, Column.POINTS):
            return summary.tracks(resource=column == Column.POINTS)
        return summary.chips if summary and role == CellRole.CHIPS else None

    def _ink(self, member: Member, summary: RowSummary | None, column: Column) -> Ink:
        if column == Column.NAME:
            return "muted" if summary is None or summary.sheet.dead or member.away else "plain"
        if column == Column.NEXT and summary:
            return summary.outlook.tone if summary.outlook and not member.away else "muted"
        return "plain"

    def text(self, member: Member, column: Column) -> str:
        if column == Column.TURN:
            return "" if member.initiative is None else number(member.initiative)
        if column == Column.NAME:
            return self.name_of(member)
        summary = self.summary(member)
        if summary is None:
            return tr("Missing, or in use. Locate…") if column == Column.WOUNDS else ""
        if column == Column.HEADLINE:
            return "" if summary.sheet.dead else number(summary.headline.value)
        if column == Column.HAZARDS:
            return ", ".join(chip.text for chip in summary.chips)
        if column == Column.NEXT:
            return tr("Away") if member.away else summary.outlook.short if summary.outlook else ""
        return summary.boxes_text(resource=column == Column.POINTS)

    def _spoken(self, member: Member, column: Column) -> str:
        if column == Column.NEXT and self.hazards_last:
            both = (self.text(member, each) for each in (column, Column.HAZARDS))
            return ", ".join(filter(None, both)) or tr("none")
        if column != Column.NAME:
            return self.text(member, column) or tr("none")
        turn = tr("their turn") if self.table.turn == member.id else ""
        return ", ".join(filter(None, (self.name_of(member), self._standing(member), turn)))

    def _standing(self, member: Member) -> str:
        words = [SIDES[member.side], tr("extra") if member.path is None else ""]
        words.append(self.presence.get(member.id, ""))
        return " · ".join(filter(None, (*words, tr("hidden") if member.hidden else "")))

    def _why(self, member: Member, column: Column) -> str:
        summary = self.summary(member)
        if summary is None:
            return self._absent.get(member.id, "")
        if column == Column.TURN:
            return tr("Double-click to type a number. Drag the row to change the order.")
        if column == Column.NAME:
            return f"{summary.sheet.called}\n{self._standing(member)}"
        if column == Column.HEADLINE:
            return summary.headline.why
        if column == Column.WOUNDS:
            return summary.boxes_note
        lines = []
        if column == Column.NEXT and summary.outlook:
            lines.append(f"{summary.outlook.title} {summary.outlook.text}")
        if column == Column.HAZARDS or (column == Column.NEXT and self.hazards_last):
            lines += [chip.tip for chip in summary.chips]
        return "\n".join(lines)

    def _column_titles(self) -> list[str]:
        sheets = (self._runner.state.sheets.get(member.id) for member in self.table.members)
        one_of_each = {sheet.rules: sheet for sheet in sheets if sheet}.values()
        presenters = [presenter_of(sheet) for sheet in one_of_each]
        headline = "/".join(dict.fromkeys(each.headline_name for each in presenters))
        points = "/".join(filter(None, (each.points_name for each in presenters)))
        return [
            tr("Turn"),
            tr("Name"),
            headline,
            tr("Wounds"),
            points,
            tr("Hazards"),
            tr("Next event"),
        ]

    def _state_changed(self, ids: frozenset[str]) -> None:
        old, table = self.table, self._runner.state.tables.get(self.table.id)
        if table is None:
            return
        self.table = table
        reseated = table.members is not old.members
        if reseated:
            self.summaries.keep_only({member.id for member in table.members})
            self.titles = self._column_titles()
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)
        if reseated or self._words or self._sorting[0] != Column.TURN:
            self._arrange()
        stale = ids | {old.turn, table.turn} if old.turn != table.turn else ids
        rows = [row for row, member in enumerate(self.members) if reseated or member.id in stale]
        first, last = Column.TURN, Column.NEXT
        if len(rows) == 1 and not reseated and old.turn == table.turn:
            first, last = self._columns_changed(self.members[rows[0]])
        if rows:
            self.dataChanged.emit(self.index(rows[0], first), self.index(rows[-1], last))

    def _columns_changed(self, member: Member) -> tuple[Column, Column]:
        """The columns to repaint. Most clicks leave the name and the words at the right alone."""
        old, new = self.summaries.last_of(member.id), self.summary(member)
        if old is None or new is None or old is new:
            return Column.TURN, Column.NEXT
        same_name = (old.sheet.name, old.sheet.dead) == (new.sheet.name, new.sheet.dead)
        same_words = (old.chips, old.outlook) == (new.chips, new.outlook)
        return (
            Column.HEADLINE if same_name else Column.NAME,
            Column.POINTS if same_words else Column.NEXT,
        )

    def _arrange(self) -> None:
        members = [member for member in self.table.members if self._passes(member)]
        column, descending = self._sorting
        if column != Column.TURN:
            members.sort(key=lambda member: self._sort_key(member, column), reverse=descending)
        elif descending:
            members.reverse()
        splice(self, self.members, members, lambda member: member.id)
        self.members[:] = members

    def _passes(self, member: Member) -> bool:
        if self._side and member.side != self._side:
            return False
        if not self._words:
            return True
        text = folded(f"{self.name_of(member)} {self.text(member, Column.HAZARDS)}")
        return all(word in text for word in self._words)

    def _sort_key(self, member: Member, column: Column) -> tuple[Any, ...]:
        summary = self.summary(member)
        if column == Column.NAME:
            return name_order(self.name_of(member))
        if summary is None or summary.sheet.dead:
            return (10**9,)
        if column == Column.HEADLINE:
            return (summary.headline.value,)
        if column == Column.HAZARDS:
            return (-len(summary.chips),)
        if column == Column.NEXT:
            return urgency(summary.outlook)
        if column == Column.POINTS:
            return (sum(track.marked for track in summary.tracks(resource=True)),)
        return tuple(-track.marked for track in reversed(summary.tracks(resource=False)))


def _typed(who: str, column: int, text: str) -> Action:
    if column == Column.TURN:
        return SetInitiative(who, whole_number(text) if text else None)
    if not text:
        raise Refusal(tr("Type a name, or press Esc to keep the old one."))
    return Edit(who, ("name",), text)
