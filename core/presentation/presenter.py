"""What a rule system says about how its sheets are shown. It needs no Qt."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from msgspec import Struct

from woundbox.core.dice.chance import Chance
from woundbox.core.events import Tone
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, S
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.boxes import Box, BoxTrack, Scaled
from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.presentation.forms import FormSection, Section
from woundbox.core.presentation.rows import Line, Tile
from woundbox.core.presentation.spans import Spans
from woundbox.core.sheet import Hazard, Sheet, redeclared, shared_part
from woundbox.core.text import tr, trc

if TYPE_CHECKING:
    from woundbox.core.presentation.options import Options, Trial
    from woundbox.core.presentation.page_form import Form


class Headline(Struct, frozen=True):
    """The one number that matters most, with its reasons and the thresholds that follow."""

    value: int
    title: Spans
    why: str
    thresholds: Spans = ()


class Words(NamedTuple):
    """How hurt someone looks, with no numbers."""

    text: str
    tone: Tone = "plain"


UNHURT, GRAZED = Words(tr("unhurt")), Words(tr("grazed"), "minor")
WOUNDED, BADLY_WOUNDED = Words(tr("wounded"), "serious"), Words(tr("badly wounded"), "grave")
DOWN, DEAD = Words(trc("unable to act", "down"), "grave"), Words(tr("dead"), "fatal")


def words_for_share(lost: int, of: int) -> Words:
    """Up to a quarter lost is grazed, and two thirds or more is badly wounded."""
    if lost <= 0:
        return UNHURT
    return GRAZED if 4 * lost <= of else WOUNDED if 3 * lost < 2 * of else BADLY_WOUNDED


class Presenter(Generic[S]):
    """Describes one rule system's sheets as data. Only the first three methods are needed."""

    blurb: str = ""
    """A sentence for the welcome window."""
    hit_title: str = tr("Take a hit")
    headline_name: str = ""
    """The title of the headline's column at a table."""
    points_name: str = ""
    """The title of the column for tracks of points."""
    rolls_title: str = ""
    """The title of the card of `roll_tiles`. With none there is no such card."""
    roll_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that are edited on that card, because rolls depend on them."""
    hazard_labels: ClassVar[tuple[str, str]] = (tr("Dice"), tr("Target"))
    """What the dice and target modifiers of the user's own hazards are called."""
    example_roll: ClassVar[str] = "2d6+1"
    counts_scenes: ClassVar[bool] = False
    one_off_changes: Literal["", "dice", "target"] = ""
    """The modifier that Next roll sets, with a higher number for an easier roll."""
    rest_section: str = ""
    """The track that has the Rest button. With none, only those who refill anything get one."""
    table_rolls: ClassVar[tuple[str, ...]] = ()
    """The keys of the `roll_tiles` that come first at a table."""
    foe_fields: ClassVar[tuple[str, ...]] = ()
    """The numbers that a foe's form starts with. With none, all those of its `sections`."""
    foe_columns: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each list of gear, the fields that a foe's form has."""
    key_hints: ClassVar[tuple[tuple[str, str], ...]] = ()
    """For the list of shortcuts: what a key that is in no menu does, and the key."""
    form_names: ClassVar[tuple[str, ...]] = ()
    """The panels that `fill_form` can stand in for: on a phone, and if a view has none."""

    def headline(self, sheet: S) -> Headline:
        raise NotImplementedError

    def tracks(self, sheet: S) -> Sequence[BoxTrack]:
        raise NotImplementedError

    def hit(self, sheet: S) -> Scaled:
        """One point of damage, for the standard hit panel. A system with its own needs none."""
        raise NotImplementedError

    def wounds_in_words(self, sheet: S) -> Words:
        """What players see of a foe's wounds. By default, it follows the fullest track of harm."""
        if sheet.dead:
            return DEAD
        tracks = [each for each in self.tracks(sheet) if each.length and not each.is_resource]
        fullest = max(tracks, key=lambda each: each.marked / each.length, default=None)
        return words_for_share(fullest.marked, fullest.length) if fullest else UNHURT

    def healed_in(self, sheet: S) -> str:
        """For a recap: when or how someone who is hurt will be well, as a sentence."""
        return ""

    def box_commands(self, sheet: S, track: str, box: Box) -> Sequence[Command]:
        """The context menu of one box."""
        return ()

    def commands(self, sheet: S) -> Sequence[Command]:
        """What a character can do. The keys and their order must not depend on the state."""
        return ()

    def remedy(self, sheet: S) -> Command | None:
        """The button on a sheet's banner."""
        return None

    def table_commands(self) -> Sequence[Command]:
        """What a table offers when someone there plays by these rules."""
        return ()

    def table_remedy(self, watched: Sequence[Sheet]) -> Command | None:
        """The button on a table's banner."""
        return None

    def first_question(self, sheet: S) -> BannerContent | None:
        """What a sheet asks about its house rules until it is first played."""
        return None

    def hazard_helps(self, hazard: Hazard) -> bool:
        """Whether a hazard put on by hand is only a bonus, and so is not drawn as harm."""
        return False

    def calling(self, sheet: S) -> str:
        """The character's class or concept, shown under their name."""
        templates = (each.name for each in shared_part(sheet).templates)
        return ", ".join(filter(None, (*templates, sheet.concept)))

    def roll_tiles(self, sheet: S) -> Sequence[Tile]:
        return ()

    def rolls_note(self, sheet: S) -> tuple[Spans, str]:
        """What applies to every roll now, and why."""
        return (), ""

    def gear_lists(self) -> Sequence[str]:
        """Which of "weapons" and "armour" these sheets have."""
        return ()

    def gear_lines(self, sheet: S, name: str) -> Sequence[Line]:
        return ()

    def chance_to_hit(self, sheet: S, target: S) -> Chance | None:
        """None where these rules have no attack on another sheet."""
        return None

    def fill_form(self, form: "Form[S]", panel: OpenPanel) -> Action:
        """Ask the form for what that panel would, and return the action. It may raise `Refusal`."""
        raise NotImplementedError(panel.name)

    def help_for(self, sheet: S, friend: S) -> Command | None:
        """What a phone offers to do for someone else in the party."""
        return None

    def options_for(self, action: Action, sheet: S, tried: "Trial") -> "Options":
        """The answers to a question that these rules have left with `Play.ask`."""
        raise NotImplementedError

    def sections(self, sheet: S) -> Sequence[Sequence[Section]]:
        """The columns of the Character tab. By default, one form of the system's own fields."""
        own = tuple(
            name
            for name, field in fields_of(sheet).items()
            if name not in fields_of(Sheet) or name in redeclared(sheet)
            if field.meta.title and field.kind in (int, str, bool)
        )
        return [[FormSection(tr("Numbers"), own)]] if own else []
