"""How a Mettle character is shown, and what their sheet and their table offer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from woundbox.core.actions.edits import ChooseRule, SetCounter, Wear
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.story import ask_for_words
from woundbox.core.dice.chance import Chance
from woundbox.core.fields import fields_of
from woundbox.core.mettle import chances, contests, derived, effort, pools, status, tracks
from woundbox.core.mettle.harm import weapon_detail
from woundbox.core.mettle.healing import heal_command
from woundbox.core.mettle.sheet import Armour, MettleSheet, Weapon
from woundbox.core.play import Action
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.commands import (
    ATTACK_KEYS,
    CARE_KEYS,
    HIT_KEYS,
    Ask,
    Command,
    ForSelected,
    OpenPanel,
)
from woundbox.core.presentation.forms import Figure, FormSection, ListSection, Section
from woundbox.core.presentation.presenter import Headline, Presenter, Words
from woundbox.core.presentation.rows import Line, Tile, change_ink
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.sheet import Hazard
from woundbox.core.text import number, signed, tr

if TYPE_CHECKING:
    from woundbox.core.presentation.page_form import Form

_CONTESTS = (
    Command(
        "attack",
        tr("Attack…"),
        OpenPanel("contest", ("attack",)),
        section="weapons",
        keys=ATTACK_KEYS,
    ),
    Command("defend", tr("Defend…"), OpenPanel("contest", ("attack:by",)), section="weapons"),
    Command("grapple", tr("Grapple…"), OpenPanel("contest", ("grapple",)), section="weapons"),
    Command("escape", tr("Escape…"), OpenPanel("contest", ("escape",)), section="weapons"),
    Command("release", tr("Let go…"), OpenPanel("contest", ("release",))),
)
_TABLE_COMMANDS = (
    replace(_CONTESTS[0], run=ForSelected("mettle", "attack"), section="rows"),
    *(
        replace(each, run=ForSelected("mettle", each.key), section="")
        for each in _CONTESTS
        if each.key not in ("attack", "defend")
    ),
    Command("heal", tr("Heal…"), ForSelected("mettle", "heal"), section="rows", keys=CARE_KEYS),
    Command(
        "blast",
        tr("Hit selected…"),
        OpenPanel("blast", rules="mettle"),
        section="rows",
        keys=HIT_KEYS,
        short=tr("Hit…"),
    ),
    Command("end_scene_all", tr("End Scene"), EndScene(None)),
)


class MettlePresenter(Presenter[MettleSheet]):
    """Describes Mettle's sheets as data."""

    blurb = tr(
        "Health, Stun and Action Points, with pools of dice. Past zero, only your Mettle keeps you"
        " alive."
    )
    headline_name = tr("Health")
    points_name = tr("AP")
    rolls_title = tr("Rolls")
    hazard_labels = (tr("Dice"), tr("Successes needed"))
    roll_fields = ("hands",)
    form_names = ("hit", "contest", "roll")
    example_roll = "3d6cs>=4"
    key_hints = ((tr("Make a pending hit Stun, or not"), "F2"),)
    counts_scenes = True
    one_off_changes = "dice"
    foe_fields = ("max_health", "attack", "defence", "mettle", "base_ap")
    foe_columns: ClassVar = {
        "weapons": ("name", "damage", "stun"),
        "armour": ("name", "protection"),
    }

    def headline(self, sheet: MettleSheet) -> Headline:
        dead_at = number(derived.death_at(sheet))
        title = (
            Span(tr("Health"), bold=True),
            Span(" " + tr("of {n}", n=sheet.max_health)),
            Span("\n" + tr("Down at 0 · dead at {n}", n=dead_at), "muted"),
        )
        thresholds = (
            Span(tr("Stunned over {n}", n=derived.stunned_over(sheet)), "minor", bold=True),
            Span(
                "\n" + tr("Unconscious over {n}", n=derived.unconscious_over(sheet)), "grave", True
            ),
        )
        why = tr(
            "Health {n}: {most} when full − {taken} damage. Death comes at {dead} (0 − Mettle).\n"
            "Stun over Health gives Stunned; over twice Health, Unconscious.",
            n=number(sheet.health),
            most=sheet.max_health,
            taken=sheet.max_health - sheet.health,
            dead=dead_at,
        )
        return Headline(sheet.health, title, why, thresholds)

    def wounds_in_words(self, sheet: MettleSheet) -> Words:
        return status.in_words(sheet)

    def healed_in(self, sheet: MettleSheet) -> str:
        return status.healed_in(sheet)

    def tracks(self, sheet: MettleSheet) -> Sequence[BoxTrack]:
        return tracks.tracks(sheet)

    def box_commands(self, sheet: MettleSheet, track: str, box: Box) -> Sequence[Command]:
        upto = int(box.key) + 1
        values = {
            "damage": ("health", sheet.max_health - upto),
            "stun": ("stun", upto),
            "ap": ("ap", upto),
        }
        if track not in values:
            return ()
        name, value = values[track]
        tip = tr("Exactly that number, with no roll and no death.")
        by_hand = SetCounter(sheet.id, (name,), value)
        words = (
            []
            if track == "ap"
            else [Command("describe", tr("Describe a wound…"), ask_for_words(sheet))]
        )
        return [Command("set", tr("Set by hand up to here"), by_hand, tip), *words]

    def commands(self, sheet: MettleSheet) -> Sequence[Command]:
        full = derived.max_ap(sheet)
        refill = tr("Refill AP to {n} ({why}).", n=full.value, why=full.why)
        return [
            *_CONTESTS,
            Command("other_roll", tr("Roll any pool…"), OpenPanel("roll")),
            heal_command(sheet),
            _spend(sheet),
            Command("recover", tr("Recovery Action"), effort.Recover(sheet.id), refill, "ap", True),
        ]

    def remedy(self, sheet: MettleSheet) -> Command | None:
        return heal_command(sheet) if sheet.health <= 0 else None

    def table_commands(self) -> Sequence[Command]:
        return _TABLE_COMMANDS

    def first_question(self, sheet: MettleSheet) -> BannerContent | None:
        if sheet.options.at_zero != "all":
            return None
        answers = tuple(
            Command(f"at_zero:{key}", label, ChooseRule(sheet.id, "at_zero", key))
            for key, label in fields_of(sheet.options)["at_zero"].choices.items()
        )
        title = tr("At your table, what happens at 0 Health?")
        return BannerContent(title, tr("You can change it under House rules."), "accent", answers)

    def hazard_helps(self, hazard: Hazard) -> bool:
        is_bonus = hazard.target <= 0 <= hazard.dice and hazard.dice != hazard.target
        return is_bonus and not hazard.kind

    def roll_tiles(self, sheet: MettleSheet) -> Sequence[Tile]:
        return [_tile(sheet, key, roll) for key, roll in pools.own_rolls(sheet).items()]

    def rolls_note(self, sheet: MettleSheet) -> tuple[Spans, str]:
        if "maimed" not in derived.hazards(sheet):
            return (), ""
        text = tr("{n} die, Maimed", n=signed(derived.MAIMED_DICE))
        return (Span(text, "serious", bold=True),), tr("It is counted in the dice below.")

    def gear_lists(self) -> Sequence[str]:
        return ("weapons", "armour")

    def gear_lines(self, sheet: MettleSheet, name: str) -> Sequence[Line]:
        if name == "weapons":
            tip = _attack_tip(sheet)
            return [_weapon_line(sheet, weapon, tip) for weapon in sheet.weapons]
        return [_armour_line(sheet, piece) for piece in sheet.armour]

    def chance_to_hit(self, sheet: MettleSheet, target: MettleSheet) -> Chance:
        attack = contests.Attack(sheet.as_other, target.as_other, damage=0)
        return chances.of_contest(attack, sheet, target)

    def fill_form(self, form: "Form[MettleSheet]", panel: OpenPanel) -> Action:
        from woundbox.core.mettle.page_forms import FORMS

        return FORMS[panel.name](form, *map(str, panel.arguments[:2]))

    def sections(self, sheet: MettleSheet) -> Sequence[Sequence[Section]]:
        figures = (
            Figure("max_ap", tr("AP when full"), derived.max_ap(sheet)),
            Figure("protection", tr("Protection"), derived.protection(sheet)),
        )
        paths = ("max_health", "health", "base_ap", "ap", "mettle", "stun")
        empty = tr("Further pools of dice go here. Each gets a tile on the Play tab.")
        return [
            [
                FormSection(tr("Body"), paths, 2, figures),
                FormSection(tr("Fighting"), ("attack", "defence", "hands")),
                ListSection("stats", empty),
            ],
        ]


def _spend(sheet: MettleSheet) -> Command:
    ask = Ask(
        title=tr("Spend AP."),
        text=tr("How many, of {n}?", n=sheet.ap),
        button=tr("Spend"),
        action=effort.Spend(sheet.id, 0),
        field="ap",
        example=tr("AP"),
    )
    return Command("spend", tr("Spend…"), ask, tr("Or click the points."), "ap")


def _tile(sheet: MettleSheet, key: str, roll: pools.Roll) -> Tile:
    name, dice, kind, stat = roll.name, roll.pool, roll.kind, roll.stat
    if reason := pools.why_denied(sheet, kind):
        return Tile(key=key, label=name, value="–", ink="muted", tip=reason, run=roll)
    pool = derived.pool(sheet, (dice, name), kind, stat)
    chance = chances.of_roll(sheet, dice, kind, stat=stat)
    return Tile(
        key=key,
        label=name,
        value=str(pool.value),
        ink=change_ink(pool),
        tip=tr(
            "Click to roll {n}d{die} ({why}): {chance}. Right-click for another difficulty.",
            n=pool.value,
            die=sheet.options.die,
            why=pool.why,
            chance=chance.in_full,
        ),
        notes=(chance.percent(),),
        run=roll,
        menu=(
            Command(
                "other_roll", tr("Roll with other numbers…"), OpenPanel("roll", (name, dice, kind))
            ),
        ),
    )


def _attack_tip(sheet: MettleSheet) -> str:
    pool = derived.pool(sheet, (sheet.attack, tr("Attack")), "attack")
    beats = ", ".join(f"{n} → {chances.of_beating(sheet, n).percent()}" for n in range(4))
    return tr(
        "{n}d{die} ({why}). Chance to hit, by the defender’s successes: {beats}.",
        n=pool.value,
        die=sheet.options.die,
        why=pool.why,
        beats=beats,
    )


def _weapon_line(sheet: MettleSheet, weapon: Weapon, tip: str) -> Line:
    in_panel = OpenPanel("contest", ("attack", weapon.id))
    swing = contests.Swing(sheet.id, weapon.name, weapon.damage, weapon.stun, weapon.cost)
    warning = effort.stunned_warning(sheet, weapon.cost)
    detail = weapon_detail(replace(weapon, cost=effort.cost_of(sheet, weapon.cost)))
    return Line(
        key=weapon.id,
        spans=(Span(weapon.name, bold=True), Span(f"  {detail}", "muted")),
        tip="\n".join(filter(None, (warning, tip, weapon.note))),
        button=tr("Attack"),
        run=in_panel if warning else swing,  # The panel gives the warning before the roll.
        menu=(Command("attack", tr("Attack someone…"), in_panel),),
    )


def _armour_line(sheet: MettleSheet, piece: Armour) -> Line:
    weight = tr("{n} AP", n=signed(-piece.weight)) if piece.weight else ""
    note = ", ".join(filter(None, (tr("stops {n}", n=piece.protection), weight)))
    return Line(
        key=piece.id,
        spans=(Span(piece.name, bold=True),),
        note=note,
        tip="\n".join(filter(None, (f"{piece.name}: {note}", piece.note))),
        checked=piece.worn,
        run=Wear(sheet.id, piece.id, not piece.worn),
    )
