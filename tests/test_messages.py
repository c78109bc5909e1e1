"""Every word can be translated, and nothing that is kept or compared changes when it is."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po
from msgspec.structs import replace

from support import pseudo
from support.lone import iapheia
from woundbox.core import clock, languages, text
from woundbox.core.dice.answer_text import parse_answers
from woundbox.core.files import presets
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.sharing.reconcile import reconcile
from woundbox.gui.app.qt_start import use_system_language

make_messages = pseudo.make_messages()
GERMAN = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{n} day"
msgid_plural "{n} days"
msgstr[0] "ein Tag"
msgstr[1] "{n} Tage"

msgid "Day {day}, {time}"
msgstr "{time} Uhr am {day}. Tag"

msgctxt "unit of time"
msgid "days"
msgstr "Tage"

msgid "passed"
msgstr "Gut gegangen"

msgid "Days of healing for the {wound}"
msgstr "Tage der Heilung: {wound}"

msgid "{stack:Yes|No}"
msgstr "{stack:Ja}"
"""


@pytest.fixture
def german(tmp_path):
    (po := tmp_path / "de" / "LC_MESSAGES" / "woundbox.po").parent.mkdir(parents=True)
    po.write_text(GERMAN, encoding="utf-8")
    assert make_messages.compile_all(tmp_path) == []
    text.use_catalog(tmp_path, ["de"])
    yield po
    text.use_catalog(tmp_path, [])


@pytest.fixture(scope="module")
def tours(tmp_path_factory):
    pseudo.write_catalog(folder := tmp_path_factory.mktemp("pseudo"))
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent), "LANGUAGE": "en"}
    start = [sys.executable, "-P", "-m", "support.pseudo_tour", folder]
    return [
        json.loads(subprocess.check_output([*start, *flags], env=environment))
        for flags in ([], ["--english"])
    ]


def test_every_message_is_written_out_where_it_is_translated():
    assert [f"{file}:{line}" for file, line, _, texts in make_messages.calls() if not texts] == []


def test_the_engine_and_the_commands_say_nothing_in_english(tours):
    said = tours[0]["said"]
    assert sum("⟦" in each for each, _ in said) > 500
    left = {}
    for each, typed in said:
        without_dice = re.sub(r"(?<![A-Za-z])d(?=[0-9F])F?", "", each)
        if words := [w for w in re.findall("[A-Za-z]+", without_dice) if w not in _words(typed)]:
            left[each] = words
    assert left == {}


def _words(typed):
    return set(re.findall("[A-Za-z]+", typed))


def test_files_and_json_are_the_same_in_any_language(tours):
    foreign, english = (tour["stored"] for tour in tours)
    assert foreign == english
    assert english["own headings"] == english["round trip"]
    assert json.loads(english["round trip"])[0]["options"]["dice_cap"] == 3
    first, second = json.loads(english["english"])
    assert (first["weapons"][0]["type"], second["options"]["hands_hinder"]) == (
        "bullet",
        "everyone",
    )


def test_two_machines_merge_alike_whatever_their_languages(german):
    def merged(number):
        wound = Wound(id="w", kind="flesh", open=True, due=30_000)
        base = iapheia(f"s{number}")
        sides = (base, replace(base, wounds=(wound,)), replace(base, clock=40_000))
        both = reconcile(*({base.id: each} for each in sides))
        return both.documents[base.id].wounds

    in_german = list(map(merged, range(10)))
    text.use_catalog(german.parent, [])
    assert list(map(merged, range(10))) == in_german


def test_what_is_shown_in_a_language_can_be_typed_in_it(german):
    moment = 2 * clock.DAY + 14 * clock.HOUR
    assert (text.language(), clock.date_text(moment)) == ("de", "14:00 Uhr am 3. Tag")
    assert clock.parse_date("14:00 Uhr am 3. Tag") == clock.parse_date("Day 3, 14:00") == moment
    assert clock.span_text(2 * clock.DAY) == "2 Tage"
    assert clock.parse_span("2 Tage 14h", 6) == moment
    assert parse_answers("gut gegangen / passed") == [True, True]


@pytest.mark.parametrize("faulty", ["{m} Tage", "{n Tage", "{} Tage", "{n.x}", "{n[0]}", "{n:s}"])
def test_a_faulty_translation_gives_english(german, faulty):
    german.write_text(GERMAN.replace("{n} Tage", faulty), encoding="utf-8")
    with german.open("rb") as source, german.with_suffix(".mo").open("wb") as target:
        make_messages.write_mo(target, read_po(source))
    text.use_catalog(german.parents[2], ["de"])
    assert [clock.span_text(n * clock.DAY) for n in (1, 2)] == ["ein Tag", "2 days"]


def test_a_resource_with_a_faulty_choice_stays_english(german):
    assert text.translated("passed") == "Gut gegangen"
    assert (text.translated("{stack:Yes|No}"), text.translated("")) == ("{stack:Yes|No}", "")


def test_compiling_names_a_wrong_placeholder(german):
    german.write_text(GERMAN.replace("{n} Tage", "{m} Tage"), encoding="utf-8")
    (fault,) = make_messages.compile_all(german.parents[2])
    assert fault.endswith("woundbox.po:7: {m} is unknown in “{m} Tage”")


def test_a_damaged_catalog_is_passed_over(german):
    german.with_suffix(".mo").write_bytes(b"\xde\x12\x04\x95")
    text.use_catalog(german.parents[2], ["de"])
    assert (text.language(), text.tr("passed")) == ("", "passed")


@pytest.mark.parametrize(
    ("settings", "found"),
    [
        ({}, ""),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, ""),
        ({"LANG": "de_DE", "LANGUAGE": "en_GB:de"}, ""),
        ({"LANG": "en_US", "LANGUAGE": "fr:de"}, "de"),
    ],
)
def test_the_language_follows_the_environment(german, monkeypatch, settings, found):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", settings)
        patch.setattr(sys, "platform", "linux")
        wanted = languages.preferred()
    text.use_catalog(german.parents[2], wanted)
    assert text.language() == found


def test_the_language_follows_the_list_that_qt_has_from_the_system(german, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    listed = ["zh-Hans-CN", "sr-Latn-RS", "en-US", "de-DE"]
    assert languages.preferred(listed) == ["zh_CN", "sr_RS", "en_US"]
    system = SimpleNamespace(uiLanguages=lambda: ["fr-FR", "de-AT"])
    monkeypatch.setattr("PySide6.QtCore.QLocale", SimpleNamespace(system=lambda: system))
    text.use_catalog(german.parents[2], [])
    use_system_language(german.parents[2])
    assert text.language() == "de"


def test_the_template_has_the_resources_too(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["make_messages", "template", str(tmp_path / "all.pot")])
    make_messages.main()
    with (tmp_path / "all.pot").open("rb") as file:
        catalog = read_po(file)
    assert all(each in catalog for each in ("Knuckledusters", '<h2 id="harm">Harm</h2>', "{n} day"))
    assert catalog.get("Save", "saving throw")
    assert "bullet" not in catalog
    assert make_messages.WORDED == presets.WORDED
