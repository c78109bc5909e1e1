"""Passing a day at a table of wounded extras: from the click until the table has repainted."""

from statistics import median

from figures import finish, report
from msgspec.structs import replace
from PySide6.QtGui import QAction
from stage import Stage

from woundbox.core.files.tables import TableFile, encode_table
from woundbox.core.files.templates import templates
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.table import Member, Table

# Within the day, the first worsens, the second kills and the third heals.
WOUNDS = [("flesh", True), ("mortal", True), ("flesh", False)]


def day_for(stage, count):
    guard = next(
        each for each in templates(stage.manager.files.home).values() if each.name == "Guard"
    )
    extras = {}
    for n in range(count):
        kind, is_open = WOUNDS[n % 3]
        wound = Wound(id="w", kind=kind, open=is_open, due=guard.clock + 60 + n % 3000)
        extras[f"g{n}"] = replace(guard, id=f"g{n}", name=f"Guard {n}", grazes=1, wounds=(wound,))
    table = Table(id="t", members=tuple(Member(id=key, side="foes") for key in extras))
    path = stage.folder / f"{count}.wbtable"
    path.write_bytes(encode_table(TableFile(table, extras), stage.folder))
    window, times = stage.open(path), []
    for _ in range(7):
        stage.idle(1500)
        times.append(stage.timed(lambda: window.findChild(QAction, "one_day").trigger()))
        assert stage.manager.session.state.sheets["g1"].dead
        window.runner.undo()
    window.close()
    return median(times)


def main():
    stage = Stage()
    small, large = day_for(stage, 500), day_for(stage, 5000)
    report("a day for 500 wounded extras", small, "ms", at_most=100)
    report("a day for 5,000", large, "ms")
    report("5,000 against 500", large / small, "×", at_most=12)
    stage.close()
    finish()


main()
