"""Mettle's boxes: damage on past zero to death, Stun, and AP."""

from woundbox.core.actions.edits import counter_step
from woundbox.core.mettle import derived, effort, harm
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.presentation.boxes import (
    MOST_UNNUMBERED,
    BoxTrack,
    CountedBoxes,
    Scaled,
    points_track,
)
from woundbox.core.text import tr


def tracks(sheet: MettleSheet) -> list[BoxTrack]:
    spend, regain = Scaled(effort.Spend(sheet.id, 1), "ap"), counter_step(sheet.id, ("ap",), 1)
    ap = points_track("ap", tr("AP"), sheet.ap, derived.max_ap(sheet).value, spend, regain)
    return [_damage(sheet), _stun(sheet), ap]


def _damage(sheet: MettleSheet) -> BoxTrack:
    taken, deadly = sheet.max_health - sheet.health, sheet.max_health - derived.death_at(sheet)
    length = deadly if sheet.dead else max(deadly, taken + 1)
    boxes = CountedBoxes(
        name=tr("Damage"),
        marked=taken,
        mark=Scaled(harm.Hit(sheet.id, "1", ignore_armour=True, marked=True), "damage"),
        clear=Scaled(harm.Heal(sheet.id, 1), "amount"),
        ink="serious",
        marked_shape="cross",
        grave_from=sheet.max_health,
        deadly_from=deadly - 1,
    )
    return BoxTrack(
        "damage",
        tr("Damage"),
        length,
        min(taken, length),
        boxes,
        (sheet.max_health,),
        note=str(taken),
    )


def _stun(sheet: MettleSheet) -> BoxTrack:
    lines = (derived.stunned_over(sheet), derived.unconscious_over(sheet))
    boxes = CountedBoxes(
        name=tr("Stun"),
        marked=sheet.stun,
        mark=Scaled(harm.Hit(sheet.id, "1", stun=True, ignore_armour=True, marked=True), "damage"),
        clear=counter_step(sheet.id, ("stun",), -1),
        ink="minor",
        marked_shape="slash",
        grave_from=lines[1],
        is_round=True,
    )
    # Of a long track, the part from Stunned to Unconscious is shown once it is reached.
    on_screen = lines[0] + 1 if lines[0] > MOST_UNNUMBERED and sheet.stun <= lines[0] else 0
    length, note = max(lines[1], sheet.stun) + 1, str(sheet.stun)
    return BoxTrack(
        "stun", tr("Stun"), length, sheet.stun, boxes, lines, note=note, on_screen=on_screen
    )
