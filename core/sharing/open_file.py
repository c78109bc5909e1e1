"""What is known of the file behind one open document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from woundbox.core.files.contents import Documents
from woundbox.core.files.envelope import Seen
from woundbox.core.files.recovery import Failed
from woundbox.core.files.unknown import Unknown
from woundbox.core.sharing.lineage import Lineage
from woundbox.core.sharing.reconcile import Conflict


class Disagreement(Struct, frozen=True):
    """A merge in which the same fields differed: how it would be either way."""

    conflicts: Sequence[Conflict]
    with_ours: Documents
    with_theirs: Documents


@dataclass(eq=False)
class OpenFile:
    path: Path
    kind: type
    """The type of its document, which an outside change cannot alter under a window."""
    digest: str = ""
    """Of the bytes last read or written. Anything else there came from outside."""
    revision: int = 0
    seen: Seen = field(default_factory=dict)
    unknown: Mapping[str, Unknown] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    """Ids in the file that were in use when it was opened, and those given instead."""
    lineage: Lineage = field(default_factory=Lineage)
    stamp: object = None
    dirty: bool = False
    writing: bool = False
    suspect: bool = False
    """Something has happened in its folder."""
    overwrite: bool = False
    """The user wants whatever is there replaced."""
    unreadable_since: float | None = None
    trouble: Failed | None = None
    disagreements: list[Disagreement] = field(default_factory=list)

    @property
    def saved(self) -> bool:
        return not (self.dirty or self.writing)
