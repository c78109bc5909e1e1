"""The panel that passes days of rest."""

from collections.abc import Sequence

from woundbox.core.actions.downtime import MOST_DAILY_HEALING, MOST_DAYS, Downtime
from woundbox.core.actions.group_rules import group_rules
from woundbox.core.display.downtime import downtime_forecast, downtime_report, time_would_heal
from woundbox.core.display.table import table_remedies
from woundbox.core.engine import Outcome
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import system_of
from woundbox.core.table_report import watched_sheets
from woundbox.core.text import listed, tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.controls import Button, CheckBox, explain
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.layouts import holding, labelled, row
from woundbox.gui.windows.table.reporting_panel import ReportingPanel


class DowntimePanel(ReportingPanel):
    """Takes the days, and what the rules at the table leave to the GM."""

    def __init__(self, handle: TableHandle) -> None:
        super().__init__(handle, tr("Downtime"), "downtime_panel", tr("Pass the days"))
        rules = [group_rules(each) for each in dict.fromkeys(map(system_of, handle.present()))]
        healing = listed([each.daily_healing_title for each in rules if each.daily_healing_title])
        points = listed([each.points_title for each in rules if each.points_title])
        self._days = self.first_field = SpinBox(tr("Days"), 1, MOST_DAYS, 7, name="days")
        self._days.selectAll()
        explain(self._days, tr("How many days pass, unless it is until everyone is well."))
        self._healing = SpinBox(healing, 0, MOST_DAILY_HEALING, 1, name="daily_healing")
        explain(self._healing, tr("A ruling: the game gives no natural healing, so you choose."))
        self._until_well = CheckBox(tr("Until everyone is well"), name="until_well")
        explain(self._until_well, tr("As many days as it takes the party to heal what time can."))
        self._refills = CheckBox(tr("Refill {points}", points=points), name="refill_points")
        explain(self._refills, tr("A ruling: the game does not say when it comes back."))
        self._refills.setChecked(True)
        self._remedy = Button("", self._treat, name="remedy")
        healing_field = holding(labelled(healing, self._healing))
        self.lay_out(
            row(labelled(tr("Days"), self._days), healing_field),
            self._until_well,
            self._refills,
            buttons=[self._remedy],
        )
        healing_field.setVisible(bool(healing))
        self._refills.setVisible(bool(points))
        for spin in (self._days, self._healing):
            spin.valueChanged.connect(self.refresh)
            spin.entered.connect(self.go)
        for box in (self._until_well, self._refills):
            box.toggled.connect(self.refresh)

    def action(self) -> Downtime:
        days = None if self._waits_until_well else self._days.value()
        return Downtime(None, days, self._healing.value(), self._refills.isChecked())

    @property
    def _waits_until_well(self) -> bool:
        return self._until_well.isChecked() and self._can_tell

    @property
    def _can_tell(self) -> bool:
        party = watched_sheets(self.table, self.runner.state.sheets)
        return time_would_heal(party, self._healing.value())

    def look_ahead(self) -> Sequence[Span]:
        self._until_well.setVisible(self._can_tell)
        self._days.setEnabled(not self._waits_until_well)
        self._remedy.hide()
        words, is_dangerous = downtime_forecast(self.table, self.runner.state, self.action())
        for remedy in table_remedies(self.table, self.runner.state)[:is_dangerous]:
            self._remedy.setText(remedy.label)
            self._remedy.show()
        return words

    def report(self, outcome: Outcome) -> Sequence[Span]:
        return downtime_report(outcome, self.runner.state)

    def _treat(self) -> None:
        for remedy in table_remedies(self.table, self.runner.state)[:1]:
            self.handle.run(remedy)
