"""A session whose game is in this process, and is saved to files here."""

import random
import time
from collections.abc import Callable

from PySide6.QtCore import QObject

from woundbox.core.files.home import Home
from woundbox.core.game import Game
from woundbox.core.gateway.referee import Referee
from woundbox.core.gateway.requests import (
    Applied,
    NeedsChoice,
    Redo,
    Request,
    Response,
    StepSummary,
    Undo,
)
from woundbox.core.state import State
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.session import Session

_DRAWN_AFTER_MS = 12


class LocalSession(Session):
    """Answers each request at once, and has what changed saved soon after."""

    def __init__(self, home: Home, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._game = Game(time.time)
        self.random = random.Random()
        self._referee = Referee(self._game, self.random)
        self.files = OpenFiles(self._game, home, self)
        self.files.changed.connect(self.changed)

    @property
    def state(self) -> State:
        return self._game.snapshot()

    def submit(self, request: Request, respond: Callable[[Response], object]) -> None:
        self.files.saver.worker.hold_back(_DRAWN_AFTER_MS)
        response = self._referee.answer(request)
        if isinstance(response, Applied) and response.changed:
            self.files.saver.touch({self.files.holder_of(each) for each in response.changed})
            self.changed.emit(response.changed)
        respond(response)

    def question_for(self, request: Request) -> NeedsChoice | None:
        return self._referee.question_for(request)

    def step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self._referee.step_for(who, direction)

    def players_step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self._referee.step_for(who, direction, by_player=True)

    def set_remote(self, ids: frozenset[str]) -> None:
        """Have these characters' players asked for their own choices and Saves."""
        if changed := ids ^ self._game.remote:
            self._game.set_remote(ids)
            self.changed.emit(changed)
