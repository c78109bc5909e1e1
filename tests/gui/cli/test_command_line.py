import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from support.lone import mettle
from support.whole_characters import NAMESAKE, Namesakes, wizard
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.writing import write_sheets
from woundbox.core.show import describe
from woundbox.gui.app import qt_start
from woundbox.gui.launch import main

SHEET = Path(__file__).parents[2] / "formats" / "1" / "iapheia.wbsheet"
PROGRAM = Path(sysconfig.get_path("scripts")) / "woundbox"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def run(*arguments, **variables):
    screen = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in screen}
    command = [PROGRAM, *arguments]
    return subprocess.run(
        command, env=environment | variables, capture_output=True, text=True, timeout=120
    )


def test_show_prints_the_state(capsys):
    assert main(["show", str(SHEET), "--json"]) == 0
    state = json.loads(SHEET.with_suffix(".json").read_text())
    assert json.loads(capsys.readouterr().out) == {
        "name": "Ilse Marrow",
        "rules": "iapheia",
        **state,
    }
    assert main(["show", str(SHEET)]) == 0
    assert "Pain Threshold  5 (6 base − 1 Graze)" in capsys.readouterr().out


def test_show_and_versions_tell_of_what_a_character_has_gained(capsys, tmp_path, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "namesake", Namesakes())
    shown = []
    for path in write_sheets([wizard(), mettle(), NAMESAKE], tmp_path):
        assert main(["show", str(path)]) == 0
        shown.append(" ".join(capsys.readouterr().out.split()))
    described = describe({"maud": wizard()}).replace(":", "")
    for words in (
        "Level 3, with 4,200 XP",
        "Money 1,250 silver and 0 gold",
        "Magic Dice 2 of 3",
        "Abilities Second wind and Bookish",
        "Journal 2 entries, the latest of Day 11",
    ):
        assert (shown[0].count(words), described.count(words)) == (1, 1)
        assert words.split()[0] not in shown[1] + shown[2]
    assert "Abilities: Haggling" in describe({"ned": NAMESAKE})


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    """On Windows, Python gives a pipe the system's code page, as this variable does here."""
    (roster := tmp_path / "roster.csv").write_text("Name,PT,Włosy\nŁucja,6,x", encoding="utf-8")
    command = [PROGRAM, "import", roster, "--into", tmp_path]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=environment, capture_output=True, timeout=120)
    assert "Łucja.wbsheet".encode() in done.stdout
    assert "Włosy".encode() in done.stderr


def test_show_starts_without_qt():
    assert "PySide6" not in run("show", SHEET, PYTHONPROFILEIMPORTTIME="1").stderr


@pytest.mark.parametrize(
    "arguments", [["show", "no\nsuch"], ["show"], ["--nonsense"], ["--screenshot", "x"]]
)
def test_a_refusal_is_one_line_and_status_2(arguments, capsys):
    assert main(arguments) == 2
    captured = capsys.readouterr()
    assert (captured.out, len(captured.err.splitlines())) == ("", 1)


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("woundbox 0.")


def test_the_self_test_passes_and_leaves_the_users_files_alone(tmp_path, home):
    done = run("--self-test", "--screenshot", tmp_path / "shot.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "shot.png").read_bytes().startswith(b"\x89PNG")
    assert not home.exists()


@linux_only
def test_no_display_is_explained():
    done = run()
    assert done.returncode == 2
    assert "There is no display" in done.stderr


@linux_only
def test_a_platform_that_cannot_start_is_explained_instead_of_aborting():
    done = run(QT_QPA_PLATFORM="xcb")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


@linux_only
def test_a_missing_library_is_named_by_its_package():
    advice = qt_start.install_advice({"libc.so.6": "libc6", "libabsent.so.9": "libabsent9"})
    assert advice.endswith("sudo apt install libabsent9")


@pytest.mark.parametrize(
    ("arguments", "key", "value"),
    [
        (["roll", "4d6k3", "--faces=1,2,3,4"], "total", 9),
        (["odds", "1d6", "--pt", "6"], "graze", "5/6"),
    ],
)
def test_roll_and_odds_start_without_qt(arguments, key, value):
    done = run(*arguments, "--json", PYTHONPROFILEIMPORTTIME="1")
    assert json.loads(done.stdout)[key] == value
    assert "PySide6" not in done.stderr
