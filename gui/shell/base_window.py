"""What every window does: it is freed when closed, takes dropped files, and answers to keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow

from woundbox.core.files.contents import is_packed
from woundbox.core.files.games import is_rule_file
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.widgets.command_table import CommandTable, ListedCommand
from woundbox.gui.widgets.layouts import finish_layouts
from woundbox.gui.widgets.menus import Menu


def marked_if_dead(name: str, dead: bool) -> str:
    return tr("† {name} (dead)", name=name) if dead else name


def told_apart(name: str, distinction: str) -> str:
    return f"{name} · {distinction}" if distinction else name


def window_title(name: str, distinction: str = "") -> str:
    # Qt takes [*] in a title for a placeholder.
    return told_apart(shortened(name, 100), distinction).replace("[*]", "[*][*]") + " – Woundbox"


class BaseWindow(QMainWindow):
    """The base of every window. It tells the window manager of its closing by a signal."""

    closed = Signal(object)
    """The window itself."""
    add_to_bestiary: Callable[[Sequence[Sheet]], object] | None = None
    """A window that has a bestiary sets this, and its import dialog then offers it."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__()
        self.context = context
        self.commands = CommandTable(self.menus)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)

    def menus(self) -> Sequence[Menu]:
        """The window's table of commands."""
        return ()

    def take_files(self, paths: list[Path]) -> None:
        self.context.navigator.open(paths, self)

    def palette_entries(self) -> Sequence[ListedCommand]:
        """What the palette offers besides menus and characters."""
        return ()

    def typed_entries(self, text: str) -> Sequence[ListedCommand]:
        """What the palette offers for the typed text itself, such as a roll of those dice."""
        return ()

    def other_keys(self) -> Sequence[tuple[str, str]]:
        """For the list of shortcuts: what a key that is in no menu does, and the key."""
        return ()

    def help_subject(self) -> Sheet | None:
        """The sheet whose house rules the reference shows."""
        return None

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit(self)

    def showEvent(self, event: QShowEvent) -> None:
        finish_layouts()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self.move_focus(forward)

    def move_focus(self, forward: bool, by_card: bool = False) -> bool:
        from woundbox.gui.widgets import tab_order

        return tab_order.move_focus(self.centralWidget() or self, forward, by_card)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event):
            # Never a move, after which a file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _files_in(event)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, self, lambda: self._dropped(paths))

    def _dropped(self, paths: list[Path]) -> None:
        if to_open := [path for path in paths if is_packed(path) or is_rule_file(path)]:
            self.context.navigator.open(to_open, self)
        if others := [path for path in paths if path not in to_open]:
            self.take_files(others)


def _files_in(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
