"""A rule file's help, as plain text: its own pages, then its hazards and its tables."""

from collections.abc import Iterator

from woundbox.core.rulefile.formula_parser import OF
from woundbox.core.rulefile.rulebook import Rulebook
from woundbox.core.rulefile.step_parser import filled_in
from woundbox.core.text import tr


def pages(book: Rulebook) -> Iterator[tuple[str, str]]:
    """Each heading with its text, in which a blank line ends a paragraph."""

    def named(name: str) -> str:
        return f"[{book.title_of(name.replace(OF, ' of '))}]"

    declared = book.declared
    about = tr("Version {n} of these rules.", n=declared.version)
    yield declared.name, f"{declared.blurb} {about}"
    yield from declared.help.items()
    hazards = [
        " ".join((f"{each.title}:", *(f"{text.rstrip('.')}." for text in texts if text)))
        for each in book.hazards.values()
        if any(texts := [filled_in(t, named) for t in (each.declared.effect, each.declared.ends)])
        and not each.declared.hidden
    ]
    if hazards:
        yield tr("Hazards"), "\n\n".join(hazards)
    for name, table in book.tables.items():
        written = declared.tables[name]
        rows = (
            f"{key}: {filled_in(row.words, named)}"
            for key, row in zip(written.rows, table.rows, strict=True)
        )
        yield table.title, "\n\n".join(filter(None, (written.dice, *rows)))
