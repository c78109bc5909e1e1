"""What players see of each member of a table. Everything that they are shown starts from here."""

from typing import Literal

from woundbox.core.table import Member

Sight = Literal["nothing", "name", "words", "all"]


def sight_of(member: Member) -> Sight:
    """What the GM has chosen for this member."""
    if member.hidden:
        return "nothing"
    return "all" if member.side == "party" else member.reveals


def sight_now(member: Member) -> Sight:
    """Nothing is seen of those outside the party while they are Away."""
    return "nothing" if member.away and member.side != "party" else sight_of(member)


def is_players(member: Member) -> bool:
    """Whether a player may read this member's sheet.

    That goes for a linked sheet on any side, since a player's character can turn on the party.
    """
    return member.side == "party" or (member.path is not None and not member.hidden)


def standing_of(member: Member) -> str:
    """For `Entry.standing`."""
    return "party" if member.side == "party" and not member.hidden else sight_of(member)
