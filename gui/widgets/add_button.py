"""The + Add button of a list."""

from collections.abc import Callable
from functools import partial
from typing import Any

from woundbox.core.actions.edits import AddRecord
from woundbox.core.fields import fields_of
from woundbox.core.files.presets import Preset, presets
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.menus import MenuCommand, pop_up_under


class AddButton(Button):
    """Offers the presets for a list, and a blank."""

    def __init__(
        self, handle: SheetHandle[Any], name: str, added_blank: Callable[[], object]
    ) -> None:
        super().__init__(tr("+ Add"), self._offer, "quiet", name=f"add:{name}")
        self._handle, self._name, self._added_blank = handle, name, added_blank
        title = fields_of(handle.sheet)[name].title
        self.setAccessibleName(tr("Add to {list}", list=title))

    def _offer(self) -> None:
        if ready := presets(self._handle.sheet.rules).get(self._name):
            blank = MenuCommand("blank", tr("Something else…"), self._add_blank)
            pop_up_under(self, [*map(self._preset_row, ready), None, blank])
        else:
            self._add_blank()

    def _preset_row(self, values: Preset) -> MenuCommand:
        add, title = (
            AddRecord(self._handle.who, self._name, values),
            spans.no_mnemonic(values["name"]),
        )
        if "damage" in values:
            title += f"\t{values['damage']}"
        return MenuCommand(values["name"], title, partial(self._handle.run, add))

    def _add_blank(self) -> None:
        add = AddRecord(self._handle.who, self._name)
        self._handle.runner.perform(add, then=lambda *_: self._added_blank())
