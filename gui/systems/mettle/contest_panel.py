"""An opposed roll with someone: an attack, a grapple, an escape, or letting go."""

from collections.abc import Sequence

from msgspec.structs import replace

from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.fields import whole_number
from woundbox.core.mettle import chances, contests, effort
from woundbox.core.mettle.hit_display import ENDINGS, hit_odds
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.play import Action
from woundbox.core.presentation.bars import Bar, odds_bar
from woundbox.core.sheet import Other
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.mettle.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.chance_label import ChanceToHit
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox, SpinBox
from woundbox.gui.widgets.layouts import holding, labelled, row
from woundbox.gui.widgets.modifier_fields import ModifierFields
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import FacesField, OtherPicker

_WAYS = {
    "attack": tr("attacks"),
    "attack:by": tr("is attacked by"),
    "grapple": tr("grapples"),
    "grapple:by": tr("is grappled by"),
    "escape": tr("tries to escape from"),
    "escape:by": tr("tries to keep hold of"),
    "release": tr("lets go of"),
}


class ContestPanel(Panel[MettleSheet]):
    """Sets up an opposed roll between two characters, and shows its odds."""

    faces: FacesField

    def __init__(self, handle: SheetHandle[MettleSheet], way: str, weapon_id: str = "") -> None:
        super().__init__(handle, shortened(handle.sheet.called, 18), "contest_panel")
        self._way = ComboBox(tr("What happens"), _WAYS, name="way")
        self._way.choose(way)
        self.target = self.first_field = OtherPicker(
            handle, tr("The other one"), "target", tr("Whom?")
        )
        self._picker = DamagePicker(tr("A number or a weapon"))
        self._pool = SpinBox(tr("Attack dice"), 0, MOST_POOL, name="pool")
        self._defence = SpinBox(tr("Defence dice"), 0, MOST_POOL, name="defence")
        self._successes = SpinBox(tr("Their successes"), 0, MOST_POOL, name="successes")
        self._cells = {
            spin: holding(labelled(spin.accessibleName(), spin))
            for spin in (self._pool, self._defence, self._successes)
        }
        self._modifier = ModifierFields(handle)
        self._dice_from: tuple[str | None, str | None] = (None, None)
        """Whose sheets the two numbers of dice were last taken from."""
        self._by_player = handle.runner.session.by_player
        both = tr("Real faces: one side / the other")
        self.faces = FacesField(tr("Your real faces") if self._by_player else both)
        self._confirm = Button(tr("Roll"), self.confirm, "primary", name="confirm")
        self._odds = self.odds_slot()
        self._to_hit = ChanceToHit()
        self.make_snug()
        self.add(
            self._to_hit,
            row(self._way, self.target),
            self._picker,
            row(*self._cells.values()),
            self.faces,
            self._modifier,
            self._odds,
            self.forecast,
            row(None, self.cancel_button, self._confirm),
            None,
        )
        self._way_changed()
        self._picker.damage.choose(weapon_id or ("" if self._is_resisting else handle.weapon))
        if way in ("attack", "grapple"):
            self.target.suggest_opponent()
        elif self._held():
            self.target.setCurrentIndex(0)
        self._sides_changed()
        self._way.currentIndexChanged.connect(self._way_changed)
        self.target.editTextChanged.connect(self._sides_changed)
        self._picker.edited.connect(self.refresh)
        self._modifier.edited.connect(self.refresh)
        self._modifier.entered.connect(self.confirm)
        self.faces.textEdited.connect(self.refresh)
        for spin in self._cells:
            spin.valueChanged.connect(self.refresh)
            spin.entered.connect(self.confirm)
        for signal in (self.target.entered, self._picker.damage.entered, self.faces.returnPressed):
            signal.connect(self.confirm)

    def _held(self) -> Sequence[Other]:
        sheet = self.handle.sheet
        by_way = {"escape": sheet.held_by, "escape:by": sheet.holding, "release": sheet.holding}
        return by_way.get(self._way.key, ())

    def _pair(self) -> tuple[Other, Other]:
        me, other = self.handle.sheet.as_other, self.target.other
        return (other, me) if self._is_resisting else (me, other)

    def _sheets(self) -> list[MettleSheet | None]:
        """None for a name, and for someone whose numbers this window may not show."""
        sheets, sees = self.handle.state.sheets, self.handle.sees_numbers_of
        found = (sheets.get(each.id) if sees(each.id) else None for each in self._pair())
        return [sheet if isinstance(sheet, MettleSheet) else None for sheet in found]

    @property
    def _is_resisting(self) -> bool:
        """Whether the other one acts, so that their success is bad news."""
        return self._way.key.endswith(":by")

    def _way_changed(self) -> None:
        """An attacker with no successes could never win, so start them at a usual number."""
        if self._is_resisting and not (self._successes.value() or self._successes.complaint):
            self._successes.setValue(self.handle.sheet.options.journeyman)
        self._sides_changed()
        if self._held() and not self.target.currentText():
            self.target.setCurrentIndex(0)

    def _sides_changed(self) -> None:
        actor, opponent = self._sheets()
        sides = (actor.id if actor else "", opponent.id if opponent else "")
        if sides[0] != self._dice_from[0]:
            self._pool.setValue(actor.attack if actor else 0)
        if sides[1] != self._dice_from[1]:
            self._defence.setValue(opponent.defence if opponent else 0)
        self._dice_from = sides
        weapons = [*(actor.weapons if actor else ()), *common_weapons()]
        self._picker.offer(weapons, [opponent] if opponent else [])
        self.refresh()

    def action(self) -> Action:
        kind, (who, target) = self._way.key.partition(":")[0], self._pair()
        successes = self._successes.value()
        if kind == "release":
            return contests.Release(who, target)
        own, none = self._modifier.value(), Modifier()
        modifiers = (none, own) if self._is_resisting else (own, none)
        if kind != "attack":
            contest = contests.Grapple if kind == "grapple" else contests.Escape
            return contest(who, target, successes, *modifiers)
        weapon = self._picker.weapon
        return contests.Attack(
            who,
            target,
            successes,
            *modifiers,
            damage=whole_number(self._picker.text_without_faces()),
            stun=self._picker.stun.isChecked(),
            weapon=self._picker.source,
            cost=weapon.cost if weapon else 0,
            pool=self._pool.value() if self.handle.sees_numbers_of(who.id) else None,
            defence=self._defence.value() if self.handle.sees_numbers_of(target.id) else None,
            type=self._picker.type,
        )

    def typed_faces(self) -> Sequence[Answer]:
        return () if self._way.key == "release" else self.faces.answers()

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        if self._way.key != "release":
            self._modifier.use_up()
        super().done(outcome, answers)

    def refresh(self) -> None:
        self.target.refill(self._held(), they_act=self._is_resisting)
        actor, opponent = self._sheets()
        attacking, rolling = self._way.key.startswith("attack"), self._way.key != "release"
        self._picker.setVisible(attacking)
        self._cells[self._pool].setVisible(attacking and actor is not None)
        sets_defence = opponent is not None and (self._is_resisting or not self._by_player)
        self._cells[self._defence].setVisible(attacking and sets_defence)
        self._cells[self._successes].setVisible(rolling and not self.target.has_sheet)
        self.faces.setVisible(rolling)
        self._modifier.setVisible(rolling)
        self._confirm.setText(tr("Roll") if rolling else tr("Let go"))
        rolls = self._chance(actor, opponent) if self.foretell() else []
        self._to_hit.show_chance(rolls[0].shares[0].chance if attacking and rolls else None)
        victim, picker = opponent if attacking and rolls else None, self._picker
        self._odds.offer(hit_odds(victim, picker.text, picker.stun.isChecked(), rolls, picker.type))

    def _chance(self, actor: MettleSheet | None, opponent: MettleSheet | None) -> list[Bar]:
        is_seen = self.handle.sees_numbers_of(self.target.other.id)
        if not (is_seen and isinstance(contest := self.action(), contests.Contest)):
            return []
        chance = chances.of_contest(contest, actor, opponent)
        bar = odds_bar("", chance, *ENDINGS[self._way.key.partition(":")[0]])
        if self._is_resisting:
            won, lost = bar.shares
            bar = replace(bar, shares=(replace(won, ink="grave"), replace(lost, ink="good")))
        return [bar]

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        if self._is_resisting and outcome.result.get("success"):
            roll, *others = outcome.events
            outcome = replace(outcome, events=(replace(roll, tone="grave"), *others))
        return [*self._warning(), *super().forecast_for(outcome)]

    def _warning(self) -> list[Span]:
        actor, contest = self._sheets()[0], self.action()
        if not (actor and isinstance(contest, contests.Contest)):
            return []
        warning = effort.stunned_warning(actor, contest.own_cost())
        return [Span(f"{warning}\n", "minor", bold=True)] if warning else []
