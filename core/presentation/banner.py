"""What the banner at the top of a window says when no question is open."""

from msgspec import Struct

from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.spans import Ink


class BannerContent(Struct, frozen=True):
    """A banner's words, and the commands on its buttons."""

    title: str
    text: str = ""
    ink: Ink = "plain"
    commands: tuple[Command, ...] = ()
