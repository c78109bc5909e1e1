"""Finding the last version that two copies of a file had in common.

A synced folder can overwrite our save with one made without seeing it, so the version that we last
wrote is not always the common one. Each file lists the saves that it includes (`Seen`), and past
versions are looked up by that list.
"""

from woundbox.core.files.contents import Documents
from woundbox.core.files.envelope import Seen

MOST_REMEMBERED = 200
_Key = tuple[tuple[str, int], ...]


def includes(later: Seen, earlier: Seen) -> bool:
    return all(later.get(writer, 0) >= revision for writer, revision in earlier.items())


def joined(first: Seen, second: Seen) -> dict[str, int]:
    return {
        writer: max(first.get(writer, 0), second.get(writer, 0)) for writer in {*first, *second}
    }


class Lineage:
    """The past versions of one open file, from which a merge picks its base."""

    def __init__(self) -> None:
        self._known: dict[_Key, Documents] = {}

    def remember(self, seen: Seen, documents: Documents) -> None:
        self._known[_key(seen)] = documents
        # Always keep the first version, as opened: `common` falls back on it.
        most = max(4, MOST_REMEMBERED // (1 + len(documents) // 50))
        for key in list(self._known)[1:-most]:
            del self._known[key]

    def has_ancestor(self, ours: Seen, theirs: Seen) -> bool:
        return any(
            includes(ours, seen) and includes(theirs, seen) for seen in map(dict, self._known)
        )

    def copy(self) -> "Lineage":
        """A copy that another thread can read while this one changes."""
        other = Lineage()
        other._known = self._known.copy()
        return other

    def recall(self, seen: Seen, documents: Documents) -> None:
        """Add a version from before the file was opened, unless it is known already."""
        self._known.setdefault(_key(seen), documents)

    def common(self, ours: Seen, theirs: Seen) -> Documents:
        from woundbox.core.sharing.reconcile import reconcile

        shared = {writer: min(revision, theirs.get(writer, 0)) for writer, revision in ours.items()}
        if _key(shared) in self._known:
            return self._known[_key(shared)]
        older = [seen for seen in map(dict, self._known) if includes(shared, seen)]
        newest = [a for a in older if not any(b != a and includes(b, a) for b in older)]
        if not newest:
            return next(iter(self._known.values()))
        # There are several newest ancestors if both sides merged at once. Merge them into one.
        seen, documents = newest[0], self._known[_key(newest[0])]
        for other in newest[1:]:
            theirs_then = self._known[_key(other)]
            documents = reconcile(self.common(seen, other), documents, theirs_then).documents
            seen = joined(seen, other)
        self._known[_key(seen)] = documents
        return documents


def _key(seen: Seen) -> _Key:
    return tuple(sorted((writer, revision) for writer, revision in seen.items() if revision))
