"""Roll, see what each amount of Grit would make of it, confirm: for a hit and for an attack."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.harm import HARM_TONES, ROWS, SHORT_NAMES, Harm
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Action
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.iapheia.weapons import DamagePicker
from woundbox.gui.link import Link
from woundbox.gui.models.rows import Tile
from woundbox.gui.widgets.controls import Button, Label, SpinBox, explain
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.layouts import reveal, row
from woundbox.gui.widgets.panel import FacesField, Panel
from woundbox.gui.widgets.tiles import NotedTile, TileView

_CONFIRM = {
    "graze": tr("Take a Graze"),
    "flesh": tr("Take a Flesh Wound"),
    "mortal": tr("Take a Mortal Wound"),
    "death": tr("Take a killing hit"),
}
_MOST_CHOICES = 9


def harm_of(outcome: Outcome) -> Harm | None:
    severity = outcome.result.get("severity")
    return None if severity is None else ROWS[severity]


class DamagePanel(Panel[IapheiaSheet]):
    def __init__(self, link: Link[IapheiaSheet], title: str, name: str) -> None:
        super().__init__(link, title, name)
        self.picker = DamagePicker()
        self.faces = FacesField()
        self.grit = SpinBox(tr("Grit to spend"), 0, 99, name="grit")
        explain(self.grit, tr("Each point of Grit removes the highest remaining die."))
        self.odds = self.odds_slot(self.grit)
        self.roll_button = Button(tr("Roll"), self.roll, name="roll")
        self.dice = DiceView("hit_dice", most_across=6)
        self.choices = TileView(tr("Grit to spend"), "grit_choices", value_scale=1, most_across=5)
        self.confirm_button = Button("", self.go, "primary", name="confirm")
        self.first_field = self.picker.damage
        self.picker.edited.connect(self.unroll)
        self.faces.textEdited.connect(self.unroll)
        self.grit.valueChanged.connect(self.refresh)
        self.choices.triggered.connect(self._choose)
        for signal in (self.picker.damage.entered, self.faces.returnPressed, self.grit.entered):
            signal.connect(self.go)

    def add_fields(self, *before: QHBoxLayout) -> None:
        self.make_snug()
        self.add(
            *before,
            self.picker,
            row(self.faces, Label(tr("Grit"), "muted"), self.grit, stretch=self.faces),
            self.odds,
            row(self.dice, self.forecast, stretch=self.forecast),
            self.choices,
            row(None, self.cancel_button, self.roll_button, self.confirm_button),
            None,
        )

    def action_with(self, grit: int) -> Action:
        raise NotImplementedError

    def needs_roll(self) -> bool:
        return self.rolled is None and parse_damage(self.picker.dice).count > 0

    def action(self) -> Action:
        return self.action_with(self.grit.value())

    def typed_faces(self) -> Sequence[Answer]:
        return self.faces.answers() if self.rolled is None else self.rolled

    def go(self) -> None:
        """Enter, and the main button: the next step, whichever that is."""
        try:
            needs_roll = self.needs_roll()
        except Refusal as refusal:
            self.link.performer.refuse(refusal)
            return
        if needs_roll:
            self.roll()
        else:
            self.confirm()

    def roll(self) -> None:
        if self.rolled is not None:
            self.faces.clear()
        try:
            self.link.performer.rehearse(self.action_with(0), self.faces.answers(), self.hold)
        except Refusal as refusal:
            self.link.performer.refuse(refusal)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        super().hold(outcome, answers)
        reveal(self.confirm_button)

    def show_stage(self, idle_label: str) -> None:
        """Bring dice, choices, forecast and buttons into line with the fields."""
        try:
            to_roll = self.needs_roll()
        except Refusal:
            to_roll = False
        outcome = self.foretell() if self.picker.dice.strip() else None
        if to_roll and outcome and outcome.waiting_for:
            self.forecast.set_spans([spans.Span(self.before_roll(), "muted")])
        harm = harm_of(outcome) if outcome and not to_roll else None
        held = self.rolled is not None
        shown = outcome or (self._preview(0) if held else None)
        self.dice.set_dice(
            [d for event in shown.events for d in event.dice] if shown and held else ()
        )
        choices, reason = self._choices() if held else ([], "")
        if reason:
            self.forecast.set_spans([*self.forecast.spans, spans.Span(f"\n{reason}", "accent")])
        self.choices.set_rows(choices)
        self.choices.setVisible(bool(choices))
        self.roll_button.setText(tr("Roll again"))
        self.roll_button.setVisible(held)
        label = tr("Roll") if to_roll else self.confirm_label(harm) if harm else idle_label
        if to_roll and self.faces.text().strip():
            label = tr("Use these faces")
        self.confirm_button.setText(label)

    def before_roll(self) -> str:
        return ""

    def confirm_label(self, harm: Harm) -> str:
        return _CONFIRM[harm]

    def _preview(self, grit: int) -> Outcome | None:
        try:
            return self.link.performer.preview(self.action_with(grit), self.rolled or ())
        except Refusal:
            return None

    def _choices(self) -> tuple[list[Tile], str]:
        """A tile for each amount of Grit, and the reason for the best buy."""
        found: list[tuple[Outcome, Harm]] = []
        while (outcome := self._preview(len(found))) and (harm := harm_of(outcome)):
            found.append((outcome, harm))
        if len(found) < 2:
            return [], ""
        advice = advise([harm for _, harm in found])
        tiles: list[Tile] = []
        for grit, (outcome, harm) in enumerate(found):
            buys, chosen = grit in (0, *advice.offers), grit == self.grit.value()
            if len(found) > _MOST_CHOICES and not buys and not chosen:
                continue
            spent = tr("{n} Grit", n=grit) if grit else tr("No Grit")
            is_best = grit == advice.best > 0
            verdict = advice.reason if is_best else "" if buys else tr("Less Grit does as well.")
            tiles.append(
                NotedTile(
                    key=str(grit),
                    label=f"{spent}: {outcome.result['damage']}",
                    value=SHORT_NAMES[harm],
                    notes=(tr("best buy"), tr("best"), "★") if is_best else (),
                    ink=HARM_TONES[harm] if buys else "muted",
                    chosen=chosen,
                    tip="\n".join(filter(None, (verdict, *(each.why for each in outcome.events)))),
                )
            )
        return tiles, advice.reason

    def _choose(self, tile: Tile) -> None:
        self.grit.setValue(int(tile.key))
        self.confirm_button.setFocus()
