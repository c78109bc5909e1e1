"""Treat first: a plan of first aid, which the GM can change before it is carried out."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from woundbox.core import table_report
from woundbox.core.clock import span_text
from woundbox.core.iapheia import group, triage
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.presentation.spans import Span, on_lines
from woundbox.core.table import present_at
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.widgets.controls import Button, CheckBox, explain
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, column, holding, row
from woundbox.gui.widgets.panel import TablePanel

_MOST_MEDICS = 50


class _PatientRow(QWidget):
    """Whether one patient is treated, by whom, and buttons that move them in the plan."""

    edited = Signal()
    moved = Signal(str, int)

    def __init__(self, who: str) -> None:
        super().__init__()
        self.who = who
        self.treated = CheckBox("", name=f"treat:{who}")
        self.medic = ComboBox(tr("Medic"), name=f"medic:{who}")
        self.moves = [
            Button(sign, partial(self.moved.emit, who, by), "quiet", name=f"{name}:{who}")
            for sign, by, name in (("↑", -1, "earlier"), ("↓", 1, "later"))
        ]
        first = row(self.treated, None, *self.moves, spacing=0)
        second = row(Label(tr("Medic"), "muted"), self.medic, stretch=self.medic)
        self.setLayout(column(first, second, spacing=0))
        self.treated.clicked.connect(self.edited)
        self.medic.activated.connect(self.edited)

    def show_patient(self, patient: IapheiaSheet, medics: Sequence[IapheiaSheet]) -> None:
        name = shortened(patient.called, 18)
        self.treated.setText(spans.no_mnemonic(name))
        explain(self.treated, tr("Untick to leave {name} out.", name=name))
        labels = tr("Treat {name} earlier", name=name), tr("Treat {name} later", name=name)
        for button, label in zip(self.moves, labels, strict=True):
            button.setAccessibleName(label)
            explain(button, label)
        self.medic.set_choices({m.id: _medic_label(m) for m in medics if m.id != patient.id})


class TriagePanel(TablePanel):
    """Starts with the plan that saves the most lives. Each change times the plan again."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, tr("Treat first"), "triage_panel")
        self._rows: list[_PatientRow] = []
        self._is_edited = False
        self._steps: list[triage.Treatment | triage.Failure] = []
        self._list = column()
        self._reset = Button(tr("Start again"), self._start_again, "quiet", name="replan")
        self._confirm = self.first_field = Button("", self.confirm, "primary", name="confirm")
        self.heading.addWidget(self._reset)
        buttons = Flow(self.cancel_button, self._confirm, right=True)
        self.add(holding(self._list), self.forecast, buttons, None)
        self.refresh()

    def action(self) -> group.Treat:
        return group.Treat(
            tuple((t.start, t.medic.id, t.patient.sheet.id) for t in self._plan.treatments)
        )

    @property
    def _plan(self) -> triage.Plan:
        return triage.Plan([each for each in self._steps if isinstance(each, triage.Treatment)], ())

    def refresh(self) -> None:
        sheets = self.runner.state.sheets
        party = {member.id for member in self.table.members if member.side == "party"}
        best = triage.plan(table_report.watched_sheets(self.table, sheets), party)
        everyone = (*(each.patient for each in best.treatments), *best.lost)
        patients = {each.sheet.id: each for each in everyone}
        medics = self._medics(best)
        self._show_rows(best, patients, medics)
        chosen = (each for each in self._rows if each.treated.isChecked())
        self._steps = triage.timed([(patients[e.who], medics[e.medic.key]) for e in chosen])

        in_time_order = sorted(self._steps, key=_start_of)
        lines = [line for at, step in enumerate(in_time_order, 1) for line in _step_lines(at, step)]
        planned = {each.who for each in self._rows if each.treated.isChecked()}
        could_be = {each.who for each in self._rows} if self._is_edited else ()
        for who, patient in patients.items():
            if who not in planned:
                verdict = _verdict(patient, is_left_out=who in could_be)
                lines += [Span(verdict, "grave", bold=True), Span(_fate(patient), "muted")]
        lines = lines or [Span(tr("Nobody needs first aid."))]
        self.forecast.set_spans(on_lines([line] for line in lines))
        self._confirm.setText(tr("Treat, and pass {time}", time=span_text(self._plan.takes)))
        self._confirm.setVisible(bool(self._plan.treatments))
        self._reset.setVisible(self._is_edited)

    def _medics(self, best: triage.Plan) -> dict[str, IapheiaSheet]:
        """Anyone present can be chosen. The party comes first."""
        watched = self.table.watched()
        present = present_at(self.table, self.runner.state.sheets)
        able = [sheet for sheet in present if isinstance(sheet, IapheiaSheet) and not sheet.dead]
        able.sort(key=lambda sheet: sheet.id not in watched)
        proposed = (each.medic for each in best.treatments)
        return {sheet.id: sheet for sheet in (*able[:_MOST_MEDICS], *proposed)}

    def _show_rows(
        self,
        best: triage.Plan,
        patients: dict[str, triage.Patient],
        medics: dict[str, IapheiaSheet],
    ) -> None:
        """A row for each patient whom someone could reach. The GM's changes stay."""
        hopeful = [who for who, each in patients.items() if not triage.is_beyond_help(each)]
        hopeful = hopeful[: triage.MOST_PATIENTS] if len(medics) > 1 else []
        proposed = {each.patient.sheet.id: each.medic.id for each in best.treatments}
        old = {each.who: each for each in self._rows}
        order = dict.fromkeys((*old, *hopeful)) if self._is_edited else hopeful
        rows = [old.get(who) or self._new_row(who) for who in order if who in hopeful]
        for each in rows:
            each.show_patient(patients[each.who].sheet, list(medics.values()))
            if not (self._is_edited and each.who in old):
                each.treated.setChecked(each.who in proposed)
                each.medic.choose(proposed.get(each.who, ""))
            for button in each.moves:
                button.setVisible(len(rows) > 1)
        for who in old.keys() - set(hopeful):
            old[who].hide()
            old[who].deleteLater()
        self._arrange(rows)

    def _new_row(self, who: str) -> _PatientRow:
        made = _PatientRow(who)
        made.edited.connect(self._edited)
        made.moved.connect(self._move)
        return made

    def _arrange(self, rows: list[_PatientRow]) -> None:
        if rows != self._rows:
            self._rows = rows
            for at, each in enumerate(rows):
                self._list.removeWidget(each)
                self._list.insertWidget(at, each)
            controls = [w for each in rows for w in (each.treated, *each.moves, each.medic)]
            stops = (self._reset, *controls, self.cancel_button, self._confirm)
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)

    def _move(self, who: str, by: int) -> None:
        rows = self._rows.copy()
        at = [each.who for each in rows].index(who)
        rows.insert(max(0, at + by), rows.pop(at))
        self._arrange(rows)
        self._edited()

    def _edited(self) -> None:
        self._is_edited = True
        self.refresh()

    def _start_again(self) -> None:
        self._is_edited = False
        self._confirm.setFocus()
        self.refresh()


def _medic_label(medic: IapheiaSheet) -> str:
    name = shortened(medic.called)
    if not (patient := triage.as_patient(medic)):
        return name
    return tr("{name} (dying)", name=name) if patient.dies else tr("{name} (open wound)", name=name)


def _step_lines(number: int, step: triage.Treatment | triage.Failure) -> tuple[Span, Span]:
    each = step.treatment if isinstance(step, triage.Failure) else step
    names = {"medic": shortened(each.medic.called), "patient": shortened(each.patient.sheet.called)}
    when = tr("In {time}", time=span_text(each.start)) if each.start else tr("Now")
    text = tr("{medic} treats {patient}", **names)
    if isinstance(step, triage.Failure):
        text = tr("{medic} would be too late for {patient}", **names)
        if step.medic_dies:
            text = tr("{medic} would die before {patient} is treated", **names)
        return Span(f"{number}. {text}", "grave", bold=True), Span(_fate(each.patient), "muted")
    return Span(f"{number}. {text}", bold=True), Span(f"{when}. {_fate(each.patient)}", "muted")


def _verdict(patient: triage.Patient, is_left_out: bool) -> str:
    name = shortened(patient.sheet.called)
    if is_left_out:
        return tr("{name} is left out", name=name)
    if patient.dies:
        return tr("{name} cannot be saved", name=name)
    return tr("{name} cannot be reached in time", name=name)


def _fate(patient: triage.Patient) -> str:
    if patient.dies:
        return tr("Untreated, dies in {time}.", time=span_text(patient.left))
    return tr("Untreated, worsens in {time}.", time=span_text(patient.left))


def _start_of(step: triage.Treatment | triage.Failure) -> int:
    return (step.treatment if isinstance(step, triage.Failure) else step).start
