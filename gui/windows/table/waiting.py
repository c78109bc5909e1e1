"""Who is being waited for at a table, and the panel in which the GM answers for them."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from woundbox.core.display.prompts import prompt_display
from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.presentation.rows import RecordLine
from woundbox.core.presentation.spans import Span
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.state import State
from woundbox.core.table import Prompt, Table
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.layouts import Scroller, column, row
from woundbox.gui.widgets.panel import TablePanel
from woundbox.gui.widgets.prompt_card import PromptCard
from woundbox.gui.widgets.record_lines import RecordLinesView

PROMPT = "prompt"
"""The name of the `OpenPanel` for a `PromptPanel`."""
_MOST_LISTED = 50
_MOST_LINES_HIGH = 7


def prompt_lines(table: Table, state: State) -> list[RecordLine]:
    present = [each for each in table.prompts if each.who in state.sheets]
    return [_line(each, state) for each in present[:_MOST_LISTED]]


def _line(prompt: Prompt, state: State) -> RecordLine:
    shown = prompt_display(prompt, state, for_gm=True)
    tip = tr("Nothing comes of it. Undo brings the question back.")
    chips = [Command("call_off", tr("Call off"), DropPrompt(prompt.id), tip)]
    if shown.options:
        chips.insert(0, Command("choose", tr("Choose for them…"), OpenPanel(PROMPT, (prompt.id,))))
    elif shown.commands and shown.asks == "roll":
        chips.insert(0, Command("roll", tr("Roll for them"), AnswerPrompt(prompt.id)))
    elif shown.commands:
        chips = list(shown.commands)
    spans = (Span(shown.waiting, "accent", bold=True), Span(f" · {shown.title}"))
    return RecordLine(key=prompt.id, spans=spans, chips=tuple(chips))


class WaitingList(Scroller):
    """As tall as its lines, up to a few, and out of sight when there are none."""

    def __init__(self, handle: TableHandle) -> None:
        self.lines = RecordLinesView(tr("Waiting"), "waiting")
        layout = column(self.lines, None)
        super().__init__(layout, follows_content=True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.lines.chip_triggered.connect(handle.run)

    def show_lines(self, lines: Sequence[RecordLine]) -> None:
        self.lines.set_rows(list(lines))
        self.setVisible(bool(lines))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, min(self.lines.content_height() + 2, _MOST_LINES_HIGH * theme.line(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class PromptPanel(TablePanel):
    """It goes when the question has been answered, whoever did that."""

    def __init__(self, handle: TableHandle, key: str) -> None:
        super().__init__(handle.runner, tr("Choose for them"), "prompt_panel")
        self._key, self._card = key, PromptCard(handle.run)
        self.first_field = self._card.tiles
        self.add(self._card, row(None, self.cancel_button), None)
        self.refresh()

    def is_orphaned(self) -> bool:
        return super().is_orphaned() or self._prompt() is None

    def refresh(self) -> None:
        if prompt := self._prompt():
            self._card.show_prompt(prompt_display(prompt, self.runner.state, for_gm=True))

    def go(self) -> None:
        self._card.confirm()

    def _prompt(self) -> Prompt | None:
        return next((each for each in self.table.prompts if each.id == self._key), None)
