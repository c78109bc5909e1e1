"""The commands that choose what players see of some members."""

from collections.abc import Sequence

from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.presentation.commands import Command
from woundbox.core.sight import Sight, sight_of
from woundbox.core.table import Member
from woundbox.core.text import tr

PLAYERS_SEE = tr("Players see")
_CHOICES: dict[Sight, tuple[str, str]] = {
    "nothing": (tr("Nothing"), tr("No row in the Players’ view, and “Someone” in players’ logs.")),
    "name": (tr("The name"), tr("No wounds and no numbers.")),
    "words": (tr("Name, and wounds in words"), tr("Such as “badly wounded”, with no numbers.")),
    "all": (tr("Everything"), tr("Wounds, hazards, and the numbers behind each roll.")),
}


def players_see_commands(members: Sequence[Member]) -> list[Command]:
    """One command for each choice. Those in the party are seen wholly or not at all."""
    who = tuple(member.id for member in members)
    only_party = all(member.side == "party" for member in members)
    return [
        Command(_key(sight), label, SetPlayersSee(who, sight), tip, group=PLAYERS_SEE)
        for sight, (label, tip) in _CHOICES.items()
        if not only_party or sight in ("nothing", "all")
    ]


def players_see(member: Member) -> str:
    """The key of the command that is in force."""
    return _key(sight_of(member))


def _key(sight: Sight) -> str:
    return f"players_see:{sight}"
