"""Moving and zooming a portrait in its frame."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPalette,
    QWheelEvent,
)
from PySide6.QtWidgets import QLabel, QSlider, QWidget

from woundbox.core.actions.portraits import USUAL_FRAME
from woundbox.core.text import tr
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.portrait import Frame, square_of

_LEAST_ZOOM, _MOST_ZOOM, _ZOOM_STEP = 100, 400, 10
_Key = Qt.Key
_ARROWS: dict[int, QPointF] = {
    _Key.Key_Left: QPointF(-1, 0),
    _Key.Key_Right: QPointF(1, 0),
    _Key.Key_Up: QPointF(0, -1),
    _Key.Key_Down: QPointF(0, 1),
}
_ZOOM_KEYS: dict[int, int] = {_Key.Key_Plus: 1, _Key.Key_Equal: 1, _Key.Key_Minus: -1}


class FramedPicture(QLabel):
    """A picture that is dragged and zoomed under a fixed frame."""

    zoomed = Signal(int)

    def __init__(self, image: QImage, frame: Frame) -> None:
        super().__init__()
        self.setObjectName("framed_picture")
        self.setAccessibleName(tr("Portrait"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self._image = image
        self._dragged_from = QPointF()
        self.set_frame(frame)

    def set_frame(self, frame: Frame) -> None:
        self._zoom = frame[2]
        self._middle = QRectF(square_of(self._image.size(), frame)).center()
        """Of the frame, in the picture's pixels. Finer than a frame, so small moves add up."""
        self._take(frame)

    def zoom_to(self, zoom: int) -> None:
        if (zoom := max(_LEAST_ZOOM, min(_MOST_ZOOM, zoom))) != self._zoom:
            self._zoom = zoom
            self._move_frame(QPointF())

    def _move_frame(self, by: QPointF) -> None:
        side = square_of(self._image.size(), (0, 0, self._zoom)).width()
        rooms = (self._image.width() - side, self._image.height() - side)
        corner = self._middle + by - QPointF(side, side) / 2
        left, top = (
            max(0.0, min(room, wanted))
            for room, wanted in zip(rooms, (corner.x(), corner.y()), strict=True)
        )
        self._middle = QPointF(left + side / 2, top + side / 2)
        across = round(100 * left / rooms[0]) if rooms[0] else self.frame[0]
        down = round(100 * top / rooms[1]) if rooms[1] else self.frame[1]
        self._take((across, down, self._zoom))

    def _take(self, frame: Frame) -> None:
        self.frame: Frame = frame
        across, down, zoom = frame
        self.setAccessibleDescription(
            tr("{across}% across, {down}% down, zoom {zoom}%", across=across, down=down, zoom=zoom)
        )
        self.zoomed.emit(zoom)
        self.update()

    @property
    def _opening(self) -> QRectF:
        opening = QRectF(0, 0, side := min(self.width(), self.height()) * 0.7, side)
        opening.moveCenter(QRectF(self.rect()).center())
        return opening

    @property
    def _square(self) -> QRectF:
        return QRectF(square_of(self._image.size(), self.frame))

    def minimumSizeHint(self) -> QSize:
        return QSize(8, 8) * theme.line(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._dragged_from = event.position() - self._dragged_from, event.position()
        self._move_frame(-moved * self._square.width() / self._opening.width())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self._zoom + round(event.angleDelta().y() / 120 * _ZOOM_STEP))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._move_frame(-_ARROWS[event.key()] * self._square.width() / 20)
        elif event.key() in _ZOOM_KEYS:
            self.zoom_to(self._zoom + _ZOOM_KEYS[event.key()] * _ZOOM_STEP)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, opening, square = theme.current(), self._opening, self._square
        scale = opening.width() / square.width()
        whole = QRectF(opening.topLeft() - square.topLeft() * scale, self._image.size() * scale)
        outline = QPainterPath()
        outline.addRoundedRect(opening, 10, 10)
        with QPainter(self) as painter:
            painting.fill(painter, self.rect(), colours.card)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.3)
            painter.drawImage(whole, self._image)
            painter.setOpacity(1)
            painter.setClipPath(outline)
            painter.drawImage(whole, self._image)
            painter.setClipping(False)
            painting.plate(painter, painting.inset(opening, -1), None, colours.text, 2, 10)
            if self.hasFocus():
                painting.focus_ring(painter, QRectF(self.rect()))


class FramingDialog(Dialog):
    """Lets the user frame a portrait, and hands the frame over once, when they are done."""

    framed = Signal(object)

    def __init__(self, parent: QWidget, image: QImage, frame: Frame) -> None:
        super().__init__(parent, tr("Move and zoom the portrait"), 22, 26)
        self._picture = picture = FramedPicture(image, frame)
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(_LEAST_ZOOM, _MOST_ZOOM)
        palette = slider.palette()  # The style's own handle is lost on a dark window.
        palette.setColor(QPalette.ColorRole.Button, theme.current().ink("accent"))
        slider.setPalette(palette)
        slider.setObjectName("zoom")
        slider.setAccessibleName(tr("Zoom"))
        slider.setSingleStep(_ZOOM_STEP)
        slider.setPageStep(5 * _ZOOM_STEP)
        slider.setValue(frame[2])
        slider.valueChanged.connect(picture.zoom_to)
        picture.zoomed.connect(slider.setValue)
        hint = tr("Drag the picture, or use the arrow keys. Zoom with the wheel, or + and −.")
        done = Button(tr("Done"), self.accept, "primary", name="confirm")
        done.setDefault(True)
        reset = Button(tr("Reset"), self._reset, name="reset")
        self.lay_out(
            picture,
            row(Label(tr("Zoom")), slider, stretch=slider),
            Label(hint, "muted", wrap=True),
            row(reset, None, Button(tr("Cancel"), self.reject, name="cancel"), done),
            stretch=picture,
        )
        self.accepted.connect(self._hand_over)
        picture.setFocus()

    def _reset(self) -> None:
        self._picture.set_frame(USUAL_FRAME)

    def _hand_over(self) -> None:
        self.framed.emit(self._picture.frame)
