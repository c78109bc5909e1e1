"""What a player's Woundbox remembers of a table from one evening to the next."""

import shutil
from pathlib import Path

from support.lone import iapheia
from woundbox.core.files import contents
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.files.versions import Versions
from woundbox.gui.live.last_link import last_link
from woundbox.gui.live.own_copy import OwnCopy

RELEASED = Path(__file__).parents[2] / "formats" / "2" / "home" / "joined"


def test_released_notes_still_give_the_link_and_the_base_of_a_merge(home, monkeypatch):
    shutil.copytree(RELEASED, home / "joined")
    monkeypatch.chdir(home)  # The fixture's path is relative.
    (home / "Ada.wbsheet").write_bytes(encode_sheet(SheetFile(iapheia(grazes=1, notes="Mine"))))
    own = Home.under(home)
    assert last_link(own).url == "http://192.168.1.20:47615/#0123456789abcdefghijkl"
    at_table = iapheia(grazes=1, level=2)
    OwnCopy(own, Versions(own.versions), "the-table", "ada").keep(at_table, at_table)
    kept = contents.read(home / "Ada.wbsheet").main
    assert (kept.notes, kept.level, kept.grazes) == ("Mine", 2, 1)
