"""Remembering each device's requests, so that one that is sent again applies only once."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundbox.core.live.messages import Answer, Done
from woundbox.core.table import Receipt

_DEVICES_FOR_A_SEAT = 16


class Receipts:
    """Answers are kept in memory. Which requests applied is saved with the table too."""

    def __init__(self, saved: Iterable[Receipt]) -> None:
        self._receipts = {each.id: each for each in saved}
        self._answers: dict[str, dict[int, Answer]] = {}

    def to_save(self) -> tuple[Receipt, ...]:
        return tuple(self._receipts.values())

    def forget_before(self, device: str, oldest: int) -> None:
        """`device` is a seat and a device's id, with a colon between."""
        old = self._receipts.pop(device, None) or self._new(device)
        settled = max(old.settled, oldest - 1)
        applied = tuple(n for n in old.applied if n > settled)
        self._receipts[device] = replace(old, settled=settled, applied=applied)
        answers = self._answers.get(device, {})
        self._answers[device] = {n: each for n, each in answers.items() if n > settled}

    def unsettled(self, device: str) -> int:
        return len(self._answers[device].keys() | self._receipts[device].applied)

    def earlier_answer(self, device: str, n: int) -> Answer | None:
        """None if the request is new. After a restart, only that it applied is known."""
        receipt = self._receipts[device]
        is_known = n <= receipt.settled or n in receipt.applied
        return self._answers[device].get(n) or (Answer(n, Done()) if is_known else None)

    def note(self, device: str, answer: Answer) -> None:
        self._answers[device][answer.n] = answer
        if not answer.settled:
            receipt = self._receipts[device]
            self._receipts[device] = replace(receipt, applied=(*receipt.applied, answer.n))

    def settle(self, device: str, n: int) -> None:
        if answer := self._answers.get(device, {}).get(n):
            self._answers[device][n] = replace(answer, settled=True)

    def _new(self, device: str) -> Receipt:
        """It takes the place of the seat's device that has been silent for longest."""
        seat = device.rpartition(":")[0]
        others = [key for key in self._receipts if key.rpartition(":")[0] == seat]
        for key in others[: 1 - _DEVICES_FOR_A_SEAT]:
            del self._receipts[key]
            self._answers.pop(key, None)
        return Receipt(id=device)
