"""Offering one of the player's own sheets to the GM, and waiting for the answer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, sheets
from woundbox.core.files.paths import real
from woundbox.core.live import messages
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Ink, Span
from woundbox.core.records import plain
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.live.remote_session import MOST_FIELD_BYTES, RemoteSession
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.style.settings import MOST_RECENT, Placement
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog, choose_files
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, row
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.span_label import SpanLabel

Offered = tuple[Path, Sheet]


class OfferDialog(Dialog):
    """Lists the recent sheets. Closing it takes back an offer that waits."""

    def __init__(
        self, window: BaseWindow, session: RemoteSession, seated: Callable[[str, Offered], object]
    ) -> None:
        """`seated` is given the token of the sheet's seat."""
        super().__init__(window, tr("Offer a sheet"), 30, 24)
        self._files, self._connection = window.context.files, session.connection
        self._seated = seated
        self._offered: Offered | None = None
        empty = tr("You have opened no sheets here yet.")
        recent = LineView(tr("Your sheets"), "own_sheets", empty, fitted=False)
        placements = window.context.settings.current.recent
        own = [each for each in placements if each.path.lower().endswith(sheets.SUFFIX)]
        recent.set_rows([_line_for(each) for each in own[:MOST_RECENT]])
        recent.triggered.connect(self._picked)
        self._card = Card(tr("Your sheets"))
        self._card.add(recent, stretch=recent)
        self._news = SpanLabel("offer_news")
        self._other = Button(tr("Another file…"), self._ask_for_file, name="other_file")
        intro = tr(
            "The GM gets the whole sheet, with its notes and journal, and can give it a seat."
            " Your file is then kept up to date with what happens at the table."
        )
        buttons = row(self._other, None, Button(tr("Cancel"), self.reject, name="cancel"))
        self.lay_out(Label(intro, wrap=True), self._card, self._news, buttons, stretch=self._card)
        self._connection.heard.connect(self._heard)
        self._connection.status_changed.connect(self._send)
        self.rejected.connect(self._withdraw)

    def _picked(self, line: Line) -> None:
        self.offer_file([Path(line.key)])

    def _ask_for_file(self) -> None:
        kinds = f"{tr('Woundbox files')} (*{sheets.SUFFIX})"
        choose_files(self, tr("Offer a sheet"), self._files.home.sheets, kinds, self.offer_file)

    def offer_file(self, paths: list[Path]) -> None:
        self._files.saver.flush()  # It may be open in another window.
        self._files.reader.fetch(partial(_sheet_in, paths[0]), self._offer, self, self._failed)

    def _offer(self, offered: Offered) -> None:
        self._offered = offered
        self._send()

    def _send(self) -> None:
        """A host forgets an offer with its connection, so each new one is sent it again."""
        connection = self._connection
        if not self._offered:
            return
        if connection.status == "ended":
            self._failed(connection.reason)
        elif connection.is_live:
            sheet = self._offered[1]
            connection.client.send(messages.OfferSheet(plain(sheet)))
            self._show(tr("Waiting for the GM to accept {name}…", name=shortened(sheet.called)))
        else:
            self._show(f"{tr('Reconnecting…')} {connection.reason}", "serious")

    def _heard(self, message: messages.Message) -> None:
        if not (isinstance(message, messages.Verdict) and (offered := self._offered)):
            return
        if message.token:
            self._offered = None
            self.accept()
            self._seated(message.token, offered)
        else:
            self._failed(message.reason)

    def _failed(self, reason: Refusal | str) -> None:
        self._offered = None
        self._show(str(reason), "grave")

    def _show(self, news: str, ink: Ink = "accent") -> None:
        self._news.set_spans([Span(news, ink, bold=True)])
        for part in (self._card, self._other):
            part.setEnabled(self._offered is None)

    def _withdraw(self) -> None:
        if self._offered:
            self._offered = None
            self._connection.connect_now()


def _line_for(recent: Placement) -> Line:
    path = Path(recent.path)
    name = Span(shortened(recent.name or path.stem), bold=True)
    words = (name, Span(f"\n{shortened(path.name, 50)}", "muted"))
    return Line(key=recent.path, spans=words, tip=recent.path, button=tr("Offer"))


def _sheet_in(path: Path) -> Offered:
    sheet = contents.read(path).main
    if not isinstance(sheet, Sheet):
        raise Refusal(tr("{file} is a table, not a sheet.", file=path.name))
    if len(msgspec.json.encode(sheet)) > MOST_FIELD_BYTES:
        raise Refusal(tr("{file} is too large to send. Give the GM the file.", file=path.name))
    return real(path), sheet
