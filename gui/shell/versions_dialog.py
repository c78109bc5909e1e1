"""Browsing a file's earlier versions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QListWidget

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.contents import Contents
from woundbox.core.files.versions import Version
from woundbox.core.game import fresh_id
from woundbox.core.show import describe
from woundbox.core.text import tr
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.inputs import TextEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, Flow, row

if TYPE_CHECKING:
    from woundbox.gui.shell.document_window import DocumentWindow


def when(version: Version) -> str:
    moment = QDateTime.fromMSecsSinceEpoch(round(version.time * 1000))
    return f"{QLocale().toString(moment.date(), 'ddd d MMM yyyy')}, {moment.toString('HH:mm:ss')}"


class VersionsDialog(Dialog):
    def __init__(self, window: "DocumentWindow") -> None:
        super().__init__(window, tr("Versions"), 48, 26)
        self._window, self._library = window, window.session.library
        self._document_id = self._library.holder_of(window.document_id)
        self._path, self._store = (
            self._library.files[self._document_id].path,
            self._library.saver.versions,
        )
        self._library.saver.flush()
        self._versions = self._store.of(self._document_id, self._path)
        self._shown: Contents | None = None
        self._list = QListWidget()
        self._list.setObjectName("versions")
        self._list.setAccessibleName(tr("Versions"))
        self._list.addItems(
            [when(v) + (" · " + tr("set aside") if v.kept else "") for v in self._versions]
        )
        self._held = TextEdit(tr("What it held"), tr("No version has been kept yet."), name="held")
        self._held.setReadOnly(True)
        self._buttons = [
            Button(tr("Open as a copy"), self._copy, name="copy"),
            Button(
                tr("Restore"),
                self._restore,
                "primary",
                name="restore",
                tip=tr("Undo takes it back."),
            ),
        ]
        about = tr("Versions are kept by themselves: many of the last hour, fewer of earlier days.")
        panes = row(self._list, self._held, spacing=GAP)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        buttons = Flow(Button(tr("Close"), self.reject), *self._buttons, right=True)
        self.lay_out(Label(about, "muted", wrap=True), panes, buttons, stretch=panes)
        self._list.currentRowChanged.connect(self._show)
        self._list.setCurrentRow(0)
        self._show()

    def _show(self) -> None:
        self._shown = None
        if (index := self._list.currentRow()) >= 0:
            try:
                self._shown = self._store.read(self._versions[index], self._path)
                self._held.setPlainText(describe(self._shown.documents))
            except Refusal as cause:
                self._held.setPlainText(tr("This version cannot be read: {cause}.", cause=cause))
        for button in self._buttons:
            button.setEnabled(self._shown is not None)

    def _restore(self) -> None:
        if self._shown:
            name = tr(
                "Restore the version of {time}", time=when(self._versions[self._list.currentRow()])
            )
            self._store.set_aside_newest(self._document_id, self._path)
            documents = self._library.fitted(self._document_id, self._shown).documents
            self._window.file_controller.restore(documents, name)
            self.accept()

    def _copy(self) -> None:
        if self._shown:
            copy = self._shown.renamed({key: fresh_id() for key in self._shown.documents})
            name = tr("{name} (earlier)", name=self._path.stem)
            try:
                path = contents.write_copy(copy, self._window.session.home.sheets, name)
            except Refusal as refusal:
                self._held.setPlainText(str(refusal))
            else:
                self.accept()
                self._window.desk.open([path])
