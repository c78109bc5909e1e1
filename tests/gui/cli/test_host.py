import contextlib
import errno
import gzip
import json
import signal
import socket
import sys
from functools import partial

import pytest
import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, Signal

from support.live import SocketDevice, host_process, write_table
from support.lone import iapheia
from woundbox.core.files import contents
from woundbox.core.iapheia.hits import MarkWound
from woundbox.core.live.links import read_link
from woundbox.gui.cli import host
from woundbox.gui.launch import main
from woundbox.gui.session.local import LocalSession


class NoSignals(QObject):
    caught = Signal()


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "campaign", [iapheia(), iapheia("bo")], [iapheia("orc")])


@pytest.fixture
def run(qapp, capsys, monkeypatch):
    """The command in this process. It stops as soon as it has begun to host."""
    monkeypatch.setattr(host, "StopSignals", NoSignals)
    monkeypatch.setattr(host, "prepare_interpreter", lambda: None)
    monkeypatch.setattr(QCoreApplication.instance(), "exec", lambda: 0)

    monkeypatch.setattr(host, "LocalSession", partial(LocalSession, parent=(owner := QObject())))

    def run(path, *more, bind="127.0.0.1", port=0):
        try:
            code = main(["host", str(path), "--bind", bind, "--port", str(port), *more])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    yield run
    shiboken6.delete(owner)  # Or a collection on a later test's thread would do it.


def test_json_is_one_line_with_a_link_for_each_seat(run, table):
    code, out, err = run(table, "--json")
    assert (code, out.count("\n"), err) == (0, 1, "")
    said = json.loads(out)
    assert said["names"] == {"ada": "Ada", "bo": "Bo"}
    links = [read_link(each) for each in (said["seats"]["ada"], said["seats"]["bo"], said["watch"])]
    assert {each[:2] for each in links} == {("127.0.0.1", said["port"])}
    assert len({each.token for each in links}) == 3


def test_links_survive_a_restart(run, table):
    said = json.loads(run(table, "--json")[1])
    out = run(table, port=said["port"])[1]
    assert all(link in out for link in (*said["seats"].values(), said["watch"]))
    assert "not encrypted" in out


def test_a_port_that_is_taken(run, table):
    with socket.create_server(("127.0.0.1", 0)) as other:
        code, out, err = run(table, port=other.getsockname()[1])
    assert (code, out) == (2, "")
    assert "is taken or reserved" in err


def test_an_address_that_this_computer_lacks(run, table, monkeypatch):
    def lacking(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", lacking)
    code, _, err = run(table)
    assert code == 2
    assert "does not have the address 127.0.0.1" in err


@pytest.mark.parametrize(
    ("file", "given", "says"),
    [
        ("Table.wbtable", {"bind": "the kitchen"}, "is not an address"),
        ("Table.wbtable", {"port": 65536}, "a port is 0 to 65535"),
        ("ada.wbsheet", {}, "ada.wbsheet is a sheet, not a table"),
        ("Gone.wbtable", {}, "there is no such file"),
    ],
)
def test_a_mistake_is_named(run, table, file, given, says):
    code, out, err = run(table.with_name(file), **given)
    assert (code, out) == (2, "")
    assert says in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to send")
def test_it_saves_when_told_to_stop_and_keeps_tokens_in_one_file(table, home, tmp_path, capfd):
    with host_process(table, home) as (process, said):
        ada = SocketDevice(said["seats"]["ada"])
        with contextlib.closing(ada.socket):
            ada.wait_for_view().act(MarkWound("ada", "graze"))
            process.send_signal(signal.SIGTERM)
            ada.wait_until(lambda: not ada.client.unsettled)
        assert (process.wait(), process.stdout.read()) == (0, b"")
    assert contents.read(table.with_name("ada.wbsheet")).main.grazes == 1
    assert capfd.readouterr().err == ""

    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    versions = {path: gzip.decompress(data) for path, data in files.items() if path.suffix == ".gz"}
    assert any(b"receipts" in data for data in versions.values())
    for link in (*said["seats"].values(), said["watch"]):
        token = read_link(link).token.encode()
        holders = [path for path, data in (files | versions).items() if token in data]
        assert [path.parent for path in holders] == [home / "hosting"]
    assert (home / "hosting").stat().st_mode & 0o077 == 0
