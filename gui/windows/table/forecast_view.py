"""How a fight is likely to go: a bar, a few words, and the details when they are asked for."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.forecast.lineup import Lineup, lineup_at
from woundbox.core.forecast.report import Fate, Report, tactics
from woundbox.core.records import by_id
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import column, holding, row
from woundbox.gui.windows.table.forecast_bar import ForecastBar
from woundbox.gui.windows.table.forecast_runner import ForecastRunner


class _Fates(QWidget):
    """A line for each of the party, with their chance of death and of a grave wound."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("forecast_fates")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(1)
        self._grid.setColumnStretch(0, 1)
        for place, title in enumerate((tr("Dies"), tr("Grave wound")), 1):
            self._grid.addWidget(Label(title, "muted"), 0, place, Qt.AlignmentFlag.AlignRight)
        self._lines: list[tuple[Label, Label, Label]] = []

    def show_fates(self, names: Sequence[str], fates: Sequence[Fate]) -> None:
        """`fates` is empty while they are not known."""
        while len(self._lines) < len(names):
            self._add_line()
        for index, line in enumerate(self._lines):
            for label in line:
                label.setVisible(index < len(names))
        for index, (name, line) in enumerate(zip(names, self._lines, strict=False)):
            chances = (fates[index].death, fates[index].grave_wound) if fates else ()
            death, wound = [each.percent() for each in chances] or ("…", "…")
            for label, text in zip(line, (name, death, wound), strict=True):
                label.setText(text)
            line[1].setAccessibleName(tr("{name} dies in {chance}.", name=name, chance=death))
            line[2].setAccessibleName(
                tr("{name} lives with a grave wound in {chance}.", name=name, chance=wound)
            )

    def _add_line(self) -> None:
        name, death, wound = line = ElidedLabel("", ""), Label(), Label()
        self._lines.append(line)
        self._grid.addWidget(name, len(self._lines), 0)
        self._grid.addWidget(death, len(self._lines), 1, Qt.AlignmentFlag.AlignRight)
        self._grid.addWidget(wound, len(self._lines), 2, Qt.AlignmentFlag.AlignRight)


class ForecastView(QWidget):
    """The forecast for the party against an encounter, or with None, against the foes seated."""

    def __init__(self, handle: TableHandle, encounter: str | None) -> None:
        super().__init__()
        self.setObjectName("fight_forecast")
        self.setAccessibleName(tr("Forecast"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._handle, self._encounter = handle, encounter
        self._runner = ForecastRunner.of(handle)
        self._lineup: Lineup | None = None
        self._is_shown = False
        """Unlike `isVisible`, false in a minimised window."""
        self.report: Report | None = None
        """What is shown; None while there are no figures."""

        self._bar = ForecastBar()
        self._words = Label(role="muted", name="forecast_words", wrap=True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        tip = tr("Each one’s chance of death and of a grave wound, and the tactics.")
        self._toggle = Button(
            tr("Details"), self._show_details, "quiet", name="forecast_details", tip=tip
        )
        self._toggle.setCheckable(True)
        self._fates = _Fates()
        self._tactics = Label(role="muted", name="forecast_tactics", wrap=True)
        for small in (self._words, self._toggle, self._tactics):
            small.setFont(theme.font(0.9))
        self._details = holding(column(self._fates, self._tactics))
        cells = self._bar, self._words, row(self._toggle, None), self._details
        self.setLayout(column(*cells, spacing=3))
        self._details.hide()
        self._runner.finished.connect(self._show_result)
        handle.changed_late.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._is_shown = True
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_shown, self._lineup, self.report = False, None, None
        self._runner.ask(id(self), None)

    def _refresh(self) -> None:
        if not self._is_shown:
            return
        table = self._handle.table
        try:
            encounter = by_id(table.encounters, self._encounter) if self._encounter else None
            lineup = lineup_at(table, self._handle.state.sheets, encounter)
        except Refusal as refusal:
            self._show_need(str(refusal))
            return
        if lineup != self._lineup:
            self._lineup, self.report = lineup, None
            self._show_result()

    def _show_need(self, need: str) -> None:
        self._lineup = self.report = None
        self._runner.ask(id(self), None)
        for each in (self._bar, self._toggle, self._details):
            each.hide()
        self._say(need)

    def _show_result(self) -> None:
        if self._lineup is None or self.report:
            return
        found = self._runner.ask(id(self), self._lineup)
        if isinstance(found, str):
            self._show_need(found)
            return
        self.report = report = Report(self._lineup, found) if found else None
        self._bar.show_endings(report.endings() if report else None)
        self._say(report.summary() if report else "")
        self._bar.show()
        self._toggle.show()
        self._show_details()

    def _say(self, words: str) -> None:
        # While it waits it keeps its height, so that what is below does not move under the pointer.
        height = self._words.height() if self._words.text() else self._words.minimumHeight()
        self._words.setMinimumHeight(0 if words else height)
        self._words.setText(words)
        self.setAccessibleDescription(words)

    def _show_details(self) -> None:
        self._details.setVisible(self._toggle.isChecked())
        if self._lineup and self._toggle.isChecked():
            names = [each.name for each in self._lineup.party]
            self._fates.show_fates(names, self.report.fates() if self.report else ())
            self._tactics.setText(" ".join(tactics(self._lineup)))
