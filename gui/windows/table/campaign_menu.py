"""A table's commands for its campaign. What they run is imported when it is asked for."""

from collections.abc import Callable, Iterator
from functools import partial

from woundbox.core.files.games import all_systems
from woundbox.core.text import tr
from woundbox.gui.shell.context import Navigator
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.spans import no_mnemonic
from woundbox.gui.widgets.command_table import CommandTable
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.menus import MenuCommand, MenuRow, pop_up_under


def campaign_rows(window: DocumentWindow) -> Iterator[MenuRow]:
    """For a table's File menu."""
    yield None
    tip = tr("Move the linked sheets into the campaign’s folder.")
    yield MenuCommand("gather", tr("&Gather the sheets…"), partial(_gather, window), tip=tip)
    tip = tr("Write one zip, which opens on another computer.")
    yield MenuCommand("pack", tr("Pac&k the campaign…"), partial(_pack, window), tip=tip)


def _gather(window: DocumentWindow) -> None:
    from woundbox.gui.windows.table.gathering import Gatherer

    (window.findChild(Gatherer) or Gatherer(window)).propose()


def _pack(window: DocumentWindow) -> None:
    from woundbox.gui.windows.table.packing import propose_packing

    propose_packing(window)


def _import_foes(window: DocumentWindow) -> None:
    from woundbox.gui.shell.import_dialog import ImportDialog

    ImportDialog(window, window.document_id, for_bestiary=True).open()


def _print_encounter(window: DocumentWindow, encounter: str) -> None:
    from woundbox.gui.shell.printing.offers import encounter_key

    _print(window, encounter_key(encounter))


def _print(window: DocumentWindow, offer: str) -> None:
    from woundbox.gui.shell.exports import ask_to_print

    ask_to_print(window, window.handle, window.file_controller.export_folder(), offer)


CAMPAIGN_DIALOGS: dict[str, Callable[..., None]] = {
    "import_foes": _import_foes,
    "print_encounter": _print_encounter,
    "print_foe": _print,
}
"""By the name of the `OpenPanel` that asks for each."""


class SheetButton(Button):
    """Offers each way to bring a character with a file of their own to the table."""

    def __init__(self, commands: CommandTable, navigator: Navigator, table: str) -> None:
        super().__init__(tr("+ Sheet"), self._offer, "quiet", name="add_sheet")
        self._commands, self._navigator, self._table = commands, navigator, table

    def _offer(self) -> None:
        pop_up_under(self, self._rows())

    def _rows(self) -> Iterator[MenuRow]:
        yield from (self._commands.find("add_sheet"), None)
        for key, system in all_systems().items():
            new = partial(self._navigator.new, key, table=self._table)
            yield MenuCommand(
                f"new:{key}", no_mnemonic(tr("New {rules} character", rules=system.title)), new
            )
        yield self._commands.find("import")
