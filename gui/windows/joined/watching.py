"""A hosted table for someone who has no seat at it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from woundbox.core.text import tr
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.session.notice import Notice
from woundbox.gui.shell.base_window import BaseWindow, window_title
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.menus import CommonMenus
from woundbox.gui.style import theme
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.labels import ElidedLabel
from woundbox.gui.widgets.layouts import GAP, MARGIN, column, holding, row, stack
from woundbox.gui.widgets.menus import Menu, MenuCommand, MenuRow
from woundbox.gui.windows.joined.status import ConnectionPill, connection_notice
from woundbox.gui.windows.joined.table_cards import MembersCard, TableLogCard


class WatchingWindow(BaseWindow):
    """The turn order and the log, and a way to ask for a seat."""

    offer_wanted = Signal(object)
    """This window."""

    def __init__(self, context: WindowContext, session: RemoteSession) -> None:
        super().__init__(context)
        self.session = session
        self.commands.fill_menu_bar(self.menuBar())
        self._clock = ElidedLabel("clock", role="")
        self._clock.setFont(theme.font(1.15, bold=True))
        self._offer = self.commands.button("offer", tr("Offer my sheet…"), "primary")
        self.trouble_banner = Banner("trouble")
        head = row(self._clock, ConnectionPill(session), self._offer, stretch=self._clock)
        cards = self._both = row(
            MembersCard(session, fitted=False), TableLogCard(session), spacing=GAP
        )
        for index in range(cards.count()):
            cards.setStretch(index, 1)
        self._cards = holding(cards)
        layout = column(head, self.trouble_banner, self._cards, stretch=self._cards, spacing=GAP)
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.setCentralWidget(holding(layout))
        theme.fit(self, 44, 30)
        session.view_changed.connect(self._refresh)
        session.connection.status_changed.connect(self._refresh)
        self._refresh()

    def menus(self) -> Sequence[Menu]:
        common = CommonMenus(self)
        return (common.file(self._file_rows), common.view(), common.window(), common.help())

    def resizeEvent(self, event: QResizeEvent) -> None:
        stack(self._both, self.width() < 36 * theme.line(self))

    def leave(self) -> None:
        self.session.connection.leave()

    def _file_rows(self) -> Iterator[MenuRow]:
        offer = partial(self.offer_wanted.emit, self)
        yield MenuCommand("offer", tr("O&ffer one of my sheets…"), offer)

    def _refresh(self) -> None:
        table, connection = self.session.view.table, self.session.connection
        self.setWindowTitle(window_title(tr("{name} (watching)", name=table.name)))
        self._clock.setText(table.clock)
        more, join = tr("This is the table as it last was."), self.context.navigator.join
        notice = connection_notice(connection, more, partial(join, self))
        self.trouble_banner.setVisible(notice is not None)
        self.trouble_banner.show_notice(notice or Notice(""))
        self._cards.setEnabled(connection.is_live)
