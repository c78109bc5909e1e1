"""Under the dice field, as it is typed in: the reading and the odds, or the error and its fix."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.dice import notation, odds
from woundbox.core.dice.counting import TooMuchWork
from woundbox.core.dice.expression import Expression
from woundbox.core.dice.reading import reading
from woundbox.core.presentation.bars import odds_bar
from woundbox.core.text import number, shortened, tr
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.layouts import column, row
from woundbox.gui.widgets.plots import Column, ColumnPlot, OddsBars
from woundbox.gui.widgets.span_label import SpanLabel

_MOST_COLUMNS = 60
_CONTEXT = 24


class RollPreview(QWidget):
    """Shows how typed dice are read and what their odds are, or what is wrong with them."""

    fix_taken = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._asked: tuple[str, Mapping[str, int]] = ("", {})
        self._stats: Mapping[str, int] = {}
        self._fixed = ""
        self._spread: odds.Spread | None = None
        self._ranges: list[tuple[int, int]] = []
        self._reading = SpanLabel("reading")
        self._fix = Button(tr("Fix it"), self._take_fix, "chip", name="fix")
        self._histogram = ColumnPlot("histogram", tr("The odds of each total"), 3)
        self._histogram.chosen_changed.connect(self._tell)
        self._bars = OddsBars()
        self._note = SpanLabel("odds_note")
        words = row(self._reading, self._fix, stretch=self._reading)
        self.setLayout(column(words, self._histogram, self._bars, self._note, spacing=3))
        # After painting, and once for keys that came in a burst.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._work)

    def offer(self, text: str, stats: Mapping[str, int]) -> None:
        asked = (text, stats if "@" in text else {})
        self.setVisible(bool(text.strip()))
        self._stats = stats
        if asked != self._asked:
            self._asked = asked
            self._later.start()

    def _take_fix(self) -> None:
        self.fix_taken.emit(self._fixed)

    def _work(self) -> None:
        text, self._fixed, self._spread, note = self._asked[0], "", None, ""
        expression = None
        try:
            expression = notation.parse(text, self._stats)
            self._reading.set_spans([Span(shortened(words := reading(expression), 160), "muted")])
            explain(self._reading, words)
            self._spread = odds.totals(expression.root) if expression.terms else None
        except notation.NotationError as error:
            self._mark(text, error)
        except TooMuchWork as declined:
            note = str(declined)
        self._fix.setVisible(bool(self._fixed))
        self._plot(expression)
        note = self._spread.remainder_text if self._spread else note
        self._note.set_spans([Span(note, "muted")])
        self._note.setVisible(bool(note))

    def _mark(self, text: str, error: notation.NotationError) -> None:
        start, end, self._fixed = error.start, error.end, error.fixed
        self._reading.set_spans(
            [
                Span(text[max(0, start - _CONTEXT) : start]),
                Span(f"▸{text[start:end][: 2 * _CONTEXT]}◂", "grave", bold=True),
                Span(text[end : end + _CONTEXT]),
                Span(f"\n{error}", "grave"),
            ]
        )
        explain(self._reading, str(error))

    def _plot(self, expression: Expression | None) -> None:
        spread, is_test = self._spread, bool(expression and expression.is_test)
        self._histogram.setVisible(spread is not None and not is_test)
        if spread and is_test:
            self._bars.set_bars([odds_bar("", spread.at_least(1), tr("Success"), tr("Failure"))])
            return
        self._bars.set_bars(())
        if spread:
            self._ranges, ways = _columns(spread)
            peak = max(ways)
            self._histogram.set_columns([Column(count / peak) for count in ways])
            self._tell()

    def _tell(self) -> None:
        if not (spread := self._spread):
            return
        plot = self._histogram
        if plot.chosen is None:
            first, last = self._ranges[0][0], self._ranges[-1][1]
            more = "+" if last < max(spread.ways) or spread.remainder.ways else ""
            mean = tr("mean {n}", n=shortened(spread.mean_text, 12))
            plot.ends = (_short(first), mean, _short(last) + more)
            words = tr("From {a} to {b}, {mean}.", a=plot.ends[0], b=plot.ends[2], mean=mean)
        else:
            low, high = self._ranges[plot.chosen]
            under, over = spread.at_most(high), spread.at_least(low)
            plot.ends = (
                tr("at most {n}: {chance}", n=_short(high), chance=under.percent()),
                "",
                tr("at least {n}: {chance}", n=_short(low), chance=over.percent()),
            )
            words = tr(
                "{total}: {exactly}. At least {low}: {over}. At most {high}: {under}.",
                total=_short(low) if low == high else f"{_short(low)}–{_short(high)}",
                exactly=spread.between(low, high).in_full,
                low=_short(low),
                over=over.in_full,
                high=_short(high),
                under=under.in_full,
            )
        plot.tell(words)
        plot.update()


def _short(total: int) -> str:
    return shortened(number(total), 9)


def _columns(spread: odds.Spread) -> tuple[list[tuple[int, int]], list[int]]:
    """The totals in each column, and their ways. Neighbours share one where there are too many."""
    totals = list(spread.ways)
    if spread.remainder.ways:
        # The long tail of an explosion would squeeze all that matters into a corner.
        peak = max(spread.ways.values())
        while spread.ways[totals[-1]] * 300 < peak:
            totals.pop()
    low, high = totals[0], totals[-1]
    stride = math.gcd(*(total - low for total in totals)) or 1
    width = stride * ((high - low) // stride // _MOST_COLUMNS + 1)
    ranges = [(at, min(high, at + width - stride)) for at in range(low, high + 1, width)]
    ways = [0] * len(ranges)
    for total in totals:
        ways[(total - low) // width] += spread.ways[total]
    return ranges, ways
