"""Undo and Redo from a player's own device, which reach only that player's own steps."""

from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.events import LOG_LENGTH, UNDO_NOTE, Entry
from woundbox.core.game import Game
from woundbox.core.gateway.requests import Redo, Undo
from woundbox.core.history import Step
from woundbox.core.masking import masked
from woundbox.core.records import fresh_id
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr


class PlayersUndo:
    """Finds a player's step, takes it, and leaves a line in the table's log for the GM."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._undone: set[str] = set()
        """The steps that their players undid. What the GM undid is not theirs to redo."""

    def step(self, who: str, direction: Undo | Redo) -> Step | None:
        history = self._game.history
        if isinstance(direction, Redo):
            return history.last_undone(lambda step: step.by == who and step.id in self._undone)
        return history.last_done(lambda step: step.by == who)

    def travel(self, who: str, direction: Undo | Redo) -> tuple[Step, frozenset[str]]:
        """Returns the step, and the ids of the documents that changed."""
        game, found = self._game, self.step(who, direction)
        if isinstance(direction, Redo):
            step, text = game.redo_step(found), tr("Redone")
            self._undone.discard(step.id)
        else:
            if found:
                self._refuse_if_built_on(who, found)
            step, text = game.undo_step(found), tr("Undone")
            self._undone.add(step.id)
        return step, frozenset((*step.changes, *self._note(who, text, step)))

    def moved_by_gm(self, step: Step) -> None:
        self._undone.discard(step.id)

    def _refuse_if_built_on(self, who: str, step: Step) -> None:
        """Where healing needs approval, Undo is for a slip: not for an old wound, or a roll."""
        game = self._game
        table, later = game.table_of(who), game.history.after(step)
        if table and table.gm_approves and (step.has_dice or _leaves_a_roll(step, table.id)):
            raise Refusal(tr("At this table a roll stands. Ask the GM to undo it."))
        is_old = table and table.gm_approves and any(each.touches({who}) for each in later)
        # The game's own refusal would name the later step, which may be a hidden foe's.
        if is_old or game.built_on(step):
            name = masked(step.name, game.stand_ins_for(step.changes, who))
            raise Refusal(tr("Play has gone on since “{step}”. Ask the GM to undo it.", step=name))

    def _note(self, who: str, text: str, step: Step) -> list[str]:
        """The step's own lines have gone from the log, which would otherwise not show it."""
        table, sheet = self._game.table_of(who), self._game.sheets[who]
        if table is None:
            return []
        after = step.changes.get(table.id, (None, None))[1]
        rolled = after.log if after and step.has_dice else ()
        lines = [each.line for each in rolled if each.step == step.id]
        name = masked(step.name, self._game.stand_ins_for(step.changes, who))
        entry = Entry(
            id=f"{UNDO_NOTE}{fresh_id()}",
            at=table.clock,
            text=f"{text}: {name}",
            outcome=shortened("; ".join(lines), 200),
            name=sheet.called,
            who=(who,),
            by=sheet.played_by,
        )
        self._game.add([replace(table, log=(*table.log, entry)[-LOG_LENGTH:])])
        return [table.id]


def _leaves_a_roll(step: Step, table_id: str) -> bool:
    """Whether the step asked the GM to allow something that has been rolled for."""
    before, after = step.changes.get(table_id, (None, None))
    if not (isinstance(before, Table) and isinstance(after, Table)):
        return False
    return any(prompt.dice and prompt not in before.prompts for prompt in after.prompts)
