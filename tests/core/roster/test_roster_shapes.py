"""Rosters that were laid out for people, not for Woundbox."""

import io
import re
import zipfile

import openpyxl
import pytest

from woundbox.core.errors import Refusal
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster import headings
from woundbox.core.roster.columns import columns_of
from woundbox.core.roster.reading import Choices, read_roster
from woundbox.gui.launch import main

IAPHEIA, METTLE = Choices("iapheia"), Choices("mettle")


@pytest.fixture
def saved(tmp_path):
    def saving(data):
        (tmp_path / "roster").write_bytes(data)
        return tmp_path / "roster"

    return saving


def workbook(text, *merges):
    """The merges are written as text, since openpyxl would make an object for each cell."""
    book, plain, merged = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([cell or None for cell in line.split(",")])
    book.save(plain)
    tags = "".join(f'<mergeCell ref="{each}"/>' for each in merges)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(merged, "w") as archive:
        for name in source.namelist():
            end = f"</sheetData><mergeCells>{tags}</mergeCells>".encode()
            archive.writestr(name, source.read(name).replace(b"</sheetData>", end))
    return merged.getvalue()


def names(roster):
    return [sheet.name for sheet in roster.sheets]


def test_a_merged_cell_counts_for_every_row_and_column_that_it_covers(saved):
    text = "The party\nName,PT,STR,DEX,Notes,\nAda,7,12,,Shy\nFoes\nBo,8,9,11\nCy,,3,4"
    roster = read_roster(saved(workbook(text, "A1:F1", "C3:D3", "E3:F3", "A4:E4", "B5:B6")))
    found = [(s.name, s.base_pt, s.stats.str, s.stats.dex, s.notes) for s in roster.sheets]
    assert found == [("Ada", 7, 12, 12, "Shy"), ("Bo", 8, 9, 11, ""), ("Cy", 8, 3, 4, "")]
    assert roster.remarks == ["Left out as totals, titles or side notes: row 4 (Foes)."]


def test_a_name_merged_down_is_one_character_with_several_items(saved):
    text = "Name,PT,Weapon,Damage\nAda,7,Axe,1d8\n,,Bow,1d6\nBo,6\n\nCy,5"
    roster = read_roster(saved(workbook(text, "A2:A3", "A4:A5")))
    assert names(roster) == ["Ada", "Bo", "Cy"]
    assert [(w.name, w.damage) for w in roster.sheets[0].weapons] == [
        ("Axe", "1d8"),
        ("Bow", "1d6"),
    ]


def test_a_merge_to_the_end_of_the_sheet_stops_with_what_is_written(saved):
    roster = read_roster(saved(workbook("Name,PT\nAda,7\nBo", "B2:XFD1048576")))
    assert [sheet.base_pt for sheet in roster.sheets] == [7, 7]


def test_merges_that_cover_too_much_are_refused(saved):
    text = "Name,PT,Notes\nAda,7,x" + "," * 1500 + "y\n" + "Bo,6\n" * 1500
    with pytest.raises(Refusal, match="2,000,000 cells"):
        read_roster(saved(workbook(text, "C2:XFD1048576")))


@pytest.mark.parametrize("merges", [None, ("A1:A2", "B1:C1", "D1:E1", "F1:F2")])
def test_headings_on_two_rows_are_read_together(saved, merges):
    text = "Name,Weapon,,Armour,,PT\n,Name,Damage,Name,PT,\nAda,Axe,1d8,Coat,2,7"
    (ada,) = read_roster(saved(workbook(text, *merges) if merges else text.encode())).sheets
    assert (ada.name, ada.base_pt, ada.weapons[0].name, ada.armour[0].bonus) == ("Ada", 7, "Axe", 2)


def test_unknown_headings_under_a_group_go_to_the_notes():
    (ada,) = read_roster("Name,PT,Looks,\n,,Eyes,Hair\nAda,7,grey,red").sheets
    assert ada.notes == "Eyes: grey\nHair: red"


@pytest.mark.parametrize("corner", ["Name", "", "Stat", "Attribute"])
def test_one_character_in_each_column(corner):
    roster = read_roster(f"{corner},Ada,Bo,Total\nPT,7,8,15\nDEX,9,11,20\nEyes,grey,,")
    assert [(s.name, s.base_pt, s.stats.dex) for s in roster.sheets] == [
        ("Ada", 7, 9),
        ("Bo", 8, 11),
    ]
    assert "column D (Total)" in roster.remarks[1]


def test_a_fault_in_a_sideways_roster_has_its_place_in_the_file():
    with pytest.raises(Refusal, match=re.escape("column C, row 2 (PT): “six”")):
        read_roster("Name,Ada,Bo\nPT,7,six\nDEX,9,11")


def test_names_that_look_like_headings_do_not_turn_a_roster():
    assert names(read_roster("Name,PT\nCon,6\nDex,7\nPlayer,8")) == ["Con", "Dex", "Player"]


@pytest.mark.parametrize(
    "label", ["Party total", "TOTAL:", "Total PT", "Average", "Sub-total", "Total (2)", "Median"]
)
def test_a_summary_row_is_left_out_and_named(label):
    roster = read_roster(f"Name,PT\nAda,6\n{label},6.5\nMax,7.5")
    assert (names(roster), f"row 3 ({label})" in roster.remarks[0]) == (["Ada"], True)


def test_characters_are_not_taken_for_summaries():
    text = "Build,Name,Rules,PT\nAverage,Max,,6\n,Average Joe,,6\n,Mean Jo,,6\n,Total,Iapheia,6"
    assert names(read_roster(text)) == ["Max", "Average Joe", "Mean Jo", "Total"]


@pytest.mark.parametrize(
    "text",
    [
        "Foe,DEX,Type\nBandit,11,NPC\nScout,14,PC",
        "Bandit,Person\nBear,Monster\nWolf,Beast",
        "Bandit,NPC\nScout,NPC",
    ],
)
def test_a_characters_cell_is_not_taken_for_the_heading_of_names(text):
    with pytest.raises(Refusal, match="no heading “Name”"):
        read_roster(text, IAPHEIA)


def test_of_two_headings_that_can_mean_name_the_plainer_does():
    (ada,) = read_roster("NPC,Name,PT\nyes,Ada,6").sheets
    assert (ada.name, ada.notes) == ("Ada", "NPC: yes")


@pytest.mark.parametrize("cell", ["30 ft", "30ft., fly 60 ft.", "30'", "30 (swims)"])
def test_a_number_with_a_unit_is_read_and_its_cell_is_kept(cell):
    roster = read_roster(f"Name\tMovement\nAda\t{cell}")
    assert (roster.sheets[0].stats.movement, roster.sheets[0].notes) == (30, f"Movement: {cell}")
    assert "Only the first number" in roster.remarks[0]


@pytest.mark.parametrize("cell", ["2d6", "5k", "1/2", "6 or 7", "1.5 m", "5'6"])
def test_other_text_that_starts_with_a_number_is_refused(cell):
    with pytest.raises(Refusal, match="is not a whole number"):
        read_roster(f"Name\tMovement\nAda\t{cell}")


def test_the_chosen_rules_are_for_rows_that_name_none():
    roster = read_roster("Name,System,Damage\nAda,Iapheia,n/a\nBo,Chess,2\nFoes,,", METTLE)
    assert [(s.rules, s.notes) for s in roster.sheets[:2]] == [
        ("iapheia", ""),
        ("mettle", "System: Chess"),
    ]
    assert roster.remarks[-1] == "With only a name, so perhaps a title: row 4 (Foes)."


def test_a_note_beside_or_below_a_worksheets_table_is_reported(saved):
    roster = read_roster(saved(workbook("Name,PT\nAda,6,,,ask Sam\n,,,,and Jo")))
    assert roster.sheets[0].notes == "Column E: ask Sam"
    assert "row 3 (and Jo)" in roster.remarks[0]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_field_can_be_mapped_to(rules):
    mapped = (headings.headings_of(["?"], {0: key}, False)[0] for key in headings.targets([rules]))
    assert {h.columns[rules][0].key for h in mapped if rules in h.columns} == {
        column.key for column in columns_of(rules)
    }


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "line 2 is not utf-8 text"),
        *((e, "is not an encoding") for e in ("elvish", "hex")),
    ],
)
def test_a_wrong_encoding_is_refused(saved, encoding, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(saved(b"Name,PT\nRen\xe9e,6"), Choices(encoding=encoding))


@pytest.mark.parametrize("name", ["“Red” Jack", "Ω", "Отидж", "░▒▓█", "# coding: cp1252 é"])
@pytest.mark.parametrize("form", ["Name,PT\n{},6\n", "Name;PT;;;;\n{};6;;;;\n;;;;;\n;;;;;\n"])
def test_utf_8_is_never_taken_for_another_encoding(saved, form, name):
    roster = read_roster(saved(form.format(name).encode()))
    assert (names(roster), roster.remarks) == ([name], [])


def test_utf_16_with_no_mark_is_read_though_it_is_valid_utf_8(saved):
    assert names(read_roster(saved("Name,PT\nAda,6\n".encode("utf-16-le")))) == ["Ada"]


def test_the_command_names_the_flag_that_would_help(saved, capsys):
    path = str(saved("Name,Attack\nRenée,6".encode("cp1252")))
    assert main(["import", path]) == 2
    assert "--rules" in capsys.readouterr().err
    assert main(["import", path, "--rules", "Mettle"]) == 0
    assert "--encoding" in capsys.readouterr().err


def test_a_markdown_table_is_read():
    text = "```\n| Name | PT |\n|------|:-:|\n| Ada | 7 |\n| --- | 8 |\n```"
    assert [(s.name, s.base_pt) for s in read_roster(text).sheets] == [("Ada", 7), ("---", 8)]


def test_comments_above_a_table_with_no_headings_are_passed_over():
    text = "# By Sam, in May\n# Name first\nWolf,4\nBear,8\nRat,1"
    roster = read_roster(text, Choices("mettle", mapped={0: "Name"}))
    assert names(roster) == ["Wolf", "Bear", "Rat"]


@pytest.mark.parametrize(("last", "remarks"), [("Summe,13,3", 1), ("Cy,13,2", 0), ("Cy,6,", 0)])
def test_a_total_under_any_label_is_pointed_out(last, remarks):
    roster = read_roster(f"Name,PT,Grit\nAda,6,1\nBo,7,2\n{last}")
    assert roster.remarks == ["The sum of the others, so perhaps a total: row 4 (Summe)."] * remarks
