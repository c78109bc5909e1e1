"""A session as one at the far end of a socket would be: requests travel as JSON, answers lag."""

import random
from collections import deque

import msgspec

from woundbox.core.dice.source import Answer
from woundbox.core.game import Game
from woundbox.core.gateway.referee import Referee
from woundbox.core.gateway.requests import Applied, Redo, Request, Undo
from woundbox.core.wire import decode_action
from woundbox.gui.session.session import Session

_TRAVEL = {"Undo": Undo(), "Redo": Redo()}


class DistantSession(Session):
    """It answers nothing until `deliver` is called."""

    def __init__(self, *documents):
        super().__init__()
        self._game = Game()
        self._game.add(documents)
        self._referee = Referee(self._game, random.Random(1))
        self._state = self._game.snapshot()
        self._sent = deque()

    @property
    def state(self):
        return self._state

    def submit(self, request, respond):
        self._sent.append((msgspec.json.encode(request), respond))

    def question_for(self, request):
        return self._referee.question_for(request)

    def step_for(self, who, direction):
        return self._referee.step_for(who, direction)

    def deliver(self, most=100):
        for _ in range(min(most, len(self._sent))):
            data, respond = self._sent.popleft()
            response = self._referee.answer(_request_from(data))
            self._state = self._game.snapshot()
            if isinstance(response, Applied) and response.changed:
                self.changed.emit(response.changed)
            respond(response)


def _request_from(data):
    fields = msgspec.json.decode(data)
    action = _TRAVEL.get(fields["action"]["do"]) or decode_action(
        msgspec.json.encode(fields["action"])
    )
    dice = msgspec.convert(fields["dice"], tuple[Answer, ...])
    return Request(**fields | {"action": action, "dice": dice, "choices": tuple(fields["choices"])})
