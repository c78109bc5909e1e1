"""The dice roller."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from woundbox.core.actions.edits import AddRecord, RemoveRecord
from woundbox.core.actions.rolls import RollDice
from woundbox.core.clock import time_of_day
from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import told
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import NamedRoll
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.session.notice import Question
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import Card, Flow, column, holding, row, stack
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.menus import pop_up, rows_for
from woundbox.gui.widgets.span_label import SpanLabel

if TYPE_CHECKING:
    from woundbox.gui.windows.sheet.roll_preview import RollPreview

_QUICK_DICE = (4, 6, 8, 10, 12, 20)
_HISTORY = 12
_RECALLED = 50
_MOST_NAMED = 30
_NARROW = 18
"""In a card of fewer lines of text across, the result's buttons go below it."""


class RollField(LineEdit):
    """The field for dice. Up and Down go through what was rolled before."""

    def __init__(self, example: str) -> None:
        super().__init__(tr("Dice to roll"), example, name="notation")
        self._earlier: list[str] = []
        self._back = 0
        self._draft = ""
        # Some fonts turn the x of 2d6x2 into ×, which means something else here.
        font = QFont()
        font.setFeature(QFont.Tag("calt"), 0)
        self.setFont(font)
        self.textEdited.connect(self._start_afresh)

    def remember(self, text: str) -> None:
        self._earlier = [text, *(each for each in self._earlier[:_RECALLED] if each != text)]
        self._back, self._draft = int(self.text() == text), ""

    def _start_afresh(self) -> None:
        self._back = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        if not self._back:
            self._draft = self.text()
        step = 1 if event.key() == Qt.Key.Key_Up else -1
        self._back = max(0, min(len(self._earlier), self._back + step))
        self.setText([self._draft, *self._earlier][self._back])


class NamedRollChip(Button):
    """The button of one named roll."""

    def __init__(self, handle: SheetHandle[Any], named: NamedRoll) -> None:
        roll = partial(handle.run, RollDice(handle.who, named.dice, named.name))
        tip = tr("{dice}. Change it on the Gear tab; right-click to remove it.", dice=named.dice)
        super().__init__(shortened(named.name, 20), roll, "chip", name=f"named:{named.id}", tip=tip)
        self._handle = handle
        self._remove = Command(
            "remove", tr("Remove"), RemoveRecord(handle.who, "named_rolls", named.id)
        )

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self.window(), rows_for(self._handle, [self._remove]), event.globalPos())


class DiceCard(Card):
    """The dice field, the named rolls, the last result and earlier rolls."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__(tr("Dice"), name="dice")
        self._handle = handle
        self._chosen = ""
        self._rolls: list[Entry] = []
        self._own_dice = editor(handle, "own_dice")
        self.heading.addWidget(self._own_dice)
        self._shown: Entry | None = None
        self._preview: RollPreview | None = None
        self._named: tuple[NamedRoll, ...] = ()
        self._chips: QWidget | None = None
        self.field = RollField(presenter_of(handle.sheet).example_roll)
        self.field.textChanged.connect(self._show_preview)
        self.field.returnPressed.connect(self._roll)
        quick = [
            Button(
                f"d{sides}",
                partial(handle.run, RollDice(handle.who, f"d{sides}")),
                "chip",
                name=f"d{sides}",
            )
            for sides in _QUICK_DICE
        ]
        self._dice = DiceView("last_dice")
        self._result = SpanLabel("last_roll", focusable=True)
        self._toggle = Button(tr("History"), self._refresh, "quiet", name="roll_history")
        self._toggle.setCheckable(True)
        self._history: LineView | None = None
        save_tip = tr("Keep what is typed as a named roll on this sheet.")
        self._save = Button(tr("Save…"), self._ask_name, "quiet", name="save_roll", tip=save_tip)
        self._copy = Button(tr("Copy"), self._copy_result, "quiet", name="copy_roll")
        roll = Button(tr("Roll"), self._roll, "primary", name="roll")
        buttons = row(None, self._copy, self._toggle, spacing=0)
        self._result_row = row(self._result, buttons, stretch=self._result, spacing=0)
        self.body.setSpacing(4)
        self._preview_slot, self._chips_slot = column(), column()
        self.add(
            row(self.field, self._save, roll, spacing=4),
            self._preview_slot,
            Flow(*quick, spacing=4),
            self._chips_slot,
            self._dice,
            self._result_row,
        )
        handle.follow(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        stack(self._result_row, self.width() < _NARROW * self.fontMetrics().height())

    def _roll(self) -> None:
        text = self.field.text() or self.field.placeholderText()
        self.field.remember(text)
        self._handle.run(RollDice(self._handle.who, text))
        self.field.setModified(False)
        self.field.selectAll()

    def _show_preview(self) -> None:
        text = self.field.text()
        self._save.setVisible(bool(text.strip()))
        if text and not self._preview:
            from woundbox.gui.windows.sheet import roll_preview

            self._preview = roll_preview.RollPreview()
            self._preview.fix_taken.connect(self.field.setText)
            self._preview_slot.addWidget(self._preview)
        if self._preview:
            self._preview.offer(text, self._handle.sheet.named_numbers())

    def _ask_name(self) -> None:
        from woundbox.core.dice import notation

        handle, dice = self._handle, self.field.text().strip()

        def save(name: str) -> None:
            values = {"name": name.strip() or shortened(dice), "dice": dice}
            add = AddRecord(handle.who, "named_rolls", values)
            handle.runner.preview(add)  # So that a refused name can be mended in the field.
            handle.run(add)

        try:
            notation.parse(dice, handle.sheet.named_numbers())
        except Refusal as refusal:
            handle.runner.refuse(refusal)
        else:
            question = Question(tr("Name"), save, tr("Save"))
            handle.runner.ask(tr("Name this roll."), question, shortened(dice))

    def _show_named(self) -> None:
        if (named := self._handle.sheet.named_rolls) == self._named:
            return
        if self._chips:
            self._chips.hide()
            self._chips.deleteLater()
        chips = [NamedRollChip(self._handle, each) for each in named[:_MOST_NAMED]]
        self._named, self._chips = named, holding(Flow(*chips, spacing=4)) if chips else None
        if self._chips:
            self._chips_slot.addWidget(self._chips)

    def _copy_result(self) -> None:
        from woundbox.core.dice.reading import faces_text

        if entry := self._shown:
            text = f"{self._handle.sheet.called} · {entry.line} [{faces_text(entry.dice)}]"
            QApplication.clipboard().setText(text)
            self._handle.runner.said.emit(tr("Copied: {text}", text=text))

    def _choose(self, line: Line) -> None:
        self._chosen = line.key
        self._refresh()

    def _refresh(self) -> None:
        rolls: list[Entry] = []
        for entry in reversed(self._handle.sheet.log[-200:]):
            if entry.dice and entry.counts and len(rolls) < _HISTORY:
                rolls.append(entry)
        if rolls[:1] != self._rolls[:1]:
            self._chosen = ""
        self._rolls = rolls
        self._show_preview()
        self._show_named()
        self._own_dice.setHidden(not self._handle.state.may_roll_own_dice(self._handle.who))
        shown = self._shown = next(
            (entry for entry in rolls if entry.id == self._chosen), rolls[0] if rolls else None
        )
        self._dice.set_dice(shown.dice if shown else (), shown.id if shown else "")
        self._result.set_spans(told(shown) if shown else ())
        self._result.setVisible(shown is not None)
        self._copy.setVisible(shown is not None)
        explain(self._result, shown.why if shown else "")
        self._toggle.setVisible(len(rolls) > 1)
        expanded = self._toggle.isChecked() and len(rolls) > 1
        if expanded and not self._history:
            self._history = LineView(tr("Earlier rolls"), "rolls_made", "")
            self._history.triggered.connect(self._choose)
            self.add(self._history)
        if self._history:
            self._history.setVisible(expanded)
            self._history.set_rows([self._line(entry) for entry in rolls] if expanded else [])

    def _line(self, entry: Entry) -> Line:
        faces = shortened(" ".join(str(die.face) for die in entry.dice), 24)
        when = Span(f"{time_of_day(entry.at, seconds=False)}  ", "muted")
        return Line(key=entry.id, spans=(when, *told(entry)), note=faces, tip=entry.why)
