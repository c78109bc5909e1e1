"""The dice roller."""

from functools import partial
from typing import Any

from woundbox.core.actions.rolls import RollDice
from woundbox.core.clock import time_of_day
from woundbox.core.events import Entry
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.link import Link
from woundbox.gui.models.rows import Line
from woundbox.gui.registry import view_of
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, LineEdit, explain
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.layouts import Card, Flow, row
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.span_label import SpanLabel

_QUICK_DICE = (4, 6, 8, 10, 12, 20)
_HISTORY = 12


class DiceCard(Card):
    def __init__(self, link: Link[Any]) -> None:
        super().__init__(tr("Dice"), name="dice")
        self._link = link
        self._chosen = ""
        self._rolls: list[Entry] = []
        self.heading.addWidget(editor(link, "own_dice"))
        self.field = LineEdit(tr("Dice to roll"), view_of(link.sheet).example_roll, name="notation")
        self.field.returnPressed.connect(self._roll)
        quick = [
            Button(
                f"d{sides}",
                partial(link.run, RollDice(link.who, f"d{sides}")),
                "chip",
                name=f"d{sides}",
            )
            for sides in _QUICK_DICE
        ]
        self._dice = DiceView("last_dice")
        self._result = SpanLabel("last_roll", focusable=True)
        self._toggle = Button(tr("History"), self._refresh, "quiet", name="roll_history")
        self._toggle.setCheckable(True)
        self._history = LineView(tr("Earlier rolls"), "rolls_made", "")
        self._history.triggered.connect(self._choose)
        self.add(
            row(self.field, Button(tr("Roll"), self._roll, "primary", name="roll")),
            Flow(*quick, spacing=4),
            self._dice,
            row(self._result, self._toggle, stretch=self._result),
            self._history,
        )
        link.follow(self._refresh)

    def _roll(self) -> None:
        self._link.run(RollDice(self._link.who, self.field.text() or self.field.placeholderText()))
        self.field.setModified(False)
        self.field.selectAll()

    def _choose(self, line: Line) -> None:
        self._chosen = line.key
        self._refresh()

    def _refresh(self) -> None:
        rolls: list[Entry] = []
        for entry in reversed(self._link.sheet.log[-200:]):
            if entry.dice and len(rolls) < _HISTORY:
                rolls.append(entry)
        if rolls[:1] != self._rolls[:1]:
            self._chosen = ""
        self._rolls = rolls
        shown = next(
            (entry for entry in rolls if entry.id == self._chosen), rolls[0] if rolls else None
        )
        self._dice.set_dice(shown.dice if shown else ())
        self._result.set_spans(spans.told(shown) if shown else ())
        self._result.setVisible(shown is not None)
        explain(self._result, shown.why if shown else "")
        self._toggle.setVisible(len(rolls) > 1)
        expanded = self._toggle.isChecked() and len(rolls) > 1
        self._history.setVisible(expanded)
        self._history.set_rows([self._line(entry) for entry in rolls] if expanded else [])

    def _line(self, entry: Entry) -> Line:
        faces = shortened(" ".join(str(die.face) for die in entry.dice), 24)
        when = Span(f"{time_of_day(entry.at, seconds=False)}  ", "muted")
        return Line(key=entry.id, spans=(when, *spans.told(entry)), note=faces, tip=entry.why)
