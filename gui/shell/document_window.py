"""What the windows of a sheet and of a table share: banner, Undo, saving and closing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QStatusTipEvent
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

from woundbox.core.actions.hazards import EndScene
from woundbox.core.display.time import date_command, time_commands
from woundbox.core.engine import Change, Document
from woundbox.core.gateway.requests import Redo, Undo
from woundbox.core.presentation.commands import Command
from woundbox.core.registry import system_of
from woundbox.core.sharing.open_file import Arrival, OpenFile
from woundbox.core.sheet import Sheet
from woundbox.core.system import RULES_TEXT
from woundbox.core.text import listed, shortened, tr
from woundbox.gui import spans
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.session.session import Session
from woundbox.gui.shell.base_window import BaseWindow, marked_if_dead, window_title
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.file_controller import FileController
from woundbox.gui.shell.menus import CommonMenus
from woundbox.gui.style import speech
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.controls import REDO_KEYS
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import MARGIN, column, finish_layouts, holding
from woundbox.gui.widgets.menus import (
    Key,
    Menu,
    MenuCommand,
    MenuItem,
    MenuRow,
    row_for,
    standard_keys,
)
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.widgets.status_line import StatusLine

if TYPE_CHECKING:
    from woundbox.gui.shell.upgrading import UpgradeBanner


class DocumentWindow(BaseWindow):
    """A window on one document. It reads through its `handle`, and acts through its `runner`."""

    handle: DocumentHandle
    header: Header

    def __init__(
        self, context: WindowContext, document_id: str, elsewhere: Session | None = None
    ) -> None:
        """A document in a session `elsewhere` has no file here, even if an open one has its id."""
        super().__init__(context)
        self.document_id, self._is_local = document_id, elsewhere is None
        self.runner = ActionRunner(elsewhere or context.session, document_id, self)
        self.file_controller = FileController(self, self.runner, context.files, self.finish_typing)
        self.banner, self.trouble_banner = Banner("banner"), Banner("trouble")
        self.status_line = StatusLine()
        self._on_top = False
        self._upgrade_banner: UpgradeBanner | None = None
        self.distinction = ""
        """What tells it from other windows with its title."""
        self.file_controller.trashed.connect(self._discard_rolls)
        self.banner.dismissed.connect(self.runner.cancel)
        self.runner.notice_changed.connect(self.refresh_banner)
        self.runner.said.connect(self.say)
        self.runner.stepped.connect(self._announce_hazards)
        if self._is_local:
            context.files.saver.file_changed.connect(self._file_changed)
            context.files.arrived.connect(self._arrived)

    @property
    def document(self) -> Document:
        return self.handle.document

    @property
    def is_dead(self) -> bool:
        return isinstance(self.document, Sheet) and self.document.dead

    @property
    def file(self) -> OpenFile | None:
        """The file that the document is saved in: for an extra, the table's."""
        files = self.context.files
        return files.files.get(files.holder_of(self.document_id)) if self._is_local else None

    @property
    def own_path(self) -> Path | None:
        file = self.context.files.files.get(self.document_id)
        return file.path if file and self._is_local else None

    def placement(self) -> Placement | None:
        if self.file is None:
            return None
        geometry, document = bytes(self.saveGeometry().data()), self.document
        table = self.runner.state.table_of(document.id) if isinstance(document, Sheet) else None
        return Placement(
            str(self.file.path),
            self.document.called,
            geometry,
            on_top=self._on_top,
            extra="" if self.own_path else self.document_id,
            dead=self.is_dead,
            table=table.name if table else "",
            rules=system_of(document).title if isinstance(document, Sheet) else "",
        )

    def restore(self, placement: Placement) -> None:
        """Put the window where it was. If that screen has gone, Qt picks another."""
        from PySide6.QtCore import QByteArray

        self._keep_on_top(placement.on_top)
        self.restoreGeometry(QByteArray(placement.geometry))

    def fill(self, cell: QRect) -> None:
        """Take up that part of the screen, frame included."""
        frame = self.windowHandle().frameMargins()
        self.setGeometry(cell.marginsRemoved(frame))

    def menus(self) -> Sequence[Menu]:
        common = CommonMenus(self, self.document_id if self._is_local else "")
        return (
            common.file(self.file_rows),
            Menu(tr("&Edit"), self.edit_rows),
            Menu(tr("&Play"), self.play_rows, self.live_play_rows),
            common.view(self.view_rows),
            common.window(self._window_rows),
            common.help(),
        )

    def file_rows(self) -> Iterator[MenuRow]:
        files, save_as_keys = self.file_controller, standard_keys(Key.SaveAs, "Ctrl+Shift+S")
        yield MenuCommand("save", tr("&Save now"), self._save_now, Key.Save)
        yield MenuCommand("save_as", tr("Save &As…"), files.ask_save_as, save_as_keys)
        yield from self.export_rows()
        yield MenuCommand("versions", tr("&Versions…"), self._show_versions)
        yield MenuCommand("trash", tr("Move to the tras&h…"), files.ask_to_trash)
        yield MenuCommand("show_folder", tr("Show in its &folder"), self._show_in_folder)

    def export_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("print", tr("&Print, or save as PDF…"), self._print, Key.Print)
        yield MenuCommand("export_csv", tr("E&xport as a roster…"), self._export)

    def edit_rows(self) -> Iterator[MenuRow]:
        undo = MenuCommand("undo", tr("&Undo"), self._undo, Key.Undo)
        redo = MenuCommand("redo", tr("&Redo"), self.runner.redo, REDO_KEYS)
        yield self._named_after_step(undo, Undo(), tr("There is nothing to undo."))
        yield self._named_after_step(redo, Redo(), tr("There is nothing to redo."))

    def view_rows(self) -> Iterator[MenuRow]:
        raise NotImplementedError

    def play_rows(self) -> Iterator[MenuRow]:
        """The commands of the Play menu that are always there."""
        raise NotImplementedError

    def live_play_rows(self) -> Iterator[MenuRow]:
        """The commands of the Play menu that depend on the state."""
        raise NotImplementedError

    def time_rows(self, who: str | None) -> Iterator[MenuRow]:
        for command in (*time_commands(who), date_command(who, self.document.clock)):
            yield row_for(self.handle, command)
        yield MenuCommand("end_scene", tr("End &Scene"), partial(self.handle.run, EndScene(who)))

    def system_commands(self) -> Sequence[Command]:
        """What the rule systems offer in this window now."""
        raise NotImplementedError

    def bind_keys(self, commands: Iterable[Command]) -> None:
        """Give these commands' shortcuts to the window, since their menu items come and go."""
        for keys in {command.keys for command in commands if command.keys}:
            item = MenuItem(self, partial(self._run_keys, keys))
            item.setShortcut(QKeySequence(keys))
            self.addAction(item)

    def _run_keys(self, keys: str) -> None:
        if command := next((each for each in self.system_commands() if each.keys == keys), None):
            self.handle.run(command)
        else:
            self.say(tr("That shortcut does nothing in this window."))

    def standing_notice(self) -> Notice:
        raise NotImplementedError

    def lay_out(self, body: QWidget, *more_banners: Banner) -> None:
        banners = self._banners = column(self.trouble_banner, *more_banners, self.banner)
        banners.setContentsMargins(MARGIN, 4, MARGIN, 2)
        self.frame = column(self.header, banners, body, self.status_line, stretch=body, spacing=0)
        self.setCentralWidget(holding(self.frame))
        self.commands.fill_menu_bar(self.menuBar())
        if self._is_local:
            self._file_changed(self.document_id)
            self.handle.follow_late(self._watch_rules)

    def _watch_rules(self) -> None:
        """Only a window with a game from a rule file loads what offers an upgrade."""
        if self._upgrade_banner:
            return
        document, sheets = self.document, self.runner.state.sheets
        if isinstance(document, Sheet):
            has_any = document.carried_system is not None
        else:
            members = filter(None, (sheets.get(member.id) for member in document.members))
            has_any = any(each.carried_system for each in members)
            has_any |= any(RULES_TEXT in foe.sheet for foe in document.bestiary)
        if has_any:
            from woundbox.gui.shell.upgrading import UpgradeBanner

            self._upgrade_banner = UpgradeBanner(self.handle, self.context.files.reader)
            self._banners.insertWidget(1, self._upgrade_banner)

    def look_for_newer_rules(self) -> None:
        if self._upgrade_banner:
            self._upgrade_banner.look()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.arrange()

    def refresh_frame(self) -> None:
        self.refresh_title()
        self.refresh_banner()

    def refresh_title(self) -> None:
        name = shortened(self.document.called, 80) if self.is_dead else self.document.called
        self.setWindowTitle(window_title(marked_if_dead(name, self.is_dead), self.distinction))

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

    def explain_focus(self, old: QWidget | None, new: QWidget) -> None:
        """Show the focused control's tip in the status line, as pointing at it would."""
        if new.statusTip() or (old and old.statusTip() == self.status_line.message):
            self.status_line.show_message(new.statusTip())

    def _announce_hazards(self, changes: Iterable[Change]) -> None:
        if speech.listening():
            speech.announce(self, " ".join(speech.new_hazards(changes)))

    def _named_after_step(
        self, row: MenuCommand, direction: Undo | Redo, why_not: str
    ) -> MenuCommand:
        step = self.runner.session.step_for(self.document_id, direction)
        if step is None:
            return replace(row, refusal=why_not)
        name = step.name
        if step.others:
            name = tr("{step}, with {names}", step=name, names=listed(step.others, 3))
        return replace(row, title=f"{row.title} {spans.no_mnemonic(name)}")

    def _window_rows(self) -> Iterator[MenuRow]:
        toggle = partial(self._keep_on_top, not self._on_top)
        yield MenuCommand("on_top", tr("&Keep on top"), toggle, checked=self._on_top)

    def _keep_on_top(self, on_top: bool) -> None:
        flag, self._on_top = Qt.WindowType.WindowStaysOnTopHint, on_top
        if self.isVisible():  # Setting it on the widget would hide the window.
            self.windowHandle().setFlag(flag, on_top)
        else:
            self.setWindowFlag(flag, on_top)

    def _print(self) -> None:

        from woundbox.gui.shell import exports

        self.finish_typing()
        exports.ask_to_print(self, self.handle, self.file_controller.export_folder())

    def _export(self) -> None:

        from woundbox.gui.shell import exports

        self.finish_typing()
        exports.ask_for_roster(self, self.handle, self.file_controller.export_folder())

    def _show_versions(self) -> None:
        from woundbox.gui.shell.versions_dialog import VersionsDialog

        VersionsDialog(self, self.file_controller, self.document_id).open()

    def _undo(self) -> None:
        self.finish_typing()
        self.runner.undo()

    def finish_typing(self) -> None:
        """Enter what is typed into a number, a date or a cell, as moving on from it would."""
        from PySide6.QtWidgets import QAbstractItemDelegate, QTableView

        typing = self.focusWidget()
        if isinstance(typing, QAbstractSpinBox):
            typing.interpretText()
        elif isinstance(typing, LineEdit) and typing.isModified():
            typing.editingFinished.emit()
        cell = typing.parentWidget() if typing else None
        if typing and cell and isinstance(view := cell.parentWidget(), QTableView):
            view.commitData(typing)
            view.closeEditor(typing, QAbstractItemDelegate.EndEditHint.NoHint)

    def _save_now(self) -> None:
        self.finish_typing()
        self.context.files.saver.save_soon()
        self.say(tr("Woundbox saves every change by itself."))

    def _show_in_folder(self) -> None:
        from PySide6.QtCore import QUrl
        from PySide6.QtGui import QDesktopServices

        if self.file:  # fromLocalFile would drop the bytes of a name that are not UTF-8.
            QDesktopServices.openUrl(QUrl.fromEncoded(self.file.path.parent.as_uri().encode()))

    def _arrived(self, document_id: str, arrival: Arrival) -> None:
        if self.file_controller.is_about(document_id):
            self.say(f"{arrival.title} {arrival.latest}")

    def _file_changed(self, document_id: str) -> None:
        if document_id != self.document_id and not self.file_controller.is_about(document_id):
            return
        files = self.file_controller.files()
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
            self.runner.cancel()
        else:
            super().keyPressEvent(event)

    def can_close(self) -> bool:
        """Asked before quitting. If it cannot, the window says why."""
        return self._ready_to(self.context.navigator.quit)

    def _ready_to(self, close: Callable[[], object]) -> bool:
        self.finish_typing()
        if (self.file or not self._is_local) and (rolls := self._unfinished_rolls()):
            from woundbox.gui.widgets.dialogs import Message

            text = tr("A roll is not finished: {rolls}. Closing loses it.", rolls=listed(rolls))
            discard = Reply(tr("Discard the roll"), partial(self._discard_rolls_and, close))
            self.raise_()
            Message(self, tr("Unfinished roll"), text, [discard]).open()
            return False
        return self.all_saved(close)

    def all_saved(self, close: Callable[[], object]) -> bool:
        """If not, the window asks what to do, and the answer may lead to `close`."""
        return self.file_controller.all_saved()

    def _panels_holding_dice(self) -> list[BasePanel]:
        panels = self.findChildren(BasePanel)
        return [panel for panel in panels if panel.holds_dice and not panel.is_shut]

    def _unfinished_rolls(self) -> list[str]:
        held = (panel.title.text() for panel in self._panels_holding_dice())
        return [*held, *self.runner.waiting_rolls()]

    def _discard_rolls(self) -> None:
        for panel in self._panels_holding_dice():
            panel.cancel()
        while self.runner.waiting_rolls():
            self.runner.cancel()

    def _discard_rolls_and(self, close: Callable[[], object]) -> None:
        self._discard_rolls()
        QTimer.singleShot(0, self, close)  # Once the question has closed.

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._ready_to(self.close):
            super().closeEvent(event)
        else:
            event.ignore()
