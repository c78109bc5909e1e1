"""The one gateway between the windows and a game."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

from woundbox.core.gateway.requests import NeedsChoice, Redo, Request, Response, StepSummary, Undo
from woundbox.core.presentation.commands import Intent
from woundbox.core.records import Path
from woundbox.core.state import State


class DocumentSignal(QObject):
    """Announces changes to one document only, so that a click does not wake every window."""

    changed = Signal()


class Session(QObject):
    """Gives widgets a state to read, and takes their requests. The game itself may be elsewhere.

    A subclass emits `changed` with the new `state` in place, and responds after that.
    """

    changed = Signal(object)
    """A frozenset of the ids of the sheets and tables that changed."""
    by_player = False
    """Whether it is one player's seat, from which nobody else's dice or choices can be given."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._signals: WeakValueDictionary[str, DocumentSignal] = WeakValueDictionary()
        self.changed.connect(self._signal_documents)

    @property
    def state(self) -> State:
        raise NotImplementedError

    def submit(self, request: Request, respond: Callable[[Response], object]) -> None:
        """Send a request. `respond` is called once, now or later, in the order of the requests."""
        raise NotImplementedError

    def question_for(self, request: Request) -> NeedsChoice | None:
        """What submitting would ask the user to confirm now. Raises `Refusal`."""
        raise NotImplementedError

    def step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        raise NotImplementedError

    def offers(self, intent: Intent) -> bool:
        """Whether this is ever the user's to do. If not, windows leave it out."""
        return True

    def awaits_approval(self, path: Path) -> bool:
        """Whether an edit of that field, or of one within it, waits for the GM."""
        return False

    def signal_for(self, document_id: str) -> DocumentSignal:
        """The signal for one document. It lasts as long as the caller keeps it."""
        found = self._signals.get(document_id)
        return found or self._signals.setdefault(document_id, DocumentSignal())

    def _signal_documents(self, ids: frozenset[str]) -> None:
        """Signal each changed document, and the table of each changed sheet."""
        tables = {table.id for table in map(self.state.table_of, ids) if table}
        for document_id in (*ids.intersection(self._signals).difference(tables), *tables):
            if signal := self._signals.get(document_id):
                signal.changed.emit()
