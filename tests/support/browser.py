"""A phone, as the system's Chromium at a phone's size.

Playwright runs on a thread of its own, so that the program's events go on while it waits.
"""

import shutil
from concurrent.futures import ThreadPoolExecutor, wait

from playwright.sync_api import expect, sync_playwright
from PySide6.QtWidgets import QApplication

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
ONLY_LOOPBACK = (
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--disable-gpu",
)
_PATIENCE_MS = 20_000


def chromium_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


class Browser:
    def __init__(self):
        self._thread = ThreadPoolExecutor(1)
        self._playwright = self.call(lambda: sync_playwright().start())
        launch = self._playwright.chromium.launch
        self._chromium = self.call(launch, executable_path=chromium_path(), args=ONLY_LOOPBACK)
        expect.set_options(timeout=_PATIENCE_MS)

    def call(self, function, *arguments, **more):
        job = self._thread.submit(function, *arguments, **more)
        while not wait([job], timeout=0.002).done:
            QApplication.processEvents()
        return job.result()

    def phone(self, width=390, height=780, dark=False, **more):
        context = self.call(
            self._chromium.new_context,
            viewport={"width": width, "height": height},
            is_mobile=True,
            has_touch=True,
            color_scheme="dark" if dark else "light",
            **more,
        )
        return Phone(self, context)

    def close(self):
        self.call(self._chromium.close)
        self.call(self._playwright.stop)
        self._thread.shutdown()


class Phone:
    """Finds things by their role and name, as a screen reader would."""

    def __init__(self, browser, context):
        self.call, self._context = browser.call, context
        self.page = self.call(context.new_page)
        self.errors = []
        self.call(self._listen)

    def _listen(self):
        self.page.set_default_timeout(_PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)

    def open(self, link, status="Live"):
        self.call(self.page.goto, link)
        self.sees(status, ".pill")
        return self

    def find(self, name, role="button"):
        """An open dialog makes all else inert."""
        scope = self.page.locator("body:not(:has(dialog[open])), dialog[open]")
        return scope.get_by_role(role, name=name, exact=True).first

    def tap(self, *names, role="button"):
        for name in names:
            self.call(lambda name=name: self.find(name, role).tap())

    def type(self, name, text):
        self.call(lambda: self.find(name, "textbox").fill(text))

    def choose(self, name, label):
        self.call(lambda: self.find(name, "combobox").select_option(label=label))

    def sees(self, text, within="body"):
        self.call(lambda: expect(self.page.locator(within)).to_contain_text(text))

    def does_not_see(self, text, within="body"):
        self.call(lambda: expect(self.page.locator(within)).not_to_contain_text(text))

    def is_pressed(self, name, pressed=True):
        state = str(pressed).lower()
        self.call(lambda: expect(self.find(name)).to_have_attribute("aria-pressed", state))

    def evaluate(self, script, argument=None):
        return self.call(self.page.evaluate, script, argument)

    def picture(self, path):
        self.call(self.page.screenshot, path=path, animations="disabled")

    def close(self):
        self.call(self._context.close)
