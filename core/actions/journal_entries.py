"""Adding and removing entries of a character's journal. Their words are changed by `Edit`."""

from woundbox.core.actions.edits import AddRecord, RemoveRecord
from woundbox.core.play import Action, Play
from woundbox.core.text import tr


class AddJournalEntry(Action, frozen=True):
    """Begin an empty entry, dated now."""

    who: str

    def run(self, play: Play) -> str:
        AddRecord(self.who, "journal", {"at": play.sheet(self.who).clock}).run(play)
        return tr("Add a journal entry")


class RemoveJournalEntry(Action, frozen=True):
    """Remove one entry."""

    who: str
    entry: str

    def run(self, play: Play) -> str:
        RemoveRecord(self.who, "journal", self.entry).run(play)
        return tr("Remove a journal entry")
