"""Whatever two copies do, and however their saves cross, the result is one that play could give."""

import contextlib
import itertools
import os
import random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from support.characters import wizard
from support.lone import iapheia, mettle
from support.two_copies import sync, two_copies
from woundbox.core import engine
from woundbox.core.actions import (
    abilities,
    edits,
    hazards,
    pack,
    rest,
    second_thoughts,
    story,
    time,
)
from woundbox.core.dice.source import Dice
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import care, hits
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.mettle import effort, harm
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.play import Action, World
from woundbox.core.replay.take_back import TakeBack, why_final
from woundbox.core.sheet import Other, Track

SEEDS = int(os.environ.get("WOUNDBOX_ORDER_SEEDS", "100"))
ONCE_FAILED = (163, 595, 2239)
AMMO = (Track(id="ammo"),)


def iapheia_start(chance):
    # Dice that fall due only in the merged order then show the same, whoever rolls them.
    options = iapheia_sheet.IapheiaOptions(healing_die=1)
    armour = (iapheia_sheet.Armour(id="piece", bonus=2, breakable=True),)
    pt = chance.randint(4, 9)
    return iapheia(options=options, base_pt=pt, max_grit=2, grit=2, armour=armour, tracks=AMMO)


def mettle_start(chance):
    options = mettle_sheet.MettleOptions(success_on=chance.choice((1, 7)), at_zero="maimed")
    armour = (mettle_sheet.Armour(id="piece", protection=2, weight=1),)
    return mettle(options=options, mettle=chance.randint(2, 6), ap=5, armour=armour, tracks=AMMO)


def shared_actions(chance):
    return [
        *[time.PassTime("ada", chance.choice((6, 600, 3000, 3600, 90_000)))] * 3,
        edits.Wear("ada", "piece", chance.random() < 0.5),
        edits.AdjustCounter("ada", ("tracks", "ammo", "marked"), chance.choice((-1, 2))),
        edits.AddRecord("ada", "inventory"),
        hazards.PutHazard("ada", "Smoke", lasts=chance.choice(("minutes", "scene"))),
        hazards.EndScene("ada"),
        second_thoughts.Revive("ada"),
    ]


def iapheia_actions(chance, sheet):
    return [
        *[hits.Hit("ada", str(chance.randint(1, 14)))] * 4,
        *[hits.Hit("ada", "2d6", grit=chance.randint(0, 2))] * 3,
        hits.MarkWound("ada", chance.choice(("graze", "flesh"))),
        *(hits.ClearWound("ada", wound.id) for wound in sheet.wounds),
        care.Rest("ada"),
        care.FirstAid(sheet.as_other, Other.named("A stranger")),
        edits.Edit("ada", ("base_pt",), chance.randint(4, 9)),
        edits.SetCounter("ada", ("grit",), 2),
    ]


def mettle_actions(chance, _):
    return [
        *[harm.Hit("ada", str(chance.randint(1, 9)), chance.random() < 0.3)] * 5,
        *[harm.Hit("ada", "1d8")] * 2,
        *[harm.Heal("ada", chance.randint(1, 5))] * 2,
        effort.Spend("ada", chance.randint(1, 4)),
        effort.Recover("ada"),
        effort.Lift("ada", "maimed"),
        edits.Edit("ada", ("max_health",), chance.randint(8, 14)),
    ]


def wizard_start(chance):
    options = iapheia_sheet.IapheiaOptions(healing_die=1)
    return wizard(options=options, armour=(iapheia_sheet.Armour(id="piece"),), tracks=AMMO)


def wizard_actions(chance, sheet):
    return [
        *[abilities.Cast("ada", "stanch", chance.randint(1, 2))] * 3,
        *[abilities.UseAbility("ada", "abilities", chance.choice(("riposte", "omen")))] * 4,
        *[pack.ChangeMoney("ada", "silver", chance.choice(("+30", "-90")))] * 2,
        edits.AdjustCounter("ada", ("inventory", "shot", "count"), -3),
        story.GainXP("ada", "100"),
        story.NameWound("ada", "Cut"),
        *(story.SettleScar("ada", wound.id, True) for wound in sheet.named_wounds),
        rest.Rested("ada", chance.random() < 0.5),
        *[hits.MarkWound("ada", chance.choice(("graze", "flesh")))] * 2,
    ]


class Taken(NamedTuple):
    name: str
    action: Action
    faces: list
    clock: int


class Evening:
    """Plays at random on two copies, and notes what each did."""

    def __init__(self, seed, start, actions, monkeypatch):
        self.chance = random.Random(seed)
        self.start, self._actions = start(self.chance), actions
        self.copies = two_copies(self.start)
        self.done, self.undone = ({copy: [] for copy in self.copies} for _ in range(2))
        monkeypatch.setattr("woundbox.core.game.fresh_id", lambda: self._name)

    def play(self, steps):
        while steps:
            copy, other = self.chance.sample(self.copies, 2)
            what = self.chance.choices(
                (self._act, self._take_back, self._undo, self._redo, "save", "receive"),
                (8, 1, 2, 1, 5, 4),
            )[0]
            if what == "save":
                copy.save_to(other)
            elif what == "receive":
                copy.receive(skipping=self.chance.choice((0, 0, 1)))
            else:
                with contextlib.suppress(Refusal):
                    what(copy)
                    steps -= 1
        sync(*self.copies)

    def _act(self, copy):
        actions = (*shared_actions(self.chance), *self._actions(self.chance, copy.sheet))
        self._perform(copy, self.chance.choice(actions))

    def _take_back(self, copy):
        if entries := [entry for entry in copy.sheet.log if not why_final(entry)]:
            self._perform(copy, TakeBack("ada", self.chance.choice(entries).id))

    def _perform(self, copy, action):
        self._name = f"{self.chance.getrandbits(48):012x}"
        copy.now = self.chance.choice((0, self.chance.uniform(0, 99)))  # Clocks may be far out.
        dice = Dice(roller=lambda need: need.throw(self.chance))
        if copy.game.perform("ada", action, dice).changes:
            rolls = "d" in getattr(action, "damage", "") or isinstance(action, abilities.Cast)
            rolled = dice.answers[:1] if rolls else []
            self.done[copy].append(Taken(self._name, action, rolled, copy.sheet.clock))
            self.undone[copy].clear()

    def _undo(self, copy):
        copy.game.undo("ada")
        self.undone[copy].append(self.done[copy].pop())

    def _redo(self, copy):
        copy.game.redo("ada")
        self.done[copy].append(self.undone[copy].pop())

    def steps_that_stand(self):
        """Each copy's steps, in its own order, less those that were undone or taken back."""
        everything = [step for steps in self.done.values() for step in steps]
        struck = {s.action.entry.split("-")[0] for s in everything if type(s.action) is TakeBack}
        return [
            [s for s in steps if s.name not in struck and type(s.action) is not TakeBack]
            for steps in self.done.values()
        ]


def on_one_sheet(sheet, step):
    """Play a step as a person would, with nothing of merging."""
    action = step.action
    if action.passes_time:  # Game time passes once.
        action = replace(action, seconds=step.clock - sheet.clock)
    elif isinstance(action, hits.Hit):
        action = replace(action, grit=min(action.grit, sheet.grit))
    dice = Dice(step.faces, lambda need: need.throw(random.Random(0)))
    try:
        after = engine.apply(World({"ada": sheet}), action, dice, step.name).sheet_after(sheet)
    except Refusal:
        return sheet
    return bare(after)


def every_result(start, first, second):
    """The sheets that come from every way of interleaving the two lists of steps."""
    reached = {(0, 0): {bare(start)}}
    for a, b in itertools.product(range(len(first) + 1), range(len(second) + 1)):
        found = reached.setdefault((a, b), set())
        if a:
            found |= {on_one_sheet(sheet, first[a - 1]) for sheet in reached[a - 1, b]}
        if b:
            found |= {on_one_sheet(sheet, second[b - 1]) for sheet in reached[a, b - 1]}
    return reached[len(first), len(second)]


def bare(sheet):
    return replace(sheet, log=(), steps=())


def timers_unnamed(sheet):
    """A timer that fired live in one copy and in a replay in the other can keep two ids."""
    steps = tuple(replace(s, id="timer") if s.timer else s for s in sheet.steps)
    return replace(sheet, log=(), steps=steps)


def standing_entries(sheet):
    own = (entry for entry in sheet.log if not entry.id.startswith("outside"))
    return {(entry.id, entry.line, entry.taken_back) for entry in own}


SYSTEMS = pytest.mark.parametrize(
    ("start", "actions"),
    [
        (iapheia_start, iapheia_actions),
        (mettle_start, mettle_actions),
        (wizard_start, wizard_actions),
    ],
    ids=["iapheia", "mettle", "wizard"],
)


@SYSTEMS
def test_both_copies_equal_some_order_of_their_steps_on_one_sheet(start, actions, monkeypatch):
    for seed in (*range(SEEDS), *ONCE_FAILED):
        evening = Evening(seed, start, actions, monkeypatch)
        evening.play(12)
        gm, player = (copy.sheet for copy in evening.copies)
        assert replace(gm, log=()) == replace(player, log=()), seed
        assert standing_entries(gm) == standing_entries(player), seed
        assert bare(gm) in every_result(evening.start, *evening.steps_that_stand()), seed


@SYSTEMS
def test_a_long_evening_ends_with_both_copies_alike(start, actions, monkeypatch):
    for seed in range(SEEDS // 15):
        evening = Evening(seed, start, actions, monkeypatch)
        evening.play(80)
        gm, player = (copy.sheet for copy in evening.copies)
        assert timers_unnamed(gm) == timers_unnamed(player), seed
