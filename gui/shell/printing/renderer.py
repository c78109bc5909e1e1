"""Putting pages on paper or into a PDF: black on white, whatever the theme, and as real text."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QLineF, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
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
    QTextOption,
)
from PySide6.QtPrintSupport import QPrinter

from woundbox.core.errors import Refusal
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.table import Encounter, Table
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.printing import markup, page_breaks, pages, stat_blocks
from woundbox.gui.shell.printing.drawn import Drawings
from woundbox.gui.shell.printing.encounter import encounter_page
from woundbox.gui.shell.tasks import Steps
from woundbox.gui.widgets.portrait import STORED_SIDE, framed, stored_portrait

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
Kind = Literal["sheet", "blank", "rules", "extras", "encounter"]
_DOTS_PER_INCH = 96
"""Pages are laid out at this, and scaled to the device."""
_FOOTER = 18
_MOST_SQUEEZED = 1.25
"""A sheet that is only this much too long is printed a little smaller, on one page."""
_ACROSS, _DOWN = 2, 5
_LINE = 22
"""The distance between lines to write on."""


class Job(Struct, frozen=True):
    """One kind of page, and the sheets to print it for."""

    kind: Kind
    sheets: Sequence[Sheet]
    encounter: tuple[Table, Encounter] | None = None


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
    steps = making_pdf(jobs, paper)
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        return bytes(finished.value)


def making_pdf(jobs: Sequence[Job], paper: str) -> Steps[bytes]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Woundbox")
    writer.setTitle(jobs[0].sheets[0].called if jobs[0].kind == "sheet" else "Woundbox")
    writer.setPageLayout(page_layout(paper))
    yield from painting(writer, jobs)
    return bytes(buffer.data().data())


def printing(printer: QPrinter, jobs: Sequence[Job]) -> Steps[None]:
    with closing(painting(printer, jobs)) as steps:
        for step in steps:
            try:
                yield step
            except GeneratorExit:
                printer.abort()  # Or the pages so far would be printed.
                raise


def painting(device: QPagedPaintDevice, jobs: Sequence[Job]) -> Steps[None]:
    """Paint the jobs, with a pause before each page."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal(tr("The printer did not take it."))
    try:
        scale = device.logicalDpiX() / _DOTS_PER_INCH
        area = QSizeF(device.width() / scale, device.height() / scale - _FOOTER)
        yield from PageRenderer(device, painter, area, scale).run(jobs)
    finally:
        painter.end()


def _portrait(sheet: Sheet) -> QImage | None:
    """The part of the picture that is in its frame, in grey, and white where it is clear."""
    if not (picture := stored_portrait(sheet.portrait, STORED_SIDE)):
        return None
    part = framed(picture, sheet.portrait_frame)
    backed = QImage(part.size(), QImage.Format.Format_RGB32)
    backed.fill(Qt.GlobalColor.white)
    with QPainter(backed) as painter:
        painter.drawImage(0, 0, part)
    return backed.convertToFormat(QImage.Format.Format_Grayscale8)


class PageRenderer:
    """Lays jobs out and paints them, page by page."""

    def __init__(
        self, device: QPagedPaintDevice, painter: QPainter, area: QSizeF, scale: float
    ) -> None:
        self._device, self._painter, self._area, self._scale = device, painter, area, scale
        # Text is measured against this, so that the screen's resolution plays no part.
        self._ruler = QImage(1, 1, QImage.Format.Format_RGB32)
        self._ruler.setDotsPerMeterX(round(_DOTS_PER_INCH / 0.0254))
        self._ruler.setDotsPerMeterY(round(_DOTS_PER_INCH / 0.0254))

    def run(self, jobs: Sequence[Job]) -> Steps[None]:
        total, before, started = sum(len(job.sheets) or 1 for job in jobs), 0, False
        for job in jobs:
            for done, footer in self._pages(job):
                yield before + done, total
                if started:
                    self._device.newPage()
                started = True
                self._begin_page(footer)
            before += len(job.sheets) or 1

    def _pages(self, job: Job) -> Iterator[tuple[int, str]]:
        """Before painting each page, yield how many sheets are done, and the page's footer."""
        if job.encounter:
            document = self._document(encounter_page(*job.encounter))
            for footer in self._flow(document, job.encounter[1].called):
                yield 0, footer
        elif job.kind == "extras":
            yield from self._cards(job.sheets)
        elif job.kind == "sheet":
            for done, sheet in enumerate(job.sheets):
                picture = _portrait(sheet)
                body = pages.full_sheet(sheet, has_portrait=picture is not None)
                for footer in self._flow(self._document(body, picture), sheet.called):
                    yield done, footer
        else:
            # One for each different set of house rules, with those of magic if anyone has it.
            by_magic = sorted(job.sheets, key=lambda each: shared_part(each).magic_dice)
            fullest = {each.options: each for each in (*job.sheets, *by_magic)}
            for done, sheet in enumerate(fullest.values()):
                yield done, ""
                if job.kind == "rules":
                    page = QRectF(QPointF(), self._area)
                    self._fit(self._document(pages.rules_reference(sheet), points=10.5), page)
                else:
                    blank = replace(type(sheet)(id=sheet.id), options=sheet.options)
                    self._fill_page(self._document(pages.full_sheet(blank, blank=True)))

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
        wrapping = document.defaultTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WordWrap)  # A column widens for a long word.
        document.setDefaultTextOption(wrapping)
        Drawings(document, picture)
        document.setHtml(body)
        return document

    def _begin_page(self, footer: str) -> None:
        self._painter.resetTransform()
        self._painter.scale(self._scale, self._scale)
        line = self._document(
            f'<p class="small" align="right">{markup.text(footer or "Woundbox")}</p>'
        )
        self._fit(line, QRectF(0, self._area.height() + 2, self._area.width(), _FOOTER))

    def _flow(self, document: QTextDocument, name: str) -> Iterator[str]:
        document.setTextWidth(self._area.width())
        if document.size().height() <= _MOST_SQUEEZED * self._area.height():
            yield shortened(name, 60)
            self._fill_page(document)
            return
        shrink = self._narrowed(document, self._area.width())
        document.setPageSize(self._area / shrink)
        page_breaks.keep_together(document)
        count, height = document.pageCount(), document.pageSize().height()
        for page in range(count):
            yield tr("{name}, page {n} of {all}", name=shortened(name, 60), n=page + 1, all=count)
            if page == count - 1:
                end = document.documentLayout().blockBoundingRect(document.lastBlock()).bottom()
                self._rule_from((end - page * height) * shrink)
            self._painter.scale(shrink, shrink)
            self._painter.translate(0, -page * height)
            self._draw(document, QRectF(0, page * height, document.textWidth(), height))

    def _fill_page(self, document: QTextDocument) -> None:
        """Draw a sheet on one page, with at least a line to write on below it."""
        room = QRectF(0, 0, self._area.width(), self._area.height() - _LINE)
        self._rule_from(self._fit(document, room))

    def _rule_from(self, top: float) -> None:
        self._painter.setPen(QPen(Qt.GlobalColor.black, 0.5))
        for y in range(int(top) + _LINE, int(self._area.height()) + 1, _LINE):
            self._painter.drawLine(QLineF(1, y, self._area.width() - 1, y))

    def _cards(self, sheets: Sequence[Sheet]) -> Iterator[tuple[int, str]]:
        width, height = self._area.width() / _ACROSS, self._area.height() / _DOWN
        for index, sheet in enumerate(sheets):
            down, across = divmod(index % (_ACROSS * _DOWN), _ACROSS)
            if not (down or across):
                yield index, ""
            card = QRectF(across * width, down * height, width, height).adjusted(2, 2, -2, -2)
            self._painter.setPen(QPen(Qt.GlobalColor.black, 0.8))
            self._painter.drawRoundedRect(card, 6, 6)
            self._fit(self._document(stat_blocks.card(sheet)), card.adjusted(7, 5, -7, -4))

    def _fit(self, document: QTextDocument, room: QRectF) -> float:
        """Draw the whole document in that room, scaled down if need be. Return its height."""
        shrink = self._narrowed(document, room.width())
        while shrink > 0.3 and document.size().height() * shrink > room.height():
            shrink *= 0.96
            document.setTextWidth(room.width() / shrink)
        self._painter.save()
        self._painter.translate(room.topLeft())
        self._painter.scale(shrink, shrink)
        self._draw(document, QRectF(QPointF(), document.size()))
        self._painter.restore()
        return document.size().height() * shrink

    def _narrowed(self, document: QTextDocument, width: float) -> float:
        """Lay a document out, and return the scale at which its longest words fit the width."""
        shrink = 1.0
        document.setTextWidth(width)
        while shrink > 0.3 and document.size().width() > document.textWidth() + 1:
            shrink *= min(0.98, document.textWidth() / document.size().width())
            document.setTextWidth(width / shrink)
        return shrink

    def _draw(self, document: QTextDocument, part: QRectF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette(Qt.GlobalColor.white)
        palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        context.palette, context.clip = palette, part
        self._painter.save()
        self._painter.setClipRect(part)
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()
