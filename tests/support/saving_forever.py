"""A real program that passes time at a table and saves, until it is killed."""

import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from woundbox.core.actions.time import PassTime
from woundbox.core.files.home import Home
from woundbox.core.gateway.requests import Request
from woundbox.gui.session.local import LocalSession

app = QCoreApplication([])
session = LocalSession(Home.find())
table = session.files.adopt(session.files.loader().load(Path(sys.argv[1])))
while True:
    session.submit(Request(table, PassTime(None, 1)), lambda response: None)
    session.files.saver.flush()
    print(session.state.tables[table].clock, flush=True)
