"""The portrait, as something to click and change."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage

from woundbox.core.actions.edits import Edit
from woundbox.core.actions.portraits import USUAL_FRAME, SetPortrait
from woundbox.core.text import tr
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.menus import MenuCommand, pop_up_under
from woundbox.gui.widgets.portrait import (
    STORED_SIDE,
    Badge,
    Frame,
    framed_portrait,
    portrait_from,
    stored_portrait,
)


class PortraitButton(Badge):
    """A sheet's portrait. A click chooses, frames or removes the picture."""

    def __init__(self, handle: SheetHandle[Any], reader: Worker, lines: float) -> None:
        super().__init__(lines)
        self._handle, self._reader = handle, reader
        self._shown = (b"", USUAL_FRAME)
        explain(self, tr("Click to choose a portrait."))
        self.clicked.connect(self._offer)
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        sheet = self._handle.sheet
        self.show_name(sheet.name)
        self.show_dead(sheet.dead)
        if (wanted := (sheet.portrait, sheet.portrait_frame)) != self._shown:
            self._shown = wanted
            change = tr("Click to move, zoom or change the portrait.")
            explain(self, change if sheet.portrait else tr("Click to choose a portrait."))
            decode = partial(framed_portrait, *wanted, self.picture_side)
            self._reader.fetch(decode, self.show_picture, self)

    def _offer(self) -> None:
        if not self._handle.sheet.portrait:
            self._choose()
            return
        choose = MenuCommand("choose", tr("Choose another…"), self._choose)
        remove = MenuCommand("remove", tr("Remove the portrait"), partial(self._set, b""))
        frame = MenuCommand("frame", tr("Move and zoom…"), self._frame)
        pop_up_under(self, (frame, choose, remove))

    def _frame(self) -> None:
        decode = partial(stored_portrait, self._handle.sheet.portrait, STORED_SIDE)
        self._reader.fetch(decode, self._ask_for_frame, self)

    def _ask_for_frame(self, image: QImage | None) -> None:
        from woundbox.gui.windows.sheet.framing import FramingDialog

        if image is None:
            self._handle.runner.refuse(tr("This portrait cannot be read. Choose another."))
            return
        dialog = FramingDialog(self.window(), image, self._handle.sheet.portrait_frame)
        dialog.framed.connect(self._set_frame)
        dialog.open()

    def _set_frame(self, frame: Frame) -> None:
        self._handle.run(Edit(self._handle.who, ("portrait_frame",), list(frame)))

    def _choose(self) -> None:
        from woundbox.gui.widgets import dialogs

        kinds = tr("Pictures") + " (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        dialogs.choose_files(self, tr("Choose a portrait"), Path.home(), kinds, self._read)

    def _read(self, paths: list[Path]) -> None:
        self._reader.fetch(
            partial(portrait_from, paths[0]), self._set, self, self._handle.runner.refuse
        )

    def _set(self, picture: bytes) -> None:
        self._handle.run(SetPortrait(self._handle.who, picture))
        if picture:
            self._handle.runner.said.emit(tr("Click the portrait to move and zoom it."))
