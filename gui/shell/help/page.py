"""A page of help, in the colours of the theme."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from woundbox.gui.style import theme


class Page(QTextBrowser):
    """A text browser that renders its page again when the theme or the zoom changes."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAccessibleName(label)
        self.body = ""
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        # With a caret, which a screen reader follows line by line.
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.document().setDocumentMargin(12)

    def show_body(self, body: str) -> None:
        if body != self.body:
            self.body = body
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._render()

    def _render(self) -> None:
        colours, scrolled = theme.current(), self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(
            f"h2 {{ margin-top: 18px; margin-bottom: 4px; font-size: large }}"
            f"p {{ margin-top: 5px; margin-bottom: 5px }}"
            f"th {{ text-align: left; color: {colours.muted}; font-weight: 400 }}"
            f"table {{ border-collapse: collapse }}"
            f"td, th {{ border-bottom: 1px solid {colours.line}; padding: 4px 8px 4px 0 }}"
            f".small {{ color: {colours.muted} }}"
            f".ruling {{ color: {colours.accent}; font-weight: 700 }}"
            f"u {{ color: {colours.serious} }}"
        )
        self.setHtml(self.body)
        self.verticalScrollBar().setValue(scrolled)
