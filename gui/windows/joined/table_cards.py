"""The table as a player sees it: who is there, in turn order, and its log."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from woundbox.core.display.players_view import SeenRow
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span
from woundbox.core.text import number, shortened, tr
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.labels import ElidedLabel
from woundbox.gui.widgets.layouts import Card
from woundbox.gui.widgets.lines import LineView


class _Members(LineView):
    """Marks the row of whoever has the turn."""

    turn = ""

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Line, hovered: bool, focused: bool
    ) -> None:
        if row.key == self.turn:
            colours = theme.current()
            painting.plate(painter, QRectF(rect), colours.selected, colours.accent)
        super().paint_row(painter, rect, row, hovered, focused)


class MembersCard(Card):
    """The party and the foes, with their wounds as far as players see them."""

    def __init__(self, session: RemoteSession, fitted: bool) -> None:
        """If `fitted`, it is as tall as its rows, for a column that scrolls as a whole."""
        super().__init__("", name="table_card")
        self._session = session
        self._turn = ElidedLabel("turn", role="")
        self._turn.setFont(theme.font(bold=True))
        self._list = _Members(
            tr("Turn order"), "turn_order", tr("Nobody is here yet."), fitted=fitted, inset=5
        )
        self.add(self._turn, self._list, stretch=self._list)
        session.view_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table, who, members = self._session.view.table, self._session.who, self._list
        turn = next((row.key for row in table.rows if row.has_turn), "")
        members.turn = turn
        self.set_title(shortened(table.name, 22))
        self._turn.setText(tr("Your turn") if who and turn == who else table.turn)
        self._turn.setVisible(bool(table.turn))
        members.set_rows([_line_for(row, row.key == who) for row in table.rows])


class TableLogCard(Card):
    """What has happened at the table, the newest first."""

    def __init__(self, session: RemoteSession) -> None:
        super().__init__(tr("At the table"), name="table_log_card")
        self._session = session
        empty = tr("What the party sees happen is listed here.")
        self._list = LineView(tr("The table’s log"), "table_log", empty, fitted=False)
        self.add(self._list, stretch=self._list)
        session.view_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        log = self._session.view.log
        self._list.set_rows([Line(key=each.key, spans=each.spans, tip=each.why) for each in log])


def _line_for(row: SeenRow, is_own: bool) -> Line:
    """The side is marked as in the GM's rows, and never by colour alone."""
    marks = {"party": Span("● ", "accent"), "foes": Span("◆ ", "grave")}
    words = [
        Span("▸ ", "accent") if row.has_turn else marks.get(row.side, Span("○ ", "muted")),
        Span(row.name, "muted" if row.is_dead else "plain", bold=True, struck=row.is_dead),
        Span(" " + tr("(you)") if is_own else "", "muted"),
    ]
    if wounds := row.wounds:
        is_quiet = row.is_dead or wounds.ink == "plain"
        words.append(Span(f"  {wounds.text}", "muted" if is_quiet else wounds.ink, not is_quiet))
    counts = (f"{track.label}\u00a0{track.count}" for track in row.tracks if track.marked)
    if numbers := " · ".join(filter(None, (row.headline, *counts))):
        words.append(Span(f"\n{numbers}", "muted"))
    for note in row.notes:
        words += [Span(" · ", "muted"), note]
    place = "" if row.turn_number is None else number(row.turn_number)
    return Line(key=row.key, spans=tuple(words), note=place, tip=row.spoken)
