"""What can be done with one character, from their sheet or from a table's row."""

from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.errors import Refusal
from woundbox.core.files.templates import save_template
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import Command, Opens, SheetHandle
from woundbox.gui.session.notice import Notice
from woundbox.gui.windows.sheet.hazard_panel import HazardPanel


def life_or_death(sheet: Sheet) -> Command:
    if sheet.dead:
        return Command("revive", tr("Revive"), Revive(sheet.id))
    return Command("mark_dead", tr("Mark as dead"), MarkDead(sheet.id))


def character_commands(sheet: Sheet) -> list[Command]:
    hazard = Command("add_hazard", tr("Add a hazard…"), Opens(HazardPanel), keys="Ctrl+Shift+H")
    return [*view_of(sheet).commands(sheet), hazard, life_or_death(sheet)]


def box_marks(sheet: Sheet) -> list[Command]:
    """A click on the first empty box of each track of harm."""
    return [
        Command(f"mark:{track.key}", tr("Mark a box: {track}", track=track.label), run)
        for track in view_of(sheet).tracks(sheet)
        if not track.is_resource and track.marked < track.length
        if isinstance(run := track.box(track.marked).run, Action)
    ]


def keep_as_template(handle: SheetHandle[Sheet]) -> None:
    try:
        path = save_template(handle.runner.session.home, handle.sheet)
    except Refusal as refusal:
        handle.runner.refuse(refusal)
    else:
        text = tr("A table’s + From template now offers it, unhurt. Its file is {path}.", path=path)
        handle.runner.show(Notice(tr("Template saved."), text, "good", cancel=tr("OK")))
