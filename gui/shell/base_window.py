"""What every window does: it is freed when closed, takes dropped files, and answers to keys."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow

from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened
from woundbox.gui.widgets import tab_order
from woundbox.gui.widgets.layouts import finish_layouts

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager
    from woundbox.gui.shell.palette.entries import Entry


def window_title(name: str) -> str:
    # Qt takes [*] in a title for a placeholder.
    return shortened(name, 100).replace("[*]", "[*][*]") + " – Woundbox"


class FileTakingWindow(QMainWindow):
    def __init__(self, desk: "WindowManager") -> None:
        super().__init__()
        self.desk = desk
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)

    def take_files(self, paths: list[Path]) -> None:
        self.desk.open(paths, self)

    def palette_entries(self) -> Sequence["Entry"]:
        """What the palette offers besides menus and characters."""
        return ()

    def typed_entries(self, text: str) -> Sequence["Entry"]:
        """What the palette makes of the text itself."""
        return ()

    def other_keys(self) -> Sequence[tuple[str, str]]:
        """For the list of shortcuts: those that are in no menu, each after what it does."""
        return ()

    def help_subject(self) -> Sheet | None:
        """Whose house rules the reference shows."""
        return None

    def showEvent(self, event: QShowEvent) -> None:
        finish_layouts()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self.move_focus(forward)

    def move_focus(self, forward: bool, by_card: bool = False) -> bool:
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
        QTimer.singleShot(0, self, lambda: self.take_files(paths))


def _files_in(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
