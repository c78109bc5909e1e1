"""What every window does: it is freed when closed, and takes dropped files."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from woundbox.core.text import shortened

if TYPE_CHECKING:
    from woundbox.gui.desk import Desk


def window_title(name: str) -> str:
    # Qt takes [*] in a title for a placeholder.
    return shortened(name, 100).replace("[*]", "[*][*]") + " – Woundbox"


class FileTakingWindow(QMainWindow):
    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self.desk = desk
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)

    def take_files(self, paths: list[Path]) -> None:
        self.desk.open(paths, self)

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
