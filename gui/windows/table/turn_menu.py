"""The rows of Play → Turn order that switch its options."""

from collections.abc import Iterator

from msgspec.structs import replace

from woundbox.core.display.table import turn_options
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.menus import MenuRow, row_for


def turn_option_rows(handle: TableHandle) -> Iterator[MenuRow]:
    yield None
    for command, is_on in turn_options(handle.table):
        yield replace(row_for(handle, command), checked=is_on)
