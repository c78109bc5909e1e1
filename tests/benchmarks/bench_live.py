"""A live table on loopback: a tap until all have it, and the page's start and its waking."""

import json
import subprocess
import sys
import time
from bisect import bisect
from functools import partial
from pathlib import Path

from figures import finish, percentile, report
from playwright.sync_api import sync_playwright
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtTest import QTest
from stage import Stage

from support import ui
from support.browser import ONLY_LOOPBACK, chromium_path
from support.live import host_process
from woundbox.core.actions.seating import AddExtras
from woundbox.core.files.presets import example_sheet
from woundbox.core.live.messages import SILENT_SECONDS
from woundbox.core.records import plain
from woundbox.gui.live.page_files import page_files

DEVICES, TAPS, LOADS, WAKINGS = 8, 400, 11, 3

WHEN_USABLE = """
new MutationObserver(() => {
    if (window.usable || !document.querySelector(".pill.live")) return;
    if (!document.querySelector(".box") || !document.querySelector("input")) return;
    window.usable = new Promise((done) =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
}).observe(document, { childList: true, subtree: true, attributes: true });
"""
WAKE = """async () => {
    const start = performance.now();
    document.dispatchEvent(new Event("visibilitychange"));
    do await new Promise(requestAnimationFrame); while (!document.querySelector(".pill.live"));
    return performance.now() - start;
}"""


class PaintTimes(QObject):
    def __init__(self):
        super().__init__()
        self.ended = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, self, lambda: self.ended.append(time.monotonic()))
        return False


def taps(stage, table):
    hosting = table.live.prepared()
    hosting.start("127.0.0.1", 0)
    links = [hosting.link(seat) for seat in hosting.seats()[:DEVICES]]
    table.members.view.viewport().installEventFilter(paints := PaintTimes())
    script, output = Path(__file__).with_name("live_devices.py"), stage.folder / "times.json"
    with output.open("w") as file:
        devices = subprocess.Popen([sys.executable, script, str(TAPS), *links], stdout=file)
        while devices.poll() is None:
            stage.idle(500)
    hosting.stop()
    times = json.loads(output.read_text())
    return [
        1000 * (max(arrived, paints.ended[bisect(paints.ended, sent)]) - sent)
        for sent, arrived in times
    ]


def local_clicks(stage, table):
    who, times = table.handle.table.members[0].id, []
    for _ in range(100):
        view, point = ui.table_box(table, who, "grazes", 0)
        times.append(stage.timed(partial(QTest.mouseClick, view.viewport(), ui.LEFT, pos=point)))
        stage.idle(40)
    return times


def slowed_page(browser):
    context = browser.new_context(viewport={"width": 390, "height": 780}, is_mobile=True)
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WHEN_USABLE)
    return page, devtools


def in_browser(link):
    """Milliseconds until usable, with nothing cached; and until live again after a sleep."""
    loads, wakings = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=ONLY_LOOPBACK)
        for n in range(LOADS):
            page, devtools = slowed_page(browser)
            time.sleep(1)  # The browser is still making its new window.
            page.goto(link)
            page.wait_for_selector("input")
            loads.append(page.evaluate("window.usable"))
            if n < WAKINGS:
                devtools.send("Debugger.enable")
                devtools.send("Debugger.pause")
                time.sleep(SILENT_SECONDS + 3)  # The host has given the socket up by then.
                devtools.send("Debugger.disable")
                wakings.append(page.evaluate(WAKE))
            page.context.close()
        browser.close()
    return loads, wakings


def main():
    stage = Stage()
    table = stage.table_of([stage.write(stage.sheet()) for _ in range(DEVICES)])
    table.handle.run(AddExtras((plain(example_sheet("iapheia")),), 8, "foes"))
    table.resize(1600, 1000)
    stage.idle(1000)
    local, live = local_clicks(stage, table), taps(stage, table)
    report("a tap on 8 devices and the GM's window: median", percentile(live, 0.5), "ms")
    report("the same: p99", percentile(live, 0.99), "ms", at_most=50)
    ratio = percentile(live, 0.5) / percentile(local, 0.5)
    report("the same against the GM's own click, not hosting: median", ratio, "×")
    size = sum(len(body) for _, body in page_files().values()) / 1024
    report("the page, uncompressed", size, "KiB", at_most=100)
    path = table.own_path
    stage.manager.files.saver.flush()
    with host_process(path, stage.folder / "second home") as (_, hosted):
        loads, wakings = in_browser(next(iter(hosted["seats"].values())))
    report("usable, at a quarter of the speed: median", percentile(loads, 0.5), "ms", at_most=1000)
    report("the same: slowest", max(loads), "ms", at_most=1000)
    report("live again after a sleep: slowest", max(wakings), "ms", at_most=2000)
    stage.close()
    finish()


main()
