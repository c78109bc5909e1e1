"""What the palette offers, and how well each matches what is typed."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from woundbox.core.files import sheets, tables
from woundbox.core.text import tr
from woundbox.gui.session.handles import Command, DocumentHandle
from woundbox.gui.widgets.commands import refusal_of

if TYPE_CHECKING:
    from woundbox.gui.shell.base_window import FileTakingWindow

_MOST_FILES = 2000


class Entry(Struct, frozen=True):
    label: str
    place: str
    """Its menu, or what kind of thing it is."""
    run: Callable[[], object]
    keys: str = ""
    refusal: str = ""
    """Why it cannot be done now."""


def command_entries(handle: DocumentHandle, place: str, commands: Iterable[Command]) -> list[Entry]:
    return [
        Entry(each.label, place, partial(handle.run, each), refusal=refusal_of(handle, each))
        for each in commands
    ]


def menu_entries(window: "FileTakingWindow") -> list[Entry]:
    menus = (action.menu() for action in window.menuBar().actions())
    return [entry for menu in menus if isinstance(menu, QMenu) for entry in _in_menu(menu, ())]


def _in_menu(menu: QMenu, above: tuple[str, ...]) -> Iterator[Entry]:
    path = (*above, _plain(menu.title()))
    menu.aboutToShow.emit()  # Many fill themselves only then.
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from _in_menu(inner, path)
        elif action.objectName():  # Those with none list windows and files, found as characters.
            label, _, keys = _plain(action.text()).partition("\t")
            keys = keys or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            refusal = "" if action.isEnabled() else action.statusTip() or tr("Not now.")
            yield Entry(label, " → ".join(path), action.trigger, keys, refusal)
    menu.aboutToHide.emit()


def _plain(label: str) -> str:
    return re.sub("&(.)", r"\1", label)


def character_entries(window: "FileTakingWindow") -> list[Entry]:
    """Everyone who is open or seated, then recent files, then the user's own folder."""
    desk, found = window.desk, []
    game = desk.session.game
    for place, table in game.tables.items():
        found.append(Entry(table.called, tr("Table"), partial(desk.show, place)))
    for place, sheet in game.sheets.items():
        seated = game.table_of(place)
        kind = tr("Character at {table}", table=seated.called) if seated else tr("Character")
        found.append(Entry(sheet.called, kind, partial(desk.show, place)))
    files = {Path(each.path): each.name for each in desk.settings.recent}
    with contextlib.suppress(OSError):
        for path in islice(desk.session.home.sheets.iterdir(), _MOST_FILES):
            if path.suffix in (sheets.SUFFIX, tables.SUFFIX):
                files.setdefault(path, "")
    for file in desk.library.files.values():
        files.pop(file.path, None)
    return found + [
        Entry(name or path.stem, path.name, partial(desk.open, [path], window))
        for path, name in files.items()
    ]


def _folded(text: str) -> str:
    """So that zoe finds Zoë."""
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in parts if not unicodedata.combining(each))


class Finder:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = [(each, _folded(each.label), _folded(each.place)) for each in entries]

    def matching(self, text: str) -> Sequence[Entry]:
        """Those with every word. Starts of words come first, and what is refused comes last."""
        words = _folded(text).split()
        starts = [re.compile(r"(?<!\w)" + re.escape(word)) for word in words]

        def rank(found: tuple[Entry, str, str]) -> tuple[int, ...]:
            entry, label, _ = found
            return (
                -sum(bool(start.search(label)) for start in starts),
                bool(entry.refusal),
                not label.startswith(" ".join(words)),
                -sum(word in label for word in words),
            )

        found = (e for e in self._entries if all(word in e[1] or word in e[2] for word in words))
        return [entry for entry, _, _ in sorted(found, key=rank)]
