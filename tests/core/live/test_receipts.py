"""Each request applies once. tests/gui/live/test_exactly_once.py shows it with a real process."""

import random

import pytest

from support.live import MemoryTable
from support.lone import iapheia, mettle
from support.lossy import assert_applied_once, eight_devices, views_agree
from woundbox.core.actions.rolls import RollDice
from woundbox.core.iapheia.hits import MarkWound
from woundbox.core.live.messages import MOST_UNSETTLED, Act, Goodbye
from woundbox.core.records import plain
from woundbox.core.sheet import Coin


class Line:
    def __init__(self, table):
        self._host, self._waiting, self.is_closed = table.host, [], False
        self._hosts_end = type("End", (), {"send": self._waiting.append, "close": self.close})()

    def send(self, data):
        if not self.is_closed:
            self._host.receive(self._hosts_end, data)

    def arrived(self):
        found, self._waiting[:] = self._waiting[:], []
        return found

    def close(self):
        self.is_closed = True
        self._host.lost(self._hosts_end)


@pytest.mark.parametrize("seed", [1, 2])
def test_an_evening_of_crashes_on_a_bad_network(tmp_path, seed):
    coins, chance = (Coin(id="purse"),), random.Random(seed)
    party = [
        make(who, coins=coins) for make, who in zip([iapheia, mettle] * 2, "abcd", strict=True)
    ]
    table = MemoryTable(tmp_path, party)
    devices = eight_devices(table.tokens.of("abcd"), lambda: Line(table), seed)
    on_disk, lost = table.reopened(), 0
    for tick in range(500):
        if chance.random() < 0.2:
            chance.choice(devices).ask(f"request {tick}")
        for device in devices:
            device.tick()
        if chance.random() < 0.05:
            on_disk = table.reopened()
            if chance.random() < 0.7:
                table.save()
                continue
        elif chance.random() > 0.02:
            continue
        for device in devices:
            device.hang_up()
        table.restart(on_disk)
        lost += assert_applied_once(devices, table.table, table.state.sheets)
    for _ in range(80):
        for device in devices:
            device.is_lossy = False
            device.tick()
        table.save()
    assert lost
    assert not any(each.client.unsettled for each in devices)
    assert assert_applied_once(devices, table.table, table.state.sheets) == 0
    assert views_agree(devices, table.state.sheets)


def test_a_request_is_kept_until_it_is_saved(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    ada = table.join("ada")
    ada.act(MarkWound("ada", "graze"))
    assert list(ada.client.unsettled) == [1]
    table.save()
    assert not ada.client.unsettled


def test_a_repeated_roll_gets_the_same_faces(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    ada = table.join("ada")
    first = ada.act(RollDice("ada", "10d100"))
    ada.client.send(Act(1, 1, plain(RollDice("ada", "10d100"))))
    assert ada.messages[-1].reply == first
    assert len(table.table.log) == 1


def test_receipts_do_not_grow_with_requests_or_with_reloads(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    for _ in range(20):
        device = table.join("ada", "desktop")
        for _ in range(3):
            device.act(RollDice("ada", "d6"))
            table.save()
        table.host.lost(device)
    assert [(each.settled, each.applied) for each in table.receipts] == [(2, (3,))] * 16


def test_a_device_that_is_too_far_ahead_may_come_back(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    ada = table.join("ada")
    for n in range(1, MOST_UNSETTLED + 2):
        ada.client.send(Act(n, 1, {"do": "Nothing"}))
    assert [each.is_final for each in ada.messages if isinstance(each, Goodbye)] == [False]


def test_the_longest_id_of_a_sheet_leaves_room_for_a_receipt(tmp_path):
    who = "x" * 250
    table = MemoryTable(tmp_path, [iapheia(who, name="Ada")])
    table.join(who).act(MarkWound(who, "graze"))
    assert table.reopened()[table.id].receipts[0].applied == (1,)
