"""`woundbox host`: a table for players' devices, with no window."""

import json
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication

from woundbox.core.errors import Refusal
from woundbox.core.files import recovery
from woundbox.core.files.home import Home
from woundbox.core.live.tokens import WATCHER
from woundbox.core.text import shortened, tr
from woundbox.gui.app.error_log import write_error_log
from woundbox.gui.app.instance import Instance
from woundbox.gui.app.memory import prepare_interpreter
from woundbox.gui.app.stop_signals import StopSignals
from woundbox.gui.cli.arguments import Parser, whole_argument
from woundbox.gui.live.addresses import LOOPBACK
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.session.local import LocalSession


def run(arguments: Sequence[str]) -> int:
    parser = Parser(prog="woundbox host", description=tr("Host a table with no window."))
    parser.add_argument("table", type=Path, metavar="TABLE")
    parser.add_argument("--bind", metavar="ADDRESS", help=tr("one of this computer's addresses"))
    parser.add_argument("--port", type=whole_argument, metavar="N", help=tr("0 picks a free one"))
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    if not 0 <= (given.port or 0) <= 65535:
        parser.error(tr("a port is 0 to 65535"))
    address = _checked(given.bind) if given.bind is not None else None
    app = QCoreApplication.instance() or QCoreApplication(["woundbox"])
    signals = StopSignals(app)
    signals.caught.connect(app.quit)
    session = _session()
    try:
        table = session.files.adopt(session.files.loader().load(given.table))
        if table not in session.state.tables:
            raise Refusal(tr("{file} is a sheet, not a table.", file=given.table.name))
        prepare_interpreter()
        hosting = Hosting(session, table, lambda error: _report(session, error), session)
        hosting.start(
            address or hosting.address, hosting.port if given.port is None else given.port
        )
        _warn_of_absent(session)
        print(_as_json(hosting, table) if given.json else _as_text(hosting, table), flush=True)
        session.files.saver.file_changed.connect(lambda key: _warn_of_trouble(session, key))
        app.exec()
        hosting.stop()
    finally:
        session.files.saver.flush()
        session.files.stop()
    if report := session.files.unsaved_report():
        raise Refusal(report)
    return 0


def _checked(address: str) -> str:
    try:
        return LOOPBACK if address == "localhost" else str(ip_address(address))
    except ValueError:
        text = shortened(address)
        raise Refusal(tr("“{text}” is not an address, such as 192.168.1.20.", text=text)) from None


def _session() -> LocalSession:
    """It takes no lock for good, which would keep the windows from starting."""
    instance = Instance(home := Home.find())
    if instance.try_lock():
        for old, new in recovery.finish_earlier_saves(home.recovery, home.sheets):
            text = tr(
                "Changes that could not be saved to {old} have been recovered as {new}.",
                old=old,
                new=new,
            )
            print("woundbox:", text, file=sys.stderr)
    instance.stop()
    # Its saves are another writer's to any window that has the same files open.
    return LocalSession(replace(home, is_shared=True))


def _as_json(hosting: Hosting, table: str) -> str:
    links = {seat: hosting.link(seat) for seat in hosting.seats()}
    watch = links.pop(WATCHER)
    sheets = hosting.state.sheets
    return json.dumps(
        {
            "table": hosting.state.tables[table].called,
            "address": hosting.address,
            "port": hosting.port,
            "seats": links,
            "names": {seat: sheets[seat].called for seat in links},
            "watch": watch,
        }
    )


def _as_text(hosting: Hosting, table: str) -> str:
    state = hosting.state
    names = {
        seat: tr("A watching screen") if seat == WATCHER else shortened(state.sheets[seat].called)
        for seat in hosting.seats()
    }
    width = max(map(len, names.values()))
    return "\n".join(
        (
            tr("Hosting {table}. Ctrl+C stops.", table=shortened(state.tables[table].called)),
            *(f"  {name:{width}}  {hosting.link(seat)}" for seat, name in names.items()),
            tr("Traffic is not encrypted. Host only on a network that you trust."),
        )
    )


def _warn_of_absent(session: LocalSession) -> None:
    for reason in session.files.absent.values():
        print("woundbox:", reason, file=sys.stderr)


def _warn_of_trouble(session: LocalSession, document_id: str) -> None:
    if (file := session.files.files.get(document_id)) and file.trouble and not file.writing:
        text = tr("{file} cannot be saved: {cause}.", file=file.path.name, cause=file.trouble.cause)
        print("woundbox:", text, file=sys.stderr, flush=True)


def _report(session: LocalSession, error: Exception) -> None:
    print("woundbox:", repr(error), write_error_log(session.files.home, error), file=sys.stderr)
