"""How a Mettle character is shown."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.edits import SetCounter, Wear
from woundbox.core.actions.hazards import EndScene
from woundbox.core.mettle import chances, contests, derived, effort, pools
from woundbox.core.mettle.sheet import Armour, MettleSheet, Weapon
from woundbox.core.sheet import RollKind
from woundbox.core.text import number, signed, tr
from woundbox.gui.models.boxes import Box, BoxTrack
from woundbox.gui.models.rows import Line, Tile
from woundbox.gui.session.handles import Command, ForSelected, Opens, SheetHandle, TableHandle
from woundbox.gui.spans import Span, Spans
from woundbox.gui.system_view import ATTACK_KEYS, CARE_KEYS, HIT_KEYS, Headline, SystemView
from woundbox.gui.systems.mettle import tracks
from woundbox.gui.systems.mettle.contest_panel import ContestPanel
from woundbox.gui.systems.mettle.hit_panel import BlastPanel, HitPanel, ask_healing, ask_spending
from woundbox.gui.systems.mettle.roll_panel import RollPanel
from woundbox.gui.systems.mettle.weapons import weapon_detail
from woundbox.gui.widgets.editors import DerivedLabel, FormCard, editor_row
from woundbox.gui.widgets.records import RecordsCard

_HEAL = Command("heal", tr("Heal…"), ask_healing, keys=CARE_KEYS)
_CONTESTS = (
    Command(
        "attack", tr("Attack…"), Opens(ContestPanel, ("attack",)), place="weapons", keys=ATTACK_KEYS
    ),
    Command("defend", tr("Defend…"), Opens(ContestPanel, ("attack:by",)), place="weapons"),
    Command("grapple", tr("Grapple…"), Opens(ContestPanel, ("grapple",)), place="weapons"),
    Command("escape", tr("Escape…"), Opens(ContestPanel, ("escape",)), place="weapons"),
    Command("release", tr("Let go…"), Opens(ContestPanel, ("release",))),
)


def _blast(table: TableHandle) -> None:
    if selected := table.selection():
        table.of(selected[0].id).open_panel(lambda handle: BlastPanel(handle, selected))
    else:
        table.runner.refuse(tr("Select whom it hits."))


_TABLE_COMMANDS = (
    *(
        replace(each, run=ForSelected("mettle", each))
        for each in (*_CONTESTS, _HEAL)
        if each.key != "defend"
    ),
    Command("blast", tr("Hit selected…"), _blast, place="rows", keys=HIT_KEYS),
    Command("end_scene_all", tr("End Scene"), EndScene(None), place="rows"),
)


class MettleView(SystemView[MettleSheet]):
    blurb = tr(
        "Health, Stun and Action Points, with pools of dice. Past zero, only your Mettle keeps you"
        " alive."
    )
    headline_name = tr("Health")
    points_name = tr("AP")
    rolls_title = tr("Rolls")
    hazard_labels = (tr("Dice"), tr("Successes needed"))
    example_roll = "3d6cs>=4"
    box_size = 1.3
    counts_scenes = True
    help_topics: ClassVar = {
        "rolls": ("rolls", "roll_panel", "weapons", "contest_panel", "form", "card:stats"),
        "harm": (
            "wounds",
            "hit_panel",
            "armour",
            "card:armour",
            "card:weapons",
            "health",
            "max_health",
            "stun",
            "protection",
            "HEADLINE",
            "WOUNDS",
        ),
        "hazards": ("hazards", "rolls_note", "end_scene", "HAZARDS", "NEXT"),
        "actions": ("boxes:ap", "ap", "base_ap", "max_ap", "spend", "recover", "POINTS"),
        "grappling": ("grapple", "escape", "hands"),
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
            "Health {n}: {most} when full − {taken} damage. Death comes at {dead}, minus Mettle.\n"
            "Stun over Health gives Stunned; over twice Health, Unconscious.",
            n=number(sheet.health),
            most=sheet.max_health,
            taken=sheet.max_health - sheet.health,
            dead=dead_at,
        )
        return Headline(sheet.health, title, why, thresholds)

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
        return [
            Command("set", tr("Set by hand up to here"), SetCounter(sheet.id, (name,), value), tip)
        ]

    def hit_panel(self, handle: SheetHandle[MettleSheet]) -> HitPanel:
        return HitPanel(handle)

    def commands(self, sheet: MettleSheet) -> Sequence[Command]:
        full = derived.max_ap(sheet)
        refill = tr("Refill AP to {n} ({why}).", n=full.value, why=full.why)
        return [
            *_CONTESTS,
            Command("other_roll", tr("Roll any pool…"), Opens(RollPanel)),
            _HEAL,
            Command("spend", tr("Spend…"), ask_spending, tr("Or click the points."), "ap"),
            Command("recover", tr("Recovery Action"), effort.Recover(sheet.id), refill, "ap", True),
        ]

    def remedy(self, sheet: MettleSheet) -> Command | None:
        return _HEAL if sheet.health <= 0 else None

    def table_commands(self) -> Sequence[Command]:
        return _TABLE_COMMANDS

    def advice(self, sheet: MettleSheet) -> str:
        if sheet.options.at_zero != "all":
            return ""
        return tr(
            "At 0 Health the rules give both Unconscious and a Mettle roll, so the roll matters"
            " only once someone is woken by hand. Your table may want just one."
        )

    def roll_tiles(self, sheet: MettleSheet) -> Sequence[Tile]:
        return [
            _tile(sheet, "mettle", tr("Mettle"), sheet.mettle, "check"),
            _tile(sheet, "attack", tr("Attack"), sheet.attack, "attack"),
            _tile(sheet, "defence", tr("Defence"), sheet.defence, "defence"),
            *(_tile(sheet, stat.id, stat.name, stat.dice, "check") for stat in sheet.stats),
        ]

    def rolls_note(self, sheet: MettleSheet) -> tuple[Spans, str]:
        if "maimed" not in derived.hazards(sheet):
            return (), ""
        return (Span(tr("−1 die, Maimed"), "serious", True),), tr(
            "It is counted in the dice below."
        )

    def rolls_extra(self, handle: SheetHandle[MettleSheet]) -> QWidget:
        return editor_row(handle, "hands")

    def gear_lists(self) -> Sequence[str]:
        return ("weapons", "armour")

    def gear_lines(self, sheet: MettleSheet, name: str) -> Sequence[Line]:
        if name == "weapons":
            tip = _attack_tip(sheet)
            return [_weapon_line(sheet, weapon, tip) for weapon in sheet.weapons]
        return [_armour_line(sheet, piece) for piece in sheet.armour]

    def character_cards(self, handle: SheetHandle[MettleSheet]) -> Sequence[Sequence[QWidget]]:
        paths = ("max_health", "health", "base_ap", "ap", "mettle", "stun")
        body = FormCard(handle, tr("Body"), paths, across=2)
        body.add(
            DerivedLabel(handle, "max_ap", tr("AP when full"), derived.max_ap),
            DerivedLabel(handle, "protection", tr("Protection"), derived.protection),
        )
        fighting = FormCard(handle, tr("Fighting"), ("attack", "defence", "hands"))
        empty = tr("Further pools of dice go here. Each gets a tile on the Play tab.")
        return [[body], [fighting, RecordsCard(handle, "stats", empty)]]


def _tile(sheet: MettleSheet, key: str, name: str, dice: int, kind: RollKind) -> Tile:
    pool = derived.pool(sheet, (dice, name), kind)
    chance = chances.of_roll(sheet, dice, kind)
    return Tile(
        key=key,
        label=name,
        value=str(pool.value),
        ink="serious" if len(pool.parts) > 1 else "plain",
        tip=tr(
            "Click to roll {n}d{die} ({why}): {chance}. Right-click for another difficulty.",
            n=pool.value,
            die=sheet.options.die,
            why=pool.why,
            chance=chance.in_full,
        ),
        notes=(chance.percent(),),
        run=pools.Roll(sheet.id, name, dice, None, kind),
        menu=(
            Command(
                "other_roll", tr("Roll with other numbers…"), Opens(RollPanel, (name, dice, kind))
            ),
        ),
    )


def _attack_tip(sheet: MettleSheet) -> str:
    pool = derived.pool(sheet, (sheet.attack, tr("Attack")), "attack")
    beats = ", ".join(f"{n}: {chances.of_beating(sheet, n).percent()}" for n in range(4))
    return tr(
        "{n}d{die} ({why}). The chance to beat a defence with successes of {beats}.",
        n=pool.value,
        die=sheet.options.die,
        why=pool.why,
        beats=beats,
    )


def _weapon_line(sheet: MettleSheet, weapon: Weapon, tip: str) -> Line:
    return Line(
        key=weapon.id,
        spans=(Span(weapon.name, bold=True), Span(f"  {weapon_detail(weapon)}", "muted")),
        tip="\n".join(filter(None, (tip, weapon.note))),
        button=tr("Attack"),
        run=contests.Swing(sheet.id, weapon.name, weapon.damage, weapon.stun, weapon.cost),
        menu=(
            Command("attack", tr("Attack someone…"), Opens(ContestPanel, ("attack", weapon.id))),
        ),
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
