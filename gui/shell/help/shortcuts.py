"""The list of shortcuts. It is read from the table of commands, so it cannot go out of date."""

import html
from collections.abc import Iterable

from woundbox.core.text import tr
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.help.page import Page
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.layouts import row


class ShortcutsDialog(Dialog):
    """Lists the keys of one window."""

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window, tr("Shortcuts"), 32, 38)
        groups: dict[str, list[tuple[str, str]]] = {}
        for entry in window.commands.listed():
            if entry.keys:
                groups.setdefault(entry.location, []).append((entry.label, entry.keys))
        groups[tr("Getting about")] = [
            (tr("The next or the previous control"), tr("Tab, Shift+Tab")),
            (tr("Move among boxes, tiles and rows"), tr("Arrow keys")),
            (tr("Click the one in focus"), tr("Space or Enter")),
            (tr("Its menu, which Find a command also lists"), tr("Menu key")),
            (tr("Cancel a panel or a question"), tr("Esc")),
            *window.other_keys(),
        ]
        self.page = Page(tr("Shortcuts"))
        self.page.show_body("".join(_group(*each) for each in groups.items()))
        self.lay_out(self.page, row(None, Button(tr("Close"), self.reject)), stretch=self.page)


def _group(title: str, keys: Iterable[tuple[str, str]]) -> str:
    rows = (
        f'<tr><td width="62%">{html.escape(what)}</td><td><b>{html.escape(key)}</b></td></tr>'
        for what, key in keys
    )
    return f'<h2>{html.escape(title)}</h2><table width="100%">{"".join(rows)}</table>'
