"""Putting pages on paper or into a PDF: black on white, whatever the theme, and as real text."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.printing import markup, pages
from woundbox.gui.widgets.portrait import STORED_SIDE, stored_portrait

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
Kind = Literal["sheet", "blank", "rules", "extras"]
_DOTS_PER_INCH = 96
"""Pages are laid out at this, and scaled to the device."""
_FOOTER = 18
_MOST_SQUEEZED = 1.25
"""A sheet that is only this much too long is printed a little smaller, on one page."""
_ACROSS, _DOWN = 2, 5


class Job(Struct, frozen=True):
    """One kind of page, and the sheets to print it for."""

    kind: Kind
    sheets: Sequence[Sheet]


def jobs_for(wanted: str, sheets: Sequence[Sheet], extras: Sequence[Sheet]) -> list[Job]:
    everyone = [*sheets, *extras]
    choices: dict[str, list[Job]] = {
        "sheets": [Job("sheet", sheets), Job("extras", extras)],
        "cards": [Job("extras", everyone)],
        "blank": [Job("blank", list({each.rules: each for each in everyone}.values()))],
        "rules": [Job("rules", everyone)],
    }
    return [job for job in choices[wanted] if job.sheets]


def usual_paper() -> str:
    on_letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in on_letter else "a4"


def page_layout(paper: str) -> QPageLayout:
    margins, millimetres = QMarginsF(14, 13, 14, 9), QPageLayout.Unit.Millimeter
    return QPageLayout(
        QPageSize(PAPERS[paper]), QPageLayout.Orientation.Portrait, margins, millimetres
    )


def pdf_of(jobs: Sequence[Job], paper: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Woundbox")
    writer.setTitle(jobs[0].sheets[0].called if jobs[0].kind == "sheet" else "Woundbox")
    writer.setPageLayout(page_layout(paper))
    print_to(writer, jobs)
    return bytes(buffer.data().data())


def print_to(device: QPagedPaintDevice, jobs: Sequence[Job]) -> bool:
    painter = QPainter()
    if not painter.begin(device):
        return False
    try:
        scale = device.logicalDpiX() / _DOTS_PER_INCH
        area = QSizeF(device.width() / scale, device.height() / scale - _FOOTER)
        renderer = PageRenderer(device, painter, area, scale)
        for job in jobs:
            renderer.run(job)
    finally:
        painter.end()
    return True


class PageRenderer:
    """Lays jobs out and paints them, page by page."""

    def __init__(
        self, device: QPagedPaintDevice, painter: QPainter, area: QSizeF, scale: float
    ) -> None:
        self._device, self._painter, self._area, self._scale = device, painter, area, scale
        self._started = False
        # Text is measured against this, so that the screen's resolution plays no part.
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        self._ruler.setDotsPerMeterX(round(_DOTS_PER_INCH / 0.0254))
        self._ruler.setDotsPerMeterY(round(_DOTS_PER_INCH / 0.0254))

    def run(self, job: Job) -> None:
        if job.kind == "extras":
            self._cards(job.sheets)
        elif job.kind == "sheet":
            for sheet in job.sheets:
                picture = stored_portrait(sheet.portrait, STORED_SIDE)
                body = pages.full_sheet(sheet, has_portrait=picture is not None)
                self._flow(self._document(body, picture), sheet.called)
        else:
            # One for each different set of house rules.
            for sheet in {each.options: each for each in job.sheets}.values():
                blank = replace(type(sheet)(id=sheet.id), options=sheet.options)
                body = (
                    pages.full_sheet(blank, blank=True)
                    if job.kind == "blank"
                    else pages.rules_reference(sheet)
                )
                self._new_page("")
                self._fit(
                    self._document(body, points=9 if job.kind == "blank" else 10.5),
                    QRectF(QPointF(), self._area),
                )

    def _document(
        self, body: str, picture: QImage | None = None, points: float = 9
    ) -> QTextDocument:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(self._ruler)
        document.setUseDesignMetrics(True)
        font = QFont()
        font.setPointSizeF(points)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QFont.Tag("liga"), 0)  # A search of the PDF would miss "off" as a ligature.
        document.setDefaultFont(font)
        document.setDocumentMargin(1)
        document.setDefaultStyleSheet(markup.STYLE)
        if picture:
            grey = picture.convertToFormat(QImage.Format.Format_Grayscale8)
            document.addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(pages.PORTRAIT), grey
            )
        document.setHtml(body)
        return document

    def _new_page(self, footer: str) -> None:
        if self._started:
            self._device.newPage()
        self._started = True
        self._painter.resetTransform()
        self._painter.scale(self._scale, self._scale)
        line = self._document(
            f'<p class="small" align="right">{markup.text(footer or "Woundbox")}</p>'
        )
        self._fit(line, QRectF(0, self._area.height() + 2, self._area.width(), _FOOTER))

    def _flow(self, document: QTextDocument, name: str) -> None:
        document.setTextWidth(self._area.width())
        if document.size().height() <= _MOST_SQUEEZED * self._area.height():
            self._new_page(shortened(name, 60))
            self._fit(document, QRectF(QPointF(), self._area))
            return
        document.setPageSize(self._area)
        count, height = document.pageCount(), self._area.height()
        for page in range(count):
            self._new_page(
                tr("{name}, page {n} of {all}", name=shortened(name, 60), n=page + 1, all=count)
            )
            self._painter.translate(0, -page * height)
            self._draw(document, QRectF(0, page * height, self._area.width(), height))

    def _cards(self, sheets: Sequence[Sheet]) -> None:
        width, height = self._area.width() / _ACROSS, self._area.height() / _DOWN
        for index, sheet in enumerate(sheets):
            down, across = divmod(index % (_ACROSS * _DOWN), _ACROSS)
            if not (down or across):
                self._new_page("")
            card = QRectF(across * width, down * height, width, height).adjusted(2, 2, -2, -2)
            self._painter.setPen(QPen(Qt.GlobalColor.black, 0.8))
            self._painter.drawRoundedRect(card, 6, 6)
            self._fit(self._document(pages.extra_card(sheet)), card.adjusted(7, 5, -7, -4))

    def _fit(self, document: QTextDocument, room: QRectF) -> None:
        """Draw the whole document in that room, scaled down if need be."""
        shrink = 1.0
        document.setTextWidth(room.width())
        while shrink > 0.3 and document.size().height() * shrink > room.height():
            shrink *= 0.96
            document.setTextWidth(room.width() / shrink)
        self._painter.save()
        self._painter.translate(room.topLeft())
        self._painter.scale(shrink, shrink)
        self._draw(document, QRectF(QPointF(), document.size()))
        self._painter.restore()

    def _draw(self, document: QTextDocument, part: QRectF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette(Qt.GlobalColor.white)
        palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        context.palette, context.clip = palette, part
        self._painter.save()
        self._painter.setClipRect(part)
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()
