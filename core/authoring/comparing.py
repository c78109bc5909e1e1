"""What would change if a sheet moved to another version of its rules."""

import difflib
from collections.abc import Iterator, Sequence

from woundbox.core.rulefile.rulebook import Rulebook, as_title
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.rulefile.upgrade import converted
from woundbox.core.text import listed, shortened, tr

_SECTIONS = {
    "numbers": tr("Numbers"),
    "slots": tr("Slots"),
    "hazards": tr("Hazards"),
    "rolls": tr("Rolls"),
    "tables": tr("Tables"),
    "procedures": tr("Procedures"),
    "house_rules": tr("House rules"),
    "help": tr("Help"),
}
_MOST_LINES_COMPARED = 2000


def changes_in_rules(old: Rulebook, new: Rulebook) -> Iterator[str]:
    """A sentence for what each section has gained, lost and changed."""
    for section, heading in _SECTIONS.items():
        before, after = getattr(old.declared, section), getattr(new.declared, section)
        groups = {
            tr("new"): [name for name in after if name not in before],
            tr("gone"): [name for name in before if name not in after],
            tr("changed"): [name for name in after if before.get(name, after[name]) != after[name]],
        }
        parts = before | after
        for how, names in groups.items():
            titles = [
                as_title(name, getattr(parts[name], "title", ""))
                for name in names
                if section != "help"
            ]
            if names:
                yield f"{heading}, {how}: {listed(titles or names, 12)}."


def changes_on_sheet(sheet: RuleSheet, system: RuleFileSystem) -> list[str]:
    new, remarks = converted(sheet, system.sheet_type)
    before, after = dict(sheet.carried_system.summary(sheet)), dict(system.summary(new))
    values = [
        f"{title} {shortened(before[title])} → {shortened(text)}"
        if title in before
        else f"{title} {shortened(text)}"
        for title, text in after.items()
        if before.get(title) != text
    ]
    return [*([f"{listed(values, 12)}."] if values else []), *remarks]


def changed_lines(old: Rulebook, new: Rulebook) -> Sequence[str]:
    """As a unified diff. Empty for files so long that comparing them would be slow."""
    before, after = old.text.splitlines(), new.text.splitlines()
    if max(len(before), len(after)) > _MOST_LINES_COMPARED:
        return ()
    lines = list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]
    return ["" if line.startswith("@@") else line for line in lines][1:]
