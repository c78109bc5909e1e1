"""Making a character for a seat: one who follows the dead, or a newcomer to a table."""

from msgspec.structs import replace

from woundbox.core.actions.creation import follows, successor
from woundbox.core.actions.seating import Seat, Succeed
from woundbox.core.files.paths import as_text
from woundbox.core.files.presets import blank_sheet
from woundbox.core.records import fresh_id
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.table import present_at
from woundbox.gui.session.files.open_files import OpenFiles


def create_newcomer(files: OpenFiles, state: State, table_id: str, rules: str) -> tuple[str, Seat]:
    """Make a blank sheet beside the table, with its date and its players' house rules."""
    table, blank = state.tables[table_id], blank_sheet(rules)
    present = present_at(table, state.sheets)
    alike = (s for s in present if type(s) is type(blank) and s.id in files.files)
    usual = replace(blank.options, round_seconds=table.round_seconds)
    sheet = replace(blank, clock=table.clock, options=next((s.options for s in alike), usual))
    who = files.create(sheet, files.files[table_id].path.parent, table_id)
    return who, Seat({who: as_text(files.files[who].path)})


def create_successor(files: OpenFiles, state: State, dead: Sheet) -> tuple[str, Succeed | None]:
    """Returns the sheet's id and, if the dead one's table is open, what seats it there.

    A living successor that is open already is not made again.
    """
    table, seat = state.table_of(dead.id), state.seat_of(dead.id)
    clock = table.clock if table and seat and not seat.away else dead.clock
    folder = files.files[files.holder_of(dead.id)].path.parent
    made = (each.id for each in state.sheets.values() if not each.dead and follows(each, dead))
    who = next(made, "") or files.create(
        successor(dead, fresh_id(), clock), folder, table.id if table else ""
    )
    if not table or state.seat_of(who):
        return who, None
    return who, Succeed(dead.id, who, as_text(files.files[who].path))
