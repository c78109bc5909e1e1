"""The self-test hosts on loopback alone, and names the step of hosting that fails."""

import shutil
import socket
import sys
import threading

import pytest

from woundbox import resources
from woundbox.core.errors import Refusal
from woundbox.core.live import acting
from woundbox.core.live.tokens import Tokens
from woundbox.core.live.views import Views
from woundbox.gui.cli import self_test, self_test_hosting
from woundbox.gui.live import page_files, server
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.session.files.saver import Saver


@pytest.fixture
def run(qapp, monkeypatch, capsys):
    """Runs the self-test without its sheets. Returns its status, its output and its errors."""
    monkeypatch.setattr(self_test, "_play", lambda *_: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    quits = qapp.quitOnLastWindowClosed()
    yield lambda: (self_test.self_test(qapp, None), *capsys.readouterr())
    qapp.setQuitOnLastWindowClosed(quits)
    assert "hosting" not in [each.name for each in threading.enumerate()]


@pytest.fixture
def failure(run):
    def reason():
        status, output, errors = run()
        assert (status, output, len(errors.splitlines())) == (1, "", 1)
        assert errors.startswith("self-test failed: hosting a table: ")
        return errors

    return reason


@pytest.fixture
def impatient(monkeypatch):
    """Call it once the steps that should work are over."""
    return lambda *_: monkeypatch.setattr(self_test_hosting, "MOST_WAIT_MS", 1000)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_it_hosts_on_a_free_port_of_loopback_alone(run, monkeypatch, qapp):
    places, create = [], socket.create_server
    monkeypatch.setattr(
        socket, "create_server", lambda place, **more: places.append(place) or create(place, **more)
    )
    assert run() == (0, f"self-test passed ({qapp.platformName()})\n", "")
    assert places == [("127.0.0.1", 0)]


def test_a_library_is_missing(failure, monkeypatch):
    monkeypatch.delitem(sys.modules, self_test_hosting.__name__)
    monkeypatch.setitem(sys.modules, "segno", None)
    assert "segno" in failure()


def test_it_may_not_listen(failure, monkeypatch):
    monkeypatch.setattr(socket, "create_server", raising(OSError(0, "No sockets here")))
    assert "No sockets here" in failure()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", '<script type="module" src="lost.js"></script>'),
        ("module.js", 'import { draw } from "./lost.js";'),
    ],
)
def test_the_page_names_a_file_that_the_build_lacks(failure, monkeypatch, tmp_path, name, text):
    for folder in ("page", "icons", "examples"):
        shutil.copytree(resources.FOLDER / folder, tmp_path / "resources" / folder)
    (tmp_path / "resources" / "page" / name).write_text(text)
    monkeypatch.setattr(resources, "FOLDER", tmp_path / "resources")
    assert "/lost.js was not served" in failure()


def test_a_file_arrives_damaged(failure, monkeypatch):
    damaged = {**page_files.page_files(), "/woundbox.svg": ("image/svg+xml", b"<svg")}
    monkeypatch.setattr(server, "page_files", lambda: damaged)
    assert "/woundbox.svg was not served" in failure()


def test_the_socket_does_not_open(failure, monkeypatch):
    monkeypatch.setattr(server, "SOCKET_PATH", "/elsewhere")
    assert "could not join: server rejected WebSocket connection: HTTP 404" in failure()


def test_the_link_is_not_accepted(failure, monkeypatch):
    monkeypatch.setattr(Tokens, "seat_with", lambda *_: None)
    assert "could not join: This link is mistyped" in failure()


def test_a_fault_in_the_host_is_named(failure, monkeypatch):
    monkeypatch.setattr(acting, "read_action", raising(KeyError("planted")))
    assert "KeyError('planted')" in failure()


def test_the_wound_is_refused(failure, monkeypatch):
    monkeypatch.setattr(acting, "permitted", raising(Refusal("Not today.")))
    assert "not applied: Refused(reason='Not today.'" in failure()


def test_the_wound_is_not_shown(failure, monkeypatch, impatient):
    update = Views.update
    monkeypatch.setattr(
        Views,
        "update",
        lambda views, sent, *more: impatient() if sent.serial else update(views, sent, *more),
    )
    assert "not shown the wound" in failure()


def test_the_wound_never_settles(failure, monkeypatch, impatient):
    monkeypatch.setattr(Saver, "when_safe", impatient)
    assert "was not saved" in failure()


def test_the_wound_settles_before_it_is_in_the_file(failure, monkeypatch):
    monkeypatch.setattr(Saver, "touch", lambda *_: None)
    monkeypatch.setattr(Hosting, "save_receipts", lambda _, __, then: then())
    assert "not in the sheet’s file" in failure()
