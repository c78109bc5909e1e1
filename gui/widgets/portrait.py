"""A character's picture, or their initials."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QLineF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from woundbox.core.errors import Refusal
from woundbox.core.files import disk
from woundbox.core.sheet import PORTRAIT_BYTES
from woundbox.core.text import tr
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import ENTER_KEYS

STORED_SIDE = 1280
"""Enough for the largest portrait to stay sharp at the greatest zoom."""
MOST_PIXELS = 64_000_000
MOST_STORED_PIXELS = 4_000_000
_FORMATS = ("png", "jpeg", "webp", "gif", "bmp")
_WITH_ALPHA = QImage.Format.Format_ARGB32

Frame = tuple[int, int, int]
"""As `Sheet.portrait_frame`: across, down and zoom, in per cent."""


def portrait_from(path: Path) -> bytes:
    """The picture in that file, scaled down to be kept inside a sheet."""
    try:
        image = decoded(disk.read_bytes(path), MOST_PIXELS, STORED_SIDE)
    except Refusal as cause:
        text = tr("{file} cannot be a portrait: {cause}.", file=path.name, cause=cause)
        raise Refusal(text) from None
    opaque = image.convertToFormat(QImage.Format.Format_RGB32)
    if opaque.convertToFormat(_WITH_ALPHA) == image.convertToFormat(_WITH_ALPHA):
        image = opaque
    # The sheet's file is written at every change, so it is kept well under the limit.
    while len(data := _encoded(image)) > PORTRAIT_BYTES // 2:
        image = _within(image, max(image.width(), image.height()) * 4 // 5)
    return data


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, *(("PNG",) if image.hasAlphaChannel() else ("JPEG", 85)))
    return bytes(buffer.data().data())


def decoded(data: bytes, most_pixels: int, side: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    unreadable = Refusal(tr("it is not a PNG, JPEG, WebP, GIF or BMP picture that can be read"))
    if bytes(reader.format().data()).decode() not in _FORMATS or not reader.size().isValid():
        raise unreadable
    size = reader.size()
    if size.width() * size.height() > most_pixels:
        raise Refusal(tr("it has more than {n} megapixels", n=most_pixels // 1_000_000))
    image = reader.read()
    if image.isNull():
        raise unreadable
    return _within(image, side)


def _within(image: QImage, side: int) -> QImage:
    if max(image.width(), image.height()) <= side:
        return image
    fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(side, side, fit, smooth)


def stored_portrait(data: bytes, side: int) -> QImage | None:
    """Decode a sheet's portrait. None if it has none, or a damaged one, which is kept."""
    try:
        return decoded(data, MOST_STORED_PIXELS, side) if data else None
    except Refusal:
        return None


def square_of(size: QSize, frame: Frame) -> QRect:
    """The part of a picture of that size which the frame selects."""
    across, down, zoom = frame
    side = max(1, min(size.width(), size.height()) * 100 // zoom)
    left, top = (size.width() - side) * across / 100, (size.height() - side) * down / 100
    return QRect(round(left), round(top), side, side)


def framed(image: QImage, frame: Frame) -> QImage:
    """The square of the picture that `Sheet.portrait_frame` selects."""
    return image.copy(square_of(image.size(), frame))


def framed_portrait(data: bytes, frame: Frame, side: int) -> QImage | None:
    """A sheet's portrait as its frame shows it, no larger than `side`."""
    image = stored_portrait(data, STORED_SIDE)
    return _within(framed(image, frame), side) if image else None


def initials(name: str) -> str:
    return "".join([word[0] for word in name.split() if word[0].isalnum()][:2]).upper() or "?"


class Badge(QAbstractButton):
    """A button that shows a picture or, with none, initials."""

    def __init__(self, lines: float) -> None:
        super().__init__()
        self.setObjectName("portrait")
        self.setAccessibleName(tr("Portrait"))
        self._lines = lines
        self._picture: QPixmap | None = None
        self._initials = ""
        self._is_dead = False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def picture_side(self) -> int:
        """The size of picture that it needs, in pixels, with some to spare for larger text."""
        return round(self.sizeHint().width() * 1.5 * self.devicePixelRatioF())

    def show_name(self, name: str) -> None:
        if initials(name) != self._initials:
            self._initials = initials(name)
            self.update()

    def show_picture(self, image: QImage | None) -> None:
        self._picture = QPixmap.fromImage(image) if image else None
        self.update()

    def show_dead(self, is_dead: bool) -> None:
        if is_dead != self._is_dead:
            self._is_dead = is_dead
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * self._lines)
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), QRectF(self.rect())
        with QPainter(self) as painter:
            ground = colours.muted if self._is_dead else colours.accent
            painting.plate(painter, area, ground, None, radius=10)
            outline = QPainterPath()
            outline.addRoundedRect(area, 10, 10)
            painter.setClipPath(outline)
            if picture := self._picture:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                shown = _grey(picture) if self._is_dead else picture
                painter.drawPixmap(area, shown, QRectF(picture.rect()))
            else:
                painter.setFont(theme.font(self._lines / 2.1, bold=True))
                painter.setPen(colours.on_accent)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self._initials)
            if self._is_dead:
                _mourning_band(painter, area)
            painter.setClipping(False)
            if self.hasFocus():
                painting.plate(painter, area, None, colours.text, 2, 10)
                painting.plate(painter, painting.inset(area, 2), None, colours.on_accent, 2, 8)


def _grey(picture: QPixmap) -> QPixmap:
    image = picture.toImage()
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8).convertToFormat(_WITH_ALPHA)
    grey.setAlphaChannel(image.convertToFormat(QImage.Format.Format_Alpha8))
    return QPixmap.fromImage(grey)


def _mourning_band(painter: QPainter, area: QRectF) -> None:
    """A ribbon across one corner, edged so that it shows on any picture."""
    side, colours = area.width(), theme.current()
    for colour, width in ((colours.card, side * 0.13 + 2), (colours.fatal, side * 0.13)):
        painter.setPen(painting.pen(colour, width))
        painter.drawLine(QLineF(side * 0.55, side * 1.05, side * 1.05, side * 0.55))
