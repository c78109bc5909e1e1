"""The base class of a rule system. The defaults suit a system that has no such thing."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.play import Action, Rules, S
from woundbox.core.records import converted
from woundbox.core.sheet import NamedWound, Scope, Sheet
from woundbox.core.text import shortened, tr

if TYPE_CHECKING:
    from woundbox.core.fighter import Fighter

RULES_TEXT = "rules_text"
"""The field in which a sheet carries the rule file that it plays by."""


class Condition(Struct, frozen=True):
    """A line in the hazard list."""

    key: str
    name: str
    effect: str
    ends: str
    tone: Tone = "plain"
    short: str = ""
    """What stands for it where there is room for a word only."""
    remove: Action | None = None


class Outlook(Struct, frozen=True):
    """The most pressing thing about a character."""

    title: str
    text: str
    tone: Tone = "plain"
    short: str = ""
    left: int | None = None
    """Seconds until it happens."""


class RuleSystem(Rules[S]):
    """A whole rule system: its `Rules`, its actions, and how it describes a character."""

    actions: ClassVar[Sequence[type[Action]]] = ()
    gm_actions: ClassVar[Sequence[type[Action]]] = ()
    """Those of `actions` that no player's device may send, even for its own character."""
    words: ClassVar[Mapping[str, str]] = {}
    """For a merge to name the fields that have no title, and the kinds of records."""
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
    def is_hurt(self, sheet: S) -> bool: ...

    def has_healed(self, sheet: S, wound: NamedWound) -> bool:
        return not self.is_hurt(sheet)

    def conditions(self, sheet: S) -> Sequence[Condition]:
        """The hazards that the rules give this character now."""
        return ()

    def outlook(self, sheet: S) -> Outlook | None:
        return None

    def oddities(self, sheet: S) -> Sequence[str]:
        """What edits have left that the rules would not."""
        return ()

    def help_pages(self) -> Sequence[tuple[str, str]]:
        """Headings with plain text, for a system with no page in resources/reference."""
        return ()

    def roster_headings(self) -> Mapping[str, Sequence[str]]:
        """The spellings of its columns, for a system with no file in resources/rosters."""
        return {}

    def example(self, sheet_id: str) -> S | None:
        """A character to try, for a system with no file in resources/examples."""
        return None

    def fighter_type(self) -> "type[Fighter[S, Any]] | None":
        """What plays a character in the forecast, made from a sheet and a `Random`."""
        return None


@runtime_checkable
class ReadsRuleFiles(Protocol):
    """A registry that can also make a rule system from the text of a rule file."""

    def from_text(self, text: str) -> RuleSystem[Any]: ...


def sheet_from(raw: dict[str, Any], systems: Mapping[str, Rules[Any]], where: str = "") -> Sheet:
    """The sheet that these fields describe. `where` names their place in a file, for a refusal."""
    rules = raw.get("rules")
    if not isinstance(rules, str):
        raise Refusal(tr("it does not say which “rules” it plays by"))
    system, text = systems.get(rules), raw.get(RULES_TEXT)
    if not system and text and isinstance(text, str) and isinstance(systems, ReadsRuleFiles):
        try:
            system = systems.from_text(text)
        except Refusal as mistake:
            cause = str(mistake).rstrip(".")
            raise Refusal(tr("the rules in it have a mistake ({cause})", cause=cause)) from None
        # The default is the same text, and then all these sheets hold one copy of it.
        raw = {name: value for name, value in raw.items() if name != RULES_TEXT}
    if not system:
        raise Refusal(tr("this Woundbox has no rules called “{name}”", name=shortened(rules)))
    sheet: Sheet = converted(raw, system.sheet_type, where)
    return sheet
