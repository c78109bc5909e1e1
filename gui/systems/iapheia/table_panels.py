"""Iapheia at a table: who should treat whom."""

from msgspec.structs import replace

from woundbox.core import table_report
from woundbox.core.clock import span_text
from woundbox.core.iapheia import group, triage
from woundbox.core.text import shortened, tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.panel import TablePanel


class TriagePanel(TablePanel):
    """The plan of first aid that saves the most lives, and a button that carries it out."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, tr("Treat first"), "triage_panel")
        self._confirm = self.first_field = Button("", self.confirm, "primary", name="confirm")
        self.add(self.forecast, Flow(self.cancel_button, self._confirm, right=True), None)
        self.refresh()

    def _plan(self) -> triage.Plan:
        return triage.plan(table_report.watched_sheets(self.table, self.runner.state.sheets))

    def action(self) -> group.Treat:
        return group.Treat(
            tuple((t.start, t.medic.id, t.patient.sheet.id) for t in self._plan().treatments)
        )

    def refresh(self) -> None:
        plan, lines = self._plan(), []
        for number, each in enumerate(plan.treatments, 1):
            names = {
                "medic": shortened(each.medic.called),
                "patient": shortened(each.patient.sheet.called),
            }
            when = tr("In {time}", time=span_text(each.start)) if each.start else tr("Now")
            lines += [
                Span(f"\n{number}. " + tr("{medic} treats {patient}", **names), bold=True),
                Span(f"\n{when}. {_fate(each.patient)}", "muted"),
            ]
        for patient in plan.lost:
            name = shortened(patient.sheet.called)
            verdict = (
                tr("{name} cannot be saved", name=name)
                if patient.dies
                else tr("{name} cannot be reached in time", name=name)
            )
            lines += [
                Span(f"\n{verdict}", "grave", bold=True),
                Span(f"\n{_fate(patient)}", "muted"),
            ]
        lines = lines or [Span("\n" + tr("Nobody needs first aid."))]
        self.forecast.set_spans([replace(lines[0], text=lines[0].text[1:]), *lines[1:]])
        self._confirm.setText(tr("Treat, and pass {time}", time=span_text(plan.takes)))
        self._confirm.setVisible(bool(plan.treatments))


def _fate(patient: triage.Patient) -> str:
    if patient.dies:
        return tr("Untreated, dies in {time}.", time=span_text(patient.left))
    return tr("Untreated, worsens in {time}.", time=span_text(patient.left))
