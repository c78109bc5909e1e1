"""A session whose game is in this process."""

import random
import time
from collections.abc import Callable

from PySide6.QtCore import QObject

from woundbox.core.engine import Document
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
from woundbox.gui.session.session import Session


class GameSession(Session):
    """Answers each request at once. It saves nothing, so by itself it is for trying things out."""

    def __init__(self, parent: QObject | None, *documents: Document) -> None:
        super().__init__(parent)
        self._game = Game(time.time)
        self._game.add(documents)
        self.random = random.Random()
        self._referee = Referee(self._game, self.random)

    @property
    def state(self) -> State:
        return self._game.snapshot()

    def submit(self, request: Request, respond: Callable[[Response], object]) -> None:
        response = self._referee.answer(request)
        if isinstance(response, Applied) and response.changed:
            self._announce(response.changed)
        respond(response)

    def _announce(self, changed: frozenset[str]) -> None:
        self.changed.emit(changed)

    def question_for(self, request: Request) -> NeedsChoice | None:
        return self._referee.question_for(request)

    def step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self._referee.step_for(who, direction)
