"""The foot of a window: what just happened or what is pointed at, and whether all is saved."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from woundbox.core.presentation.spans import Span, one_line
from woundbox.core.text import tr
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import ElidedLabel
from woundbox.gui.widgets.layouts import MARGIN, row
from woundbox.gui.widgets.span_label import SpanLabel

_STATES = {
    "saved": Span(tr("Saved"), "muted"),
    "saving": Span(tr("Saving…"), "muted"),
    "trouble": Span(tr("Not saved"), "grave"),
}


class _SavedLabel(SpanLabel):
    """Says whether the window's files are saved."""

    def sizeHint(self) -> QSize:
        """The same for every state, so that a save lays nothing out."""
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(state.text) for state in _STATES.values())
        return QSize(widest + 2, metrics.height())


class StatusLine(QWidget):
    """A message and the saved state. A QStatusBar would cut a long message off mid-letter."""

    def __init__(self) -> None:
        super().__init__()
        self._message, self._saved = (
            ElidedLabel("status", role=""),
            _SavedLabel("saved", wrap=False),
        )
        layout = row(self._message, self._saved, stretch=self._message, spacing=MARGIN)
        layout.setContentsMargins(MARGIN, 1, MARGIN, 3)
        self.setLayout(layout)

    @property
    def message(self) -> str:
        return self._message.text()

    def show_message(self, text: str) -> None:
        self._message.setText(one_line(text))

    def show_saving(self, state: str, path: str) -> None:
        self._saved.set_spans([_STATES[state]])
        explain(self._saved, path)
