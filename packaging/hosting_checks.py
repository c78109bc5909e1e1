"""Trying what a build needs for hosting: its files, and `woundbox host` as its own process."""

import http.client
import json
import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tools import PROJECT, Failure, emptied, expect
from woundbox.core.live.client import Client
from woundbox.core.live.links import Link, read_link

_PATIENCE_SECONDS = 120


def bundled_files(folder: Path) -> None:
    """`folder` holds the frozen program."""
    resources = next(folder.rglob("NOTICES.txt")).parent
    expect(
        _contents(resources / "page") == _contents(PROJECT / "resources/page"),
        "the players' page is bundled whole",
    )
    notices = (resources / "NOTICES.txt").read_text(encoding="utf-8")
    expect(
        all(f"\n{name} " in notices for name in ("websockets", "segno", "charset-normalizer")),
        "its licence notices are whole",
    )
    unwanted = ("libssl", "libcrypto", "_ssl", "_hashlib", "playwright", "greenlet")
    expect(
        not [path for path in folder.rglob("*") if path.name.startswith(unwanted)],
        "it holds neither OpenSSL nor a browser's driver",
    )


def example_table(scratch: Path) -> Path:
    """A copy, since a host saves what it hosts."""
    copy = shutil.copytree(PROJECT / "resources/examples/table", emptied(scratch) / "table")
    return next(copy.glob("*.wbtable"))


def host_command(*command: object, **variables: object) -> None:
    """`command` ends with `host TABLE`."""
    with subprocess.Popen(
        [*map(str, command), "--bind", "127.0.0.1", "--port", "0", "--json"],
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        watchdog = threading.Timer(_PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            if not (line := process.stdout.readline()):
                raise Failure(f"host printed no links:\n{process.stderr.read().decode()}")
            _visit(read_link(next(iter(json.loads(line)["seats"].values()))))
            process.send_signal(signal.SIGINT)
            expect(process.wait() == 0, "Ctrl+C stops it")
        except (OSError, WebSocketException) as error:
            raise Failure(f"host did not answer: {error!r}") from None
        finally:
            watchdog.cancel()
            process.kill()


def _visit(link: Link) -> None:
    browser = http.client.HTTPConnection(link.address, link.port, timeout=_PATIENCE_SECONDS)
    browser.request("GET", "/")
    expect(b"<title>" in browser.getresponse().read(), "the host command serves the page")
    with connect(link.socket_url, proxy=None, max_size=None) as socket:
        client = Client(link.token, "desktop", lambda data: socket.send(data, text=True))
        client.connected()
        client.receive(socket.recv(_PATIENCE_SECONDS, decode=False))
        expect(client.is_live, "a player joins it")


def _contents(folder: Path) -> dict[Path, bytes]:
    """Less the type declarations, which no browser loads."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".ts")
    return {path.relative_to(folder): path.read_bytes() for path in files}
