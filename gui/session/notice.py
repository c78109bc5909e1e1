"""What a window's banner says, and the answers that it offers."""

from collections.abc import Callable

from msgspec import Struct

from woundbox.core.presentation.spans import Ink


class Reply(Struct, frozen=True):
    """A button on a banner or in a message box."""

    label: str
    run: Callable[[], object]
    primary: bool = False


class Question(Struct, frozen=True):
    """A field on a banner. `submit` raises `Refusal` to have the user try again."""

    example: str
    submit: Callable[[str], object]
    label: str
    text: str = ""


class Notice(Struct, frozen=True):
    """What a window's banner shows, with its buttons ready to run."""

    title: str
    text: str = ""
    ink: Ink = "plain"
    replies: tuple[Reply, ...] = ()
    question: Question | None = None
    cancel: str = ""
    """The label of the button that dismisses it; a standing notice has none."""
    takes_focus: bool = False
