"""A session whose game is in this process, and is saved to files here."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from woundbox.core.files.home import Home
from woundbox.core.gateway.requests import (
    Redo,
    Request,
    Response,
    StepSummary,
    Undo,
)
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.game_session import GameSession

_DRAWN_AFTER_MS = 12


class LocalSession(GameSession):
    """Answers each request at once, and has what changed saved soon after."""

    def __init__(self, home: Home, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.files = OpenFiles(self._game, home, self)
        self.files.changed.connect(self.changed)

    def submit(self, request: Request, respond: Callable[[Response], object]) -> None:
        self.files.saver.worker.hold_back(_DRAWN_AFTER_MS)
        super().submit(request, respond)

    def _announce(self, changed: frozenset[str]) -> None:
        self.files.saver.touch({self.files.holder_of(each) for each in changed})
        super()._announce(changed)

    def players_step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self._referee.step_for(who, direction, by_player=True)

    def set_remote(self, ids: frozenset[str]) -> None:
        """Have these characters' players asked for their own choices and Saves."""
        if changed := ids ^ self._game.remote:
            self._game.set_remote(ids)
            self.changed.emit(changed)
