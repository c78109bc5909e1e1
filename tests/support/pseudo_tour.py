"""Run as a program: plays everything in the pseudo-language, and prints what was said as JSON."""

import contextlib
import csv
import io
import json
import sys
from pathlib import Path

from support import pseudo

FOLDER = Path(sys.argv[1])
if "--english" not in sys.argv:
    pseudo.install(FOLDER)

# ruff: noqa: E402
from msgspec.structs import replace

from support import cases
from support.engine_driver import EngineDriver
from woundbox.core import status
from woundbox.core.errors import Refusal
from woundbox.core.files.presets import example_sheet, presets
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.mettle.sheet import MettleOptions
from woundbox.core.registry import SYSTEMS, system_of
from woundbox.core.roster.writing import as_csv, as_rows
from woundbox.core.sharing.news import with_news
from woundbox.core.sheet import Other
from woundbox.gui.launch import main

CASES = Path(__file__).parents[1] / "cases"
said = []
"""Pairs: a text, and what was typed, whose words it may repeat."""


class Listener(EngineDriver):
    def __init__(self, case):
        super().__init__(case)
        self.typed = " ".join([*case["characters"], "Piece Pool"])

    def _do(self, step):
        before = dict(self.game.sheets)
        try:
            result = super()._do(step)
        except Refusal as refusal:
            self.hear(str(refusal))
            raise
        if last := self.game.to_undo("the table"):
            self.hear(last.name)
        for who, sheet in self.game.sheets.items():
            for entry in with_news({who: before[who]}, {who: sheet}, "0")[who].log[-8:]:
                self.hear(entry.line, entry.why)
            for each in status.conditions(sheet):
                self.hear(each.name, each.effect, each.ends, each.short)
            if outlook := status.outlook(sheet):
                self.hear(outlook.title, outlook.text, outlook.short)
            self.hear(*status.oddities(sheet), *map(" ".join, system_of(sheet).summary(sheet)))
        return result

    def hear(self, *texts):
        said.extend((text, self.typed) for text in texts)


def command(*arguments, typed=""):
    with (
        contextlib.redirect_stdout(out := io.StringIO()),
        # With nothing typed, the output is compared between languages, and remarks would differ.
        contextlib.redirect_stderr(io.StringIO() if typed is None else out),
        contextlib.suppress(SystemExit),
    ):
        main(arguments)
    if "--json" not in arguments and typed is not None:
        said.append((out.getvalue(), " ".join((*arguments, typed, "woundbox"))))
    return out.getvalue()


def saved(name, data):
    (FOLDER / name).write_bytes(data)
    return str(FOLDER / name)


for case in () if "--english" in sys.argv else cases.load(CASES / "rules"):
    cases.play(case, driver := Listener(case))
    last = encode_sheet(SheetFile(next(iter(driver.game.sheets.values()))))
    command("show", saved("last.wbsheet", last), typed=f"{driver.typed} Iapheia Mettle")

for example in json.loads((CASES / "dice" / "notation.json").read_bytes()):
    faces = ",".join(map(str, example.get("faces", ())))
    command("roll", f"--faces={faces}", "--", example["text"], typed="x q")
for words in (
    *("roll 2d6 --faces=1", "roll d6 --faces=7", "roll d6 --faces=x", "roll d6 --nonsense"),
    *("odds 2d6!", "odds d20<=9", "odds 2d6 --pt 6", "odds 2d6 --pt x", "odds 2d6 --pt"),
    *("odds 2d6 --grit 1", "odds 200d1000", "show missing", "export x", "import missing"),
):
    command(*words.split())
command("show", typed="FILE")
command("export", "x", "--paper", "y", typed="a4 letter")
COMMANDS = "show roll odds import export forecast host"
for name in ("", *COMMANDS.split()):
    flags = "h help version self test screenshot json faces pt grit into pdf csv pages paper"
    flags += " encoding NAME iapheia mettle worksheet odd cells notes skip encounter fights seed"
    flags += " KEY check list"
    flags += " bind ADDRESS port"
    values = "FILE TABLE PNG TEXT DICE N DIR OUT sheets cards blank rules a4 letter"
    command(*name.split(), "--help", typed=f"{flags} {values} {COMMANDS}")

blank = json.loads(encode_sheet(SheetFile(SYSTEMS["iapheia"].sheet_type(id="x"))))
for change in (
    *({"grit": "x"}, {"grit": 100}, {"name": "x" * 999}, {"wounds": [{"id": "x"}]}),
    {"wounds": [{"id": "x", "kind": "x"}]},
):
    bad = saved("bad.wbsheet", json.dumps(blank | change).encode())
    command("show", bad, typed=json.dumps(change) + " kind")

party = [
    replace(example_sheet("iapheia"), options=IapheiaOptions(dice_cap=3, penalties_stack=False)),
    replace(example_sheet("mettle"), options=MettleOptions(at_zero="dying")),
]
said += [(heading, "") for heading in as_rows(party)[0]]
said += [(each["name"], "") for key in SYSTEMS for part in presets(key).values() for each in part]
csv.writer(own := io.StringIO()).writerows(as_rows(party))
english = "Name,Weapon,Armour,PT,Occupied hands hinder\nA,Pistol,Mail vest,6,\nB,Sword,,,Everyone"
stored = {
    "csv": as_csv(party).decode("utf-8-sig"),
    "round trip": command("import", saved("party.csv", as_csv(party)), typed=None),
    "own headings": command("import", saved("own.csv", own.getvalue().encode()), typed=None),
    "english": command("import", saved("english.csv", english.encode()), typed=None),
    "show": command("show", saved("one.wbsheet", encode_sheet(SheetFile(party[1]))), "--json"),
    "someone": Other.named("").id,
}
print(json.dumps({"said": sorted(set(said)), "stored": stored}))
