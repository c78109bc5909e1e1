"""The `woundbox import` command."""

import json
import sys
from pathlib import Path

from woundbox.core.roster.reading import read_roster
from woundbox.core.roster.writing import described, write_sheets
from woundbox.core.show import one_line


def import_roster(path: Path, into: Path | None) -> None:
    roster = read_roster(path)
    if into is None:
        print(json.dumps([described(sheet) for sheet in roster.sheets], indent=2))
    else:
        print(*write_sheets(roster.sheets, into), sep="\n")
    for remark in roster.remarks:
        print("woundbox:", one_line(remark), file=sys.stderr)
