"""How a joined window shows whether it is live."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from woundbox.core.presentation.spans import Ink
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.live.connection import TableConnection
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import Label


class Pill(Label):
    """A few words in a rounded outline."""

    def __init__(self, name: str, text: str = "", ink: Ink = "accent") -> None:
        super().__init__(text, name=name)
        self.ink = ink
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(spans.as_drawn(self.text()))
        return QSize(width + metrics.height() + 4, metrics.height() + 6)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), QRectF(self.rect())
        with QPainter(self) as painter:
            ink = colours.ink(self.ink)
            painting.plate(painter, area, colours.wash(self.ink), ink, radius=self.height() / 2)
            painter.setPen(ink)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, spans.as_drawn(self.text()))


class ConnectionPill(Pill):
    """Live, Reconnecting… or Not connected."""

    def __init__(self, session: RemoteSession) -> None:
        super().__init__("connection")
        self._session = session
        session.connection.status_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        connection = self._session.connection
        if connection.is_live:
            self.ink, text = "good", tr("● Live")
        elif connection.status == "ended":
            self.ink, text = "grave", tr("Not connected")
        else:
            self.ink, text = "serious", tr("Reconnecting…")
        self.setText(text)
        name, address = shortened(self._session.view.table.name), connection.link.authority
        explain(self, connection.reason or tr("{table}, at {address}", table=name, address=address))


def connection_notice(
    connection: TableConnection, more: str, join: Callable[[], object]
) -> Notice | None:
    """For a banner, while the window is not live. `more` says what that means for the player."""
    if connection.is_live:
        return None
    text = f"{connection.reason} {more}".strip()
    if connection.status == "ended":
        return Notice(tr("Not connected."), text, "grave", (Reply(tr("Join a table…"), join),))
    return Notice(tr("Reconnecting…"), text, "serious")
