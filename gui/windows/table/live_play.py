"""A table window's part in live play: the Host button, who is online, and who is waited for.

What it needs loads only once the GM hosts, or the table has a question left from last time.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from woundbox.core.errors import Refusal
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.spans import text_of
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.windows.table.log_card import TableLogCard
from woundbox.gui.windows.table.model import MembersModel

if TYPE_CHECKING:
    from woundbox.gui.live.hosting import Hosting
    from woundbox.gui.windows.table.host.dialog import HostDialog
    from woundbox.gui.windows.table.waiting import WaitingList

LIVE_PANELS = ("prompt", "offer")


class LivePlay(QObject):
    """Hosting ends when its window closes."""

    def __init__(
        self,
        window: DocumentWindow,
        handle: TableHandle,
        button: Button,
        rows: MembersModel,
        log: TableLogCard,
    ) -> None:
        super().__init__(window)
        self._window, self._handle, self._button = window, handle, button
        self._rows, self._log = rows, log
        self.hosting: Hosting | None = None
        self._dialog: HostDialog | None = None
        self._waiting: WaitingList | None = None
        window.closed.connect(self.stop)
        handle.follow_late(self._show_waiting)

    @property
    def is_hosting(self) -> bool:
        return self.hosting is not None and self.hosting.is_on

    def prepared(self) -> "Hosting":
        """It does not listen yet. Raises `Refusal`."""
        if self.hosting is None:
            self.hosting = self._window.context.navigator.hosting(self._handle.who, self)
            self.hosting.changed.connect(self._guests_changed)
        return self.hosting

    def host(self) -> None:
        """Start, or show the links again."""
        from woundbox.gui.windows.table.host.dialog import HostDialog

        try:
            hosting = self.prepared()
        except Refusal as refusal:
            self._handle.runner.refuse(refusal)
            return
        if not (self._dialog and isValid(self._dialog) and self._dialog.isVisible()):
            self._dialog = HostDialog(self._window, hosting, self._handle)
        self._dialog.show()
        self._dialog.raise_()
        self._dialog.activateWindow()

    def stop(self) -> None:
        if self._dialog and isValid(self._dialog):
            self._dialog.close()
        if self.hosting:
            self.hosting.stop()

    def open(self, wanted: OpenPanel) -> BasePanel | None:
        """For one of the `LIVE_PANELS`."""
        from woundbox.gui.windows.table.waiting import PROMPT, PromptPanel

        if wanted.name == PROMPT:
            return PromptPanel(self._handle, str(wanted.arguments[0]))
        from woundbox.gui.windows.table.host.offers import answer_offer

        if self.hosting:
            files = self._window.context.files
            answer_offer(self.hosting, self._handle, files, *map(str, wanted.arguments))
        return None

    def _guests_changed(self) -> None:
        if self._handle.who in self._handle.state.tables:
            self._show_waiting()

    def _show_presence(self, hosting: "Hosting") -> None:
        from woundbox.core.live.tokens import WATCHER
        from woundbox.gui.windows.table.host.dialog import presence_text

        seats = {seat: hosting.presence(seat) for seat in hosting.seats() if seat != WATCHER}
        online = sum(each == "online" for each in seats.values())
        text = tr("● Hosting · {n} of {most} online", n=online, most=len(seats))
        if (text := text if hosting.is_on else tr("Host")) != self._button.text():
            self._button.setText(text)
            self._window.header.arrange()
        words = {seat: presence_text(hosting, seat) for seat, each in seats.items() if each}
        for seat in words.keys() - self._rows.presence.keys():
            name = shortened(self._handle.state.sheets[seat].called)
            self._window.say(tr("The player of {name} has joined.", name=name))
        self._rows.show_presence(words)

    def _show_waiting(self) -> None:
        table, hosting = self._handle.table, self.hosting
        if not (table.prompts or hosting or self._waiting):
            return
        from woundbox.gui.windows.table.waiting import WaitingList, prompt_lines

        lines = prompt_lines(table, self._handle.state)
        for_gm = {each.id for each in table.prompts if each.asks == "approval"}
        if hosting:
            from woundbox.gui.windows.table.host.offers import offer_lines

            self._show_presence(hosting)
            lines += (offers := offer_lines(hosting))
            for_gm |= {each.key for each in offers}
        if self._waiting is None:
            self._waiting = WaitingList(self._handle)
            self._log.put_over_log(self._waiting)
        for_gm -= {each.key for each in self._waiting.lines.rows}
        self._waiting.show_lines(lines)
        if news := [text_of(each.spans) for each in lines if each.key in for_gm]:
            self._window.say(news[-1])
            QApplication.alert(self._window)
