"""Iapheia at a table: one blast on several targets, and who should treat whom."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from woundbox.core import table_report
from woundbox.core.clock import span_text
from woundbox.core.iapheia import group, triage
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr, trn
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.spans import Span
from woundbox.gui.systems.iapheia.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, holding
from woundbox.gui.widgets.panel import TablePanel
from woundbox.gui.widgets.panel_fields import FacesField

_MOST_GRIT_FIELDS = 20


class BlastPanel(TablePanel):
    def __init__(self, runner: ActionRunner, targets: Sequence[Sheet]) -> None:
        super().__init__(
            runner, trn("Hit {n} target", "Hit {n} targets", len(targets)), "blast_panel"
        )
        self._targets = [sheet.id for sheet in targets]
        ours = [sheet for sheet in targets if isinstance(sheet, IapheiaSheet)]
        self._picker, self._dice = DamagePicker(), DiceView("hit_dice")
        self.faces = faces = FacesField()
        self._picker.offer(common_weapons(), ours)
        self.first_field = self._picker.damage
        self._grit: dict[str, SpinBox] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for index, sheet in enumerate([each for each in ours if each.grit][:_MOST_GRIT_FIELDS]):
            label = tr("Grit of {name}", name=shortened(sheet.called, 20))
            spin = self._grit[sheet.id] = SpinBox(label, 0, sheet.grit, name=f"grit:{sheet.id}")
            spin.valueChanged.connect(self.refresh)
            grid.addWidget(Label(label), index, 0)
            grid.addWidget(spin, index, 1)
        self._grit_fields = holding(grid)
        self._confirm = Button("", self.go, "primary", name="confirm")
        buttons = Flow(self.cancel_button, self._confirm, right=True)
        self.add(self._picker, faces, self._dice, self._grit_fields, self.forecast, buttons, None)
        for signal in (self._picker.edited, faces.textEdited):
            signal.connect(self.unroll)
        for signal in (self._picker.damage.entered, faces.returnPressed):
            signal.connect(self.go)
        self.refresh()

    def action(self) -> group.Blast:
        held = self.rolled is not None
        grit = {
            who: self._grit[who].value() if held and who in self._grit else 0
            for who in self._targets
        }
        return group.Blast(
            grit, self._picker.dice, self._picker.kind.key, self._picker.damage.source
        )

    def refresh(self) -> None:
        outcome = self.foretell() if self._picker.dice.strip() else None
        dice = outcome.events[0].dice if outcome and outcome.events else ()
        self._dice.set_dice(dice, self.rolled)
        self._grit_fields.setVisible(self.rolled is not None and bool(self._grit))
        self._confirm.setText(tr("Roll") if self.needs_roll() else tr("Hit them"))

    def needs_roll(self) -> bool:
        return self.rolled is None and self._picker.has_dice


class TriagePanel(TablePanel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, tr("Treat first"), "triage_panel")
        self._confirm = self.first_field = Button("", self.confirm, "primary", name="confirm")
        self.add(self.forecast, Flow(self.cancel_button, self._confirm, right=True), None)
        self.refresh()

    def _plan(self) -> triage.Plan:
        return triage.plan(table_report.watched_sheets(self.table, self.runner.game.sheets))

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
