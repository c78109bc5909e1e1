"""A window's one table of commands, which feeds its menus, buttons, palette and shortcut list."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct
from PySide6.QtWidgets import QMenuBar

from woundbox.gui.widgets.controls import Button, ButtonRole
from woundbox.gui.widgets.menus import CommandMenu, Menu, MenuCommand, MenuRow


class ListedCommand(Struct, frozen=True):
    """A command as the palette and the list of shortcuts show it."""

    label: str
    location: str
    """Its menu, or the kind of thing that it is."""
    run: Callable[[], object]
    keys: str = ""
    refusal: str = ""


def listed_command(row: MenuCommand, location: str) -> ListedCommand:
    label = re.sub("&(.)", r"\1", row.title)
    return ListedCommand(label, location, row.run, row.keys_text, row.refusal)


class CommandTable:
    """Every command of one window, arranged as its menus are."""

    def __init__(self, menus: Callable[[], Iterable[Menu]]) -> None:
        """`menus` is not called until the window is ready, so buttons can be made before that."""
        self._menus = menus

    def fill_menu_bar(self, bar: QMenuBar) -> None:
        for menu in self._menus():
            bar.addMenu(CommandMenu(menu, bar))

    def button(self, key: str, label: str, role: ButtonRole = "", tip: str = "") -> Button:
        return Button(label, partial(self.run, key), role, name=key, tip=tip)

    def find(self, key: str) -> MenuCommand:
        """The fixed command with that key."""
        return next(row for row, _ in _walk(self._menus(), (), live=False) if row.key == key)

    def run(self, key: str) -> None:
        self.find(key).run()

    def listed(self) -> list[ListedCommand]:
        found = _walk(self._menus(), (), live=True)
        return [listed_command(row, " → ".join(path)) for row, path in found if row.key]


def _walk(
    rows: Iterable[MenuRow], path: tuple[str, ...], live: bool
) -> Iterator[tuple[MenuCommand, tuple[str, ...]]]:
    """Each command, with the titles of the menus that lead to it."""
    for row in rows:
        if isinstance(row, Menu):
            inner = (*row.fixed(), *(row.live() if live else ()))
            yield from _walk(inner, (*path, re.sub("&(.)", r"\1", row.title)), live)
        elif row:
            yield row, path
