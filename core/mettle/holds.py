"""Grappling holds. Both sheets record a hold, so that each file is complete by itself."""

from woundbox.core.actions.edits import appended
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Play
from woundbox.core.records import without
from woundbox.core.sheet import Other
from woundbox.core.text import tr


def _sheet(play: Play, other: Other) -> MettleSheet | None:
    sheet = play.find(other.id)
    return sheet if isinstance(sheet, MettleSheet) else None


def holds(play: Play, holder: Other, held: Other) -> bool:
    first, second = _sheet(play, holder), _sheet(play, held)
    return any(other.id == held.id for other in (first.holding if first else ())) or any(
        other.id == holder.id for other in (second.held_by if second else ())
    )


def take_hold(play: Play, holder: Other, held: Other) -> None:
    if holds(play, holder, held):
        return
    if sheet := _sheet(play, holder):
        play.update(sheet, holding=appended(sheet.holding, held))
    if sheet := _sheet(play, held):
        play.update(sheet, held_by=appended(sheet.held_by, holder))


def end_hold(play: Play, holder: Other, held: Other) -> None:
    if sheet := _sheet(play, holder):
        play.update(sheet, holding=without(sheet.holding, held.id))
    if sheet := _sheet(play, held):
        play.update(sheet, held_by=without(sheet.held_by, holder.id))


def let_go(play: Play, holder: Other, held: Other) -> None:
    end_hold(play, holder, held)
    both = first, second = _sheet(play, holder), _sheet(play, held)
    names = {"holder": first.called if first else holder.name}
    names["held"] = second.called if second else held.name
    play.tell(both, tr("{holder} lets go of {held}", **names))


def end_all(play: Play, sheet: MettleSheet, *, as_held_too: bool) -> None:
    for held in sheet.holding:
        let_go(play, sheet.as_other, held)
    for holder in sheet.held_by if as_held_too else ():
        let_go(play, holder, sheet.as_other)
