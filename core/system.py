"""What a rule system tells the shell. The defaults suit a system that has no such thing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.events import Tone
from woundbox.core.sheet import Hazard, Scope, Sheet

if TYPE_CHECKING:
    from woundbox.core.play import Action, Play

S = TypeVar("S", bound=Sheet)


class Timer(NamedTuple):
    due: int
    order: int
    """Of timers due at one instant, across all characters, the lowest goes first."""
    key: str


class Condition(Struct, frozen=True):
    """A line in the hazard list."""

    key: str
    name: str
    effect: str
    ends: str
    tone: Tone = "plain"
    short: str = ""
    """What stands for it where there is room for a word only."""
    remove: "Action | None" = None


class Outlook(Struct, frozen=True):
    """The most pressing thing about a character."""

    title: str
    text: str
    tone: Tone = "plain"
    short: str = ""
    left: int | None = None
    """Seconds until it happens."""


class RuleSystem(ABC, Generic[S]):
    title: ClassVar[str]
    sheet_type: type[S]
    actions: ClassVar[Sequence[type["Action"]]] = ()
    lasting_fields: ClassVar[Sequence[str]] = ()
    """The fields that Take back restores."""
    words: ClassVar[Mapping[str, str]] = {}
    """For a merge to name the fields that have no title, and the kinds of records."""
    hazard_kinds: ClassVar[Mapping[str, str]] = {}
    """Names of the rules' own hazards, which can also be put on by hand."""
    hazard_scope: ClassVar[Scope] = "all"

    @property
    def key(self) -> str:
        return str(self.sheet_type.__struct_config__.tag)

    @abstractmethod
    def state(self, sheet: S) -> dict[str, Any]:
        """The keys of `woundbox show --json`."""

    @abstractmethod
    def summary(self, sheet: S) -> Sequence[tuple[str, str]]:
        """The lines of `woundbox show`."""

    @abstractmethod
    def revive(self, play: "Play", sheet: S) -> None:
        """Put someone who has just come back into a state that they can live in."""

    @abstractmethod
    def unhurt(self, sheet: S) -> S:
        """The character at full strength, and in the middle of nothing."""

    @abstractmethod
    def is_hurt(self, sheet: S) -> bool: ...

    def conditions(self, sheet: S) -> Sequence[Condition]:
        """The hazards that the rules give this character now."""
        return ()

    def hazard_effect(self, sheet: S, hazard: Hazard) -> str:
        return ""

    def outlook(self, sheet: S) -> Outlook | None:
        return None

    def oddities(self, sheet: S) -> Sequence[str]:
        """What edits have left that the rules would not."""
        return ()

    def timers(self, sheet: S) -> Iterable[Timer]:
        return ()

    def fire(self, play: "Play", sheet: S, timer: Timer) -> None:
        """Do what one of `timers` stands for. It must not be among them afterwards."""
        raise NotImplementedError(timer)

    def postponed(self, sheet: S, seconds: int) -> S:
        """The sheet with every timer later by that much."""
        if all(hazard.due is None for hazard in sheet.hazards):
            return sheet
        hazards = (h if h.due is None else replace(h, due=h.due + seconds) for h in sheet.hazards)
        return replace(sheet, hazards=tuple(hazards))

    def tidied(self, sheet: S) -> S:
        """The sheet with its current values inside their maximums. Run after every change."""
        if all(track.marked <= track.size for track in sheet.tracks):
            return sheet
        tracks = (replace(track, marked=min(track.marked, track.size)) for track in sheet.tracks)
        return replace(sheet, tracks=tuple(tracks))

    def topped_up(self, before: S, after: S) -> S:
        """While a character is being made, what was full stays full when its maximum rises."""
        return after

    def still_earned(self, before: S, taken_back: S) -> S:
        """After Take back of a hit that others followed, keep what those would have brought."""
        return taken_back

    def settle(self, play: "Play", sheet: S) -> None:
        """Pass on to others what follows from this character's new state."""
        return

    def end_scene(self, play: "Play", sheet: S) -> None:
        return

    def part(self, play: "Play", sheet: S) -> None:
        """End whatever ties this character to the others at their table."""
        return
