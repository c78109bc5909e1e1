"""The one filter that decides what players see of each member of a table."""

from typing import Literal

from woundbox.core.table import Member

Sight = Literal["nothing", "name", "words", "all"]


def sight_of(member: Member) -> Sight:
    if member.hidden:
        return "nothing"
    return "all" if member.side == "party" else member.reveals
