"""File → Join a table: takes a link, and stays until the table answers."""

import contextlib
from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.live.links import Link, read_link
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import column, row
from woundbox.gui.widgets.span_label import SpanLabel


class JoinDialog(Dialog):
    """It starts with a link from the clipboard, or else with the last one used."""

    def __init__(
        self, parent: QWidget, last: Link | None, joined: Callable[[RemoteSession], object]
    ) -> None:
        """`joined` takes over a session that is live."""
        super().__init__(parent, tr("Join a table"), 32, 12)
        self._joined = joined
        self._session: RemoteSession | None = None
        self._field = LineEdit(tr("The link"), "192.168.1.20:47615/#…", name="link")
        self._news = SpanLabel("join_news")
        self._join = Button(tr("Join"), self._connect, "primary", name="join")
        intro = tr("Paste the link that the GM gave you. You need to be on the same network.")
        news = column(self._news, None)
        buttons = row(None, Button(tr("Cancel"), self.reject, name="cancel"), self._join)
        self.lay_out(Label(intro, wrap=True), self._field, news, buttons, stretch=news)
        link, note = last, tr("This is the link that you last joined by.")
        with contextlib.suppress(Refusal):
            link, note = read_link(QApplication.clipboard().text()), tr("From the clipboard.")
        if link:
            self._field.setText(link.url)
            self._field.selectAll()
            self._news.set_spans([Span(note, "muted")])
        self._field.setFocus()
        self._field.returnPressed.connect(self._connect)
        self._field.textEdited.connect(self._start_over)
        self.finished.connect(self._hang_up)

    def join(self, link: Link) -> None:
        self._field.setText(link.url)
        self._connect()

    def _connect(self) -> None:
        self._hang_up()
        try:
            link = read_link(self._field.text())
        except Refusal as refusal:
            self._news.set_spans([Span(str(refusal), "grave")])
            return
        self._session = RemoteSession(link, self)
        self._session.connection.status_changed.connect(self._status_changed)
        text = tr("Connecting to {address}…", address=link.authority)
        self._news.set_spans([Span(text, "muted")])

    def _status_changed(self) -> None:
        if not (session := self._session):
            return
        connection = session.connection
        if connection.is_live:
            self._session = None
            connection.status_changed.disconnect(self._status_changed)
            session.setParent(None)
            self.accept()
            self._joined(session)
            return
        words = [Span(connection.reason, "grave", bold=True)]
        if not connection.was_told_why and connection.status != "ended":
            advice = tr(
                "Check that the GM is hosting, and that you are both on the same network, with no"
                " VPN. A guest network, or the GM’s firewall, can also keep you out."
            )
            words.append(Span(f"\n{advice}"))
        self._hang_up()
        self._news.set_spans(words)

    def _start_over(self) -> None:
        self._hang_up()
        self._news.set_spans([])

    def _hang_up(self) -> None:
        if session := self._session:
            self._session = None
            session.connection.leave()
            session.deleteLater()
