import json
import subprocess
import sys

import pytest
from msgspec import to_builtins

from support.fights import lineup_of, seated, shooter
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.files.tables import TableFile, encode_table
from woundbox.core.forecast.sampler import forecast
from woundbox.core.table import Encounter, Foe, Group, Member, Table, Wave
from woundbox.gui.launch import main

ADA, BO, GUARD = shooter("ada", "2d6", grit=2), shooter("bo", "1d8"), shooter("guard", "1d8")


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A relative path to a campaign whose folder has moved."""
    (folder := tmp_path / "old").mkdir()
    members = []
    for sheet in (ADA, BO):
        (path := folder / f"{sheet.id}.wbsheet").write_bytes(encode_sheet(SheetFile(sheet)))
        members.append(Member(id=sheet.id, path=str(path)))
    encounters = tuple(
        Encounter(id=name, name=name, waves=(Wave(id="w", groups=(Group(id="g", count=n),)),))
        for name, n in (("The quay", 3), ("The quay at night", 4), ("Café", 5))
    )
    table = Table(
        id="t",
        name="Customs",
        members=(*members, Member(id="guard", side="foes")),
        bestiary=(Foe(id="g", sheet=to_builtins(GUARD)),),
        encounters=encounters,
    )
    (folder / "t.wbtable").write_bytes(encode_table(TableFile(table, {"guard": GUARD}), folder))
    folder.rename(tmp_path / "new")
    monkeypatch.chdir(tmp_path)
    return "new/t.wbtable"


def as_json(capsys, *arguments):
    assert main(["forecast", *arguments, "--json", "--fights", "50"]) == 0
    return json.loads(capsys.readouterr().out)


def test_it_forecasts_for_those_seated_and_writes_nothing(table, tmp_path, capsys):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before, data = files(), as_json(capsys, table, "--seed", "3")
    found = forecast(lineup_of(seated([ADA, BO], [GUARD])), 50, 3)
    assert (data["party_wins"], data["rounds"]) == (found.party_wins / 50, found.rounds())
    assert data["party"][1] == {
        "name": "Bo",
        "dies": found.deaths[1] / 50,
        "grave_wound": found.grave_wounds[1] / 50,
    }
    assert (data["foes"], data["fights"], data["encounter"], data["missing"]) == (1, 50, None, [])
    assert files() == before


def test_the_text_says_that_it_is_sampled_and_needs_no_qt(table):
    code = "import sys; sys.modules['PySide6'] = None; from woundbox.gui.launch import main; main()"
    command = [sys.executable, "-c", code, "forecast", table, "--fights", "100"]
    text = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert text.startswith("Customs: 2 against 1\nParty wins ")
    assert "From 100 sampled fights, ±10%." in text
    assert "Grit goes to the best buy." in " ".join(text.split())


@pytest.mark.parametrize(("name", "foes"), [("the quay", 3), ("night", 4), ("CAFE", 5)])
def test_an_encounter_is_found_by_its_name_or_a_part(table, capsys, name, foes):
    assert as_json(capsys, table, "--encounter", name)["foes"] == foes


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--encounter", "cave"], "has “The quay”, “The quay at night” and “Café”."),
        (["--encounter", "quay"], "fits several: “The quay” and “The quay at night”."),
        (["--fights", "0"], "1 to 1,000,000 fights"),
        (["--seed", "x"], "not a whole number"),
    ],
)
def test_bad_arguments_are_refused_in_one_line(table, capsys, arguments, words):
    assert main(["forecast", table, *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), words in err) == ("", 1, True)


def test_missing_sheets_are_reported(table, tmp_path, capsys):
    assert main(["forecast", "new/ada.wbsheet"]) == 2
    assert "is not a table" in capsys.readouterr().err
    (tmp_path / "new" / "bo.wbsheet").unlink()
    assert main(["forecast", table, "--json", "--fights", "1"]) == 0
    out, err = capsys.readouterr()
    assert "left out. bo.wbsheet cannot be opened" in err
    assert [each["name"] for each in json.loads(out)["party"]] == ["Ada"]
    assert json.loads(out)["missing"][0].endswith("bo.wbsheet")
    (tmp_path / "new" / "ada.wbsheet").unlink()
    assert main(["forecast", table]) == 2
    assert "needs a party" in (err := capsys.readouterr().err) and "ada.wbsheet" in err
