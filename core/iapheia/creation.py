"""Making an Iapheia character."""

from collections.abc import Mapping

from msgspec.structs import replace

from woundbox.core.actions.creation import Overwrite
from woundbox.core.dice.source import Called, Need
from woundbox.core.iapheia import derived
from woundbox.core.iapheia.sheet import ABILITIES, IapheiaSheet, Stats
from woundbox.core.play import Play
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr


class RollAbilities(Overwrite, frozen=True, tag="iapheia.RollAbilities"):
    """Set each of a character's six abilities to a roll of 3d6."""

    who: str

    def question(self, sheets: Mapping[str, Sheet]) -> tuple[str, str, str] | None:
        sheet = sheets.get(self.who)
        if not (isinstance(sheet, IapheiaSheet) and _is_played(sheet)):
            return None
        now = (f"{derived.stat_title(stat)} {getattr(sheet.stats, stat)}" for stat in ABILITIES)
        return (
            tr("Roll new stats for {name}?", name=shortened(sheet.called)),
            tr("They would replace {stats}.", stats=", ".join(now)),
            tr("Roll new stats"),
        )

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        titles = {stat: derived.stat_title(stat) for stat in ABILITIES}
        needs = {stat: Need(sheet.id, titles[stat], (6, 6, 6), takes_total=True) for stat in titles}
        answers = {stat: play.dice.roll_or_total(need) for stat, need in needs.items()}
        faces = {s: (a.total,) if isinstance(a, Called) else a for s, a in answers.items()}
        play.update(sheet, stats=replace(sheet.stats, **{s: sum(f) for s, f in faces.items()}))
        outcome = ", ".join(f"{titles[stat]} {sum(faces[stat])}" for stat in titles)
        why = ", ".join(f"{titles[stat]} {'+'.join(map(str, faces[stat]))}" for stat in titles)
        play.tell(sheet, tr("3d6 for each"), outcome, why=why)
        return tr("Roll 3d6 for each")


def _is_played(sheet: IapheiaSheet) -> bool:
    has_stats = any(getattr(sheet.stats, stat) != getattr(Stats(), stat) for stat in ABILITIES)
    is_hurt = sheet.wounds or sheet.grazes or sheet.scars or sheet.dead
    return bool(has_stats or is_hurt or sheet.xp or sheet.level > 1 or sheet.log)
