"""What is known of the file behind one open document."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from woundbox.core.files.unknown import Unknown


@dataclass(eq=False)
class OpenFile:
    path: Path
    revision: int = 0
    unknown: Mapping[str, Unknown] = field(default_factory=dict)
    """By the id of the sheet, table or extra that they belong to."""
    dirty: bool = False
    writing: int = 0
    trouble: str = ""
    """Why the last save failed."""

    @property
    def saved(self) -> bool:
        return not (self.dirty or self.writing)
