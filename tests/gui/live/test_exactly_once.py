"""Eight devices on a bad network, and a real host that is killed and started again."""

import contextlib
import itertools
import random
import time
from collections import Counter

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support.live import PATIENCE_SECONDS, host_process, write_table
from support.lone import iapheia, mettle
from support.lossy import assert_applied_once, eight_devices, views_agree
from woundbox.core.files import contents
from woundbox.core.live.links import Link, read_link
from woundbox.core.live.messages import Answer
from woundbox.core.sheet import Coin

SEED = 7
TICK_SECONDS = 0.01


class Line:
    def __init__(self, port):
        url, self._stack = Link("127.0.0.1", port, "").socket_url, contextlib.ExitStack()
        self._socket = self._stack.enter_context(
            connect(url, proxy=None, max_size=None, max_queue=None, close_timeout=0)
        )
        self.is_closed = False

    def send(self, data):
        with contextlib.suppress(ConnectionClosed):
            self._socket.send(data, text=True)

    def arrived(self):
        try:
            while True:
                yield self._socket.recv(timeout=0, decode=False)
        except ConnectionClosed:
            self.is_closed = True
        except TimeoutError:
            return

    def close(self):
        self._stack.close()


class Evening:
    def __init__(self, folder, home):
        makers = dict(zip("abcd", [iapheia, mettle] * 2, strict=True))
        party = [make(who, coins=(Coin(id="purse"),)) for who, make in makers.items()]
        self.path, self._home = write_table(folder, party), home
        self.random, self._labels = random.Random(SEED), itertools.count()
        self.port, self.devices, self._links = 0, [], None

    @contextlib.contextmanager
    def hosted(self):
        with host_process(self.path, self._home, self.port) as (process, said):
            if not self._links:
                self.port, self._links = said["port"], said["seats"]
                tokens = {seat: read_link(link).token for seat, link in self._links.items()}
                self.devices = eight_devices(tokens, lambda: Line(self.port), SEED)
            assert said["seats"] == self._links
            try:
                yield process
            finally:
                for device in self.devices:
                    device.hang_up()

    def ask(self, count):
        for _ in range(count):
            self.random.choice(self.devices).ask(f"request {next(self._labels)}")

    def play_until(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < deadline
            for device in self.devices:
                device.tick()
            for _ in range(10):  # A save takes only a few milliseconds.
                if not is_done():
                    time.sleep(TICK_SECONDS / 10)

    def on_disk(self):
        sheets = {who: contents.read(self.path.with_name(f"{who}.wbsheet")).main for who in "abcd"}
        return contents.read(self.path).main, sheets

    def missing(self):
        return assert_applied_once(self.devices, *self.on_disk())

    def unsettled(self):
        return sum(len(each.client.unsettled) for each in self.devices)

    def when_applied(self):
        """Some have applied, and their save is not due yet."""
        marks = [(each, len(each.messages)) for each in self.devices]
        wanted = self.random.randint(3, 6)

        def is_time():
            new = (message for each, mark in marks for message in each.messages[mark:])
            return sum(isinstance(each, Answer) and not each.settled for each in new) >= wanted

        return is_time

    def when_half_saved(self):
        """The first file of a batch has been replaced."""
        return self._when_replaced(any, [self.path, *self.path.parent.glob("*.wbsheet")])

    def when_saved_and_not_told(self):
        return self._when_replaced(all, [self.path])

    def when_some_are_settled(self):
        wanted = self.unsettled() - self.random.randint(6, 10)
        return lambda: self.unsettled() <= wanted

    def _when_replaced(self, how_many, paths):
        before = {path: path.stat().st_mtime_ns for path in paths}
        return lambda: how_many(path.stat().st_mtime_ns != old for path, old in before.items())


def test_every_settled_request_has_applied_once_and_all_views_agree(tmp_path, home):
    evening = Evening(tmp_path / "campaign", home)
    moments = [
        evening.when_applied,
        evening.when_half_saved,
        evening.when_saved_and_not_told,
        evening.when_some_are_settled,
    ]
    evening.random.shuffle(moments)
    after_kills = []
    for moment in [*moments, None]:
        with evening.hosted() as process:
            # By now the host has finished any save that the kill broke off.
            after_kills.append((evening.missing(), evening.unsettled()))
            evening.ask(12)
            for device in evening.devices:
                device.hears_of_saves = moment != evening.when_saved_and_not_told
            if moment:
                evening.play_until(moment())
            else:
                evening.play_until(lambda: not evening.unsettled())
                for device in evening.devices:
                    device.is_lossy = False
                sheets = evening.on_disk()[1]
                evening.play_until(lambda: views_agree(evening.devices, sheets))  # noqa: B023
            process.kill()
            process.wait()
    assert evening.missing() == 0

    # The evening had what it was meant to: work that a kill lost, and saves that nobody heard of.
    assert any(missing for missing, _ in after_kills)
    assert any(missing < unsettled for missing, unsettled in after_kills)
    mishaps = sum((each.mishaps for each in evening.devices), Counter())
    assert mishaps.keys() == {"dropped", "delayed", "repeated"}
