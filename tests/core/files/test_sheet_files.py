import json
import os
import stat
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from support.formats import cut_to
from support.lone import Party, iapheia
from woundbox.core.actions.edits import AddRecord
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, envelope, names, presets
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet, read_sheet
from woundbox.core.registry import SYSTEMS, system_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Item

FORMATS = Path(__file__).parents[2] / "formats"
SHEET = iapheia(name="Zoë", inventory=(Item(id="rope"), Item(id="lamp")))
TEXT = encode_sheet(SheetFile(SHEET)).decode()
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and links")


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields).encode()


@pytest.mark.parametrize("version", range(1, envelope.VERSION + 1))
@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_a_file_of_every_version_opens_whole(version, rules):
    path = FORMATS / str(version) / f"{rules}.wbsheet"
    file = read_sheet(path)
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert system_of(file.sheet).state(file.sheet) == expected
    assert file.unknown == {}
    saved_again = json.loads(encode_sheet(file))
    old = json.loads(path.read_bytes()) | {"version": envelope.VERSION}
    assert cut_to(old, saved_again) == old


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_sheet_saved_by_an_editor_reads_the_same(encoding):
    reordered = json.dumps(json.loads(TEXT), sort_keys=True, indent="\t", ensure_ascii=False)
    assert decode_sheet(reordered.replace("\n", "\r\n").encode(encoding)).sheet == SHEET


def test_unknown_fields_survive_a_save_and_follow_their_item():
    raw = json.loads(TEXT)
    raw["mood"], raw["options"]["fumbles"] = {"a": [1]}, True
    raw["inventory"][0]["cursed"], raw["inventory"][1]["lit"] = True, False
    file = decode_sheet(json.dumps(raw).encode())
    lamp_only = replace(file.sheet, inventory=file.sheet.inventory[1:])
    saved = json.loads(encode_sheet(replace(file, sheet=lamp_only)))
    assert (saved["mood"], saved["options"]["fumbles"]) == ({"a": [1]}, True)
    assert saved["inventory"] == raw["inventory"][1:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (TEXT.encode()[:200], "stops short"),
        (b'{\n"format": nope}', "not valid JSON at line 2"),
        (b"\x89PNG\r\n", "line 1 is not Unicode text"),
        (b"[1]", "does not say “format”"),
        (b"[" * 200_000, "nested more than 64"),
        (changed(extra=json.loads("[" * 70 + "]" * 70)), "nested more than 64"),
        (changed(version=envelope.VERSION + 1), "a newer Woundbox saved it"),
        (changed(rules="chess"), "no rules called “chess”"),
        (changed(base_pt="six"), "at base_pt, expected a whole number"),
        (changed(inventory=[{"id": "a", "slots": -1}]), r"at inventory\[0\].slots"),
        (changed(inventory=[{"id": "a"}, {"id": "a"}]), "inventory have the same id"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_names_the_cause_and_is_left_alone(tmp_path, data, cause):
    path = tmp_path / "bad.wbsheet"
    path.write_bytes(data)
    with pytest.raises(Refusal, match=f"bad.wbsheet cannot be opened: .*{cause}"):
        read_sheet(path)
    assert path.read_bytes() == data


def test_missing_files_and_folders_are_refused(tmp_path):
    with pytest.raises(Refusal, match="no such file"):
        read_sheet(tmp_path / "gone.wbsheet")
    with pytest.raises(Refusal, match="a folder"):
        read_sheet(tmp_path)


@posix_only
def test_a_save_keeps_permissions_and_links(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    disk.write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "sheet"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        disk.write_whole(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("sheet", b"old")]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../etc/passwd", "etc passwd"),
        ('a<b>:"c"?', "a b c"),
        ("con", "_con"),
        ("NUL.txt", "_NUL.txt"),
        ("...", "Unnamed"),
        ("é" * 200, "é" * 60),
    ],
)
def test_any_name_makes_a_safe_file_name(name, stem):
    assert names.safe_stem(name) == stem


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_preset_can_be_added(rules):
    party = Party(presets.example_sheet(rules))
    for name, items in presets.presets(rules).items():
        for values in items:
            party.do(AddRecord(party.first, name, values))
            assert getattr(party.sheet, name)[-1].name == values["name"]


def test_a_whole_character_of_format_2_opens_whole():
    path = FORMATS / "2" / "wizard.wbsheet"
    file, old = read_sheet(path), json.loads(path.read_bytes())
    assert (file.unknown, file.sheet.magic_spent, file.sheet.coins[0].amount) == ({}, 1, 113)
    assert cut_to(old, json.loads(encode_sheet(file))) == old | {"version": envelope.VERSION}
    party = Party(file.sheet)
    party.do(TakeBack("ada", file.sheet.log[0].id))
    assert (party.sheet.magic_spent, party.sheet.abilities) == (0, file.sheet.abilities)
