"""The tables that this user has joined: their windows, offers of a sheet, and leaving."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.text import tr
from woundbox.gui.live.last_link import last_link, remember_link
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.widgets import dialogs
from woundbox.gui.windows.joined.join_dialog import JoinDialog
from woundbox.gui.windows.joined.offer_dialog import OfferDialog, Offered
from woundbox.gui.windows.joined.watching import WatchingWindow
from woundbox.gui.windows.joined.window import JoinedWindow

TableWindow = JoinedWindow | WatchingWindow


class Joining(QObject):
    """Each window owns its session, and leaves its table when it closes."""

    opened = Signal(object)
    closed = Signal(object)
    copy_in_play = Signal(object)
    """The path of a player's own copy. A window on it would only lag behind the live one."""

    def __init__(self, context: WindowContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.windows: list[TableWindow] = []
        self._says_where = True
        if app := QCoreApplication.instance():  # Told to stop, it closes no windows.
            app.aboutToQuit.connect(self.leave_all)

    def ask(self, asker: QWidget) -> None:
        JoinDialog(asker, last_link(self._context.files.home), self.show).open()

    def show(self, session: RemoteSession, offered: Offered | None = None) -> TableWindow:
        """Give a live session its window, in place of any other on that seat."""
        window: TableWindow
        earlier = [each for each in self.windows if _seat(each.session) == _seat(session)]
        if session.who:
            window = JoinedWindow(self._context, session, offered)
            window.own_copy_offered.connect(self._offer_own_copy)
        else:
            window = WatchingWindow(self._context, session)
        session.setParent(window)
        remember_link(self._context.files.home, session.connection.link)
        self.windows.append(window)
        window.closed.connect(self._closed)
        window.offer_wanted.connect(self._ask_to_offer)
        self.opened.emit(window)
        for each in earlier:
            self._replace(each, window)
        if isinstance(window, JoinedWindow):
            self.copy_in_play.emit(window.copy.path)
        return window

    def keep_copies(self) -> bool:
        """Whether every copy is up to date."""
        for window in self._seated():
            window.finish_typing()
        kept = [window.keep_copy(is_leaving=True) for window in self._seated()]
        return all(kept)

    def can_close(self) -> bool:
        return all(window.can_close() for window in self._seated())

    def leave_all(self) -> None:
        for window in self.windows:
            window.leave()

    def close_all(self) -> None:
        """For quitting, once `can_close` has said so."""
        for window in list(self.windows):
            self._close_quietly(window)

    def _seated(self) -> list[JoinedWindow]:
        return [each for each in self.windows if isinstance(each, JoinedWindow)]

    def _replace(self, old: TableWindow, new: TableWindow) -> None:
        is_same_seat = _seat(old.session) == _seat(new.session)
        if is_same_seat and isinstance(old, JoinedWindow) and isinstance(new, JoinedWindow):
            old.hand_over(new)
        self._close_quietly(old)

    def _close_quietly(self, window: TableWindow) -> None:
        self._says_where = False
        window.close()
        self._says_where = True

    def _ask_to_offer(self, window: TableWindow) -> OfferDialog:
        if isinstance(window, JoinedWindow):
            window.keep_copy()  # It may be the one that is offered, and must have tonight's play.
        dialog = OfferDialog(window, window.session, partial(self._take_seat, window))
        dialog.open()
        return dialog

    def _offer_own_copy(self, window: JoinedWindow) -> None:
        window.runner.dismiss()
        dialog = self._ask_to_offer(window)
        if window.copy.path:
            dialog.offer_file([window.copy.path])

    def _take_seat(self, window: TableWindow, token: str, offered: Offered) -> None:
        link = window.session.connection.link._replace(token=token)
        if isinstance(window, JoinedWindow) and link == window.session.connection.link:
            window.copy.use(*offered)
            window.say(f"{tr('The GM has accepted your sheet.')} {window.copy_report()}")
            return
        remember_link(self._context.files.home, link)  # The player has it nowhere else.

        def show(session: RemoteSession) -> None:
            is_that_seat = session.connection.link == link
            self._replace(window, self.show(session, offered if is_that_seat else None))

        dialog = JoinDialog(window, None, show)
        dialog.open()
        dialog.join(link)

    def _closed(self, window: TableWindow) -> None:
        if window not in self.windows:
            return
        self.windows.remove(window)
        window.leave()
        self.closed.emit(window)
        if self._says_where and isinstance(window, JoinedWindow):
            dialogs.tell(tr("You have left the table"), window.copy_report())


def _seat(session: RemoteSession) -> tuple[str, str]:
    seats = session.view.seats
    return (seats.id, session.who) if seats else (session.connection.link.url, "")
