"""An action, the scratch state that it changes, and the hooks of a rule system that it calls."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.source import Dice, Die
from woundbox.core.errors import Refusal
from woundbox.core.events import Event, Tone
from woundbox.core.records import with_value
from woundbox.core.refills import uses_tidied
from woundbox.core.sheet import Hazard, NamedWound, Other, Sheet
from woundbox.core.table import Prompt, Table
from woundbox.core.text import tr

S = TypeVar("S", bound=Sheet)
T = TypeVar("T")


def _tag(class_name: str) -> str:
    return class_name.rpartition(".")[2]


class Action(Struct, frozen=True, tag_field="do", tag=_tag):
    """One change to the game, as data. Running one is the only way that state changes."""

    reversible: ClassVar[bool] = True
    """Whether its log entry offers Take back."""
    is_edit: ClassVar[bool] = False
    """Whether it changes a sheet by hand, outside the rules. A GM may want to approve that."""

    def run(self, play: "Play") -> str:
        """Change `play`, and return the name that Undo shows."""
        raise NotImplementedError

    @property
    def passes_time(self) -> bool:
        return False

    @property
    def merge_key(self) -> object:
        """Steps in a row with the same key are one step to Undo, as when typing a name."""
        return None

    def sharing_time(self) -> "tuple[Action | None, Action | None]":
        """What to do before and after someone else's like action has passed the time for both."""
        return None, None

    def by_player(self, who: str, sheets: Container[str]) -> "Action | None":
        """The action as that character's player may take it from their own device, if they may.

        `sheets` has the ids of those who are more than a name.
        """
        return self if getattr(self, "who", None) == who else None


class World(Struct, frozen=True):
    """What an action can see. A lone sheet is a world with no table."""

    sheets: Mapping[str, Sheet]
    table: Table | None = None
    viewer: str = ""
    """The id of the sheet or table that asks. A player is told only what players may see."""
    remote: frozenset[str] = frozenset()
    """The characters whose players answer for them on their own devices."""
    by: str = ""
    """The name of the player, if the request comes from such a device."""


class Share(NamedTuple):
    """What a stretch of an action did to one sheet. The journal keeps it there as a step."""

    name: str
    before: Sheet
    after: Sheet
    at: int
    cause: "Action | Timer | None" = None
    """What does the same to that sheet alone; None if it cannot be judged without the others."""
    rolls: slice = slice(0, 0)
    """Which of the action's rolls it made."""
    passed: int | None = None


class Play:
    """The scratch state on which one action runs. A refusal discards it."""

    def __init__(
        self, world: World, systems: Mapping[str, "Rules[Any]"], dice: Dice, step: str
    ) -> None:
        self.world = world
        self.systems = systems
        self.dice = dice
        self.table = world.table
        self.changed: dict[str, Sheet | None] = {}
        self.events: list[Event] = []
        self.event_ids: list[str] = []
        self.result: dict[str, int | bool] = {}
        self.elapsed = 0
        """Game time that this action has passed so far."""
        self.unwritten = 0
        """The part of it that the clocks do not show yet."""
        self.work = 0
        """How much the steps of rule files have done, which has a limit."""
        self.shares: list[Share] = []
        self.consulted: set[str] = set()
        """The ids of the sheets, and the table, that the action has looked at."""
        self.asked: list[tuple[Prompt, Action]] = []
        """What is left to wait for an answer. The journal puts it on the table."""
        self.answered: Action | None = None
        """The action that had waited, if this is its answer. It is the one that sheets keep."""
        self.step = self._part = step
        self._unshared: dict[str, Sheet] = {}
        """Each sheet that has changed since its last share, as it was then."""
        self._ids_given: Counter[str] = Counter()

    @cached_property
    def _away(self) -> set[str]:
        return {seat.id for seat in self.table.members if seat.away} if self.table else set()

    @cached_property
    def _extras(self) -> set[str]:
        return {m.id for m in self.table.members if m.path is None} if self.table else set()

    def new_id(self, kind: str = "") -> str:
        """Each part of a step counts its own ids, so playing it again gives the same ones."""
        stem = f"{self._part}-{kind}"
        self._ids_given[stem] += 1
        return f"{stem}{self._ids_given[stem]}"

    def system(self, sheet: S) -> "Rules[S]":
        return system_among(self.systems, sheet)

    def now(self, sheet: Sheet) -> int:
        return sheet.clock + (self.unwritten and max(0, self.unwritten - self.lead(sheet)))

    def lead(self, sheet: Sheet) -> int:
        """How far a member's clock is ahead of the table's. They wait for that long."""
        return max(0, sheet.clock - self.table.clock) if self.table else 0

    def find(self, who: str) -> Sheet | None:
        sheet = self.changed[who] if who in self.changed else self.world.sheets.get(who)
        if sheet:
            self.consulted.add(who)
        return sheet

    def sheet(self, who: str) -> Sheet:
        sheet = self.find(who)
        if sheet is None:
            raise Refusal(tr("That character is not here."))
        return sheet

    def get(self, who: str, kind: type[S]) -> S:
        sheet = self.sheet(who)
        if isinstance(sheet, kind):
            return sheet
        wanted = kind.carried_system or self.systems[str(kind.__struct_config__.tag)]
        raise Refusal(
            tr(
                "{name} plays by {theirs} rules, and this is done by {wanted} rules.",
                name=sheet.called,
                theirs=self.system(sheet).title,
                wanted=wanted.title,
            )
        )

    def living(self, who: str, kind: type[S]) -> S:
        sheet = self.get(who, kind)
        if sheet.dead:
            raise Refusal(tr("{name} is dead.", name=sheet.called))
        return sheet

    def partner(self, other: Other, kind: type[S]) -> S | None:
        """One of two in an action, or None for someone who is just a name."""
        if self.find(other.id) is None:
            return None
        self.refuse_if_away(other.id)
        return self.living(other.id, kind)

    def targets(self, ids: Collection[str], kind: type[S]) -> list[S]:
        if not ids:
            raise Refusal(tr("First select the characters who are hit."))
        for who in ids:
            self.refuse_if_away(who)
        return [self.living(who, kind) for who in ids]

    def refuse_if_away(self, who: str) -> None:
        if who in self._away:
            raise Refusal(tr("{name} is Away from the table.", name=self.sheet(who).called))

    def company(self, who: str | None) -> list[str]:
        """Everyone who shares a clock and a Scene with `who`."""
        if self.table is None:
            return [self.sheet(who or "").id]
        if who is not None:
            self.refuse_if_away(who)
        members = self.the_table().members
        return [seat.id for seat in members if not seat.away and self.find(seat.id)]

    def put(self, sheet: S) -> S:
        if sheet.id not in self._unshared and (before := self.find(sheet.id)):
            self._unshared[sheet.id] = before
        self.changed[sheet.id] = sheet
        return sheet

    def overwrite(self, sheet: S) -> S:
        """Put a sheet whose change is no step of its own, as when its past is rewritten."""
        self.close_shares()
        self.changed[sheet.id] = sheet
        return sheet

    def put_later(self, sheet: Sheet, passed: int) -> None:
        """Put a sheet for which time has passed.

        An extra keeps no step for that: thousands of them would fill their table's file.
        """
        self.overwrite(sheet)
        if sheet.id not in self._extras:
            self.shares.append(Share(self.new_id("t"), sheet, sheet, sheet.clock, passed=passed))

    def settle(self, who: str) -> None:
        if sheet := self.find(who):
            system = self.system(sheet)
            system.settle(self, self.put(system.tidied(sheet)))

    @contextmanager
    def part(self, who: str, cause: "Action | Timer", name: str = "") -> Iterator[None]:
        """Mark a stretch of an action that does to one sheet what `cause` would do to it alone.

        Take back and merging then judge it again by the rules, without the others' sheets.
        """
        if self._part != self.step:
            yield
            return
        self.close_shares()
        before, first_roll = self.sheet(who), len(self.dice.answers)
        self._part = name or self.new_id("s")
        yield
        self.settle(who)
        self._unshared.pop(who, None)
        rolls = slice(first_roll, len(self.dice.answers))
        self.shares.append(
            Share(self._part, before, self.sheet(who), self.now(before), cause, rolls)
        )
        self.close_shares()
        self._part = self.step

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Mark a stretch of an action that Take back can strike out without the rest."""
        self.close_shares()
        outer = self.step
        self.step = self._part = self.new_id("g")
        yield
        self.close_shares()
        self.step = self._part = outer

    def close_shares(self) -> None:
        """Note what has happened to each sheet since its last share."""
        for who, before in self._unshared.items():
            if (after := self.changed[who]) and after != before:
                self.shares.append(Share(self.new_id("p"), before, after, self.now(before)))
        self._unshared.clear()

    def update(self, sheet: S, **changes: object) -> S:
        """Change these fields in the latest state of that character."""
        return self.put(replace(self.get(sheet.id, type(sheet)), **changes))

    def is_remote(self, who: str) -> bool:
        return who in self.world.remote

    def ask(self, sheet: Sheet, title: str, action: Action, choice: str = "") -> None:
        """Leave an action to that character's player: its roll, or the number in that field."""
        self.the_table()
        prompt = Prompt(
            id=self.new_id("q"),
            who=sheet.id,
            title=title,
            action={},
            asks="choice" if choice else "roll",
            field=choice,
        )
        self.asked.append((prompt, action))

    def keep_prompts(self, wanted: Callable[[Prompt], object]) -> None:
        """This is no look at the table: an action that needs one sheet still needs just that."""
        if self.table and not all(map(wanted, self.table.prompts)):
            self.table = replace(self.table, prompts=tuple(filter(wanted, self.table.prompts)))

    def the_table(self) -> Table:
        if self.table is None:
            raise Refusal(tr("That needs a table."))
        self.consulted.add(self.table.id)
        return self.table

    def update_table(self, **changes: object) -> Table:
        self.table = replace(self.the_table(), **changes)
        return self.table

    def tell(
        self,
        about: Sheet | Sequence[Sheet | None],
        text: str,
        outcome: str = "",
        tone: Tone = "plain",
        *,
        why: str = "",
        dice: Sequence[Die] = (),
        danger: bool = False,
        secret: bool = False,
    ) -> None:
        """Report an event. Told of a list of characters, its text must name them."""
        alone = isinstance(about, Sheet)
        who = (about.id,) if isinstance(about, Sheet) else tuple(s.id for s in about if s)
        self.event_ids.append(self.new_id("e"))
        self.events.append(
            Event(
                who, self.elapsed, text, outcome, tone, why, tuple(dice), danger, not alone, secret
            )
        )


class Timer(NamedTuple):
    """A moment at which a rule system has something to do to a character."""

    due: int
    order: int
    """Of timers due at one instant, across all characters, the lowest goes first."""
    key: str


class Rules(ABC, Generic[S]):
    """The part of a rule system that the engine calls while an action runs."""

    title: str

    sheet_type: type[S]

    lasting_fields: ClassVar[Sequence[str]] = ()
    """The fields that harm and healing change. A step that changes one can be taken back."""

    hazard_kinds: Mapping[str, str] = MappingProxyType({})
    """Names of the rules' own hazards, which can also be put on by hand."""

    @abstractmethod
    def revive(self, play: Play, sheet: S) -> None:
        """Put someone who has just come back into a state that they can live in."""

    @abstractmethod
    def unhurt(self, sheet: S) -> S:
        """The character at full strength, and in the middle of nothing."""

    def hazard_effect(self, sheet: S, hazard: Hazard) -> str:
        return ""

    def marking(self, sheet: S, kind: str) -> Action | None:
        """What puts one of the `hazard_kinds` on as the rules would, with its timer."""
        return None

    def at_turn(self, sheet: S, edge: str) -> Action | None:
        """What the rules do at the "start" or the "end" of a character's turn."""
        return None

    def at_night(self, sheet: S) -> Action | None:
        """What the rules do after a night's sleep, beyond `rested`."""
        return None

    def timers(self, sheet: S) -> Iterable[Timer]:
        return ()

    def fire(self, play: Play, sheet: S, timer: Timer) -> None:
        """Do what one of `timers` stands for. It must not be among them afterwards."""
        raise NotImplementedError(timer)

    def postponed(self, sheet: S, seconds: int) -> S:
        """The sheet with every timer later by that much."""
        if sheet.refill_due is not None:
            sheet = replace(sheet, refill_due=sheet.refill_due + seconds)
        if all(hazard.due is None for hazard in sheet.hazards):
            return sheet
        hazards = (h if h.due is None else replace(h, due=h.due + seconds) for h in sheet.hazards)
        return replace(sheet, hazards=tuple(hazards))

    def tidied(self, sheet: S) -> S:
        """The sheet with its current values inside their maximums. Run after every change."""
        for wound in sheet.named_wounds:
            if not wound.healed and self.has_healed(sheet, wound):
                sheet = with_value(sheet, ("named_wounds", wound.id, "healed"), True)
        return uses_tidied(sheet)

    def has_healed(self, sheet: S, wound: NamedWound) -> bool:
        return False

    def wound_to_name(self, sheet: S) -> str:
        """The id of the wound that new words are for, where the rules keep each wound."""
        return ""

    def why_unable(self, sheet: S) -> str:
        """Why someone who is alive cannot act; empty if they can."""
        return ""

    def healing(self, sheet: S, dice: str) -> Action | None:
        """What heals the character by that roll, if these rules have such healing."""
        return None

    def mended_by_rest(self, sheet: S) -> Mapping[str, str]:
        """The harm that a rest would remove now: its title, by the name of its field."""
        return {}

    def rested(self, play: Play, sheet: S) -> None:
        """Remove that harm."""
        return

    def topped_up(self, before: S, after: S) -> S:
        """After an edit by hand: raise each current value by as much as its maximum rose."""
        return after

    def still_earned(self, before: S, taken_back: S) -> S:
        """After Take back of a format 1 entry, keep what the hits after it would have brought."""
        return taken_back

    def settle(self, play: Play, sheet: S) -> None:
        """Pass on to others what follows from this character's new state."""
        return

    def drop_one_sided_ties(self, play: Play, sheet: S) -> None:
        """After Take back, end any tie to someone here whose own sheet no longer has it."""
        return

    def end_scene(self, play: Play, sheet: S) -> None:
        return

    def part(self, play: Play, sheet: S) -> None:
        """End whatever ties this character to the others at their table."""
        return


def system_among(systems: Mapping[str, T], sheet: Sheet) -> T:
    """The rules that the sheet carries, or else those registered under its key."""
    system: T = sheet.carried_system or systems[sheet.rules]
    return system
