"""The state in a player's own Woundbox: their sheet whole, and the others as they see them."""

from collections.abc import Mapping, Sequence

from woundbox.core.dice.source import Answer, Need
from woundbox.core.engine import Outcome
from woundbox.core.live.offers import others_named, permitted
from woundbox.core.play import Action
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.registry import system_of
from woundbox.core.sheet import Other, Sheet
from woundbox.core.sight import Sight
from woundbox.core.state import State
from woundbox.core.table import Table
from woundbox.core.text import tr


class RemoteState(State):
    """Its previews refuse what the host would, and stop where only the host can go on."""

    def __init__(self, sheets: Mapping[str, Sheet], table: Table | None) -> None:
        seats = {member.id: (table.id, member) for member in table.members} if table else {}
        super().__init__(sheets, {table.id: table} if table else {}, seats)

    def sight(self, who: str, viewer: str) -> Sight:
        """A hidden foe is not sent at all, though they may be holding the character."""
        is_absent = who not in self.sheets and not Other(id=who).is_a_name
        return "nothing" if who and is_absent else super().sight(who, viewer)

    def preview(self, document_id: str, action: Action, faces: Sequence[Answer] = ()) -> Outcome:
        if isinstance(action, AnswerPrompt | DropPrompt):  # The host keeps the action that waits.
            return Outcome("", {}, (), {})
        action = permitted(action, document_id, self)
        is_play = type(action) in system_of(self.sheets[document_id]).actions
        others = others_named(action, document_id, self) if is_play else set()
        for other in others:
            if self.sight(other, document_id) != "all":  # At most a blank stand-in is here.
                unknown = Need(other, tr("The GM has not shown this one’s numbers"), ())
                return Outcome("", {}, (), {}, unknown)
        # The host rolls for the others, so no typed face may be taken for one of theirs.
        for count in range(len(faces)) if others else ():
            outcome = super().preview(document_id, action, faces[:count])
            if outcome.waiting_for and outcome.waiting_for.who in others:
                return outcome
        return super().preview(document_id, action, faces)
