"""Print, print preview and PDF."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QDialog, QGraphicsView, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.shell.printing import renderer
from woundbox.gui.shell.printing.saving import save_export
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, row

_MOST_PREVIEWED = 40


class PrintDialog(dialogs.Dialog):
    """Offers the kinds of page with a preview, then prints them or saves a PDF."""

    def __init__(
        self, parent: QWidget, sheets: Sequence[Sheet], extras: Sequence[Sheet], suggestion: Path
    ) -> None:
        super().__init__(parent, tr("Print"), 42, 48)
        self._sheets, self._extras, self._suggestion = sheets, extras, suggestion
        kinds = {
            "sheets": tr("Sheets, and extras ten to a page") if extras else tr("The full sheet"),
            "cards": tr("Everyone ten to a page"),
            "blank": tr("A blank sheet"),
            "rules": tr("The rules on one page"),
        }
        self._pages = ComboBox(tr("What to print"), kinds, name="pages")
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
        buttons = Flow(
            Button(tr("Close"), self.reject),
            Button(tr("Save as PDF…"), self._ask_for_pdf, name="pdf"),
            Button(tr("Print…"), self._ask_for_printer, "primary", name="print"),
            right=True,
        )
        choices = row(self._pages, self._paper, stretch=self._pages)
        self.lay_out(choices, self.preview, self._said, buttons, stretch=self.preview)
        for box in (self._pages, self._paper):
            box.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def _jobs(self, most: int | None = None) -> list[renderer.Job]:
        return renderer.jobs_for(self._pages.key, self._sheets[:most], self._extras[:most])

    def _refresh(self) -> None:
        self._proof.setPageLayout(renderer.page_layout(self._paper.key))
        if max(len(self._sheets), len(self._extras)) > _MOST_PREVIEWED:
            self._said.setText(tr("The preview stops at {n}; all are printed.", n=_MOST_PREVIEWED))
        self.preview.updatePreview()
        self.preview.fitToWidth()

    def _paint_preview(self, printer: QPrinter) -> None:
        renderer.print_to(printer, self._jobs(_MOST_PREVIEWED))

    def _ask_for_pdf(self) -> None:
        dialogs.choose_target(self, tr("Save as PDF"), self._suggestion, "PDF", self._save_pdf)

    def _save_pdf(self, path: Path) -> None:
        try:
            save_export(path, renderer.pdf_of(self._jobs(), self._paper.key))
        except Refusal as refusal:
            self._said.setText(str(refusal))
        else:
            self._said.setText(tr("Saved as {file}.", file=path.name))

    def _ask_for_printer(self) -> None:
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setPageLayout(renderer.page_layout(self._paper.key))
        chooser = QPrintDialog(self.printer, self)
        chooser.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        chooser.finished.connect(self._printer_chosen)
        chooser.finished.connect(chooser.deleteLater)
        chooser.setWindowModality(Qt.WindowModality.WindowModal)
        chooser.show()

    def _printer_chosen(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            printed = renderer.print_to(self.printer, self._jobs())
            self._said.setText(
                tr("Sent to the printer.") if printed else tr("The printer did not take it.")
            )
