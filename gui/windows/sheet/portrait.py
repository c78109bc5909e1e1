"""The portrait, as something to click and change."""

from pathlib import Path
from typing import Any

from woundbox.core.actions.edits import Edit
from woundbox.core.errors import Refusal
from woundbox.core.records import plain
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.commands import add_item, passing_menu, pop_up_under
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.portrait import Badge, portrait_from


class PortraitButton(Badge):
    def __init__(self, handle: SheetHandle[Any], lines: float) -> None:
        super().__init__(lines)
        self._handle = handle
        explain(self, tr("Click to choose a portrait."))
        self.clicked.connect(self._offer)
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        self.show_face(self._handle.sheet.name, self._handle.sheet.portrait)

    def _offer(self) -> None:
        if not self._handle.sheet.portrait:
            self._choose()
            return
        menu = passing_menu(self)
        add_item(menu, tr("Choose another…"), self._choose)
        add_item(menu, tr("Remove the portrait"), self._remove, name="remove")
        pop_up_under(self, menu)

    def _choose(self) -> None:
        kinds = tr("Pictures") + " (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        dialogs.choose_files(self, tr("Choose a portrait"), Path.home(), kinds, self._set)

    def _set(self, paths: list[Path]) -> None:
        try:
            picture = plain(portrait_from(paths[0]))
        except Refusal as refusal:
            self._handle.runner.refuse(refusal)
        else:
            self._handle.run(Edit(self._handle.who, ("portrait",), picture))
            self._handle.game.history.seal()

    def _remove(self) -> None:
        self._handle.run(Edit(self._handle.who, ("portrait",), ""))
        self._handle.game.history.seal()
