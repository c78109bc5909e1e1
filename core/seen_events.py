"""What a player's window is told of an action that they asked for."""

from woundbox.core.events import Event
from woundbox.core.play import Play
from woundbox.core.presentation.presenter import Words
from woundbox.core.registry import presenter_of
from woundbox.core.text import shortened
from woundbox.core.veil import Veil, with_faces


def seen_events(play: Play, veil: Veil, tell_wounds: bool) -> list[Event]:
    """The table's own lines are the GM's. With `tell_wounds`, a foe's become a few words."""
    viewer, events = play.world.viewer, []
    reported: set[str] = set()
    for key, event in zip(play.event_ids, play.events, strict=True):
        if not event.who or event.secret:
            continue
        if seen := veil.event(key, event, viewer):
            events.append(seen)
        elif tell_wounds and event.who[0] not in reported:
            reported.add(event.who[0])
            events += _in_words(event, veil, viewer)
    return events


def _in_words(event: Event, veil: Veil, viewer: str) -> list[Event]:
    """The player's own dice, and how their opponent looks now."""
    who = event.who[0]
    sheet, sight = veil.sheet(who), veil.sight(who, viewer)
    if sheet is None or sight == "nothing" or not veil.is_mentioned(who):
        return []
    words = presenter_of(sheet).wounds_in_words(sheet) if sight == "words" else Words("")
    dice = veil.open_dice(event.dice, viewer)
    text = with_faces(shortened(sheet.called), dice)
    told = Event(event.who, event.elapsed, text, *words, dice=dice, has_names=True)
    return [told] if words.text or dice else []
