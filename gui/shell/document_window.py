"""What the windows of a sheet and of a table share: banner, Undo, saving and closing."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QRect, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QResizeEvent, QStatusTipEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractSpinBox,
    QMenu,
    QTableView,
    QWidget,
)

from woundbox.core.engine import Change, Document
from woundbox.core.sharing.open_file import OpenFile
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.handles import Command, DocumentHandle
from woundbox.gui.session.notice import Notice
from woundbox.gui.session.timekeeper import Timekeeper
from woundbox.gui.shell import exports
from woundbox.gui.shell.base_window import FileTakingWindow, window_title
from woundbox.gui.shell.file_controller import FileController
from woundbox.gui.shell.menus import Key, Menus, show_in_folder, standard
from woundbox.gui.shell.undo_menu import UndoMenu
from woundbox.gui.style import speech
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.commands import MenuItem, add_choice, add_item
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.layouts import MARGIN, column, finish_layouts, holding
from woundbox.gui.widgets.status_line import StatusLine

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager

_TIME_KEYS = {"next_round": "Ctrl+R", "any_time": "Ctrl+Shift+R", "next_event": "Ctrl+E"}


class DocumentWindow(FileTakingWindow):
    handle: DocumentHandle
    header: Header

    def __init__(self, desk: "WindowManager", document_id: str, who: str | None) -> None:
        super().__init__(desk)
        self.session, self.document_id = desk.session, document_id
        self._last = self.session.game.find(document_id)
        self.runner = ActionRunner(self.session, document_id, self)
        self.file_controller = FileController(self)
        self.timekeeper = Timekeeper(self.runner, who)
        self.banner, self.trouble_banner = Banner("banner"), Banner("trouble")
        self.banner.dismissed.connect(self.runner.dismiss)
        self.runner.notice_changed.connect(self.refresh_banner)
        self.runner.said.connect(self.say)
        self.runner.stepped.connect(self._announce_hazards)
        self.status_line = StatusLine()
        self.menus = Menus(self)
        self._make_menus()
        self.session.library.saver.file_changed.connect(self._file_changed)

    @property
    def document(self) -> Document:
        self._last = self.session.game.find(self.document_id) or self._last
        assert self._last is not None
        return self._last

    @property
    def file(self) -> OpenFile | None:
        """For an extra, the table's."""
        library = self.session.library
        return library.files.get(library.holder_of(self.document_id))

    @property
    def own_path(self) -> Path | None:
        file = self.session.library.files.get(self.document_id)
        return file.path if file else None

    def placement(self) -> Placement | None:
        if self.file is None:
            return None
        geometry, on_top = bytes(self.saveGeometry().data()), self._on_top.isChecked()
        return Placement(
            str(self.file.path),
            self.document.called,
            geometry,
            on_top=on_top,
            extra="" if self.own_path else self.document_id,
        )

    def restore(self, placement: Placement) -> None:
        """Qt moves a window back onto a screen if the one that it was on has gone."""
        self._on_top.setChecked(placement.on_top)
        self._keep_on_top()
        self.restoreGeometry(QByteArray(placement.geometry))

    def fill(self, cell: QRect) -> None:
        """Take up that part of the screen, frame included."""
        frame = self.windowHandle().frameMargins()
        self.setGeometry(cell.marginsRemoved(frame))

    def fill_play_menu(self, menu: QMenu) -> None:
        """The items that are always there, and so can have shortcuts."""
        raise NotImplementedError

    def fill_play_menu_now(self, menu: QMenu) -> None:
        """The items that depend on how things stand."""

    def commands(self) -> Sequence[Command]:
        """What shortcuts may run now."""
        raise NotImplementedError

    def bind_keys(self, commands: Iterable[Command]) -> None:
        for keys in {command.keys for command in commands if command.keys}:
            self.addAction(MenuItem(self, "", partial(self._run_keys, keys), keys))

    def _run_keys(self, keys: str) -> None:
        if command := next((each for each in self.commands() if each.keys == keys), None):
            self.handle.run(command)
        else:
            self.say(tr("Nobody here has a use for that key."))

    def standing_notice(self) -> Notice:
        raise NotImplementedError

    def lay_out(self, body: QWidget, *more_banners: Banner) -> None:
        banners = column(self.trouble_banner, *more_banners, self.banner)
        banners.setContentsMargins(MARGIN, 4, MARGIN, 2)
        self.frame = column(self.header, banners, body, self.status_line, stretch=body, spacing=0)
        self.setCentralWidget(holding(self.frame))
        self.fill_play_menu(self._play_menu)
        self._file_changed(self.document_id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.arrange()

    def add_time_items(self, menu: QMenu) -> None:
        for key, _, label, run in self.timekeeper.commands():
            add_item(menu, label, run, _TIME_KEYS.get(key), name=key)
        add_item(menu, tr("Set the date…"), self.timekeeper.ask_date, name="set_date")

    def refresh_frame(self) -> None:
        self.setWindowTitle(window_title(self.document.called))
        self.refresh_banner()

    def refresh_banner(self) -> None:
        self.banner.show_notice(self.runner.notice or self.standing_notice())

    def say(self, text: str) -> None:
        self.status_line.show_message(text)
        speech.announce(self, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            self.status_line.show_message(event.tip())
            return True
        if event.type() == QEvent.Type.UpdateRequest:
            finish_layouts()
        return super().event(event)

    def _announce_hazards(self, changes: Iterable[Change]) -> None:
        if speech.listening():
            speech.announce(self, " ".join(speech.new_hazards(changes)))

    def show_versions(self) -> None:
        from woundbox.gui.shell.versions_dialog import VersionsDialog

        VersionsDialog(self).open()

    def _make_menus(self) -> None:
        file, save_as = self.menus.file, standard(Key.SaveAs, "Ctrl+Shift+S")
        to_paper = partial(exports.ask_to_print, self)
        to_roster = partial(exports.ask_for_roster, self)
        for item in (
            MenuItem(file, tr("&Save now"), self._save_now, Key.Save, name="save"),
            MenuItem(
                file, tr("Save &As…"), self.file_controller.ask_save_as, save_as, name="save_as"
            ),
            MenuItem(file, tr("&Print, or save as PDF…"), to_paper, Key.Print, name="print"),
            MenuItem(file, tr("E&xport as a roster…"), to_roster, name="export_csv"),
            MenuItem(file, tr("&Versions…"), self.show_versions, name="versions"),
            MenuItem(
                file, tr("Move to the tras&h…"), self.file_controller.ask_to_trash, name="trash"
            ),
            MenuItem(file, tr("Show in its &folder"), self._show_in_folder, name="show_folder"),
        ):
            file.insertAction(self.menus.end_of_file, item)
        self._on_top = add_choice(
            self.menus.window, tr("&Keep on top"), self._keep_on_top, "on_top"
        )
        self.edit_menu = self.menus.insert_before_view(tr("&Edit"))
        UndoMenu(self.edit_menu, self.runner, self._undo)
        self._play_menu = self.menus.insert_before_view(tr("&Play"))
        self._passing_items: list[QAction] = []
        self._play_menu.aboutToShow.connect(self._refill_play_menu)

    def _keep_on_top(self) -> None:
        flag, on = Qt.WindowType.WindowStaysOnTopHint, self._on_top.isChecked()
        if self.isVisible():  # Through the widget, this would hide the window.
            self.windowHandle().setFlag(flag, on)
        else:
            self.setWindowFlag(flag, on)

    def _refill_play_menu(self) -> None:
        for item in self._passing_items:
            self._play_menu.removeAction(item)
            (item.menu() or item).deleteLater()
        standing = len(self._play_menu.actions())
        self._play_menu.addSeparator()
        self.fill_play_menu_now(self._play_menu)
        self._passing_items = self._play_menu.actions()[standing:]

    def _undo(self) -> None:
        self.finish_typing()
        self.runner.undo()

    def finish_typing(self) -> None:
        """Enter what is typed into a number or a cell, as moving on from it would."""
        typing = self.focusWidget()
        if isinstance(typing, QAbstractSpinBox):
            typing.interpretText()
        cell = typing.parentWidget() if typing else None
        if typing and cell and isinstance(view := cell.parentWidget(), QTableView):
            view.commitData(typing)
            view.closeEditor(typing, QAbstractItemDelegate.EndEditHint.NoHint)

    def _save_now(self) -> None:
        self.finish_typing()
        self.session.library.saver.save_soon()
        self.say(tr("Woundbox saves every change by itself."))

    def _show_in_folder(self) -> None:
        if self.file:
            show_in_folder(self.file.path)

    def _file_changed(self, document_id: str) -> None:
        files = self.file_controller.files()
        if document_id not in files and document_id != self.document_id:
            return
        troubled = any(file.trouble for file in files.values())
        state = "saved" if all(file.saved for file in files.values()) else "saving"
        path = str(self.file.path) if self.file else ""
        self.status_line.show_saving("trouble" if troubled else state, path)
        notice = self.file_controller.notice()
        self.trouble_banner.setVisible(notice is not None)
        if notice:
            self.trouble_banner.show_notice(notice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.runner.dismiss()
        else:
            super().keyPressEvent(event)

    def can_close(self) -> bool:
        self.finish_typing()
        return self.file_controller.all_saved()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.can_close():
            self.desk.closed(self)
        else:
            event.ignore()
