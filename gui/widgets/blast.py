"""What the rule systems' panels for Hit selected have in common."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr, trn
from woundbox.gui.session.handles import TableHandle

BLAST_HINT = tr("Type the damage. Select other rows to change who is hit.")


@runtime_checkable
class ActsOnSelection(Protocol):
    """A panel whose targets are a table's selected rows."""

    def follow_selection(self, table: TableHandle) -> None:
        """The user has selected other rows."""

    def go(self) -> None:
        """Roll, or confirm if there is nothing left to roll."""


def blast_title(targets: Sequence[Sheet]) -> str:
    if len(targets) == 1:
        return tr("Hit {name}", name=shortened(targets[0].called, 18))
    return trn("Hit {n} target", "Hit {n} targets", len(targets))
