"""How an Iapheia character is shown, and what their sheet and their table offer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from woundbox.core.actions.edits import SetCounter, Wear
from woundbox.core.clock import MINUTE, span_text
from woundbox.core.dice.chance import Chance
from woundbox.core.iapheia import care, creation, derived, group, rolls, status, tracks
from woundbox.core.iapheia.harm import HARM_NAMES, HARM_TONES, SHORT_NAMES
from woundbox.core.iapheia.sheet import ABILITIES, ROLLED_STATS, Armour, IapheiaSheet
from woundbox.core.play import Action
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.commands import (
    ATTACK_KEYS,
    CARE_KEYS,
    HIT_KEYS,
    REST,
    Command,
    ForSelected,
    OpenPanel,
)
from woundbox.core.presentation.forms import Figure, FormSection, Section
from woundbox.core.presentation.presenter import Headline, Presenter, Words
from woundbox.core.presentation.rows import Line, Tile, change_ink
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.sheet import Hazard, Sheet
from woundbox.core.text import listed, number, shortened, signed, tr

if TYPE_CHECKING:
    from woundbox.core.presentation.options import Options, Trial
    from woundbox.core.presentation.page_form import Form

_FIRST_AID = Command(
    "first_aid", tr("First aid…"), OpenPanel("first_aid"), section="flesh", keys=CARE_KEYS
)
_ATTACK = Command(
    "attack", tr("Attack someone…"), OpenPanel("attack"), section="weapons", keys=ATTACK_KEYS
)
_OTHER_ROLL = Command("other_roll", tr("Roll with a modifier…"), OpenPanel("check"))
_TRIAGE = Command("triage", tr("Treat first…"), OpenPanel("triage", rules="iapheia"))
_TABLE_COMMANDS = (
    replace(_ATTACK, label=tr("Attack…"), run=ForSelected("iapheia", "attack"), section="rows"),
    Command(
        "blast",
        tr("Hit selected…"),
        OpenPanel("blast", rules="iapheia"),
        section="rows",
        keys=HIT_KEYS,
        short=tr("Hit…"),
    ),
    replace(_FIRST_AID, run=ForSelected("iapheia", "first_aid"), section="rows"),
    Command("rest_all", tr("Everyone rests"), group.RestAll()),
    Command("refill_all", tr("Refill everyone’s Grit"), group.RefillGrit()),
    _TRIAGE,
)


class IapheiaPresenter(Presenter[IapheiaSheet]):
    """Describes Iapheia's sheets as data."""

    blurb = tr(
        "No hit points. Each hit is judged against a Pain Threshold, and an open wound gives you"
        " an hour to find help."
    )
    headline_name = tr("PT")
    points_name = tr("Grit")
    rolls_title = tr("Checks")
    hazard_labels = (tr("Penalty dice"), tr("Target"))
    key_hints = (
        (tr("Choose how much Grit, once the dice are rolled"), tr("Any digit")),
        (tr("Change the type of a pending hit"), "F2"),
    )
    form_names = ("hit", "attack", "check", "first_aid")
    example_roll = "2d6x2>=6"
    one_off_changes = "target"
    rest_section = "grazes"
    table_rolls = ("attack", "defence", "save")
    foe_fields = ("base_pt", "stats.attack", "stats.defence", "stats.save", "max_grit")
    foe_columns: ClassVar = {"weapons": ("name", "damage", "type"), "armour": ("name", "bonus")}

    def headline(self, sheet: IapheiaSheet) -> Headline:
        pt, special = derived.pain_threshold(sheet), derived.special_thresholds(sheet)
        against = [
            tr("{n} against {type}", n=each.value, type=name) for name, each in special.items()
        ]
        title = (
            Span(tr("Pain Threshold"), bold=True),
            Span("\n" + shortened(" · ".join((pt.why, *against)), 120), "muted"),
        )
        why = [tr("Pain Threshold {n}: {why}.", n=pt.value, why=pt.why)]
        why += [
            f"{text}: {each.why}." for text, each in zip(against, special.values(), strict=True)
        ]
        lines: list[Span] = []
        found = derived.thresholds(sheet)
        for index, (harm, least, lowered) in enumerate(found):
            lines.append(Span("\n" if index == len(found) - 1 else " · ", "muted"))
            lines.append(Span(f"{SHORT_NAMES[harm]} {least}+", HARM_TONES[harm], bold=True))
            if lowered:
                lines.append(Span(" " + tr("(already wounded)"), "muted"))
            why.append(tr("{harm} from {n} damage.", harm=HARM_NAMES[harm], n=least))
        return Headline(pt.value, title, "\n".join(why), tuple(lines[1:]))

    def wounds_in_words(self, sheet: IapheiaSheet) -> Words:
        return status.in_words(sheet)

    def healed_in(self, sheet: IapheiaSheet) -> str:
        return status.healed_in(sheet)

    def tracks(self, sheet: IapheiaSheet) -> Sequence[BoxTrack]:
        return tracks.tracks(sheet)

    def box_commands(self, sheet: IapheiaSheet, track: str, box: Box) -> Sequence[Command]:
        return tracks.box_commands(sheet, track, box)

    def commands(self, sheet: IapheiaSheet) -> Sequence[Command]:
        who, time = sheet.id, span_text(sheet.options.rest_minutes * MINUTE)
        start_tip = tr("Start to rest. The Grazes go once {time} have passed.", time=time)
        wait_tip = tr("Rest, and pass the {time}: all Grazes go.", time=time)
        refill = SetCounter(who, ("grit",), sheet.max_grit)
        return [
            _ATTACK,
            _OTHER_ROLL,
            Command(
                "rest_and_wait",
                tr("Rest {time}", time=time),
                care.Rest(who, True),
                wait_tip,
                "grazes",
                group=REST,
            ),
            Command(
                "rest",
                tr("Start to rest, and leave the clock"),
                care.Rest(who),
                start_tip,
                "grazes",
                group=REST,
            ),
            _FIRST_AID,
            Command("refill_grit", tr("Refill Grit"), refill, section="grit"),
        ]

    def remedy(self, sheet: IapheiaSheet) -> Command | None:
        return _FIRST_AID if status.untreated_wounds(sheet) and not sheet.aid else None

    def table_commands(self) -> Sequence[Command]:
        return _TABLE_COMMANDS

    def table_remedy(self, watched: Sequence[Sheet]) -> Command | None:
        ours = (sheet for sheet in watched if isinstance(sheet, IapheiaSheet) and not sheet.dead)
        return _TRIAGE if any(map(status.untreated_wounds, ours)) else None

    def hazard_helps(self, hazard: Hazard) -> bool:
        return hazard.dice <= 0 <= hazard.target and hazard.dice != hazard.target

    def roll_tiles(self, sheet: IapheiaSheet) -> Sequence[Tile]:
        tiles = []
        for stat in ROLLED_STATS:
            target, dice = derived.target_number(sheet, stat), derived.check_dice(sheet, stat)
            chance = derived.chance_of(dice, target)
            tiles.append(
                Tile(
                    key=stat,
                    label=derived.stat_title(stat),
                    value=number(target.value),
                    ink=change_ink(target),
                    tip=tr(
                        "Click to roll {dice}, at or under {n} ({why}): {chance}."
                        " Right-click for a modifier.",
                        dice=dice.dice_text,
                        n=number(target.value),
                        why=target.why,
                        chance=chance.in_full,
                    ),
                    notes=(chance.percent(),),
                    run=rolls.Check(sheet.id, stat),
                    menu=(replace(_OTHER_ROLL, run=OpenPanel("check", (stat,))),),
                )
            )
        return tiles

    def rolls_note(self, sheet: IapheiaSheet) -> tuple[Spans, str]:
        dice = derived.penalty_dice(sheet)
        if not dice.value:
            return (), ""
        text = tr("+{n}d{sides} penalty", n=dice.value, sides=sheet.options.penalty_die)
        return (Span(text, "serious", bold=True),), tr("Penalty dice: {why}.", why=dice.why)

    def gear_lists(self) -> Sequence[str]:
        return ("weapons", "armour")

    def gear_lines(self, sheet: IapheiaSheet, name: str) -> Sequence[Line]:
        if name == "weapons":
            return _weapon_lines(sheet)
        return [_armour_line(sheet, piece) for piece in sheet.armour]

    def chance_to_hit(self, sheet: IapheiaSheet, target: IapheiaSheet) -> Chance:
        return derived.chance_to_hit(sheet, target, target.stats.defence)

    def fill_form(self, form: "Form[IapheiaSheet]", panel: OpenPanel) -> Action:
        from woundbox.core.iapheia.page_forms import FORMS

        return FORMS[panel.name](form, *map(str, panel.arguments[:1]))

    def help_for(self, sheet: IapheiaSheet, friend: IapheiaSheet) -> Command | None:
        if sheet.dead or not self.remedy(friend):
            return None
        label = tr("Give {name} first aid", name=shortened(friend.called, 24))
        return Command(f"aid:{friend.id}", label, OpenPanel("first_aid", (friend.id,)))

    def options_for(self, action: Action, sheet: IapheiaSheet, tried: "Trial") -> "Options":
        from woundbox.core.iapheia.grit_options import grit_options

        return grit_options(action, sheet, tried)

    def sections(self, sheet: IapheiaSheet) -> Sequence[Sequence[Section]]:
        roll = Command("roll_abilities", tr("Roll 3d6 for each"), creation.RollAbilities(sheet.id))
        abilities = FormSection(
            tr("Stats"), tuple(f"stats.{stat}" for stat in ABILITIES), command=roll
        )
        stats = ("stats.attack", "stats.defence", "stats.save", "stats.movement")
        figures = (
            Figure("pt_now", tr("Pain Threshold"), derived.pain_threshold(sheet)),
            Figure("movement_now", tr("Movement"), derived.movement(sheet)),
        )
        fighting = FormSection(
            tr("Fighting"), (*stats, "base_pt", "grazes", "max_grit", "grit"), figures=figures
        )
        return [[abilities, fighting]]


def _weapon_lines(sheet: IapheiaSheet) -> list[Line]:
    target = derived.target_number(sheet, "attack")
    dice = derived.check_dice(sheet, "attack")
    chance = derived.chance_of(dice, target)
    tip = tr(
        "{dice}, at or under {n} ({why}): {chance}.",
        dice=dice.dice_text,
        n=target.value,
        why=target.why,
        chance=chance.in_full,
    )
    return [
        Line(
            key=weapon.id,
            spans=(Span(weapon.name, bold=True), Span(f"  {weapon.damage} {weapon.type}", "muted")),
            tip="\n".join(filter(None, (tip, weapon.note))),
            button=tr("Attack {chance}", chance=chance.percent()),
            run=rolls.Attack(sheet.id, weapon.damage, weapon.type, weapon.name),
            menu=(Command("attack", tr("Attack someone…"), OpenPanel("attack", (weapon.id,))),),
        )
        for weapon in sheet.weapons
    ]


def _armour_line(sheet: IapheiaSheet, piece: Armour) -> Line:
    catches = [tr("{types} only", types=listed(piece.against))] if piece.against else []
    catches += [tr("can break")] if piece.breakable else []
    catches += [tr("{n} Movement", n=signed(-piece.hampers))] if piece.hampers else []
    note = ", ".join(filter(None, (signed(piece.bonus), *catches, piece.catch)))
    return Line(
        key=piece.id,
        spans=(Span(piece.name, bold=True, struck=piece.broken),),
        note=tr("broken") if piece.broken else shortened(note, 80),
        tip=f"{piece.name}: {note}",
        checked=piece.worn,
        run=Wear(sheet.id, piece.id, not piece.worn),
    )
