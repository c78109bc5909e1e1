"""What the windows of a sheet and of a table share: banner, Undo, saving and closing."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractSpinBox,
    QMenu,
    QTableView,
    QWidget,
)

from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.history import Step
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, tr
from woundbox.gui import dialogs, spans, theme
from woundbox.gui.base_window import FileTakingWindow, window_title
from woundbox.gui.files.keeper import Keeper
from woundbox.gui.files.open_file import OpenFile
from woundbox.gui.menus import Key, Menus, show_in_folder
from woundbox.gui.notice import Notice
from woundbox.gui.performer import Performer
from woundbox.gui.settings import Placement
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.commands import MenuItem, add_item
from woundbox.gui.widgets.controls import REDO_KEYS, explain
from woundbox.gui.widgets.header import Timekeeper
from woundbox.gui.widgets.layouts import MARGIN, column, holding
from woundbox.gui.widgets.span_label import SpanLabel

if TYPE_CHECKING:
    from woundbox.gui.desk import Desk

_TIME_KEYS = {"next_round": "Ctrl+R", "any_time": "Ctrl+Shift+R", "next_event": "Ctrl+E"}


class DocumentWindow(FileTakingWindow):
    def __init__(self, desk: "Desk", place: str, who: str | None) -> None:
        super().__init__(desk)
        self.workspace, self.place = desk.workspace, place
        self._last = self.workspace.game.find(place)
        self.performer = Performer(self.workspace, place, self)
        self.keeper = Keeper(self)
        self.timekeeper = Timekeeper(self.performer, who)
        self.banner, self.trouble_banner = Banner("banner"), Banner("trouble")
        self.banner.dismissed.connect(self.performer.dismiss)
        self.performer.notice_changed.connect(self.refresh_banner)
        self.performer.said.connect(self.say)
        self._saved = SpanLabel("saved", wrap=False)
        self.statusBar().addPermanentWidget(self._saved)
        self.statusBar().setSizeGripEnabled(False)
        self._saved.setFixedWidth(self.fontMetrics().horizontalAdvance(tr("Not saved")) + MARGIN)
        self.menus = Menus(self, desk)
        self._make_menus()
        self.workspace.library.saver.file_changed.connect(self._file_changed)

    @property
    def document(self) -> Document:
        self._last = self.workspace.game.find(self.place) or self._last
        assert self._last is not None
        return self._last

    @property
    def file(self) -> OpenFile | None:
        """For an extra, the table's."""
        library = self.workspace.library
        return library.files.get(library.holder_of(self.place))

    @property
    def own_path(self) -> Path | None:
        file = self.workspace.library.files.get(self.place)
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
            extra="" if self.own_path else self.place,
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

    def standing_notice(self) -> Notice:
        raise NotImplementedError

    def lay_out(self, header: QWidget, body: QWidget, *more_banners: Banner) -> None:
        banners = column(self.trouble_banner, *more_banners, self.banner)
        banners.setContentsMargins(MARGIN, 4, MARGIN, 2)
        self.frame = column(header, banners, body, stretch=body, spacing=0)
        self.setCentralWidget(holding(self.frame))
        self.fill_play_menu(self._play_menu)
        self._file_changed(self.place)

    def fit(self, across: int, down: int) -> None:
        """Take this size, in lines of text, or as much of it as the screen has."""
        em, room = theme.line(self), self.screen().availableSize()
        self.resize(min(across * em, room.width() - 20), min(down * em, room.height() - 50))

    def add_time_items(self, menu: QMenu) -> None:
        for key, _, label, run in self.timekeeper.commands():
            add_item(menu, label, run, _TIME_KEYS.get(key), name=key)
        add_item(menu, tr("Set the date…"), self.timekeeper.ask_date, name="set_date")

    def refresh_frame(self) -> None:
        self.setWindowTitle(window_title(self.document.called))
        self.refresh_banner()

    def refresh_banner(self) -> None:
        self.banner.show_notice(self.performer.notice or self.standing_notice())

    def say(self, text: str) -> None:
        self.statusBar().showMessage(spans.one_line(text))

    def cast(self) -> tuple[list[Sheet], list[Sheet]]:
        """Those with sheets of their own, and extras."""
        if isinstance(shown := self.document, Sheet):
            return [shown], []
        sheets = self.workspace.game.sheets
        seated = [(seat, sheets[seat.id]) for seat in shown.members if seat.id in sheets]
        return [s for seat, s in seated if seat.path], [s for seat, s in seated if not seat.path]

    def _suggested(self, suffix: str) -> Path | None:
        """Where an export would go; None, with a word why, if there is nobody to export."""
        self.finish_typing()
        if self.file and any(self.cast()):
            return self.file.path.with_name(names.safe_stem(self.document.called) + suffix)
        self.performer.refuse(tr("Nobody is at the table."))
        return None

    def _print(self) -> None:
        from woundbox.gui.paper.dialog import PrintDialog

        if suggestion := self._suggested(".pdf"):
            PrintDialog(self, *self.cast(), suggestion).open()

    def _ask_for_roster(self) -> None:
        if suggestion := self._suggested(".csv"):
            dialogs.choose_target(self, tr("Export"), suggestion, "CSV", self._export_roster)

    def _export_roster(self, path: Path) -> None:
        from woundbox.core.roster.writing import as_csv
        from woundbox.gui.paper.export import save

        try:
            save(path, as_csv([sheet for group in self.cast() for sheet in group]))
        except Refusal as refusal:
            self.performer.refuse(refusal)
        else:
            self.say(tr("Exported to {file}", file=path))

    def show_versions(self) -> None:
        from woundbox.gui.files.versions_dialog import VersionsDialog

        VersionsDialog(self).open()

    def _make_menus(self) -> None:
        file = self.menus.file
        for item in (
            MenuItem(file, tr("&Save now"), self._save_now, Key.Save, name="save"),
            MenuItem(
                file, tr("Save &As…"), self.keeper.ask_save_as, "Ctrl+Shift+S", name="save_as"
            ),
            MenuItem(file, tr("&Print, or save as PDF…"), self._print, Key.Print, name="print"),
            MenuItem(file, tr("E&xport as a roster…"), self._ask_for_roster, name="export_csv"),
            MenuItem(file, tr("&Versions…"), self.show_versions, name="versions"),
            MenuItem(file, tr("Move to the tras&h…"), self.keeper.ask_to_trash, name="trash"),
            MenuItem(file, tr("Show in its &folder"), self._show_in_folder, name="show_folder"),
        ):
            file.insertAction(self.menus.end_of_file, item)
        self._on_top = add_item(
            self.menus.window, tr("&Keep on top"), self._keep_on_top, name="on_top"
        )
        self._on_top.setCheckable(True)
        edit = self.menus.insert_before_view(tr("&Edit"))
        self.undo_item = add_item(edit, tr("&Undo"), self._undo, Key.Undo, name="undo")
        self.redo_item = add_item(edit, tr("&Redo"), self._redo, REDO_KEYS, name="redo")
        edit.aboutToShow.connect(self._name_steps)
        edit.aboutToHide.connect(self._enable_steps)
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
            item.deleteLater()
        standing = len(self._play_menu.actions())
        self._play_menu.addSeparator()
        self.fill_play_menu_now(self._play_menu)
        self._passing_items = self._play_menu.actions()[standing:]

    def _name_steps(self) -> None:
        game = self.workspace.game
        self._name_step(self.undo_item, tr("&Undo"), game.to_undo(self.place))
        self._name_step(self.redo_item, tr("&Redo"), game.to_redo(self.place))

    def _name_step(self, item: QAction, verb: str, step: Step | None) -> None:
        name = step.name if step else ""
        if step and (others := self.performer.others_in(step)):
            name = tr("{step}, with {names}", step=name, names=listed(others, 3))
        item.setText(f"{verb} {spans.no_mnemonic(name)}".strip())
        item.setEnabled(step is not None)

    def _enable_steps(self) -> None:
        """With the menu shut the shortcuts always answer, if only to say that there is nothing."""
        self.undo_item.setEnabled(True)
        self.redo_item.setEnabled(True)

    def _undo(self) -> None:
        self.finish_typing()
        self.performer.undo()

    def _redo(self) -> None:
        self.performer.redo()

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
        self.workspace.library.saver.save_soon()
        self.say(tr("Woundbox saves every change by itself."))

    def _show_in_folder(self) -> None:
        if self.file:
            show_in_folder(self.file.path)

    def _file_changed(self, place: str) -> None:
        files = self.keeper.files()
        if place not in files and place != self.place:
            return
        troubled = any(file.trouble for file in files.values())
        state = tr("Saved") if all(file.saved for file in files.values()) else tr("Saving…")
        self._saved.set_spans(
            [spans.Span(tr("Not saved"), "grave") if troubled else spans.Span(state, "muted")]
        )
        explain(self._saved, str(self.file.path) if self.file else "")
        notice = self.keeper.notice()
        self.trouble_banner.setVisible(notice is not None)
        if notice:
            self.trouble_banner.show_notice(notice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.performer.dismiss()
        else:
            super().keyPressEvent(event)

    def can_close(self) -> bool:
        self.finish_typing()
        return self.keeper.all_saved()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.can_close():
            self.desk.closed(self)
        else:
            event.ignore()
