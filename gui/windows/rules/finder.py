"""A field that finds words in a text."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from woundbox.core.text import tr
from woundbox.gui.widgets.inputs import FilterEdit


class Finder(FilterEdit):
    """Selects the first match as it is typed in, and the next at each Enter."""

    def __init__(self, target: QPlainTextEdit | QTextEdit) -> None:
        super().__init__(tr("Find"), tr("Find"), name="find")
        self._target = target
        self.textEdited.connect(self._find_here)
        self.returnPressed.connect(self._find_next)

    def _find_here(self) -> None:
        cursor = self._target.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self._target.setTextCursor(cursor)
        self._find_next()

    def _find_next(self) -> None:
        document = self._target.document()
        found = document.find(self.text(), self._target.textCursor())
        if found.isNull():
            found = document.find(self.text(), QTextCursor(document))
        if not found.isNull():
            self._target.setTextCursor(found)
