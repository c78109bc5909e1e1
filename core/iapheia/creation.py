"""Making an Iapheia character."""

from typing import ClassVar

from msgspec.structs import replace

from woundbox.core.dice.source import Need
from woundbox.core.iapheia import derived
from woundbox.core.iapheia.sheet import ABILITIES, IapheiaSheet
from woundbox.core.play import Action, Play
from woundbox.core.text import tr


class RollAbilities(Action, frozen=True, tag="iapheia.RollAbilities"):
    """Set each of a character's six abilities to a roll of 3d6."""

    reversible: ClassVar[bool] = False
    who: str

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        titles = {stat: derived.stat_title(stat) for stat in ABILITIES}
        faces = {stat: play.dice.roll(Need(sheet.id, titles[stat], (6, 6, 6))) for stat in titles}
        play.update(sheet, stats=replace(sheet.stats, **{s: sum(f) for s, f in faces.items()}))
        outcome = ", ".join(f"{titles[stat]} {sum(faces[stat])}" for stat in titles)
        why = ", ".join(f"{titles[stat]} {'+'.join(map(str, faces[stat]))}" for stat in titles)
        play.tell(sheet, tr("3d6 for each"), outcome, why=why)
        return tr("Roll 3d6 for each")
