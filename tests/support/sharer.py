"""A real program that plays on a shared sheet. It answers each line of input with one of output."""

import json
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from support import ui
from support.program import Program
from woundbox.core.files.home import Home


class Puppet(QObject):
    heard = Signal(str)

    def __init__(self):
        super().__init__()
        self.program = Program(Home.find().data)
        self.program.stop_painting()
        self.window = self.program.open(Path(sys.argv[1]))
        self.asked = False
        self.program.manager.files.saver.file_changed.connect(self.watch)
        self.heard.connect(self.obey)

    def watch(self):
        self.asked |= self.window.trouble_banner.isVisible()

    def obey(self, line):
        if line == "round":
            ui.click(self.window, "next_round")
        elif line == "quit":
            self.program.manager.quit()
            QApplication.exit()
            return
        elif line != "look":
            ui.click_row(self.window, f"boxes:{line}", len(ui.shapes(self.window, line)) - 1)
        sheet = self.window.document
        marks = sum(entry.text == "Marked" for entry in sheet.log)
        state = [sheet.clock, sheet.grazes, sorted(w.kind for w in sheet.wounds), marks]
        print(
            json.dumps({"state": state, "asked": self.asked, "saved": self.window.file.saved}),
            flush=True,
        )

    def listen(self):
        for line in sys.stdin:
            self.heard.emit(line.strip())
        self.heard.emit("quit")


app = QApplication([])
puppet = Puppet()
threading.Thread(target=puppet.listen, daemon=True).start()
app.exec()
