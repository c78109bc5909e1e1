"""Labels that show plain text, whatever a user has typed."""

from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QFont,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
)

from woundbox.gui import spans
from woundbox.gui.style import theme


class Label(QLabel):
    """A label that never reads its text as markup."""

    def __init__(
        self,
        text: str = "",
        role: Literal["", "muted", "heading"] = "",
        *,
        name: str = "",
        wrap: bool = False,
    ) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(name)
        if role:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        if role == "heading":
            font = theme.font(0.85, bold=True)
            font.setCapitalization(QFont.Capitalization.AllUppercase)
            font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
            self.setFont(font)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(40)


class Caption(Label):
    """A label that wraps only if it must. Qt would wrap it just for a pleasing shape."""

    def __init__(self, text: str, role: Literal["", "muted"] = "muted") -> None:
        super().__init__(text, role)
        self.setWordWrap(True)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())

    def minimumSizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        longest = max(map(metrics.horizontalAdvance, self.text().split()), default=0)
        return QSize(longest + 2, metrics.height())


class ElidedLabel(Label):
    """A label of one line, which ends in … where there is no room."""

    def __init__(self, name: str, role: Literal["", "muted"] = "muted") -> None:
        super().__init__(role=role, name=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._words = ""

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def text(self) -> str:
        return self._words

    def setText(self, text: str) -> None:
        """Its size does not depend on its text, so nothing need be laid out again."""
        if text != self._words:
            self._words = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect().adjusted(max(0, self.indent()), 0, 0, 0)
        text = spans.as_drawn(self.text())
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
