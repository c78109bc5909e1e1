"""The engine runs one action: (state, action, dice) → new state and events."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core import journal
from woundbox.core.dice.source import Answer, Dice, DiceNeeded, Need
from woundbox.core.errors import Refusal
from woundbox.core.events import Event
from woundbox.core.play import Action, Play, World
from woundbox.core.registry import SYSTEMS
from woundbox.core.seen_events import seen_events
from woundbox.core.sheet import Sheet
from woundbox.core.table import Prompt, Table
from woundbox.core.veil import Veil

Document = Sheet | Table
Change = tuple[Document | None, Document | None]
"""A document before and after a step. None means an extra who is not at the table then."""


class Outcome(Struct, frozen=True):
    """The result of running an action: its name for Undo, the changed documents and the events."""

    name: str
    changes: Mapping[str, Change]
    events: Sequence[Event]
    result: Mapping[str, int | bool]
    waiting_for: Need | None = None
    """The roll at which a preview stopped, if it ran out of faces."""
    work: int = 0
    """How much the steps of rule files did."""

    def sheet_after(self, before: Sheet) -> Sheet:
        after = self.changes.get(before.id, (None, before))[1]
        return after if isinstance(after, Sheet) else before


def apply(world: World, action: Action, dice: Dice, step: str, now: float = 0) -> Outcome:
    """Run an action wholly, or raise `Refusal` or `DiceNeeded`.

    New ids are made from `step`. `now` is the real time in seconds, if it is known.
    """
    play = Play(world, SYSTEMS, dice, step)
    name = _run(play, action)
    action = play.answered or action
    if world.by and action.is_edit and action.merge_key is None and not play.events:
        # Edits are in no sheet's log, but the GM should see those made on a player's device.
        play.tell(play.sheet(world.viewer), name, secret=True)
    journal.write(play, action, now)
    return _for_viewer(_outcome(play, name), play, action)


def preview(world: World, action: Action, faces: Sequence[Answer] = ()) -> Outcome:
    """Run an action as far as the given faces allow. The outcome is only for display."""
    play = Play(world, SYSTEMS, Dice(faces, previewing=True), "preview")
    try:
        outcome = _outcome(play, _run(play, action))
    except DiceNeeded as stop:
        outcome = _outcome(play, "", stop.need)
    return _for_viewer(outcome, play, action, previewing=True)


def _run(play: Play, action: Action) -> str:
    try:
        name = action.run(play)
        play.dice.finish()
        for who in list(play.changed):
            play.settle(who)
        play.keep_prompts(partial(_can_be_answered, play))
    except Refusal as refusal:
        if (veil := _veil(play, action)) and veil.names_veiled(str(refusal), play.world.viewer):
            raise Refusal(veil.bare_words(str(refusal), play.world.viewer)) from None
        raise
    except DiceNeeded as stop:
        if veil := _veil(play, action):
            purpose = veil.bare_words(stop.need.purpose, play.world.viewer)
            stop.need = replace(stop.need, purpose=purpose)
        raise
    return name


def _can_be_answered(play: Play, prompt: Prompt) -> bool:
    sheet = play.changed.get(prompt.who, play.world.sheets.get(prompt.who))
    before = play.world.sheets.get(prompt.who)
    # The dead may still ask the GM for something, such as to be brought back.
    if sheet and sheet.dead and not (prompt.asks == "approval" and before and before.dead):
        return False
    return play.table is not None and any(each.id == prompt.who for each in play.table.members)


def _veil(play: Play, action: Action) -> Veil | None:
    """None unless a player asks."""
    if play.table is None or play.world.viewer not in play.world.sheets:
        return None
    veil = Veil(play, play.answered or action)
    return veil if veil.covers(play.world.viewer) else None


def _for_viewer(outcome: Outcome, play: Play, action: Action, previewing: bool = False) -> Outcome:
    """A preview shows a player nothing of what would become of a foe: they could try numbers."""
    if (veil := _veil(play, action)) is None:
        return outcome
    viewer = play.world.viewer
    veiled = {who for who in outcome.changes if veil.sight(who, viewer) != "all"}
    return replace(
        outcome,
        events=seen_events(play, veil, tell_wounds=not previewing),
        changes={k: v for k, v in outcome.changes.items() if not (previewing and k in veiled)},
        result={k: v for k, v in outcome.result.items() if not (veiled and k == "severity")},
    )


def _outcome(play: Play, name: str, waiting_for: Need | None = None) -> Outcome:
    changes: dict[str, Change] = {}
    for who, after in play.changed.items():
        before = play.world.sheets.get(who)
        if before != after:
            changes[who] = (before, after)
    if play.table is not None and play.table != play.world.table:
        changes[play.table.id] = (play.world.table, play.table)
    return Outcome(name, changes, play.events, play.result, waiting_for, play.work)
