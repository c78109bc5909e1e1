"""What a window is given, so that it never needs the window manager."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.session import Session
from woundbox.gui.style.appearance import Appearance
from woundbox.gui.style.settings import SettingsStore

if TYPE_CHECKING:
    from woundbox.gui.live.hosting import Hosting

NEW_TABLE = "table"
"""For `Navigator.new`, in place of a rule system's key."""


class ShownWindow(Protocol):
    """What one window may know of another."""

    @property
    def runner(self) -> ActionRunner: ...

    def take_files(self, paths: list[Path]) -> None:
        """Open these files. A table seats the sheets among them."""


class Navigator(Protocol):
    """How a window asks for other windows."""

    def open(self, paths: Iterable[Path], asker: QWidget | None = None) -> None: ...

    def show(self, document_id: str) -> ShownWindow: ...

    def show_welcome(self) -> None: ...

    def shown(self) -> Sequence[str]:
        """The ids of the documents that have a window."""

    def distinction(self, document_id: str) -> str:
        """What tells that window from others with its title."""

    def new(self, kind: str, example: bool = False, table: str = "") -> None:
        """A character made for a `table` is saved beside it and seated."""

    def next_character(self, dead: str) -> None:
        """Make and show the character who follows that one."""

    def edit_rules(self, text: str, stem: str, asker: QWidget) -> None:
        """Show the editor on a draft with that text. A new draft's file is named `stem`."""

    def rules_installed(self) -> None:
        """Have the windows look at what is installed now."""

    def join(self, asker: QWidget) -> None:
        """Ask for the link of a hosted table, and join it."""

    def hosting(self, table: str, parent: QObject) -> "Hosting":
        """What can host that table. It may raise `Refusal`."""

    def tile(self, asker: QWidget) -> None: ...

    def quit(self) -> bool: ...


class WindowContext(Struct, frozen=True):
    """The session that a window plays in, and the parts of the program that all windows share."""

    session: Session
    files: OpenFiles
    settings: SettingsStore
    appearance: Appearance
    navigator: Navigator
