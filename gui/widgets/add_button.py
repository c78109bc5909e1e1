"""The + Add button of a list."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from woundbox.core.actions.edits import AddRecord
from woundbox.core.fields import fields_of
from woundbox.core.files.presets import Preset, presets
from woundbox.core.sheet import redeclared
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.menus import MenuCommand, pop_up_under


class AddButton(Button):
    """Offers a list's presets and a blank, or a blank for each of several lists."""

    def __init__(
        self,
        handle: SheetHandle[Any],
        lists: Mapping[str, str],
        added_blank: Callable[[str], object],
    ) -> None:
        """`lists` has a label for each list's name. `added_blank` is given the name."""
        self._name = next(iter(lists))
        super().__init__(tr("+ Add"), self._offer, "quiet", name=f"add:{self._name}")
        self._handle, self._lists, self._added_blank = handle, lists, added_blank
        title = fields_of(handle.sheet)[self._name].title
        self.setAccessibleName(tr("Add to {list}", list=title))

    def _offer(self) -> None:
        if len(self._lists) > 1:
            taken = redeclared(self._handle.sheet)
            rows = (self._blank_row(*pair) for pair in self._lists.items() if pair[0] not in taken)
            pop_up_under(self, rows)
        elif ready := presets(self._handle.sheet.rules).get(self._name):
            blank = MenuCommand(
                "blank", tr("Something else…"), partial(self._add_blank, self._name)
            )
            pop_up_under(self, [*map(self._preset_row, ready), None, blank])
        else:
            self._add_blank(self._name)

    def _blank_row(self, name: str, label: str) -> MenuCommand:
        return MenuCommand(name, label, partial(self._add_blank, name))

    def _preset_row(self, values: Preset) -> MenuCommand:
        add = AddRecord(self._handle.who, self._name, values)
        title = spans.no_mnemonic(values["name"])
        if "damage" in values:
            title += f"\t{values['damage']}"
        return MenuCommand(values["name"], title, partial(self._handle.run, add))

    def _add_blank(self, name: str) -> None:
        add = AddRecord(self._handle.who, name)
        self._handle.runner.perform(add, then=lambda *_: self._added_blank(name))
