"""Choosing what players see of members."""

from msgspec.structs import replace

from woundbox.core.actions.seating import TableAction
from woundbox.core.fields import fields_of
from woundbox.core.masking import renamed
from woundbox.core.play import Play
from woundbox.core.sight import Sight, is_players
from woundbox.core.table import REVEALS, Member
from woundbox.core.text import tr


class SetPlayersSee(TableAction, frozen=True):
    """Set what players see of these members: nothing, the name, wounds in words, or all."""

    who: tuple[str, ...]
    what: Sight

    def run(self, play: Play) -> str:
        if self.what == "nothing":
            changes: dict[str, object] = {"hidden": True}
            name = tr("Hide from players")
        else:
            changes = {"hidden": False, "reveals": fields_of(Member)["reveals"].accept(self.what)}
            name = tr("Show players {what}", what=REVEALS[self.what])
        chosen, members = set(self.who), play.the_table().members
        play.update_table(
            members=tuple(replace(m, **changes) if m.id in chosen else m for m in members)
        )
        if self.what != "nothing":
            _name_in_ties(play, chosen)
        return name


def _name_in_ties(play: Play, shown: set[str]) -> None:
    """“Grabbed by Someone” now says by whom."""
    names = {who: sheet.called for who in shown if (sheet := play.find(who))}
    for member in filter(is_players, play.the_table().members):
        if (sheet := play.find(member.id)) and (named := renamed(sheet, names)) is not sheet:
            play.put(named)
