"""Print, print preview and PDF."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QDialog, QGraphicsView, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.notice import Reply
from woundbox.gui.shell.printing import renderer
from woundbox.gui.shell.printing.offers import Offer
from woundbox.gui.shell.printing.saving import save_export
from woundbox.gui.shell.tasks import TaskBar
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, row

_MOST_PAGES_PREVIEWED = 8
"""Qt draws the preview in one go, so it must be quick."""


class PrintDialog(dialogs.Dialog):
    """Offers the kinds of page with a preview, then prints them or saves a PDF."""

    def __init__(
        self,
        parent: QWidget,
        sheets: Sequence[Sheet],
        extras: Sequence[Sheet],
        suggestion: Path,
        more: Mapping[str, Offer] = {},
        first: str = "",
    ) -> None:
        """`more` are further things to print, by key. The dialog starts with the key `first`."""
        super().__init__(parent, tr("Print"), 42, 48)
        self._sheets, self._extras, self._suggestion = sheets, extras, suggestion
        kinds = {
            "sheets": tr("Sheets, and extras ten to a page") if extras else tr("The full sheet"),
            "cards": tr("Everyone ten to a page"),
            "blank": tr("A blank sheet"),
            "rules": tr("The rules on one page"),
        }
        self._more = more
        kinds = (kinds if sheets or extras else {}) | {key: more[key].title for key in more}
        self._pages = ComboBox(tr("What to print"), kinds, name="pages")
        self._pages.choose(first)
        self._paper = ComboBox(tr("Paper"), {"a4": "A4", "letter": tr("Letter")}, name="paper")
        self._paper.choose(renderer.usual_paper())
        # The preview has a printer of its own, so that it never waits for a real one.
        self._proof = QPrinter()
        self._proof.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        self.preview = QPrintPreviewWidget(self._proof, self)
        for part in (self.preview, *self.preview.findChildren(QGraphicsView)):
            part.setAccessibleName(tr("Preview"))
        self.preview.paintRequested.connect(self._paint_preview)
        self._said = Label(role="muted", name="said", wrap=True)
        self._task = TaskBar()
        self._task.cancelled.connect(self._cancelled)
        self._outputs = (
            Button(tr("Save as PDF…"), self._ask_for_pdf, name="pdf"),
            Button(tr("Print…"), self._ask_for_printer, "primary", name="print"),
        )
        buttons = Flow(Button(tr("Close"), self.reject), *self._outputs, right=True)
        choices = row(self._pages, self._paper, stretch=self._pages)
        self.lay_out(choices, self.preview, self._said, self._task, buttons, stretch=self.preview)
        for box in (self._pages, self._paper):
            box.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def reject(self) -> None:
        self._task.cancel()
        super().reject()

    def _jobs(self) -> list[renderer.Job]:
        if offer := self._more.get(self._pages.key):
            return offer.jobs
        return renderer.jobs_for(self._pages.key, self._sheets, self._extras)

    def _refresh(self) -> None:
        self._proof.setPageLayout(renderer.page_layout(self._paper.key))
        self.preview.updatePreview()
        self.preview.fitToWidth()

    def _paint_preview(self, printer: QPrinter) -> None:
        most = _MOST_PAGES_PREVIEWED
        with closing(renderer.painting(printer, self._jobs())) as pages:
            is_cut = len(list(islice(pages, most + 1))) > most
        self._said.setText(tr("The preview stops at page {n}; all are printed.", n=most) * is_cut)

    def _ask_for_pdf(self) -> None:
        suggestion = self._suggestion
        if (offer := self._more.get(self._pages.key)) and offer.file_name:
            suggestion = suggestion.with_stem(names.safe_stem(offer.file_name))
        dialogs.choose_target(self, tr("Save as PDF"), suggestion, "PDF", self._save_pdf)

    def _save_pdf(self, path: Path) -> None:
        steps = renderer.making_pdf(self._jobs(), self._paper.key)
        self._task.run(tr("Making the pages…"), steps, partial(self._write, path), self._say)
        self._say("")

    def _write(self, path: Path, data: bytes) -> None:
        job = partial(save_export, path, data)
        self._task.run(tr("Saving…"), job, partial(self._saved, path), self._say)

    def _saved(self, path: Path, _: None) -> None:
        self._say(tr("Saved as {file}, in {folder}", file=path.name, folder=path.parent))

    def _cancelled(self) -> None:
        self._say(tr("Cancelled."))

    def _say(self, words: str | Refusal) -> None:
        self._said.setText(str(words))
        for control in (self._pages, self._paper, *self._outputs):
            control.setEnabled(not self._task.is_busy)

    def _ask_for_printer(self) -> None:
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # With no printer Qt falls back to PDF, for which Windows and macOS show no dialog at all.
        if self.printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            text = tr("No printer was found. Add one in your system’s settings, or save as PDF.")
            dialogs.tell(tr("Print"), text, [Reply(tr("Save as PDF…"), self._ask_for_pdf)], self)
            return
        self.printer.setPageLayout(renderer.page_layout(self._paper.key))
        chooser = QPrintDialog(self.printer, self)
        chooser.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        chooser.finished.connect(self._printer_chosen)
        chooser.finished.connect(chooser.deleteLater)
        chooser.setWindowModality(Qt.WindowModality.WindowModal)
        chooser.show()

    def _printer_chosen(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            steps = renderer.printing(self.printer, self._jobs())
            self._task.run(tr("Printing…"), steps, self._printed, self._say)
            self._say("")

    def _printed(self, _: None) -> None:
        self._say(tr("Sent to the printer."))
