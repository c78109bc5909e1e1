"""Devices on a bad network, which drops, delays and repeats messages, and what they asked for."""

import json
import random
from collections import Counter

from support.live import Device
from woundbox.core.actions.edits import AddRecord, AdjustCounter
from woundbox.core.actions.rolls import RollDice
from woundbox.core.live.client import MissedUpdate
from woundbox.core.live.messages import Act, Done, Goodbye
from woundbox.core.live.page import sheet_page
from woundbox.core.records import plain

DROPPED, DELAYED, REPEATED = 0.06, 0.1, 0.12
_TICKS_TO_A_PING, _TICKS_TO_JOIN = 10, 30


class LossyDevice(Device):
    """`open_line` gives a new connection, with `send`, `close`, `is_closed` and `arrived`."""

    def __init__(self, seat, token, app, open_line, seed):
        super().__init__(token, app)
        self.seat, self._open_line, self._random = seat, open_line, random.Random(seed)
        self.line, self.is_lossy, self.hears_of_saves = None, True, True
        self.mishaps = Counter()
        self.asked = {}
        """The kind and the label of each request, by its number."""
        self.replies = []
        self._now, self._queue = 0, []

    def ask(self, label):
        """Each kind leaves a trace that can be counted."""
        kind = self._random.choice(["item", "roll", "coin"])
        action = {
            "item": AddRecord(self.seat, "inventory", {"name": label, "slots": 0}),
            "roll": RollDice(self.seat, "d6", label),
            "coin": AdjustCounter(self.seat, ("coins", "purse", "amount"), 1),
        }[kind]
        n = self.client.request(Act(0, 0, plain(action)), self.replies.append)
        self.asked[n] = kind, label

    def hang_up(self):
        if self.line:
            self.line.close()
        self.line, self._queue = None, []
        self.client.disconnected()

    def tick(self):
        self._now += 1
        if self.line is None:
            self.line, self._now = self._open_line(), 0
            self.client.connected()
        for data in self.line.arrived():
            if self.hears_of_saves or not _tells_of_a_save(json.loads(data)):
                self._carry(self.take, data)
        due = [each for each in self._queue if each[0] <= self._now]
        self._queue = [each for each in self._queue if each[0] > self._now]
        try:
            for _, deliver, data in due:
                deliver(data)
        except MissedUpdate:
            self.hang_up()
            return
        if self.line.is_closed or (self._now > _TICKS_TO_JOIN and not self.client.is_live):
            self.hang_up()
        elif self._now % _TICKS_TO_A_PING == 0:
            self.client.ping()

    def transmit(self, data):
        self._carry(self.line.send, data)

    def _carry(self, deliver, data):
        def happens(name, chance):
            self.mishaps[name] += (it_does := self.is_lossy and self._random.random() < chance)
            return it_does

        for _ in range(0 if happens("dropped", DROPPED) else 1 + happens("repeated", REPEATED)):
            delay = self._random.randint(1, 25) if happens("delayed", DELAYED) else 0
            self._queue.append((self._now + delay, deliver, data))


def _tells_of_a_save(message):
    return message["is"] == "Settled" or message.get("settled")


def eight_devices(tokens, open_line, seed):
    """Four seats, each with two devices, of every pair of kinds."""
    apps = ["page", "page", "page", "desktop", "desktop", "page", "desktop", "desktop"]
    seats = [seat for seat in tokens for _ in range(2)]
    return [
        LossyDevice(seat, tokens[seat], app, open_line, seed * 100 + at)
        for at, (seat, app) in enumerate(zip(seats, apps, strict=True))
    ]


def assert_applied_once(devices, table, sheets):
    """What is settled is there once, and the rest at most once. Returns how many are not there."""
    missing = 0
    for seat in {each.seat for each in devices}:
        sheet = sheets[seat]
        rolls = _rolls(sheet.log)
        assert rolls == _rolls(entry for entry in table.log if entry.who == (seat,))
        found = rolls + Counter(item.name for item in sheet.inventory)
        coins = Counter()
        for device in (each for each in devices if each.seat == seat):
            assert all(isinstance(reply, Done) for reply in device.replies), device.replies
            assert not [m for m in device.messages if isinstance(m, Goodbye) and m.is_final]
            for n, (kind, label) in device.asked.items():
                is_settled = n not in device.client.unsettled
                if kind == "coin":
                    coins[is_settled] += 1
                else:
                    assert is_settled <= found[label] <= 1, f"{label} applied {found[label]} times"
                    missing += not found[label]
        assert coins[True] <= sheet.coins[0].amount <= coins.total()
        missing += coins.total() - sheet.coins[0].amount
    return missing


def _rolls(log):
    return Counter(entry.text.partition(",")[0] for entry in log if entry.dice)


def views_agree(devices, sheets):
    """With one another, and with these sheets."""
    clients = [each.client for each in devices]
    if not all(each.is_live for each in clients):
        return False
    if len({(each.parts["table"], each.parts["log"]) for each in clients}) > 1:
        return False
    for device in devices:
        sheet = sheets[device.seat]
        if "own" in device.client.parts:
            fields = {name: device.part("own")[name] for name in ("inventory", "coins")}
            fields |= device.lists
            if fields != {name: plain(getattr(sheet, name)) for name in fields}:
                return False
        elif device.part("sheet") != plain(sheet_page(sheet)):
            return False
    return True
