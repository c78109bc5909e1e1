"""The few real dialogs. Each belongs to one window, and blocks no other."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLayout, QMessageBox, QWidget
from shiboken6 import isValid

from woundbox.core.files.names import free_path
from woundbox.core.text import tr
from woundbox.gui.session.notice import Reply
from woundbox.gui.spans import no_mnemonic
from woundbox.gui.style import theme
from woundbox.gui.widgets import tab_order
from woundbox.gui.widgets.layouts import GAP, MARGIN, Cell, column


class Dialog(QDialog):
    """The base of the program's dialogs."""

    def __init__(self, parent: QWidget, title: str, across: int, down: int) -> None:
        """The size is in lines of text."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.fit(self, across, down)

    def lay_out(self, *cells: Cell, stretch: QWidget | QLayout) -> None:
        layout = column(*cells, stretch=stretch, spacing=GAP)
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_order.move_focus(self, forward)


class _FileDialog(QFileDialog):
    """A file dialog that hands the chosen paths to a callback."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        start: Path,
        kinds: str,
        then: Callable[[list[Path]], object],
    ) -> None:
        super().__init__(parent.window(), title, str(start), kinds)
        self._then = then
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.accepted.connect(self._chosen)

    def _chosen(self) -> None:
        self._then([Path(name) for name in self.selectedFiles()])


def choose_files(
    parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    dialog = _FileDialog(parent, title, folder, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def choose_target(
    parent: QWidget, title: str, suggestion: Path, kind: str, then: Callable[[Path], object]
) -> None:
    """Where to save a file with the suggestion's ending."""

    def chosen(paths: list[Path]) -> None:
        # Qt adds no ending to "Session 3.5", and has not asked about overwriting the longer name.
        path, ending = paths[0], suggestion.suffix
        then(path if path.suffix.lower() == ending else free_path(path.parent, path.name, ending))

    kinds = f"{kind} (*{suggestion.suffix})"
    dialog = _FileDialog(parent, title, suggestion.parent, kinds, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    dialog.open()


class Message(QMessageBox):
    """A message box of plain text, whose buttons each run a `Reply`."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        replies: Sequence[Reply] = (),
        cancel: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setText(text)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        role = QMessageBox.ButtonRole
        self._replies = {
            self.addButton(no_mnemonic(reply.label), role.ActionRole): reply for reply in replies
        }
        self.addButton(cancel or (tr("Cancel") if replies else tr("OK")), role.RejectRole)
        self.buttonClicked.connect(self._answered)

    def _answered(self, button: QAbstractButton) -> None:
        for each, reply in self._replies.items():
            if each is button:
                reply.run()


_unowned: set[Message] = set()


def tell(
    title: str,
    text: str,
    replies: Sequence[Reply] = (),
    asker: QWidget | None = None,
    cancel: str = "",
) -> None:
    """Show a message over the window that asked. With no such window, it blocks none."""
    if asker and isValid(asker) and asker.isVisible():
        Message(asker, title, text, replies, cancel).open()
        return
    _unowned.difference_update([each for each in _unowned if not isValid(each)])
    _unowned.add(message := Message(None, title, text, replies, cancel))
    message.setWindowModality(Qt.WindowModality.NonModal)
    message.show()
