"""A Mettle character in the forecast. Each state and each blow is worked out only once."""

from collections.abc import Hashable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.fighter import Fighter, Memo
from woundbox.core.mettle import chances, contests, derived, effort
from woundbox.core.mettle.harm import struck
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.text import tr

_Hit = tuple[int, bool, str]
"""A weapon's damage, whether that is Stun, and its attack type."""


class _Pools:
    """What a character rolls while they stand. In a fight, only being Maimed changes it."""

    def __init__(self, sheet: MettleSheet) -> None:
        self.sheet = sheet
        self.chances = Memo(self._chance_to_hit)
        """By the target's pools."""
        self.holds_on = chances.of_roll(sheet, sheet.mettle, stat="mettle").share

    def _chance_to_hit(self, target: "_Pools") -> float:
        attack = contests.Attack(self.sheet.as_other, target.sheet.as_other, damage=0)
        return chances.of_contest(attack, self.sheet, target.sheet).share


class _State(Struct, gc=False):
    """A sheet as some hits have left it, apart from AP and Stunned, which the fighter keeps."""

    number: int
    sheet: MettleSheet
    standing: bool
    pools: _Pools


_Outcome = tuple[_State, bool, _State | None]
"""The state after a hit, whether it stuns, and the state if a Mettle roll is due and fails."""


class _States(dict[tuple[int, _Hit], _Outcome]):
    """What comes next for one sheet, by its state's number and a hit."""

    def __init__(self, sheet: MettleSheet) -> None:
        self._all: list[_State] = []
        self._known: dict[Hashable, _State] = {}
        self._pools: Memo[bool, _Pools] = Memo(lambda maimed: _Pools(replace(sheet, maimed=maimed)))

    def of(self, sheet: MettleSheet) -> _State:
        key = sheet.dead or (sheet.health, sheet.stun, sheet.maimed, sheet.helpless, sheet.woken)
        if key not in self._known:
            standing = not (sheet.dead or derived.incapacity(sheet))
            sheet, pools = replace(sheet, stunned=False), self._pools[sheet.maimed]
            self._known[key] = _State(len(self._all), sheet, standing, pools)
            self._all.append(self._known[key])
        return self._known[key]

    def __missing__(self, hit: tuple[int, _Hit]) -> _Outcome:
        number, (damage, stun, attack_type) = hit
        blow = struck(self._all[number].sheet, damage, stun, type=attack_type)
        state = self.of(blow.sheet)
        rolls = blow.calls_for_roll and state.standing
        if_failed = self.of(replace(blow.sheet, helpless=True)) if rolls else None
        outcome = self[hit] = state, blow.sheet.stunned, if_failed
        return outcome


class MettleFighter(Fighter[MettleSheet, tuple[_Hit, int]]):
    """Attacks as `contests.Attack` does, and recovers as `effort.Recover` does."""

    __slots__ = ("_after", "_ap", "_first", "_full_ap", "_sheet", "_state", "_stunned")

    tactics = (
        tr(
            "Whoever lacks the AP for their attack spends the turn on a Recovery Action,"
            " which for the Stunned only ends Stunned. An attack that costs no AP is always made."
        ),
        tr("The Helpless and the Unconscious are not standing. Mettle rolls are made when due."),
        tr("A grave wound is 0 Health or less."),
    )
    unused_fields = ("hands", "held_by", "holding", "steadied")

    def __init__(self, sheet: MettleSheet, random: Random) -> None:
        held_stunned = "stunned" in derived.hazards(replace(sheet, stunned=False))
        self._full_ap = 0 if held_stunned else derived.max_ap(sheet).value
        weapons = (
            (((each.damage, each.stun, each.type), cost), each.ammunition)
            for each in sheet.weapons
            if (cost := effort.cost_of(sheet, each.cost)) <= self._full_ap
        )
        super().__init__(sheet, random, weapons)
        self._sheet, self._after = sheet, _States(sheet)
        self._state = self._first = self._after.of(sheet)
        self._ap, self._stunned = sheet.ap, sheet.stunned

    def begin(self) -> None:
        super().begin()
        self._state, self.standing = self._first, self._first.standing
        self._ap, self._stunned = self._sheet.ap, self._sheet.stunned

    def take_turn(self, target: "MettleFighter") -> None:
        if self.weapon is None:
            return
        hit, cost = self.weapon
        if cost > self._ap:
            self._ap, self._stunned = 0 if self._stunned else self._full_ap, False
            return
        self._ap -= cost
        if self.shots:
            self.spend_shot()
        state = target._state
        if self.random() < self._state.pools.chances[state.pools]:
            state, stuns, if_failed = target._after[state.number, hit]
            if stuns:
                target._ap, target._stunned = 0, True
            if if_failed and self.random() >= state.pools.holds_on:
                state = if_failed
            target._state, target.standing = state, state.standing

    @property
    def is_dead(self) -> bool:
        return self._state.sheet.dead

    @property
    def is_gravely_wounded(self) -> bool:
        return self._state.sheet.health <= 0
