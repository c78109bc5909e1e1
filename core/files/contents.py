"""Reading and writing either kind of file: a sheet, or a table with its extras."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, envelope, names, paths, sheets, tables, writers
from woundbox.core.files.unknown import Unknown
from woundbox.core.records import converted, plain, with_ids
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr

Documents = Mapping[str, Document]
"""A file's documents by id: the sheet or the table first, then a table's extras."""
PACKED_SUFFIX = ".zip"
_PIECE = 200


class Contents(Struct, frozen=True):
    """Everything that one file holds: its documents, its save history and any unknown fields."""

    documents: Documents
    revision: int = 0
    seen: envelope.Seen = msgspec.field(default_factory=dict)
    unknown: Mapping[str, Unknown] = msgspec.field(default_factory=dict)

    @property
    def main(self) -> Document:
        return next(iter(self.documents.values()))

    def renamed(self, ids: Mapping[str, str]) -> "Contents":
        ids = {old: new for old, new in ids.items() if old != new}
        if not ids:
            return self
        documents: list[Document] = [with_ids(each, ids) for each in self.documents.values()]
        if isinstance(table := documents[0], Table):
            turn = ids.get(table.turn or "", table.turn)
            prompts = tuple(each.renamed(ids) for each in table.prompts)
            documents[0] = replace(table, turn=turn, prompts=prompts)
        unknown = {ids.get(key, key): fields for key, fields in self.unknown.items()}
        return replace(self, documents={each.id: each for each in documents}, unknown=unknown)

    def relinked(self, place: Callable[[Path], Path]) -> "Contents":
        """A table with each of its links replaced by what `place` gives for it."""
        if not isinstance(table := self.main, Table):
            return self
        members = tuple(
            m if m.path is None else replace(m, path=paths.as_text(place(paths.from_text(m.path))))
            for m in table.members
        )
        documents = {**self.documents, table.id: replace(table, members=members)}
        return replace(self, documents=documents)


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == PACKED_SUFFIX


def is_table(path: Path) -> bool:
    return path.suffix.lower() == tables.SUFFIX


def suffix_of(document: Document) -> str:
    return sheets.SUFFIX if isinstance(document, Sheet) else tables.SUFFIX


def read(path: Path) -> Contents:
    with envelope.reading(path):
        return decode(disk.read_bytes(path), path)


def decode(data: bytes, path: Path) -> Contents:
    if is_table(path):
        found = tables.decode_table(data, _folder_as_text(path))
        documents: Documents = {found.table.id: found.table, **found.extras}
        return Contents(documents, found.revision, found.seen, found.unknown)
    file = sheets.decode_sheet(data)
    key = file.sheet.id
    return Contents(
        {key: file.sheet}, file.revision, file.seen, {key: file.unknown} if file.unknown else {}
    )


def encode(contents: Contents, path: Path, pause: Callable[[], object] = tuple) -> bytes:
    """Encode a file, or refuse if it would not open again. `pause` is called now and then."""
    for document in contents.documents.values():
        _check_limits(document, pause)
    pause()
    main, revision, seen = contents.main, contents.revision, writers.trimmed(contents.seen)
    if isinstance(main, Sheet):
        return sheets.encode_sheet(
            sheets.SheetFile(main, revision, contents.unknown.get(main.id, {}), seen)
        )
    extras = {key: each for key, each in contents.documents.items() if isinstance(each, Sheet)}
    return tables.encode_table(
        tables.TableFile(main, extras, revision, contents.unknown, seen), _folder_as_text(path)
    )


def _check_limits(document: Document, pause: Callable[[], object]) -> None:
    fields: object = document
    try:
        for piece in _in_pieces(document):
            pause()
            msgspec.json.decode(msgspec.json.encode(piece), type=type(document))
    except msgspec.ValidationError:
        fields = plain(document)  # Slower to check, but the refusal then says what is wrong.
    try:
        converted(fields, type(document))
    except Refusal as cause:
        name = shortened(document.called)
        raise Refusal(tr("{name} is past a limit ({cause})", name=name, cause=cause)) from None


def _in_pieces(document: Document) -> Iterator[Document]:
    """The document with a stretch of its history at a time, since a click waits for each check."""
    lists = {name: getattr(document, name) for name in ("log", "steps") if hasattr(document, name)}
    for start in range(0, max(1, *map(len, lists.values())), _PIECE):
        yield replace(
            document, **{name: each[start : start + _PIECE] for name, each in lists.items()}
        )


def _folder_as_text(path: Path) -> Path:
    """A table's folder, spelled as its members' paths are."""
    return Path(paths.as_text(path.parent))


def write_copy(contents: Contents, folder: Path, name: str) -> Path:
    """Write the contents to a new file with an unused name, and return its path."""
    path = names.free_path(folder, name, suffix_of(contents.main))
    disk.write_new({path: encode(contents, path)})
    return path


def id_in(path: Path) -> str | None:
    """The id of the sheet or table in that file; None if it cannot be read."""
    try:
        return read(path).main.id
    except Refusal:
        return None
