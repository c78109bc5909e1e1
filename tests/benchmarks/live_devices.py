"""Devices that tap in turn, in a process of their own: live_devices.py TAPS LINK...

It prints, for each tap, when it was sent and when the last device had it, by the monotonic clock.
"""

import asyncio
import json
import sys
import time

from websockets.asyncio.client import connect

from woundbox.core.live.client import Client
from woundbox.core.live.links import read_link
from woundbox.core.live.messages import Act

BETWEEN_TAPS = 0.04


class Device:
    def __init__(self, link, socket):
        self.socket, self.outbox, self.updated = socket, [], asyncio.Event()
        self.client = Client(link.token, "page", self.outbox.append)
        self.client.connected()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self):
        while True:
            data = await self.socket.recv(decode=False)
            self.client.receive(data, lambda update: "table" in update.parts and self.updated.set())

    async def flush(self):
        while self.outbox:
            await self.socket.send(self.outbox.pop(0), text=True)

    def first_box(self):
        sheet = json.loads(self.client.parts["sheet"])
        return sheet["tabs"][0]["cards"][0]["tracks"][0]["boxes"][0]["run"]


async def main(taps, links):
    devices, times = [], []
    for link in map(read_link, links):
        devices.append(device := Device(link, await connect(link.socket_url, proxy=None)))
        await device.flush()
        await device.updated.wait()
    await asyncio.sleep(0.5)
    for n in range(taps):
        device = devices[n % len(devices)]
        device.client.request(Act(0, 0, device.first_box()))
        for each in devices:
            each.updated.clear()
        sent = time.monotonic()
        await device.flush()
        for each in devices:
            await asyncio.wait_for(each.updated.wait(), 5)
        times.append((sent, time.monotonic()))
        await asyncio.sleep(BETWEEN_TAPS)
    print(json.dumps(times))
    for each in devices:
        each.listening.cancel()
        await each.socket.close()


asyncio.run(main(int(sys.argv[1]), sys.argv[2:]))
