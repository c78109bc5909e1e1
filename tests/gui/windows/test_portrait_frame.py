"""Moving and zooming the portrait."""

import random

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from support import accessibility, ui
from support.lone import iapheia
from woundbox.core.sheet import PORTRAIT_BYTES
from woundbox.gui.widgets.portrait import portrait_from, square_of


def test_the_usual_frame_is_the_largest_square_a_quarter_of_the_way_down():
    size = QRect(0, 0, 100, 300).size()
    assert square_of(size, iapheia().portrait_frame) == QRect(0, 50, 100, 100)
    assert square_of(size, (100, 100, 400)) == QRect(75, 275, 25, 25)


def test_a_portrait_is_framed_by_mouse_and_keys_in_one_step(program, tmp_path):
    picture = QImage(400, 400, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    with QPainter(picture) as painter:
        painter.fillRect(200, 0, 200, 400, Qt.GlobalColor.blue)
    picture.save(str(path := tmp_path / "me.png"))
    window = program.show(iapheia(portrait=portrait_from(path)))
    usual = window.document.portrait_frame
    ui.click(window, "portrait")
    ui.pick("frame")
    view = ui.find(dialog := ui.dialog(QDialog), "framed_picture")
    assert accessibility.unnamed(dialog) == []
    at, turn = QPointF(50, 50), QPoint(0, 1200)
    how = (Qt.MouseButton.NoButton, ui.NO_MODIFIER, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view, QWheelEvent(at, at, QPoint(), turn, *how))
    ui.press(dialog, "+")
    ui.press(dialog, "Up")
    assert (view.frame[1] > 50, ui.find(dialog, "zoom").value()) == (True, 210)
    QTest.mousePress(view, ui.LEFT, ui.NO_MODIFIER, QPoint(view.width() - 5, 50))
    QTest.mouseMove(view, QPoint(5, 50))
    QTest.mouseRelease(view, ui.LEFT, ui.NO_MODIFIER, QPoint(5, 50))
    ui.press(dialog, "Return")
    assert window.document.portrait_frame[::2] == (100, 210)
    assert ui.find(window, "portrait").grab().toImage().pixelColor(8, 20).blue() > 240
    ui.press(window, "Ctrl+Z")
    assert window.document.portrait_frame == usual
    ui.press(window, "Ctrl+Shift+Z")
    ui.click(window, "portrait")
    ui.pick("choose")
    ui.give_path(path)
    assert window.document.portrait_frame == usual


def test_a_picture_that_does_not_compress_is_shrunk_to_fit(tmp_path):
    noise = random.Random(1).randbytes(4 * 520 * 520)
    QImage(noise, 520, 520, QImage.Format.Format_ARGB32).save(str(tmp_path / "noise.png"))
    stored = portrait_from(tmp_path / "noise.png")
    assert len(stored) < PORTRAIT_BYTES
    assert QImage.fromData(stored).hasAlphaChannel()
