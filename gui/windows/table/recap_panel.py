"""Choosing what a recap covers and whom it is for, with a preview."""

import re
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication, QTextEdit

from woundbox.core.clock import DAY
from woundbox.core.display.evening import evenings
from woundbox.core.display.recap import recap
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, names
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.panel import TablePanel

_READERS = {"players": tr("For the players"), "gm": tr("For the GM, with secrets")}
_MARKDOWN = QTextDocument.MarkdownFeature


class RecapPanel(TablePanel):
    """Shows the recap, and copies it or writes it to a file. It takes no step at the table."""

    def __init__(self, handle: TableHandle, folder: Path) -> None:
        super().__init__(handle.runner, tr("Recap"), "recap_panel")
        self._handle, self._folder, self._text = handle, folder, ""
        self._covers = self.first_field = ComboBox(tr("What it covers"), name="covers")
        self._reader = ComboBox(tr("Whom it is for"), _READERS, name="reader")
        self._preview = QTextEdit(readOnly=True, tabChangesFocus=True)
        self._preview.setObjectName("preview")
        self._preview.setAccessibleName(tr("Preview"))
        self._preview.setMinimumHeight(12 * theme.line(self))
        self._preview.document().setIndentWidth(theme.line(self))
        copy = Button(tr("Copy"), self._copy, name="copy")
        export = Button(tr("Export…"), self.confirm, "primary", name="confirm")
        buttons = Flow(self.cancel_button, copy, export, right=True)
        self.add(self._covers, self._reader, self._preview, buttons, stretch=self._preview)
        self.refresh()
        for box in (self._covers, self._reader):
            box.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        handle, chosen = self._handle, self._covers.key
        choices = evenings(self.table, handle.when_opened, handle.at_last_recap)
        with QSignalBlocker(self._covers):
            self._covers.set_choices({key: each.label for key, each in choices.items()})
            self._covers.choose(chosen if chosen in choices else next(iter(choices)))
        text = recap(self.table, handle.state.sheets, choices[self._covers.key], self._is_for_gm)
        if text != self._text:
            self._text = text
            # Smaller headings, for a narrow pane.
            shown = re.sub("^#", "###", text, flags=re.MULTILINE)
            self._preview.document().setMarkdown(shown, _MARKDOWN.MarkdownNoHTML)

    @property
    def _is_for_gm(self) -> bool:
        return self._reader.key == "gm"

    def confirm(self) -> None:
        table, day = self.table.called, self.table.clock // DAY + 1
        stem = tr("{table}, recap of day {n}", table=table, n=day)
        if self._is_for_gm:
            stem = tr("{table}, GM’s recap of day {n}", table=table, n=day)
        suggestion = self._folder / f"{names.safe_stem(stem)}.md"
        dialogs.choose_target(self, tr("Export a recap"), suggestion, "Markdown", self._export)

    def _export(self, path: Path) -> None:
        try:
            with disk.writing(path):
                disk.write_whole(path, self._text.encode())
        except Refusal as refusal:
            self.runner.refuse(refusal)
        else:
            self._finish(tr("Exported to {file}", file=path))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text)
        self._finish(tr("The recap is copied, as Markdown."))

    def _finish(self, message: str) -> None:
        runner = self.runner
        self._handle.at_last_recap = self.table
        self.finished.emit()
        runner.said.emit(message)  # Last, as a move of the focus rewrites the status line.
