import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from support import pseudo, ui
from support.lone import iapheia, mettle
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.gui.registry import VIEWS
from woundbox.gui.shell.help import reference


def opened_at(window, name):
    ui.activate(window)
    ui.find(window, name).setFocus()
    ui.press(window, "F1")
    return ui.dialog(QDialog).page.textCursor().block().text()


@pytest.mark.parametrize(
    ("rules", "places"),
    [
        ("iapheia", {"boxes:flesh": "Wounds", "first_aid": "Time", "damage": "Damage"}),
        ("iapheia", {"headline": "Pain Threshold", "boxes:grit": "Damage", "notation": "Dice"}),
        ("mettle", {"boxes:stun": "Harm", "boxes:ap": "Action", "grapple": "Grappl"}),
    ],
)
def test_f1_opens_the_rules_at_the_thing_in_focus(program, rules, places):
    window = program.show(example_sheet(rules))
    for name, heading in places.items():
        assert opened_at(window, name).startswith(heading), name


@pytest.mark.parametrize("rules", VIEWS)
def test_every_topic_that_a_system_names_is_in_its_reference(rules):
    body = reference.whole(example_sheet(rules))
    assert set(VIEWS[rules].help_topics) <= set(reference.topics(body))
    assert "{" not in body


def test_rulings_are_marked_and_house_rules_are_filled_in_as_they_change(program):
    window = program.show(iapheia(options=IapheiaOptions(rest_minutes=25)))
    ui.tab(window, "House rules")
    assert opened_at(window, "options.rest_minutes").startswith("Minutes of rest: 25.")
    page = ui.dialog(QDialog).page
    assert "25 minutes of rest clear all Grazes" in page.toPlainText()
    assert "Ruling: Revive makes open wounds stable." in page.toPlainText()
    ui.type_in(window, "options.rest_minutes", 7)
    assert "7 minutes of rest clear all Grazes" in page.toPlainText()


def test_f1_at_a_table_is_about_the_one_selected_and_works_with_nobody(program):
    program.manager.show_welcome()
    ui.press(program.manager.welcome, "F1")
    assert "Pain Threshold" in ui.dialog(QDialog).page.toPlainText()
    table = program.table(iapheia(), mettle("bo"))
    ui.select_row(table, "bo")
    opened_at(table, "members")
    assert ui.find(ui.dialog(QDialog), "whose").currentText() == "Mettle · Bo"


def test_in_a_pseudo_language_no_window_has_english_or_cuts_its_words_off(tmp_path):
    pseudo.write_catalog(tmp_path)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    start = [sys.executable, "-P", "-m", "support.pseudo_windows", tmp_path]
    found = json.loads(subprocess.check_output(start, env=environment))
    assert found["translated"] > 500
    assert (found["english"], found["cut off"]) == ({}, {})
