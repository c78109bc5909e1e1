"""A real program that passes time at a table and saves, until it is killed."""

import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from woundbox.core.actions.time import PassTime
from woundbox.core.dice.source import Dice
from woundbox.core.files.home import Home
from woundbox.gui.workspace import Workspace

app = QCoreApplication([])
workspace = Workspace(Home.find())
table = workspace.library.open(Path(sys.argv[1]))
while True:
    workspace.perform(table, PassTime(None, 1), Dice())
    workspace.library.saver.flush()
    print(workspace.game.tables[table].clock, flush=True)
