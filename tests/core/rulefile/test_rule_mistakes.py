"""A mistake in a rule file is named by its line, in plain words."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from support.rule_files import SHIPPED, lantern, rules
from woundbox.core.authoring import installing
from woundbox.core.authoring.examples import play_examples
from woundbox.core.files.schema import rule_file_schema
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.mistakes import Mistake

PROJECT = Path(__file__).parents[3]
PLACE = 'inputs.place = { choices = ["hp"] }'


def mistake_in(text):
    with pytest.raises(Mistake) as raised:
        SYSTEMS.from_text(text)
    return raised.value.line, raised.value.cause


@pytest.mark.parametrize(
    ("steps", "line", "words"),
    [
        ("take damge from hp", 9, "Did you mean “damage”?"),
        ("# A comment\n\ntkae 1 from hp", 11, "Did you mean “take”?"),
        ("take 1 of hp", 9, "written like “take 2 from hp"),
        ("hp = 3", 9, "“set name to …”"),
        ("if hp == 0\n    die", 9, "A colon must follow"),
        ("if hp == 0:\ndie", 9, "further in"),
        ("die\n   die", 10, "not lined up"),
        ("else: die", 9, "under an “if”"),
        ("mark hp", 9, "this needs a hazard"),
        ("run heel", 9, "no procedure “heel”"),
        ("run hit", 8, "in a circle: hit → hit"),
        ("take (1 + 2 from hp", 9, "brackets do not match"),
        ('say "Lost {blod}"', 9, "Nothing is called “blod”"),
        ("let copy be hp\ntake 1 from copy", 10, "no later one uses it"),
        ("take 1 from armour of damage", 9, "an input with choices"),
        ('choose "Well?":\n    option "Yes": die', 9, "2 to 12 options"),
        ("take 999d6 from hp", 9, "dice"),
    ],
)
def test_a_mistake_in_steps(steps, line, words):
    found_line, cause = mistake_in(rules(steps))
    assert found_line == line
    assert words in cause


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("[numbers.luck]\nstrat = 1", 12, "Did you mean “start”?"),
        ('[numbers.luck]\nshow = "box"', 12, "Did you mean “boxes”?"),
        ('[numbers.luck]\nshow = "boxes"', 11, "how many it holds"),
        ("[numbers.luck]\ntitle = Luck", 12, "text in quotes"),
        ("[numbers.luck]\ntitle = “Luck”", 12, "straight quotes"),
        ("[numbers.hp]", 11, "given already"),
        ("[hazards.hp]", 11, "is already a number"),
        ("[numbers.Luck]", 11, "cannot be a name"),
        ("[numbers.luck]\nversion = 2", 12, "belongs at the top"),
        ('[numbers.a]\nformula = "b"\n[numbers.b]\nformula = "a + 1"', 11, "in a circle"),
        ('[numbers.a]\nformula = "d6"', 12, "Dice cannot be rolled here"),
        ('[hazards.h]\non_clear = "clear h"', 12, "in a circle"),
        ('[hazards.h]\nevery = "1 round"', 12, "on_timer"),
        ('[hazards.h]\nlasts = "3 moons"', 12, "The units are"),
        ('[hazards.h]\neffect = "Loses {blod}"', 12, "Nothing is called “blod”"),
        ('[hazards.h]\nchanges.max_hp = "-1"', 12, '"max_hp -1"'),
        ('[hazards.h]\nchanges.hp = "hp / 2"', 12, "goes up and down in play"),
        ('[procedures.p]\nsteps = "say "Ouch""', 12, "has quotes in it"),
        (f'[procedures.p]\n{PLACE}\nsteps = "take 1 from oil of place"', 13, "“hp_oil”"),
        ('[tables.t]\ndice = "d6"\nrows."1-3" = "A"\nrows."6" = "B"', 11, "no row for 4"),
        ('[tables.t]\nrows."six" = "Words"', 12, "six"),
        ('[tables.t]\nrows."1" = { words = "w", steps = "table t at 1" }', 12, "in a circle"),
    ],
)
def test_a_mistake_in_a_section(more, line, words):
    found_line, cause = mistake_in(rules(more=more))
    assert found_line == line
    assert words in cause


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os')",
        "hp.real",
        "9 ** 9",
        "[1][0]",
        "(lambda: 1)()",
        "open(hp)",
        "sum(x for x in hp)",
        "(x := 1)",
        "1.5",
        "1e9",
        "f'{hp}'",
        "-" * 200 + "hp",
    ],
)
def test_a_formula_holds_nothing_but_sums(formula):
    assert mistake_in(rules(more=f'[numbers.a]\nformula = "{formula}"'))[0] == 12


def test_a_file_for_a_later_program_or_with_a_built_in_key_is_refused():
    assert "newer Woundbox" in mistake_in(rules(top="format = 2\nnovelty = 1"))[1]
    assert "Woundbox’s own" in mistake_in(rules().replace('"tiny"', '"iapheia"'))[1]


def test_line_ends_pasted_spaces_and_a_byte_order_mark_make_no_difference():
    as_saved = "\ufeff" + SHIPPED["fate"].replace("\n", "\r\n").replace(" = ", "\xa0= ")
    assert SYSTEMS.from_text(as_saved) is SYSTEMS.from_text(SHIPPED["fate"])


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_game_is_short_credited_and_passes_its_examples(key):
    system = SYSTEMS.from_text(SHIPPED[key])
    assert [each.failure for each in play_examples(system)] == [None]
    assert len([line for line in SHIPPED[key].splitlines() if line]) <= 160
    assert "creativecommons.org" in system.credit and "unofficial" in system.credit
    assert any("Ruling:" in text for _, text in system.help_pages())


def test_the_manuals_game_loads_at_each_step_but_the_one_that_it_warns_of():
    stages = lantern()
    assert "no table “burns”" in mistake_in(stages.pop(3))[1]
    systems = list(map(SYSTEMS.from_text, stages))
    assert [each.failure for each in play_examples(systems[-1])] == [None]


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("run hit with damage = 3\nexpect hp == 6", "hp = 7"),
        ("expect hp\nrefused hit with damage = 3", "not refused"),
        ("expect hp\nrun hit with damage = 3, rolling 4", "more rolls"),
        ("expect hp\nroll luck", "Add their faces"),
        ("expect hp\nroll luck, rolling 9", "Luck, 1d6"),
    ],
)
def test_an_example_that_fails_names_its_line(play, words):
    more = f'[rolls.luck]\ndice = "d6"\n[[examples]]\nname = "One"\nplay = """\n{play}\n"""'
    ((_, failure),) = play_examples(SYSTEMS.from_text(rules(more=more)))
    assert failure.line == 17
    assert words in failure.cause


def test_the_published_schema_is_current_and_judges_rule_files():
    schema = json.loads((PROJECT / "docs" / "wbrules.schema.json").read_text(encoding="utf-8"))
    assert schema == json.loads(json.dumps(rule_file_schema())), "run tools/make_schema.py"
    validator = jsonschema.Draft202012Validator(schema)
    for system in installing.starting_points().values():
        validator.validate(raw := tomllib.loads(system.book.text))
        assert not validator.is_valid(raw | {"version": 0})
