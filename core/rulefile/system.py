"""The `RuleSystem` of a game that comes from a file."""

import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from woundbox.core.actions.group_rules import Attempt, GroupRules, Mending
from woundbox.core.actions.modifier import Modifier
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, Timer
from woundbox.core.rulefile import actions as own_actions
from woundbox.core.rulefile import odds, status, timers
from woundbox.core.rulefile.compiler import compile_rules
from woundbox.core.rulefile.format import Start
from woundbox.core.rulefile.presenter import RuleFilePresenter
from woundbox.core.rulefile.reading import tidied_text
from woundbox.core.rulefile.rulebook import Rulebook, key_of
from woundbox.core.rulefile.sheet import RuleSheet, new_sheet, sheet_type
from woundbox.core.rulefile.upgrade import UpgradeRules, converted
from woundbox.core.sheet import Hazard, NamedWound
from woundbox.core.system import Condition, Outlook, RuleSystem
from woundbox.core.text import tr


class RuleFileSystem(GroupRules[RuleSheet], RuleSystem[RuleSheet]):
    """One version of one game, as the engine and the windows use it."""

    gm_actions = (own_actions.RunOnAll, own_actions.Trigger, UpgradeRules)
    actions = (
        *(
            own_actions.RunProcedure,
            own_actions.ClickBoxes,
            own_actions.FillSlot,
            own_actions.ClearSlot,
        ),
        *(own_actions.MarkHazard, own_actions.LiftHazard, *gm_actions),
    )
    lasting_fields = ("numbers", "marks", "wounds")

    def __init__(self, book: Rulebook) -> None:
        self.book, self.title = book, " ".join(book.declared.name.split()) or book.declared.key
        self.presenter = RuleFilePresenter(book)
        self.sheet_type = sheet_type(book)
        self.sheet_type.carried_system = self
        self.hazard_kinds = {
            name: each.title
            for name, each in book.hazards.items()
            if not (each.when or each.declared.hidden)
        }

    @property
    def version(self) -> int:
        return self.book.declared.version

    @property
    def credit(self) -> str:
        if not (credit := self.book.declared.credit):
            return ""
        work = " ".join(filter(None, (credit.makers, credit.link and f"({credit.link})")))
        text = tr("Adapted from {title}, by {makers}.", title=credit.title, makers=work)
        if licence := " ".join(
            filter(None, (credit.licence, credit.licence_link and f"({credit.licence_link})"))
        ):
            text += " " + tr("Used under {licence}.", licence=licence)
        return f"{text} {tr('This adaptation is unofficial.')}"

    def help_pages(self) -> Sequence[tuple[str, str]]:
        from woundbox.core.rulefile.help import pages

        return [*pages(self.book), *([(tr("Credit"), self.credit)] if self.credit else [])]

    def roster_headings(self) -> Mapping[str, Sequence[str]]:
        numbers = self.book.numbers
        fixed: dict[str, Sequence[str]] = {
            name: (each.title, name) for name, each in numbers.items() if not each.in_play
        }
        for name, each in numbers.items():
            if own := each.own_maximum:
                fixed[own] = (each.title, name, f"Max {each.title}", *fixed[own])
        rules = {f"options.{name}": (each.title,) for name, each in self.book.house_rules.items()}
        return {f"numbers.{name}": spellings for name, spellings in fixed.items()} | rules

    def example(self, sheet_id: str) -> RuleSheet | None:
        if not (character := self.book.declared.character):
            return None
        sheet = new_sheet(self.sheet_type, sheet_id, character.numbers)
        return replace(sheet, name=character.name, concept=character.concept)

    def adopted(self, sheet: RuleSheet) -> RuleSheet:
        return converted(sheet, self.sheet_type)[0]

    def state(self, sheet: RuleSheet) -> dict[str, Any]:
        return status.state(sheet)

    def summary(self, sheet: RuleSheet) -> Sequence[tuple[str, str]]:
        return list(status.summary(sheet))

    def conditions(self, sheet: RuleSheet) -> Sequence[Condition]:
        return status.conditions(sheet)

    def outlook(self, sheet: RuleSheet) -> Outlook | None:
        return status.outlook(sheet)

    def is_hurt(self, sheet: RuleSheet) -> bool:
        return status.is_hurt(sheet.body())

    def has_healed(self, sheet: RuleSheet, wound: NamedWound) -> bool:
        if self.book.slots:
            return all(each.id != wound.id for each in sheet.wounds)
        return not self.is_hurt(sheet)

    def wound_to_name(self, sheet: RuleSheet) -> str:
        named = {each.id for each in sheet.named_wounds}
        newest = [each.id for each in reversed(sheet.wounds)]
        return min(newest, key=named.__contains__, default="")

    def why_unable(self, sheet: RuleSheet) -> str:
        for hazard in (each for each in sheet.body().holding() if each.declared.unable):
            return tr("{name} cannot act: {hazard}.", name=sheet.called, hazard=hazard.title)
        return ""

    def hazard_effect(self, sheet: RuleSheet, hazard: Hazard) -> str:
        own = self.book.hazards.get(hazard.kind)
        modifiers = status.modifier_text(hazard.dice, hazard.target, sheet.rolls_text(hazard))
        return "; ".join(
            filter(None, (status.effect_of(own, sheet.body()) if own else "", modifiers))
        )

    def marking(self, sheet: RuleSheet, kind: str) -> Action | None:
        return None if sheet.dead else own_actions.MarkHazard(sheet.id, kind)

    def unhurt(self, sheet: RuleSheet) -> RuleSheet:
        (body := sheet.body()).heal_fully()
        return replace(sheet.with_body(body), hazards=())

    def revive(self, play: Play, sheet: RuleSheet) -> None:
        if "revive" in self.book.starts:
            own_actions.Trigger(sheet.id, "revive").run(play)
        else:
            play.put(replace(self.unhurt(sheet), hazards=sheet.hazards))

    def tidied(self, sheet: RuleSheet) -> RuleSheet:
        (body := sheet.body()).tidy()
        return super().tidied(sheet.with_body(body))

    def topped_up(self, before: RuleSheet, after: RuleSheet) -> RuleSheet:
        old, new = before.body(), after.body()
        for name, each in self.book.numbers.items():
            if each.counts_down and (gain := new.bounds(each)[1] - old.bounds(each)[1]) > 0:
                new.store(name, new.within_bounds(each, new.numbers[name] + gain))
        return after.with_body(new)

    def settle(self, play: Play, sheet: RuleSheet) -> None:
        timers.start_timers(play, sheet)

    def timers(self, sheet: RuleSheet) -> Iterable[Timer]:
        return timers.timers_of(sheet)

    def fire(self, play: Play, sheet: RuleSheet, timer: Timer) -> None:
        timers.fire(play, sheet, timer)

    def postponed(self, sheet: RuleSheet, seconds: int) -> RuleSheet:
        marks = (m if m.due is None else replace(m, due=m.due + seconds) for m in sheet.marks)
        return replace(super().postponed(sheet, seconds), marks=tuple(marks))

    def end_scene(self, play: Play, sheet: RuleSheet) -> None:
        own_actions.Trigger(sheet.id, "scene end").run(play)

    def at_turn(self, sheet: RuleSheet, edge: str) -> Action | None:
        start: Start = "turn start" if edge == "start" else "turn end"
        return own_actions.Trigger(sheet.id, start) if start in self.book.starts else None

    def at_night(self, sheet: RuleSheet) -> Action | None:
        return own_actions.Trigger(sheet.id, "night") if "night" in self.book.starts else None

    def mending(self, sheet: RuleSheet, daily_healing: int) -> Mending:
        return Mending(tr("still hurt; use their rests, or Play → Everyone sleeps the night"))

    def stat_roll(self, sheet: RuleSheet, stat: str, easier_by: int) -> Attempt:
        roll, by_dice = self.book.rolls[stat], self.book.declared.next_roll == "dice"
        modifier = Modifier(easier_by * by_dice, easier_by * (not by_dice))
        if roll.target is None:
            raise Refusal(tr("{roll} has no target to pass or fail against.", roll=roll.title))
        chance = odds.chance_to_pass(modifier.on(sheet).body(), roll)
        action = own_actions.RunProcedure(sheet.id, key_of("roll", stat), modifier=modifier)
        return Attempt(action, chance, roll.title)


_loaded: WeakValueDictionary[str, RuleFileSystem] = WeakValueDictionary()
"""Sheets with the same rules share a class, for as long as any of them exists."""
_loading = threading.Lock()


def load(text: str, taken_keys: Collection[str]) -> RuleFileSystem:
    """The system that a rule file's text describes. Raises `Mistake`."""
    with _loading:  # Files are read on another thread.
        if (system := _loaded.get(text) or _loaded.get(text := tidied_text(text))) is None:
            system = _loaded[text] = RuleFileSystem(compile_rules(text, taken_keys))
        return system
