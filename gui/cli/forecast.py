"""`woundbox forecast`. It needs no Qt, and only reads."""

import json
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.paths import from_text
from woundbox.core.files.sheets import read_sheet
from woundbox.core.forecast.lineup import lineup_at, seats_taking_part
from woundbox.core.forecast.report import Report, tactics
from woundbox.core.forecast.sampler import USUAL_FIGHTS, forecast
from woundbox.core.presentation.spans import one_line
from woundbox.core.sheet import Sheet
from woundbox.core.table import Encounter, Table
from woundbox.core.text import folded, listed, shortened, tr
from woundbox.gui.cli.arguments import Parser, whole_argument


def run(arguments: Sequence[str]) -> int:
    given = _parser().parse_args(arguments)
    if not contents.is_table(given.table):
        raise Refusal(tr("{file} is not a table (.wbtable).", file=given.table.name))
    table, *extras = contents.read(given.table.resolve()).documents.values()
    assert isinstance(table, Table)
    encounter = None if given.encounter is None else _encounter_called(given.encounter, table)
    sheets = {each.id: each for each in extras if isinstance(each, Sheet)}
    missing, remarks = [], []
    for seat in seats_taking_part(table, encounter):
        if seat.path is not None:
            try:
                sheets[seat.id] = read_sheet(from_text(seat.path)).sheet
            except Refusal as cause:
                missing.append(seat.path)
                remarks.append(tr("A linked sheet is left out. {cause}", cause=cause))
    try:
        lineup = lineup_at(table, sheets, encounter)
    except Refusal as refusal:
        raise Refusal(" ".join((str(refusal), *remarks, _hint(table, encounter)))) from None
    report = Report(lineup, forecast(lineup, given.fights, given.seed))
    for remark in remarks:
        print("woundbox:", *remark.split(), file=sys.stderr)
    if given.json:
        asked = {"encounter": encounter and encounter.called, "seed": given.seed}
        print(json.dumps({**report.as_data(), **asked, "missing": missing}))
    else:
        print(*_lines(report, (encounter or table).called), sep="\n")
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="woundbox forecast",
        description=tr("Sample how a fight will go for a table’s party, as it stands now."),
    )
    parser.add_argument("table", type=Path, metavar="TABLE")
    parser.add_argument(
        "--encounter", metavar="NAME", help=tr("against this encounter, not the foes seated")
    )
    parser.add_argument(
        "--fights",
        type=whole_argument,
        default=USUAL_FIGHTS,
        metavar="N",
        help=tr("how many to sample; usually {n:,}", n=USUAL_FIGHTS),
    )
    parser.add_argument(
        "--seed", type=whole_argument, default=0, metavar="N", help=tr("for another sample")
    )
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    return parser


def _encounter_called(name: str, table: Table) -> Encounter:
    """By its exact name, else ignoring case and accents, else by a part of its name."""
    wanted = folded(name.strip())
    found = (
        [each for each in table.encounters if each.called == name]
        or [each for each in table.encounters if folded(each.called) == wanted]
        or [each for each in table.encounters if wanted and wanted in folded(each.called)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            tr("“{name}” fits several: {names}.", name=shortened(name), names=_names(found))
        )
    unknown = tr("No encounter is called “{name}”.", name=shortened(name))
    raise Refusal(f"{unknown} {_hint(table, None) or tr('This table has none.')}")


def _hint(table: Table, encounter: Encounter | None) -> str:
    if encounter or not table.encounters:
        return ""
    return tr("With --encounter, this table has {names}.", names=_names(table.encounters))


def _names(encounters: Sequence[Encounter]) -> str:
    return listed([f"“{shortened(each.called, 60)}”" for each in encounters], 50)


def _lines(report: Report, title: str) -> list[str]:
    party, everyone = len(report.lineup.party), len(report.lineup.entrants)
    rows = [("", tr("Dies"), tr("Grave wound"))]
    rows += [
        (shortened(each.name), each.death.percent(), each.grave_wound.percent())
        for each in report.fates()
    ]
    left, middle, right = (max(4, *map(len, cells)) for cells in zip(*rows, strict=True))
    return [
        tr("{title}: {n} against {foes}", title=one_line(title), n=party, foes=everyone - party),
        report.endings().in_words(),
        report.summary(),
        "",
        *(f"{name:{left}}  {death:>{middle}}  {wound:>{right}}" for name, death, wound in rows),
        "",
        *textwrap.wrap(" ".join(tactics(report.lineup)), 80),
    ]
