"""Putting a hazard on by hand, or changing one."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from woundbox.core.actions.hazards import COUNTED_SPANS, Lasts, PutHazard
from woundbox.core.engine import Outcome
from woundbox.core.events import Tone
from woundbox.core.fields import fields_of
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import SCOPES, Hazard, Scope, TurnMark
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox, TypingBox
from woundbox.gui.widgets.layouts import holding, labelled, row
from woundbox.gui.widgets.panel import Panel

_STAT = "stat:"


class HazardPanel(Panel[Any]):
    """Takes a hazard's name, effect and duration."""

    def __init__(self, handle: SheetHandle[Any], hazard_id: str | None = None) -> None:
        super().__init__(handle, tr("Hazard"), "hazard_panel")
        system, fields = system_of(handle.sheet), fields_of(Hazard)
        dice_label, target_label = presenter_of(handle.sheet).hazard_labels
        self._replaces = hazard_id
        self._name = self.first_field = TypingBox(tr("Name"), tr("Smoke-blind"), name="name")
        self._name.setMinimumContentsLength(16)
        self._name.set_choices(system.hazard_kinds)
        self._note = LineEdit(tr("Note"), name="note")
        self._dice = SpinBox(dice_label, *fields["dice"].range, name="dice")
        self._target = SpinBox(target_label, *fields["target"].range, name="target")
        rolls = {
            f"{_STAT}{stat}": handle.sheet.rolls_text(Hazard(id="", stat=stat))
            for stat in handle.sheet.stat_titles()
        }
        self._scope = ComboBox(tr("Applies to"), SCOPES | rolls, name="scope")
        self._scope.choose(system.hazard_scope)
        self._lasts = ComboBox(tr("Lasts"), self._durations(), name="lasts")
        self._amount = SpinBox(tr("How many"), 1, 9999, 3, name="amount")
        if old := next((hazard for hazard in handle.sheet.hazards if hazard.id == hazard_id), None):
            self._name.setEditText(old.name)
            self._note.setText(old.note)
            self._dice.setValue(old.dice)
            self._target.setValue(old.target)
            self._scope.choose(f"{_STAT}{old.stat}" if old.stat else old.scope)
        label = tr("Change") if hazard_id else tr("Put on")
        self.make_snug()
        self.add(
            row(labelled(tr("Name"), self._name), labelled(tr("Note"), self._note)),
            row(
                labelled(dice_label, self._dice),
                labelled(target_label, self._target),
                scope := labelled(tr("Applies to"), self._scope),
                stretch=scope,
            ),
            labelled(tr("Lasts"), holding(row(self._lasts, self._amount, stretch=self._lasts))),
            self.forecast,
            row(None, self.cancel_button, Button(label, self.confirm, "primary", name="confirm")),
            None,
        )
        numbers = (spin.entered for spin in (self._dice, self._target, self._amount))
        for signal in (self._name.entered, self._note.returnPressed, *numbers):
            signal.connect(self.confirm)
        for spin in (self._dice, self._target, self._amount):
            spin.valueChanged.connect(self.refresh)
        for box in (self._name, self._scope, self._lasts):
            box.currentTextChanged.connect(self.refresh)
        self._note.textEdited.connect(self.refresh)
        self.refresh()

    def _durations(self) -> dict[str, str]:
        choices = {"as before": tr("As before")} if self._replaces else {}
        choices |= {"by hand": tr("Until taken off"), **COUNTED_SPANS, "scene": tr("The Scene")}
        if self.handle.state.table_of(self.handle.who):
            for sheet in (self.handle.sheet, *self.handle.tablemates()[:100]):
                name = shortened(sheet.called)
                choices[f"start:{sheet.id}"] = tr("Until the start of {name}’s turn", name=name)
                choices[f"end:{sheet.id}"] = tr("Until the end of {name}’s turn", name=name)
        return choices

    def action(self) -> PutHazard:
        lasts, turn = self._lasts.key, None
        edge, _, whose = lasts.partition(":")
        if sheet := self.handle.state.sheets.get(whose):
            turn = TurnMark(sheet.as_other, "start" if edge == "start" else "end")
        is_stat = self._scope.key.startswith(_STAT)
        return PutHazard(
            self.handle.who,
            name=self._name.currentText(),
            kind=self._name.picked or "",
            note=self._note.text(),
            dice=self._dice.value(),
            target=self._target.value(),
            scope="all" if is_stat else cast(Scope, self._scope.key),
            stat=self._scope.key.removeprefix(_STAT) if is_stat else "",
            lasts="turn" if whose else cast(Lasts, lasts),
            amount=self._amount.value(),
            turn=turn,
            replaces=self._replaces,
        )

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        put, *others = outcome.events
        text = tr("Will change") if self._replaces else tr("Will put on")
        put = replace(put, text=text, tone=self._tone())
        return super().forecast_for(replace(outcome, events=(put, *others)))

    def _tone(self) -> Tone:
        put = self.action()
        hazard = Hazard(id="", kind=put.kind, dice=put.dice, target=put.target)
        if presenter_of(self.handle.sheet).hazard_helps(hazard):
            return "good"
        return "serious" if put.kind or put.dice or put.target else "plain"

    def refresh(self) -> None:
        self._amount.setVisible(self._lasts.key in COUNTED_SPANS)
        if self._name.currentText().strip():
            self.foretell()
        else:
            self.forecast.set_spans(())
