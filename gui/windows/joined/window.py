"""A player's sheet, live at a hosted table, with the party beside it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr, trn
from woundbox.gui.live.own_copy import OwnCopy
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.style import theme
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.dialogs import Message
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.layouts import GAP, MARGIN, Scroller, column, holding, row, stack
from woundbox.gui.widgets.menus import Key, MenuCommand, MenuRow
from woundbox.gui.windows.joined.questions import ApprovalsCard, QuestionCard
from woundbox.gui.windows.joined.status import ConnectionPill, Pill, connection_notice
from woundbox.gui.windows.joined.table_cards import MembersCard, TableLogCard
from woundbox.gui.windows.sheet.window import SheetWindow

_SIDE_WIDTHS, _ROOM_FOR_BOTH = (19, 21), 44
"""In lines of text. In a narrower window the table goes under the sheet."""
_SETTLES_WITHIN_MS = 2000


class JoinedWindow(SheetWindow):
    """The sheet is the GM's to save. This window keeps the player's own copy of it."""

    offer_wanted = Signal(object)
    """This window."""
    own_copy_offered = Signal(object)
    """This window, whose copy has changes that the table lacks."""
    full_size = (86, 41)

    def __init__(
        self, context: WindowContext, session: RemoteSession, offered: tuple[Path, Sheet] | None
    ) -> None:
        """`offered` is the file that the seat's sheet has just come from, and what it held."""
        self.session, files = session, context.files
        self._turn: tuple[int, bool] = (0, False)
        self._closing: Callable[[], object] | None = None
        """What goes on once the host has saved all that it was sent."""
        self._leaves_anyway = self._has_successor = False
        self._copy_trouble = ""
        super().__init__(context, session.who, session)
        assert session.view.seats
        self.copy = OwnCopy(files.home, files.saver.versions, session.view.seats.id, session.who)
        if offered:
            self.copy.use(*offered)
        self._patience = QTimer(self, singleShot=True, interval=_SETTLES_WITHIN_MS)
        self._patience.timeout.connect(self._ask_to_leave)
        self.question.asked.connect(self._asked)
        session.view_changed.connect(self._table_changed)
        session.unsettled_changed.connect(self._show_saving)
        session.connection.status_changed.connect(self._status_changed)
        self._was_live = True
        if self.keep_copy():
            self.status_line.show_message(self.copy_report())
        self._status_changed()
        self._table_changed()
        self.question.refresh()
        if self.copy.own_changes and not offered:
            self._mention_own_changes()

    def _mention_own_changes(self) -> None:
        title, changes = tr("The table lacks what you changed at home."), self.copy.own_changes
        offer = Reply(tr("Offer it to the GM"), partial(self.own_copy_offered.emit, self), True)
        notice = Notice(title, f"{listed(changes)}.", "accent", (offer,), cancel=tr("Not now"))
        self.runner.show(notice)

    def make_header(self, portrait: QWidget) -> Header:
        self._your_turn = Pill("your_turn", tr("Your turn"))
        self._your_turn.setFont(theme.font(bold=True))
        pills = (self._your_turn, ConnectionPill(self.session))
        return Header(portrait, self.name_field, self.commands, pills, moves_clock=False)

    def make_body(self) -> QWidget:
        session = self.session
        self.question, log = QuestionCard(session, self.runner), TableLogCard(session)
        members = MembersCard(session, fitted=True)
        cards = (self.question, ApprovalsCard(session, self.runner), members, log)
        self._cards = column(*cards, stretch=log, spacing=GAP)
        self._side = Scroller(self._cards)
        self._both = row(self.tabs, self._side, spacing=0)
        return holding(self._both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        em = theme.line(self)
        is_narrow = self.width() < _ROOM_FOR_BOTH * em
        stack(self._both, is_narrow)
        self._cards.setContentsMargins(MARGIN if is_narrow else 0, GAP, MARGIN, 2)
        # By stretch, since a fixed width would keep the window from being made narrow.
        least, most = (lines * em for lines in _SIDE_WIDTHS)
        side = self.width() * 2 // 5 if is_narrow else max(least, min(most, self.width() // 4))
        self._both.setStretch(0, self.width() - side)
        self._both.setStretch(1, side)
        super().resizeEvent(event)

    def clock_text(self) -> str:
        return self.session.view.table.clock

    def standing_notice(self) -> Notice:
        """While a hit waits, the sheet's own banner would say that nothing is due."""
        if not (questions := self.session.view.questions):
            return super().standing_notice()
        answer = Reply(tr("Answer…"), self._go_to_question, primary=True)
        title, text = f"{questions[0].title}.", tr("The table is waiting for your answer.")
        return Notice(title, text, "accent", (answer,) if self.session.connection.is_live else ())

    def _go_to_question(self) -> None:
        self.leave_compact()
        self.question.take_focus()

    def file_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("save", tr("&Save my copy now"), self._save_copy, Key.Save)
        yield from self.export_rows()
        yield self.template_row()
        offer = partial(self.offer_wanted.emit, self)
        yield MenuCommand("offer", tr("O&ffer one of my sheets…"), offer)

    def time_rows(self, who: str | None) -> Iterator[MenuRow]:
        """The clock is the GM's."""
        return iter(())

    def keep_copy(self, is_leaving: bool = False) -> bool:
        """Until the player leaves, what they have typed can still reach the table."""
        context, session, sheet = self.context, self.session, self.session.sheet
        context.files.saver.flush()  # The file may be open in another window.
        try:
            path = self.copy.keep(sheet, session.sheet_as_typed() if is_leaving else sheet)
        except Refusal as refusal:
            self._copy_trouble = str(refusal)
            return False
        self._copy_trouble = ""
        context.files.saver.look(str(path))
        before = context.settings.current.placement_of(path) or Placement(str(path))
        table, rules = session.view.table.name, system_of(sheet).title
        context.settings.note_recent(
            replace(before, name=sheet.called, dead=sheet.dead, table=table, rules=rules)
        )
        context.settings.save()
        return True

    def copy_report(self) -> str:
        """Where the copy is, or why there is none."""
        if self._copy_trouble:
            return tr("Your own copy is not up to date. {cause}", cause=self._copy_trouble)
        text = tr("Your own copy is {path}.", path=self.copy.path)
        if self.copy.had_conflicts:
            text += " " + tr(
                "Something was changed both there and at the table. File → Versions has the file"
                " as it was."
            )
        return text

    def _save_copy(self) -> None:
        self.finish_typing()
        if self.keep_copy():
            self.say(self.copy_report())
        else:
            self.runner.refuse(self.copy_report())

    def _table_changed(self) -> None:
        view = self.session.view
        self.header.clock.setText(self.clock_text())
        self.refresh_banner()
        if self.distinction != (name := shortened(view.table.name)):
            self.distinction = name
            self.refresh_title()
        is_own = any(row.has_turn and row.key == self.document_id for row in view.table.rows)
        old, self._turn = self._turn, (view.seats.round if view.seats else 0, is_own)
        self._your_turn.setVisible(is_own and self.session.connection.is_live)
        if is_own and old != self._turn:
            self._call(tr("Your turn."))
        elif not is_own and self.status_line.message == tr("Your turn."):
            self.status_line.show_message("")

    def _asked(self, title: str) -> None:
        """The focus stays where it is, or a key meant for a field would answer."""
        self.leave_compact()
        self._side.verticalScrollBar().setValue(0)
        self._call(title)

    def _call(self, text: str) -> None:
        self.say(text)
        QApplication.alert(self)

    def _status_changed(self) -> None:
        connection = self.session.connection
        if self._was_live and not connection.is_live and self.isVisible():
            self.keep_copy()  # The host may never come back.
        self._was_live = connection.is_live
        more = f"{tr('This is the sheet as it last was.')} {self.copy_report()}"
        notice = connection_notice(connection, more, partial(self.context.navigator.join, self))
        self.trouble_banner.setVisible(notice is not None)
        self.trouble_banner.show_notice(notice or Notice(""))
        self._side.setEnabled(connection.is_live)
        self._table_changed()
        self._show_saving()

    def _show_saving(self) -> None:
        unsettled, is_live = self.session.unsettled, self.session.connection.is_live
        state = "saved" if not unsettled else "saving" if is_live else "trouble"
        self.status_line.show_saving(state, self.copy_report())
        if self._closing and not unsettled and self._patience.isActive():
            self._patience.stop()
            QTimer.singleShot(0, self, self._closing)

    def all_saved(self, close: Callable[[], object]) -> bool:
        """A request is saved within a moment, so the window waits that long before it asks."""
        if self._has_successor:
            return True
        self._closing = close
        if self.session.unsettled and not self._leaves_anyway:
            if self.session.connection.is_live:
                self._patience.start()
            else:
                self._ask_to_leave()
            return False
        if self.keep_copy(is_leaving=True) or self._leaves_anyway:
            return True
        self._ask(tr("Not saved"), self.copy_report())
        return False

    def _ask_to_leave(self) -> None:
        text = trn(
            "The GM’s Woundbox has not saved {n} change of yours, which may be lost there.",
            "The GM’s Woundbox has not saved {n} changes of yours, which may be lost there.",
            self.session.unsettled,
        )
        typed = tr("What you have typed is kept in your own copy.")
        self._ask(tr("Leave the table?"), f"{text} {typed}")

    def _ask(self, title: str, text: str) -> None:
        self.raise_()
        Message(self, title, text, [Reply(tr("Leave anyway"), self._leave_anyway)]).open()

    def _leave_anyway(self) -> None:
        QTimer.singleShot(0, self, self._close_unasked)  # Once the question has closed.

    def _close_unasked(self) -> None:
        self._leaves_anyway = True
        if self._closing:
            self._closing()
        self._leaves_anyway = False

    def hand_over(self, successor: "JoinedWindow") -> None:
        """Give way to a new window on this seat, which has the newer sheet and keeps the copy."""
        self.finish_typing()
        self._has_successor = True
        for request in self.session.typed_and_unanswered():
            successor.session.submit(request, id)

    def leave(self) -> None:
        """The copy has been kept by now."""
        self._was_live = False
        self.session.connection.leave()
