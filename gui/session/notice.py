"""What a window's banner says, and the answers that it offers."""

from collections.abc import Callable

from msgspec import Struct

from woundbox.gui.style.theme import Ink


class Reply(Struct, frozen=True):
    label: str
    run: Callable[[], object]
    primary: bool = False


class Question(Struct, frozen=True):
    """A field to type into. `submit` raises `Refusal` to have the user try again."""

    example: str
    submit: Callable[[str], object]
    label: str
    text: str = ""


class Notice(Struct, frozen=True):
    title: str
    text: str = ""
    ink: Ink = "plain"
    replies: tuple[Reply, ...] = ()
    question: Question | None = None
    cancel: str = ""
    """The label of the button that dismisses it; a standing notice has none."""
    takes_focus: bool = False
