"""The lines of weapons and armour: the rule system's own, with ammunition and Edit added."""

from msgspec.structs import replace

from woundbox.core.actions.pack import Restock
from woundbox.core.pack import amount_left, supply_called
from woundbox.core.presentation.commands import Ask, Command, EditRecord
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr


def gear_lines(sheet: Sheet, of: str) -> list[Line]:
    supplies = {each.id: getattr(each, "ammunition", "") for each in getattr(sheet, of)}
    lines = []
    for line in presenter_of(sheet).gear_lines(sheet, of):
        edit = Command("edit", tr("Edit…"), EditRecord(of, line.key))
        shown = _with_ammunition(sheet, line, name) if (name := supplies.get(line.key)) else line
        lines.append(replace(shown, menu=(*shown.menu, edit)))
    return lines


def aimed(weapon: Line) -> Line:
    """For a player at a live table, whose attacks have a target: its button asks for one."""
    aim = next((each for each in weapon.menu if each.key == "attack"), None)
    if aim is None or isinstance(weapon.run, Ask):  # An Ask is for ammunition.
        return weapon
    menu = tuple(each for each in weapon.menu if each is not aim)
    return replace(weapon, run=aim.run, button=tr("Attack…"), menu=menu)


def _with_ammunition(sheet: Sheet, line: Line, name: str) -> Line:
    """With none left, the button restocks."""
    left = amount_left(supply_called(sheet, name))
    count = tr("{supply}: {n}", supply=shortened(name, 24), n=left)
    ask = ask_to_restock(sheet, name)
    restock = Command("restock", tr("Restock…"), ask)
    spans = (*line.spans, Span(f"\n{count}", "muted" if left else "grave"))
    line = replace(line, spans=spans, menu=(*line.menu, restock))
    return line if left else replace(line, button=restock.label, run=ask, tip=count)


def ask_to_restock(sheet: Sheet, supply: str) -> Ask:
    return Ask(
        title=f"{shortened(supply)}.",
        text=tr("How many do you add?"),
        button=tr("Add"),
        action=Restock(sheet.id, supply, ""),
        field="text",
        reads="text",
    )
