"""A button for each attack type that would make a difference to a hit."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from woundbox.core.text import shortened
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.layouts import Flow


class TypeChips(Flow):
    """One type is chosen, or none. With no types it takes no room."""

    chosen = Signal(str)

    def __init__(self, tip: str) -> None:
        super().__init__(spacing=4, right=True)
        self._tip, self._kind = tip, ""
        self._chips: dict[str, Button] = {}

    def offer(self, kinds: Sequence[str], kind: str) -> None:
        self._kind = kind
        if list(kinds) != list(self._chips):
            for chip in self._chips.values():
                self.discard(chip)
            self._chips = {each: self._chip(each) for each in kinds}
        for each, chip in self._chips.items():
            chip.setChecked(each == kind)

    def choose_next(self) -> None:
        if self._chips:
            order = ["", *self._chips, ""]
            self.chosen.emit(order[order.index(self._kind) + 1])

    def _chip(self, kind: str) -> Button:
        toggle = partial(self._toggle, kind)
        chip = Button(shortened(kind, 10), toggle, "choice", name=f"type:{kind}", tip=self._tip)
        chip.setCheckable(True)
        self.append(chip)
        chip.show()
        return chip

    def _toggle(self, kind: str) -> None:
        self.chosen.emit("" if kind == self._kind else kind)
