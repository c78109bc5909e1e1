"""Spending and gaining what a character carries: money, ammunition and their own tracks."""

from woundbox.core.errors import Refusal
from woundbox.core.pack import amount_left, supply_called
from woundbox.core.play import Play
from woundbox.core.records import with_value
from woundbox.core.sheet import Sheet, Track
from woundbox.core.text import shortened, tr


def spend_ammunition(play: Play, sheet: Sheet, weapon: str) -> str:
    """Spend one of what the character's weapon of that name shoots. Returns what is left."""
    sheet = play.sheet(sheet.id)
    own = (each for each in getattr(sheet, "weapons", ()) if each.name == weapon)
    if not (name := next((each.ammunition for each in own), "")):
        return ""
    supply = supply_called(sheet, name)
    if not (supply and amount_left(supply)):
        raise Refusal(tr("{name} has no {supply} left.", name=sheet.called, supply=shortened(name)))
    if isinstance(supply, Track):
        play.put(with_value(sheet, ("tracks", supply.id, "marked"), supply.marked + 1))
    else:
        play.put(with_value(sheet, ("inventory", supply.id, "count"), supply.count - 1))
    return tr("{supply}: {n} left.", supply=shortened(name), n=amount_left(supply) - 1)
