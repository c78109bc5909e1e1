"""A table’s members as a model. It sorts and filters itself: a proxy would ask for every cell."""

import re
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from woundbox.core.actions.turns import SetInitiative
from woundbox.core.errors import Refusal
from woundbox.core.fields import whole_number
from woundbox.core.table import SIDES, Member, Table
from woundbox.core.table_report import urgency
from woundbox.core.text import number, tr
from woundbox.gui import spans
from woundbox.gui.models.rows import ROOT, Index, splice
from woundbox.gui.registry import view_of
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.windows.table.row_summary import RowSummaries, RowSummary

_Role = Qt.ItemDataRole
_PLAIN_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Column(IntEnum):
    TURN, NAME, HEADLINE, WOUNDS, POINTS, HAZARDS, NEXT = range(7)


class MembersModel(QAbstractTableModel):
    def __init__(self, runner: ActionRunner, parent: QObject, for_players: bool = False) -> None:
        super().__init__(parent)
        self._runner, self._game = runner, runner.game
        self.for_players = for_players
        self.table: Table = self._game.tables[runner.document_id]
        self.members: list[Member] = []
        self.summaries = RowSummaries()
        self._words: Sequence[str] = ()
        self._side = ""
        self._sorting = (Column.TURN, False)
        self.titles = self._column_titles()
        self._arrange()
        runner.session.changed.connect(self._world_changed)

    @property
    def in_turn_order(self) -> bool:
        return self._sorting == (Column.TURN, False)

    def summary(self, member: Member) -> RowSummary | None:
        """None for a sheet that is missing."""
        sheet = self._game.sheets.get(member.id)
        return self.summaries.of(sheet) if sheet else None

    def name_of(self, member: Member) -> str:
        sheet = self._game.sheets.get(member.id)
        return sheet.called if sheet else Path(member.path or "").stem

    def row_of(self, who: str) -> int:
        return next((row for row, member in enumerate(self.members) if member.id == who), -1)

    def set_filter(self, text: str, side: str) -> None:
        self._words, self._side = text.casefold().split(), side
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
            return Qt.ItemFlag.NoItemFlags
        typed = index.column() == Column.TURN and not self.for_players
        return _PLAIN_FLAGS | Qt.ItemFlag.ItemIsEditable if typed else _PLAIN_FLAGS

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        is_spoken = role == _Role.AccessibleTextRole
        if orientation == Qt.Orientation.Vertical:
            has_row = 0 <= section < len(self.members)
            return self.name_of(self.members[section]) if is_spoken and has_row else None
        if (is_spoken or role == _Role.DisplayRole) and 0 <= section < len(Column):
            return self.titles[section] or (tr("none") if is_spoken else "")
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        member, column = self.members[index.row()], Column(index.column())
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.text(member, column)
        if role == _Role.AccessibleTextRole:
            return self._spoken(member, column)
        if role == _Role.ToolTipRole and not self.for_players:
            return spans.tooltip(self._why(member, column))
        if role in (_Role.StatusTipRole, _Role.AccessibleDescriptionRole) and not self.for_players:
            return spans.one_line(self._why(member, column))
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role != _Role.EditRole or not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        try:
            typed = whole_number(value) if value.strip() else None
        except Refusal as refusal:
            self._runner.refuse(refusal)
            return False
        self._runner.perform(SetInitiative(self.members[index.row()].id, typed))
        return True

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
        if column != Column.NAME:
            return self.text(member, column) or tr("none")
        turn = tr("their turn") if self.table.turn == member.id else ""
        return ", ".join(filter(None, (self.name_of(member), self._standing(member), turn)))

    def _standing(self, member: Member) -> str:
        words = [SIDES[member.side], tr("extra") if member.path is None else ""]
        return " · ".join(filter(None, (*words, tr("hidden") if member.hidden else "")))

    def _why(self, member: Member, column: Column) -> str:
        summary = self.summary(member)
        if summary is None:
            return self._runner.session.library.absent.get(member.id, "")
        if column == Column.TURN:
            return tr("Double-click to type a number. Drag the row to change the order.")
        if column == Column.NAME:
            return f"{summary.sheet.called}\n{self._standing(member)}"
        if column == Column.HEADLINE:
            return summary.headline.why
        if column == Column.HAZARDS:
            return "\n".join(chip.tip for chip in summary.chips)
        if column == Column.NEXT and summary.outlook:
            return f"{summary.outlook.title} {summary.outlook.text}"
        return ""

    def _column_titles(self) -> list[str]:
        sheets = (self._game.sheets.get(member.id) for member in self.table.members)
        one_of_each = {sheet.rules: sheet for sheet in sheets if sheet}.values()
        views = [view_of(sheet) for sheet in one_of_each]
        headline = "/".join(view.headline_name for view in views)
        points = "/".join(filter(None, (view.points_name for view in views)))
        return [
            tr("Turn"),
            tr("Name"),
            headline,
            tr("Wounds"),
            points,
            tr("Hazards"),
            tr("Next event"),
        ]

    def _world_changed(self, ids: frozenset[str]) -> None:
        old, table = self.table, self._game.tables.get(self.table.id)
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
        """Most clicks leave the name and the words at the right as they were."""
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
        if self.for_players:
            return not member.hidden and member.id in self._game.sheets
        if self._side and member.side != self._side:
            return False
        if not self._words:
            return True
        text = " ".join(self.text(member, column) for column in (Column.NAME, Column.HAZARDS))
        return all(word in text.casefold() for word in self._words)

    def _sort_key(self, member: Member, column: Column) -> tuple[Any, ...]:
        summary = self.summary(member)
        if column == Column.NAME:
            parts = re.split("([0-9]{1,9})", self.name_of(member).casefold())
            return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))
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
