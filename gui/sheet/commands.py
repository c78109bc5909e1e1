"""What can be done with one character, from their sheet or from a table's row."""

from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.errors import Refusal
from woundbox.core.files.templates import save_template
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.link import Command, Link, Opens
from woundbox.gui.notice import Notice
from woundbox.gui.registry import view_of
from woundbox.gui.sheet.hazard_panel import HazardPanel


def life_or_death(sheet: Sheet) -> Command:
    if sheet.dead:
        return Command("revive", tr("Revive"), Revive(sheet.id))
    return Command("mark_dead", tr("Mark as dead"), MarkDead(sheet.id))


def character_commands(sheet: Sheet) -> list[Command]:
    hazard = Command("add_hazard", tr("Add a hazard…"), Opens(HazardPanel))
    return [*view_of(sheet).commands(sheet), hazard, life_or_death(sheet)]


def keep_as_template(link: Link[Sheet]) -> None:
    try:
        path = save_template(link.performer.workspace.home, link.sheet)
    except Refusal as refusal:
        link.performer.refuse(refusal)
    else:
        text = tr("A table’s + From template now offers it, unhurt. Its file is {path}.", path=path)
        link.performer.show(Notice(tr("Template saved."), text, "good", cancel=tr("OK")))
