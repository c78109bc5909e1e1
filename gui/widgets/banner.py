"""The bar that names the next danger, and where a window asks its questions without a dialog."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSpacerItem, QWidget
from shiboken6 import isValid

from woundbox.core.errors import Refusal
from woundbox.core.text import tr
from woundbox.gui.session.notice import Notice, Question, Reply
from woundbox.gui.spans import Span
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import Flow, row, stack
from woundbox.gui.widgets.span_label import SpanLabel

_ALARMING = ("minor", "serious", "grave", "fatal")
_SHRINKS = (QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
_WIDEST_QUESTION = 60
"""In lines of text."""


class _AnswerField(LineEdit):
    """It is wider where the example of an answer is a phrase."""

    def sizeHint(self) -> QSize:
        usual = super().sizeHint()
        phrase = 3 * self.fontMetrics().horizontalAdvance(self.placeholderText())
        return QSize(max(usual.width(), min(phrase, self.window().width() // 3)), usual.height())


class Banner(QWidget):
    """Shows one `Notice`, with its buttons and, for a question, a field."""

    dismissed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.notice = Notice("")
        self._return_to: QWidget | None = None
        self._buttons: list[Button] = []
        self._replies: list[Reply] = []
        self._drafts: dict[Question, str] = {}
        """What was typed in answer to questions that another notice has covered."""
        self.label = SpanLabel(f"{name}_text")
        self.field = _AnswerField(tr("Answer"), name=f"{name}_field")
        self.field.returnPressed.connect(self._submit)
        self._answers = Flow(self.field, right=True)
        self._layout = row(self.label, self._answers, stretch=self.label, spacing=10)
        self._spare = QSpacerItem(0, 0, *_SHRINKS)
        self._layout.addSpacerItem(self._spare)
        self.setLayout(self._layout)
        self.field.hide()
        self._measure()

    def _measure(self) -> None:
        em = self.fontMetrics().height()
        # As tall without buttons as with, so that nothing moves under the pointer.
        self.label.setMinimumHeight(em + 10)
        indent = round(em * 1.3) if self.notice.ink in _ALARMING else 0
        self._layout.setContentsMargins(12 + indent, 6, 8, 6)
        # In a wide window, the field for an answer stays within sight of its question.
        spare = max(0, self.width() - _WIDEST_QUESTION * em) if self.notice.question else 0
        if spare != self._spare.sizeHint().width():
            self._spare.changeSize(spare, 0, *_SHRINKS)
            self._layout.invalidate()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def show_notice(self, notice: Notice) -> None:
        if notice == self.notice:
            return
        had_focus = holds_focus(self)
        old, self.notice = self.notice, notice
        if old.question and self.field.isModified():
            self._drafts[old.question] = self.field.text()
        self._say(notice.text)
        self._measure()
        question = notice.question
        self.field.setVisible(question is not None)
        replies = list(notice.replies)
        if question:
            self.field.setPlaceholderText(question.example)
            self.field.updateGeometry()
            self.field.setAccessibleName(f"{notice.title} {notice.text}")
            self.field.setText(self._drafts.get(question, question.text))
            self.field.setModified(self._drafts.pop(question, None) is not None)
            if not self.field.isModified():
                self.field.selectAll()
            replies.insert(0, Reply(question.label, self._submit, primary=True))
        if notice.cancel:
            replies.append(Reply(notice.cancel, self.dismissed.emit))
        self._offer(replies)
        self._stack()
        if notice.takes_focus:
            if not had_focus:
                self._return_to = self.window().focusWidget()
            # Enter must never be the key that lets someone die.
            safest = next((b for b in self._buttons if b.property("role")), self._buttons[-1])
            (self.field if question else safest).setFocus()
        elif had_focus and old.takes_focus and self._return_to and isValid(self._return_to):
            self._return_to.setFocus()
        is_news = (notice.title, notice.text) != (old.title, old.text)
        if is_news and self.isActiveWindow() and (notice.cancel or notice.ink != "plain"):
            speech.announce(self, self.label.words, urgent=bool(notice.cancel))
        self.update()

    def _say(self, text: str, trouble: bool = False) -> None:
        title = Span(f"{self.notice.title}  ", self.notice.ink, bold=True)
        self.label.set_spans((title, Span(text, "grave" if trouble else "plain")))

    def _offer(self, replies: list[Reply]) -> None:
        looks = [(reply.label, reply.primary) for reply in replies]
        unchanged = looks == [(reply.label, reply.primary) for reply in self._replies]
        self._replies = replies
        if unchanged:
            return
        for button in self._buttons:
            self._answers.discard(button)
        self._buttons = []
        for label, primary in looks:
            button = Button(label, role="primary" if primary else "")
            button.clicked.connect(self._reply)
            self._buttons.append(button)
            self._answers.append(button)
            button.show()

    def _reply(self) -> None:
        index = next(i for i, button in enumerate(self._buttons) if button is self.sender())
        self._replies[index].run()

    def _submit(self) -> None:
        if question := self.notice.question:
            self.field.setModified(False)
            try:
                question.submit(self.field.text())
            except Refusal as refusal:
                self.field.setModified(True)
                self._say(str(refusal), trouble=True)
                speech.announce(self, str(refusal), urgent=True)
                self.field.selectAll()
                self.field.setFocus()

    def _stack(self) -> None:
        room = self.width() - self._answers.sizeHint().width()
        narrow = bool(self._buttons) and room < self.fontMetrics().height() * 15
        stack(self._layout, narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        self._stack()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.notice.cancel:
            self.dismissed.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, ink = theme.current(), self.notice.ink
        with QPainter(self) as painter:
            if ink == "plain":
                painting.plate(painter, QRectF(self.rect()), None, colours.line, radius=8)
                return
            painting.plate(
                painter, QRectF(self.rect()), colours.wash(ink), colours.ink(ink), radius=8
            )
            if ink in _ALARMING:
                size = self.fontMetrics().height() * 0.8
                top = QRectF(self.label.geometry()).center().y() - size / 2
                painting.warning_sign(painter, QRectF(13, top, size, size), colours.ink(ink))
