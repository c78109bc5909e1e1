"""The cards of the Character tab. Their editors are made from the sheet's field declarations."""

from msgspec import Struct

from woundbox.core.presentation.commands import Command
from woundbox.core.reckoning import Reckoning


class Figure(Struct, frozen=True):
    """A derived number that is shown under a form, with its reasons."""

    key: str
    title: str
    reckoning: Reckoning


class FormSection(Struct, frozen=True, tag=True):
    """A card of single fields."""

    title: str
    paths: tuple[str, ...]
    """Field names, with dots between the parts of a nested one."""
    across: int = 3
    figures: tuple[Figure, ...] = ()
    command: Command | None = None


class ListSection(Struct, frozen=True, tag=True):
    """A card for one of the sheet's lists."""

    name: str
    empty: str
    """What the card says while the list is empty."""


Section = FormSection | ListSection
