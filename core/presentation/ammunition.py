"""How much is left for a weapon to shoot, as its line shows it."""

from woundbox.core.pack import amount_left, supply_called
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr


def ammunition_left(sheet: Sheet, name: str) -> Spans:
    if not name:
        return ()
    left = amount_left(supply_called(sheet, name))
    text = tr("{supply}: {n}", supply=shortened(name, 24), n=left)
    return (Span(f"\n{text}", "muted" if left else "grave"),)
