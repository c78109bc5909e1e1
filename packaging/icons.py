"""Every icon, drawn from the one SVG."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tools import PROJECT

SVG = PROJECT / "resources" / "icons" / "woundbox.svg"


def png(side: int) -> bytes:
    image, buffer = QImage(side, side, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def ico() -> bytes:
    """Qt's own writer takes one size only."""
    images = {side: png(side) for side in (16, 24, 32, 48, 64, 256)}
    head, offset = struct.pack("<HHH", 0, 1, len(images)), 6 + 16 * len(images)
    for side, data in images.items():
        head += struct.pack("<BBBBHHII", side % 256, side % 256, 0, 0, 1, 32, len(data), offset)
        offset += len(data)
    return head + b"".join(images.values())


def icns() -> bytes:
    kinds = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    body = b"".join(_chunk(kind, png(side)) for kind, side in kinds.items())
    return _chunk(b"icns", body)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack(">I", len(data) + 8) + data
