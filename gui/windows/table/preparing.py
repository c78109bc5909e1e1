"""A table window's way to its encounters and bestiary, which are loaded on first use."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.text import tr
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.menus import MenuCommand, MenuRow
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.windows.table.panels import ExtrasPanel
from woundbox.gui.windows.table.side_panes import SidePane

if TYPE_CHECKING:
    from woundbox.gui.windows.table.prepare.library import Library
    from woundbox.gui.windows.table.prepare.pane import PreparePane


class Preparing(QObject):
    """Owns the left pane, which starts folded at a table that has nothing prepared."""

    def __init__(
        self, handle: TableHandle, files: OpenFiles, show_panel: Callable[[BasePanel], None]
    ) -> None:
        super().__init__(handle)
        self._handle, self._files, self._show_panel = handle, files, show_panel
        self.side = SidePane(tr("Encounters and bestiary"), "prepare", 15.5, lambda: self._pane)
        self.side.set_open(bool(handle.table.encounters))

    @cached_property
    def _library(self) -> "Library":
        from woundbox.gui.windows.table.prepare.library import Library

        return Library(self._handle, self._files)

    @cached_property
    def _pane(self) -> "PreparePane":
        from woundbox.gui.windows.table.prepare.pane import PreparePane

        pane = PreparePane(self._handle, self._library)
        pane.encounters.heading.addWidget(self.side.fold_button("«"))
        pane.bestiary.panel_wanted.connect(self._show_panel)
        return pane

    def menu_rows(self) -> Iterator[MenuRow]:
        for key, title in (
            ("new_encounter", tr("New encounter")),
            ("new_foe", tr("New foe")),
            ("find_foe", tr("Search the bestiary")),
            ("import_foes", tr("Import foes…")),
        ):
            yield MenuCommand(key, title, partial(self._handle.run, OpenPanel(key)))

    def open(self, wanted: OpenPanel) -> None:
        arguments = list(map(str, wanted.arguments))
        if wanted.name == "extras":
            self._library.reload(partial(self._show_extras, *arguments))
            return
        self.side.set_open(True)
        pane = self._pane
        openers: dict[str, Callable[..., None]] = {
            "encounter": pane.encounters.choose,
            "new_encounter": pane.encounters.new,
            "foe": pane.bestiary.open_foe,
            "new_foe": pane.bestiary.new_foe,
            "find_foe": pane.go_to_search,
        }
        openers[wanted.name](*arguments)

    def _show_extras(self, first: str = "") -> None:
        if self.side.isVisible():
            self._show_panel(ExtrasPanel(self._handle.runner, self._library.listings, first))
