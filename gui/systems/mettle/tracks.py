"""Mettle's boxes: damage on past zero to death, Stun, and AP."""

from woundbox.core.actions.edits import SetCounter
from woundbox.core.mettle import derived, effort, harm
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action
from woundbox.core.text import tr
from woundbox.gui.models.boxes import Box, BoxTrack, box_name, pips


def tracks(sheet: MettleSheet) -> list[BoxTrack]:
    def set_ap(value: int) -> Action:
        if value < sheet.ap:
            return effort.Spend(sheet.id, sheet.ap - value)
        return SetCounter(sheet.id, ("ap",), value)

    ap = pips("ap", tr("AP"), sheet.ap, derived.max_ap(sheet).value, set_ap)
    return [_damage(sheet), _stun(sheet), ap]


def _damage(sheet: MettleSheet) -> BoxTrack:
    taken, deadly = sheet.max_health - sheet.health, sheet.max_health - derived.death_at(sheet)
    length = deadly if sheet.dead else max(deadly, taken + 1)

    def box(index: int) -> Box:
        marked = index < taken
        hit = harm.Hit(sheet.id, str(index + 1 - taken), ignore_armour=True)
        return Box(
            key=str(index),
            name=box_name(tr("Damage"), index),
            shape="cross" if marked else "last" if index + 1 >= deadly else "empty",
            ink="grave" if index >= sheet.max_health else "serious",
            after_line=index == sheet.max_health,
            run=harm.Heal(sheet.id, taken - index) if marked else hit,
        )

    return BoxTrack("damage", tr("Damage"), length, min(taken, length), box, (sheet.max_health,))


def _stun(sheet: MettleSheet) -> BoxTrack:
    lines = (derived.stunned_over(sheet), derived.unconscious_over(sheet))

    def box(index: int) -> Box:
        marked = index < sheet.stun
        hit = harm.Hit(sheet.id, str(index + 1 - sheet.stun), stun=True, ignore_armour=True)
        return Box(
            key=str(index),
            name=box_name(tr("Stun"), index),
            shape="slash" if marked else "empty",
            ink="grave" if index >= lines[1] else "minor",
            after_line=index > 0 and index in lines,
            run=SetCounter(sheet.id, ("stun",), index) if marked else hit,
        )

    return BoxTrack("stun", tr("Stun"), max(lines[1], sheet.stun) + 1, sheet.stun, box, lines)
