"""A real program that passes time at a table and saves, until it is killed."""

import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from woundbox.core.actions.time import PassTime
from woundbox.core.dice.source import Dice
from woundbox.core.files.home import Home
from woundbox.gui.session.session import Session

app = QCoreApplication([])
session = Session(Home.find())
table = session.library.open(Path(sys.argv[1]))
while True:
    session.perform(table, PassTime(None, 1), Dice())
    session.library.saver.flush()
    print(session.game.tables[table].clock, flush=True)
