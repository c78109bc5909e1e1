"""The Wounds card: the headline number, and a row of boxes for each track."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from woundbox.core.display.commands import has_refills
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.commands import PROCEDURES, Intent
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of
from woundbox.core.text import number, shortened, tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.boxes import TrackWidget
from woundbox.gui.widgets.command_buttons import CommandButtons
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import MARGIN, Card, Flow, row, stack
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.menus import pop_up, rows_for
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.span_label import SpanLabel


class _TrackRow(QWidget):
    """A track and its buttons, which go under the boxes when the row is narrow."""

    def __init__(self, boxes: TrackWidget, buttons: Sequence[QWidget]) -> None:
        super().__init__()
        self._buttons = Flow(*buttons, right=True)
        self._layout = row(boxes, self._buttons, stretch=boxes)
        self.setLayout(self._layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tight = self.width() - self._buttons.sizeHint().width() < 9 * theme.line(self)
        stack(self._layout, tight)


class WoundsCard(Card):
    """Shows a sheet's headline and tracks, and submits each click on a box."""

    def __init__(
        self, handle: SheetHandle[Any], compact: bool = False, hit_panel: Panel[Any] | None = None
    ) -> None:
        super().__init__(tr("Wounds"), name="wounds")
        self._handle, self._compact, self._hit_panel = handle, compact, hit_panel
        if hit_panel:
            hit_panel.tracks_changed.connect(self._refresh)
        self._value = SpanLabel("headline", wrap=False, focusable=True)
        self._value.setFont(theme.font(1.6 if compact else 2.7, bold=True))
        self._caption = SpanLabel("headline_caption")
        self._thresholds = SpanLabel("thresholds", wrap=False)
        self._thresholds.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._thresholds.setFont(theme.font(0.92))
        self._oddities = SpanLabel("oddities")
        self._buttons = CommandButtons(handle)
        self._rows: dict[str, tuple[Label, TrackWidget, QWidget]] = {}
        self._named: LineView | None = None
        self._rest_buttons = self._buttons.make(
            () if compact else handle.display.commands, "wounds", "quiet"
        )
        for button in self._rest_buttons:
            self.heading.addWidget(button)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        top = row(self._value, self._caption, self._thresholds, stretch=self._caption, spacing=8)
        self.add(top, self._grid, self._oddities)
        if compact:
            self.tighten()
        elif buttons := self._buttons.make(handle.display.commands, PROCEDURES):
            self.add(Flow(*buttons, right=True))
        handle.follow_display(self._refresh)
        handle.follow(self._refresh_buttons)

    def _refresh_buttons(self) -> None:
        """Runs at every change, since a refusal can depend on the table as well as the sheet."""
        self._buttons.update(self._handle.display.commands)

    def _refresh(self) -> None:
        display = self._handle.display
        headline = display.headline
        self._value.set_spans([Span(number(headline.value))])
        self._value.setAccessibleName(f"{headline.title[0].text} {number(headline.value)}")
        self._caption.set_spans(headline.title[:1] if self._compact else headline.title)
        self._thresholds.set_spans(headline.thresholds)
        for widget in (self._value, self._caption, self._thresholds):
            explain(widget, headline.why)

        tracks = list(display.tracks)
        if [track.key for track in tracks] != list(self._rows):
            self._arrange(tracks)
        is_long = any(track.is_numbered for track in tracks)
        gap = (3 if is_long else 0) if self._compact else 9 if is_long else 3
        if gap != self._grid.verticalSpacing():  # Setting it lays the whole page out again.
            self._grid.setVerticalSpacing(gap)
        commands = display.commands
        for track in tracks:
            label, boxes, holder = self._rows[track.key]
            count = (
                f"\n{track.note}" if track.note and track.is_numbered and not self._compact else ""
            )
            label.setText(shortened(track.label, 12 if self._compact else 16) + count)
            wanted = track.length > 0 or any(c.primary and c.section == track.key for c in commands)
            label.setVisible(wanted)
            holder.setVisible(wanted)
            boxes.set_track(self._hit_panel.track_as_shown(track) if self._hit_panel else track)
        for button in self._rest_buttons:
            button.setVisible(has_refills(self._handle.sheet))
        self._show_named_wounds()
        oddities = display.oddities
        self._oddities.set_spans([Span("\n".join(oddities), "serious")])
        self._oddities.setVisible(bool(oddities))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Rule off each track of several lines from the next."""
        super().paintEvent(event)
        rows = [holder for _, _, holder in self._rows.values() if holder.isVisible()]
        long = [
            self._rows[track.key][2] for track in self._handle.display.tracks if track.is_numbered
        ]
        if long:
            with QPainter(self) as painter:
                for above, below in pairwise(rows):
                    if above in long:
                        y = (above.geometry().bottom() + below.y()) / 2
                        line = QRectF(MARGIN, round(y), self.width() - 2 * MARGIN, 1)
                        painting.fill(painter, line, theme.current().line)

    def _arrange(self, tracks: list[BoxTrack]) -> None:
        old, self._rows = self._rows, {}
        for label, _, holder in old.values():
            self._grid.removeWidget(label)
            self._grid.removeWidget(holder)
        for index, track in enumerate(tracks):
            self._rows[track.key] = old.pop(track.key) if track.key in old else self._row(track)
            label, _, holder = self._rows[track.key]
            self._grid.addWidget(label, index, 0)
            self._grid.addWidget(holder, index, 1)
        for label, _, holder in old.values():
            for widget in (label, holder):
                widget.hide()
                widget.deleteLater()

    def _row(self, track: BoxTrack) -> tuple[Label, TrackWidget, QWidget]:
        label = Label()
        label.setFont(theme.font(bold=True))
        boxes = TrackWidget(track, self._box_size, self._handle.explain_box)
        boxes.caption_triggered.connect(self._run)
        boxes.triggered.connect(self._clicked)
        boxes.menu_wanted.connect(self._offer_menu)
        commands = () if self._compact else self._handle.display.commands
        buttons = self._buttons.make(commands, track.key)
        return label, boxes, _TrackRow(boxes, buttons) if buttons else boxes

    @property
    def _box_size(self) -> float:
        """In lines of text. Boxes grow with a wide card, in steps."""
        if self._compact:
            return 1.0
        growth = max(1.0, min(1.75, self.width() // (4 * theme.line(self)) / 7))
        return view_of(self._handle.sheet).box_size * growth

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._compact:  # Room for the caption to wrap, so that a click moves no box.
            self._caption.setMinimumHeight(3 * (self.fontMetrics().height() + 1))
        for _, boxes, _ in self._rows.values():
            boxes.set_box_size(self._box_size)

    def _show_named_wounds(self) -> None:
        lines = () if self._compact else self._handle.display.named_wounds
        if lines and not self._named:
            self._named = LineView(tr("Wounds in words"), "named_wounds", "")
            self._named.triggered.connect(self._run_line)
            self._named.menu_wanted.connect(self._offer_line_menu)
            self.body.insertWidget(self.body.indexOf(self._oddities), self._named)
        if self._named:
            self._named.set_rows(list(lines))
            self._named.setVisible(bool(lines))

    def _run(self, intent: Intent) -> None:
        self._handle.run(intent)

    def _run_line(self, line: Line) -> None:
        if line.run:
            self._run(line.run)

    def _offer_line_menu(self, line: Line, point: QPoint) -> None:
        pop_up(self, rows_for(self._handle, line.menu), point)

    def _clicked(self, track: str, box: Box) -> None:
        if box.run and not (self._hit_panel and self._hit_panel.takes_click(track, box)):
            self._handle.run(box.run)

    def _offer_menu(self, track: str, box: Box, point: QPoint) -> None:
        commands = presenter_of(self._handle.sheet).box_commands(self._handle.sheet, track, box)
        pop_up(self, rows_for(self._handle, commands), point)
