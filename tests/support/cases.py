"""Reading the rule cases, and judging a driver that plays them."""

import json
from functools import partial

from msgspec.structs import replace

from woundbox.core.files.games import system_named
from woundbox.core.iapheia import sheet as iapheia
from woundbox.core.mettle import sheet as mettle
from woundbox.core.registry import system_of
from woundbox.core.rulefile.sheet import new_sheet

REFUSED = {"refused": True}
STEP_KEYS = {
    "both": {"undo": "", "redo": "", "reopen": "", "wear": "who piece worn"},
    "table": {
        "order": "who value",
        "next_turn": "",
        "remove": "who",
        "hazard": "who name edge of",
        "take_back": "who step",
    },
    "iapheia": {
        "hit": "who type damage dice faces modifier grit",
        "attack": "who target to_hit dice faces type grit modifier damage",
        "rest": "who",
        "aid": "who by",
        "wait": "minutes healing",
        "check": "who stat faces",
    },
    "mettle": {
        "hit": "who damage stun mettle_faces",
        "attack": "who target pool defence faces against damage unarmed mettle_faces",
        "grapple": "who target faces against",
        "escape": "who target faces against",
        "release": "who target",
        "roll": "who pool need faces",
        "heal": "who amount",
        "mend": "who",
        "spend": "who ap",
        "recover": "who",
        "end_scene": "",
    },
}


def load(folder):
    files = sorted(folder.glob("*.json"))
    return [case for file in files for case in json.loads(file.read_text(encoding="utf-8-sig"))]


def only(given, allowed):
    unknown = set(given) - set(allowed.split())
    assert not unknown, f"unknown keys: {sorted(unknown)}"


def sheets_of(case):
    only(case, "name rules options characters steps")
    make = {"iapheia": _iapheia, "mettle": _mettle}.get(
        case["rules"], partial(_of_game, case["rules"])
    )
    return [make(who, spec, case.get("options", {})) for who, spec in case["characters"].items()]


def is_of_a_game(case):
    """Whether its rules come from a file."""
    return case["rules"] not in STEP_KEYS


def _of_game(rules, who, spec, options):
    kind = system_named(rules).sheet_type
    only(spec, " ".join(kind.book.numbers))
    return replace(new_sheet(kind, who, spec, replace(kind(id=who).options, **options)), name=who)


def _step_keys(case):
    if not is_of_a_game(case):
        return STEP_KEYS[case["rules"]]
    procedures = system_named(case["rules"]).book.procedures
    offered = (key for key, each in procedures.items() if each.has_button)
    return dict.fromkeys(offered, "who with rolls") | {
        "wait": "who minutes rolls",
        "end_scene": "who",
    }


def _iapheia(who, spec, options):
    only(spec, "pt grit stats armour")
    armour = []
    for index, piece in enumerate(spec.get("armour", [])):
        only(piece, "bonus against breakable")
        piece = {**piece, "against": tuple(piece.get("against") or ())}
        armour.append(iapheia.Armour(id=f"piece{index}", name=f"Piece {index}", **piece))
    return iapheia.IapheiaSheet(
        id=who,
        name=who,
        options=iapheia.IapheiaOptions(**options),
        base_pt=spec.get("pt", 6),
        grit=spec.get("grit", 0),
        max_grit=spec.get("grit", 0),
        stats=iapheia.Stats(**spec.get("stats", {})),
        armour=tuple(armour),
    )


def _mettle(who, spec, options):
    only(spec, "health mettle ap hands armour")
    pieces = enumerate(spec.get("armour", []))
    sheet = mettle.MettleSheet(
        id=who,
        name=who,
        options=mettle.MettleOptions(**options),
        max_health=spec["health"],
        mettle=spec["mettle"],
        base_ap=spec["ap"],
        hands=spec.get("hands", 0),
        armour=tuple(mettle.Armour(id=f"piece{i}", name=f"Piece {i}", **p) for i, p in pieces),
    )
    return system_of(sheet).tidied(replace(sheet, health=spec["health"], ap=spec["ap"]))


def damage_text(step):
    if "dice" not in step:
        return str(step.get("damage", 1))
    return f"{step['dice']}{step['modifier']:+}" if step.get("modifier") else step["dice"]


def typed_rolls(step):
    """The step's lists of faces, in the order in which the rules call for them."""
    return [
        tuple(step[key]) for key in ("to_hit", "faces", "against", "mettle_faces") if step.get(key)
    ]


def play(case, driver):
    """`driver.do(step)` gives what the step reports, and `driver.state(who)` how someone stands.

    A driver's `log(who)` gives the keys of the lines in that character's log, oldest first.
    """
    allowed = STEP_KEYS["both"] | STEP_KEYS["table"] | _step_keys(case)
    first_seen = {}
    for number, step in enumerate(case["steps"], 1):
        place = f"step {number}: {step}"
        assert step["do"] in allowed, f"unknown {place}"
        only(step, f"do result expect {allowed[step['do']]}")
        if "with" in step:
            inputs = system_named(case["rules"]).book.procedures[step["do"]].inputs
            only(step["with"], " ".join(each.name for each in inputs))
        wanted = step.get("result", {})
        before = {who: driver.state(who) for who in case["characters"]}
        if step["do"] == "take_back":
            step = {**step, "line": _line_of(step, first_seen)}
        result = driver.do(step)
        assert (result == REFUSED) == (wanted == REFUSED), f"{place} gave {result}"
        if result == REFUSED:
            assert {who: driver.state(who) for who in before} == before, place
        _compare(wanted, result, place)
        for who, expected in step.get("expect", {}).items():
            _compare(expected, driver.state(who), f"{who} after {place}")
        for who in case["characters"]:
            for line in driver.log(who):
                first_seen.setdefault((who, line), number)


def _line_of(step, first_seen):
    wanted = (step["who"], step["step"])
    lines = [line for (who, line), number in first_seen.items() if (who, number) == wanted]
    assert lines, f"there is no line in the log for {wanted}"
    return lines[0]


def needs_table(case):
    turn_steps = STEP_KEYS["table"].keys() - {"take_back"}
    return len(case["characters"]) > 1 or any(step["do"] in turn_steps for step in case["steps"])


def _compare(wanted, found, place):
    assert {key: found.get(key, "missing") for key in wanted} == wanted, place
