"""The reference for writing rule files, as the editor shows it."""

import re

from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QWidget

from woundbox import resources
from woundbox.core.text import tr
from woundbox.gui.shell.help.page import Page
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.layouts import row
from woundbox.gui.windows.rules.finder import Finder


class FormatHelp(Dialog):
    """Every key, step and function. It does not block the editor."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Writing rules"), 48, 40)
        self.page, document = Page(tr("Writing rules")), QTextDocument()
        path = resources.FOLDER / "reference" / "rule-files.md"
        document.setMarkdown(path.read_text(encoding="utf-8"))
        # Qt writes the font and the borders into the page, where they would hide the theme's.
        self.page.show_body(re.sub(r"<(body|table|td|h[12])\b[^>]*>", r"<\1>", document.toHtml()))
        finder = Finder(self.page)
        self.lay_out(
            self.page, row(finder, None, Button(tr("Close"), self.reject)), stretch=self.page
        )
