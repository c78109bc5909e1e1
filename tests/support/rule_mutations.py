"""Damaged and hostile rule files, and all that Woundbox would do with one that loads.

Run as a module, it tries so many of them with at most 1 GiB of memory, and prints a summary.
"""

import json
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.rule_files import SHIPPED, lantern, rules
from woundbox.core import engine, status
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import NextRound
from woundbox.core.authoring.examples import play_examples
from woundbox.core.dice.source import Dice
from woundbox.core.display.sheet import sheet_display
from woundbox.core.errors import Refusal
from woundbox.core.files.contents import Contents, decode, encode
from woundbox.core.files.games import SHIPPED as FOLDER
from woundbox.core.play import Action, World
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.page_form import Form
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.compiler import compile_rules
from woundbox.core.rulefile.mistakes import Mistake
from woundbox.core.rulefile.reading import tidied_text

ODD_PIECES = [
    *("", "0", "-1", "999999", "9999999999", "1.5", "true", '""', '"""', "[]", "{}", "[[", "\0"),
    *(
        "hp",
        "max_hp",
        "str",
        "stress",
        "harm",
        "mild",
        "dead",
        "boxes",
        "roll",
        "pool",
        "d0",
        "d1!",
    ),
    *("200d1000", "(hp)d(hp)", "hp * hp * hp * hp", "hp / 0", "9 ** 9", "__import__('os')", "<b>"),
    *("die", "done", "run hit", "clear dying", "mark injured for 0 seconds", "1 second", "{hp}"),
    *("most(hp)", "free(harm)", "passed(save)", "é", "\n", "    ", ":", ",", "=", "#", "("),
]
_TOKEN = re.compile(r'\w+|"[^"\n]*"|\S')


@st.composite
def mutated(draw):
    text = draw(st.sampled_from([*SHIPPED.values(), lantern()[-1]]))
    for _ in range(draw(st.sampled_from((1, 1, 1, 2, 4)))):
        rows, how = text.split("\n"), draw(st.integers(0, 7))
        at, other = (draw(st.sampled_from(range(len(rows)))) for _ in range(2))
        tokens = list(_TOKEN.finditer(rows[at])) if how % 2 else list(re.finditer(r"\w+", rows[at]))
        if how == 0:
            del rows[at]
        elif how == 1:
            rows.insert(at, rows[other])
        elif how == 2:
            rows[at] = "    " + rows[at] if other % 2 else rows[at][: other % 30]
        elif tokens:
            token, words = draw(st.sampled_from(tokens)), re.findall(r"\w+", rows[other]) or ["x"]
            new = draw(st.sampled_from(ODD_PIECES if how < 6 else words))
            rows[at] = rows[at][: token.start()] + new + rows[at][token.end() :]
        text = "\n".join(rows)
    return text


def hostile():
    """Files that try to be slow or large, by their names."""

    def parts(template, count):
        return "\n".join(template.format(n=n, m=n + 1) for n in range(count))

    def runs(count, last):
        calls = "\\n".join(["run p{m}"] * count)
        return (
            parts('[procedures.p{n}]\nsteps = "' + calls + '"', 10)
            + f"\n[procedures.p10]\nsteps = '{last}'"
        )

    sums = " + ".join(["n{m}"] * 40)
    ticking = '[hazards.h{n}]\nwhen = true\nevery = "1 second"\non_timer = "run p0"'
    return {
        "brackets": "a = " + "[" * 50_000,
        "dotted keys": parts(".".join("a" * 99) + ".k{n} = 1", 450),
        "one long key": "a" + ".a" * 40_000 + " = 1",
        "a long number": rules(top="version = " + "9" * 90_000),
        "a long name": rules(more=f"[numbers.{'a' * 90_000}]"),
        "a long line": rules(more='[help]\nx = "' + "Ruling: " * 12_000 + '"'),
        "long steps": rules(parts("add 1 + 1 to hp", 6000)),
        "spaces": rules(parts("add" + " 1 to hp, rest as" * 30 + " x{n}", 150)),
        "doubling formulas": rules(
            "take n0 from hp",
            parts('[numbers.n{n}]\nformula = "' + sums + '"', 10) + "\n[numbers.n10]",
        ),
        "doubling procedures": rules("run p0", runs(30, "add 1 to hp")),
        "doubling dice": rules("run p0", runs(30, "roll 200d1000!")),
        "wide odds": rules(parts("take 100d100 from hp", 50)),
        "many dice": rules(parts("add {m}d1000r1kh{m} to hp", 199)),
        "many rolls": rules(
            more=parts('[rolls.r{n}]\ndice = "{m}d100kh9 + d99"\nat_least = 9', 60)
        ),
        "ticking timers": rules(more=parts(ticking, 60) + "\n" + runs(2, "add 1 to hp")),
        "quiet timers": rules(more=parts(ticking, 60) + "\n[procedures.p0]\nsteps = 'done'"),
        "deadly timers": rules(more=parts(ticking, 60) + "\n" + runs(2, "if d99 == 100: die")),
        "a timer that renews itself": rules(
            "mark h", '[hazards.h]\nlasts = "0 seconds"\non_timer = "mark h for 0 seconds"'
        ),
        "long examples": rules(
            more=parts(ticking, 1)
            + "\n[procedures.p0]\nsteps = 'done'\n"
            + parts('[[examples]]\nname = "e"\nplay = "wait 1900 seconds"', 60)
        ),
    }


def exercise(text):
    """Load it and, if that works, show it, press everything, pass time, save and reopen."""
    try:
        system = SYSTEMS.from_text(text)
    except Mistake as mistake:
        assert 1 <= mistake.line <= text.count("\n") + 1 and mistake.cause
        return "refused", [0]
    chance, seconds = random.Random(1), []
    sheet = system.example("ada") or system.sheet_type(id="ada")

    def timed(work):
        start = time.process_time()
        with suppress(Refusal):
            work()
        seconds.append(time.process_time() - start)

    def do(intent):
        nonlocal sheet
        if isinstance(intent, OpenPanel):
            form = Form(sheet, {})
            with suppress(Refusal):
                system.presenter.fill_form(form, intent)
            typed = {
                each.key: "2" for each in form.inputs if each.kind == "text" and each.key != "faces"
            }
            intent = system.presenter.fill_form(Form(sheet, typed), intent)
        if isinstance(intent, Action):
            world = World({"ada": sheet})
            engine.preview(world, intent)
            dice = Dice((), lambda need: need.throw(chance))
            after = engine.apply(world, intent, dice, f"s{len(seconds)}").sheet_after(sheet)
            sheet = sheet if after.dead else after

    def show():
        sheet_display(sheet), status.outlook(sheet), system.state(sheet), system.summary(sheet)
        system.presenter.sections(sheet), system.help_pages()

    timed(lambda: list(play_examples(system)))
    timed(show)
    display = sheet_display(sheet)
    intents = [OpenPanel("hit")] * 3 + [
        each.run for each in (*display.commands, *display.tiles[:9])
    ]
    intents += [track.box(0).run for track in display.tracks if track.length]
    for intent in (*intents, NextRound("ada"), EndScene("ada"), PassTime("ada", 86_400)):
        timed(lambda intent=intent: do(intent))
    timed(show)
    path = FOLDER / "ada.wbsheet"
    assert decode(encode(Contents({"ada": sheet}), path), path).main == sheet
    return "loaded", seconds


def main(count):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    results, slowest = Counter(), {}

    def measure(name, text):
        start = time.process_time()
        with suppress(Mistake):
            compile_rules(tidied_text(text))
        loading = time.process_time() - start
        result, seconds = exercise(text)
        results[result] += 1
        slowest[name] = list(map(max, slowest.get(name, (0, 0)), (loading, max(seconds))))

    @settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(mutated())
    def each_mutation(text):
        measure("mutations", text)

    each_mutation()
    for name, text in hostile().items() if "--hostile" in sys.argv else ():
        measure(name, text)
    print(json.dumps({"results": results, "seconds": slowest}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
