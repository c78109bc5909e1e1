"""What the palette offers, and how well each matches what is typed."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from woundbox.core.files import sheets, tables
from woundbox.core.presentation.commands import Command
from woundbox.core.text import folded, tr
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.widgets.command_table import ListedCommand, listed_command
from woundbox.gui.widgets.menus import rows_for

_MOST_FILES = 2000


def command_entries(
    handle: DocumentHandle, location: str, commands: Iterable[Command]
) -> list[ListedCommand]:
    return [listed_command(row, location) for row in rows_for(handle, commands)]


def character_entries(window: BaseWindow) -> list[ListedCommand]:
    """Every table and character that is open or seated."""
    state, show = window.context.session.state, window.context.navigator.show
    found = [
        ListedCommand(table.called, tr("Table"), partial(show, key))
        for key, table in state.tables.items()
    ]
    viewer = getattr(window, "document_id", "")
    for key, sheet in state.sheets.items():
        if state.sight(key, viewer) == "nothing":
            continue
        seated = state.table_of(key)
        kind = tr("Character at {table}", table=seated.called) if seated else tr("Character")
        found.append(ListedCommand(sheet.called, kind, partial(show, key)))
    return found


def documents_in(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError):
        paths = islice(chain(folder.glob(f"*/*{tables.SUFFIX}"), folder.iterdir()), _MOST_FILES)
        return [path for path in paths if path.suffix in (sheets.SUFFIX, tables.SUFFIX)]
    return []


def file_entries(window: BaseWindow, others: Iterable[Path]) -> list[ListedCommand]:
    """The recent files and then the `others`, apart from those that are open."""
    context = window.context
    files = {Path(each.path): each.name for each in context.settings.current.recent}
    for path in others:
        files.setdefault(path, "")
    for file in context.files.files.values():
        files.pop(file.path, None)
    return [
        ListedCommand(name or path.stem, path.name, partial(context.navigator.open, [path], window))
        for path, name in files.items()
    ]


class Finder:
    """Searches the palette's entries."""

    def __init__(self, entries: Iterable[ListedCommand]) -> None:
        self._entries = [(each, folded(each.label), folded(each.location)) for each in entries]

    def matching(self, text: str) -> Sequence[ListedCommand]:
        """The entries with every word. Starts of words rank first, and refused commands last."""
        words = folded(text).split()
        starts = [re.compile(r"(?<!\w)" + re.escape(word)) for word in words]

        def rank(found: tuple[ListedCommand, str, str]) -> tuple[int, ...]:
            entry, label, _ = found
            return (
                -sum(bool(start.search(label)) for start in starts),
                bool(entry.refusal),
                not label.startswith(" ".join(words)),
                -sum(word in label for word in words),
            )

        found = (e for e in self._entries if all(word in e[1] or word in e[2] for word in words))
        return [entry for entry, _, _ in sorted(found, key=rank)]
