import csv
import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.lone import iapheia, mettle
from woundbox.core.errors import Refusal
from woundbox.core.files import disk
from woundbox.core.files.presets import example_sheet
from woundbox.core.files.sheets import read_sheet
from woundbox.core.iapheia.sheet import Armour, IapheiaOptions, Weapon
from woundbox.core.roster.reading import read_roster
from woundbox.core.roster.writing import as_csv, described, write_sheets
from woundbox.core.sheet import Skill
from woundbox.gui.launch import main

SAMPLE = Path(__file__).parents[2] / "cases" / "files" / "roster.csv"
ROWS = list(csv.reader(io.StringIO(SAMPLE.read_text().replace("Oren", "Oré’n"))))


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def wide(columns):
    return as_text([["Name", "PT", *(f"Q{n}" for n in range(columns))], ["Ada", 6, *"x" * columns]])


@pytest.fixture
def read(tmp_path):
    def reading(data):
        (tmp_path / "roster").write_bytes(data if isinstance(data, bytes) else data.encode())
        return [described(sheet) for sheet in read_roster(tmp_path / "roster").sheets]

    return reading


def test_the_sample_reads_as_written():
    ilse, oren, guard, tomas = read_roster(SAMPLE).sheets
    assert (ilse.name, ilse.grit, ilse.stats.dex, ilse.notes) == (
        "Ilse Marrow",
        3,
        14,
        "Surgeon, struck off",
    )
    assert (oren.base_pt, oren.weapons[0].damage, guard.weapons[0].type) == (7, "1d10", "bullet")
    assert (tomas.rules, tomas.health, tomas.ap, tomas.weapons[0].damage) == ("mettle", 10, 6, 4)


SPELLED = [
    "CHARACTER NAME",
    "system",
    "Pain Threshold",
    "grit",
    "Strength",
    "dex.",
    "HP",
    "Mettle",
    "Action points",
    "Weapon",
    "Dmg (dice)",
    "Note",
]
VARIANTS = {
    "semicolons": as_text(ROWS, ";"),
    "tabs": as_text(ROWS, "\t"),
    "a sep line": "sep=:\r\n" + as_text(ROWS, ":"),
    "columns reversed": as_text(row[::-1] for row in ROWS),
    "other spellings": as_text([SPELLED, *ROWS[1:]]),
    "title and empty rows": as_text([["Name your party"], [], ROWS[0], [""] * 12, *ROWS[1:], []]),
    "headings repeated": as_text([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "decimals": as_text(
        [[f"{cell}.0" if cell.isdigit() else cell for cell in row] for row in ROWS]
    ),
    "exponents": as_text([[f"{int(c):.1E}" if c.isdigit() else c for c in row] for row in ROWS]),
    "a total row": as_text([*ROWS, ["Total", "", "19", "5"]]),
    "padding": as_text([["", *(f" {cell}\xa0" for cell in row), ""] for row in ROWS]),
    "no rules column": as_text([row[0], *row[2:]] for row in ROWS),
    "xlsx": workbook([["Read me first"]], [[], *ROWS]),
    **{
        name: as_text(ROWS).encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman")
    },
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(read, name):
    assert read(VARIANTS[name]) == read(as_text(ROWS))


def test_unknown_columns_are_reported_and_kept_in_the_notes():
    roster = read_roster("Name\tRules\tEyes\tNotes\tHealth\nAda\tIapheia\tgrey\tShy\t9\n")
    assert roster.sheets[0].notes == "Shy\nEyes: grey\nHealth: 9"
    assert roster.remarks == ["The columns Eyes and Health go into each character’s notes."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Title\nName,PT\nAda,6\nBo,six", r"row 4, column B \(PT\): “six” is not a whole number"),
        ("Name,PT\nAda,6.5", "“6.5” is not a whole number"),
        ("Name,PT,XP\nAda,6,1.000", "“1.000” is not a whole number"),
        ("Name,PT\nAda,0", "row 2, column B .*from 1 to 999"),
        ("Name,PT,Damage\nAda,6,sharp", r"row 2, column C \(Damage\)"),
        ("Name,Rules\nAda,Chess", "“Chess” is none of Iapheia, Mettle, 5E"),
        ("Name,Notes\nAda,x", "row 2 needs a Rules cell"),
        ("Name,PT\n,6", "row 2 has no name"),
        ("Name,PT,Pain Threshold\nAda,6,7", "columns B .* and C .* mean the same"),
        ("Name,HP,Attack,Attack dice\nAda,6,2,3", "columns C .* and D .* mean the same"),
        ("Name,PT,Notes\nAda,6,one, two", "row 2 has more cells"),
        ('Name,PT,Notes\nAda,6,"never closed\nBo,6,x', "row 2 opens a quotation mark"),
        ("Name,PT\n", "no rows"),
        ("Name,PT\nNPCs,\nAda,6", "row 2 has only a name"),
        ('Name\tPT\n"Red Jack\t6\nCy 6"\t7', "quotation mark is out of place"),
        (workbook([["Name", "PT"], ["#N/A", "6"]]), "row 2, column A .*an error"),
        ("a,b\n1,2", "heading “Name”"),
        (b"\xd0\xcf\x11\xe0....", "old or password-protected"),
        (b"PK\x03\x04 torn", "not an .xlsx workbook"),
        (workbook([["Name", "PT"], ["Ada", "=3+3"]]), "row 2, column B .*formula with no result"),
        (wide(201), "more than 200 of its columns would go into the notes"),
        ("Name,PT\n" + "Ada,6\n" * 10_001, "more than 10,000 characters"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_roster_is_refused_with_the_place(read, data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_a_workbook_that_unpacks_too_large_is_refused_unread(read):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/big.xml", bytes(65 * 2**20))
    with pytest.raises(Refusal, match="unpacked, it is larger"):
        read(data.getvalue())


def test_a_wide_roster_is_read_up_to_the_limit(read):
    assert len(read(wide(200))[0]["notes"].splitlines()) == 200


@pytest.mark.parametrize("place", ["A1048576", "XFD3", "XFD1048576"])
def test_a_far_cell_counts_only_if_something_is_written_in_it(read, place):
    book = openpyxl.load_workbook(io.BytesIO(workbook(ROWS)))
    book.active[place].font = openpyxl.styles.Font(bold=True)
    book.save(formatted := io.BytesIO())
    assert read(formatted.getvalue()) == read(as_text(ROWS))
    book.active[place] = "stray"
    book.save(written := io.BytesIO())
    with pytest.raises(Refusal, match=r"below row 100,000|more than 2,000 columns"):
        read(written.getvalue())


def test_blank_cells_keep_their_room_in_a_workbook_that_states_no_places(read):
    source = zipfile.ZipFile(io.BytesIO(workbook([["Name", "Grit", "PT"], ["Ada", "1", "7"]])))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            part = re.sub(rb'<c r="B2".*?</c>', b'<c s="0"/>', source.read(name))
            archive.writestr(name, re.sub(rb'<c r="\w+"', b"<c", part))
    (ada,) = read(data.getvalue())
    assert (ada["max_grit"], ada["base_pt"]) == (0, 7)


@pytest.mark.parametrize(
    "notes", ["  Debts:\n    Oren", "\tOne", "\n\nLate", "' quoted", " =1", " "]
)
def test_notes_keep_their_indentation(read, notes):
    assert read(as_csv([mettle(notes=notes)]))[0]["notes"] == notes.rstrip()


def test_an_export_imports_again_alike(read):
    odd = iapheia(
        options=IapheiaOptions(dice_cap=3, penalties_stack=False),
        weapons=(Weapon(id="w", name="Pistol", type=""),),
        armour=(Armour(id="a", name="Mail vest"),),
        skills=(Skill(id="blank"), Skill(id="s", name="Sailing")),
    )
    sheets = [example_sheet("iapheia"), example_sheet("mettle"), odd]
    assert read(as_csv(sheets)) == [described(sheet) for sheet in sheets]


@given(
    st.text("=+-@'\" ;,\tA1(\uff1d", min_size=1, max_size=6)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)
def test_no_exported_cell_is_a_formula_and_each_comes_back(text):
    data = as_csv([mettle(name=text, notes=text)]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(data)) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@", "\uff1d")) for cell in cells)
    (sheet,) = read_roster(data).sheets
    assert (sheet.name, sheet.notes) == (text, text)


def test_no_file_is_overwritten_and_any_name_is_safe(tmp_path):
    (tmp_path / "Ada.wbsheet").write_text("mine")
    paths = write_sheets([iapheia(name=name) for name in ("Ada", "ADA 2", "../Ada")], tmp_path)
    assert [path.relative_to(tmp_path).stem for path in paths] == ["Ada 2", "ADA 2 2", "Ada 3"]
    assert (tmp_path / "Ada.wbsheet").read_text() == "mine"


def test_nothing_is_half_imported(tmp_path, monkeypatch):
    write = disk.write_whole

    def filling(path, data):
        if path.stem == "Bo":
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(disk, "write_whole", filling)
    with pytest.raises(Refusal, match="no space left"):
        write_sheets([iapheia(), iapheia("bo")], tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_import_command_prints_or_writes(tmp_path, capsys):
    assert main(["import", str(SAMPLE)]) == 0
    printed = capsys.readouterr().out
    assert [row["name"] for row in json.loads(printed)][::3] == ["Ilse Marrow", "Tomas Krell"]
    assert '"id"' not in printed
    assert '"clock"' not in printed
    assert main(["import", str(SAMPLE), "--into", str(tmp_path / "new")]) == 0
    assert read_sheet(tmp_path / "new" / "Oren Vask.wbsheet").sheet.base_pt == 7


def test_pasted_quotes_stay_and_guesses_are_remarked_on(tmp_path):
    assert read_roster('Name\tPT\n"Red" Jack\t6').sheets[0].name == '"Red" Jack'
    (path := tmp_path / "roster").write_bytes("Name,PT\nŽofie,6".encode("cp1252"))
    roster = read_roster(path)
    assert (roster.sheets[0].name, "not UTF-8" in roster.remarks[0]) == ("Žofie", True)
    path.write_bytes(workbook(ROWS, ROWS))
    assert "only “Sheet” was read" in read_roster(path).remarks[0]
