"""The portrait, as something to click and change."""

from functools import partial
from pathlib import Path
from typing import Any

from woundbox.core.actions.edits import Edit
from woundbox.core.records import plain
from woundbox.core.text import tr
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.menus import MenuCommand, pop_up_under
from woundbox.gui.widgets.portrait import Badge, portrait_from, stored_portrait


class PortraitButton(Badge):
    """A sheet's portrait. A click chooses or removes the picture."""

    def __init__(self, handle: SheetHandle[Any], reader: Worker, lines: float) -> None:
        super().__init__(lines)
        self._handle, self._reader = handle, reader
        self._shown = b""
        explain(self, tr("Click to choose a portrait."))
        self.clicked.connect(self._offer)
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        sheet = self._handle.sheet
        self.show_name(sheet.name)
        if sheet.portrait != self._shown:
            self._shown = sheet.portrait
            decode = partial(stored_portrait, sheet.portrait, self.picture_side)
            self._reader.fetch(decode, self.show_picture, self)

    def _offer(self) -> None:
        if not self._handle.sheet.portrait:
            self._choose()
            return
        choose = MenuCommand("choose", tr("Choose another…"), self._choose)
        remove = MenuCommand("remove", tr("Remove the portrait"), partial(self._set, b""))
        pop_up_under(self, (choose, remove))

    def _choose(self) -> None:
        from woundbox.gui.widgets import dialogs

        kinds = tr("Pictures") + " (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        dialogs.choose_files(self, tr("Choose a portrait"), Path.home(), kinds, self._read)

    def _read(self, paths: list[Path]) -> None:
        self._reader.fetch(
            partial(portrait_from, paths[0]), self._set, self, self._handle.runner.refuse
        )

    def _set(self, picture: bytes) -> None:
        self._handle.run(Edit(self._handle.who, ("portrait",), plain(picture)))
