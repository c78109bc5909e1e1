"""Unpacking a campaign's zip, which may come from anyone, into a new folder."""

import contextlib
import io
import re
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import archive, contents, disk, envelope, names, sheets
from woundbox.core.files.paths import from_text, real
from woundbox.core.progress import Progress, counted, unwatched
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr

_MOST_LIST_BYTES = 4 * archive.CHUNK
_ENCRYPTED, _IN_UTF8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
Entries = dict[PurePosixPath, zipfile.ZipInfo]


class Unpacked(Struct, frozen=True):
    """A campaign that has been unpacked."""

    folder: Path
    table: Path
    missing: tuple[str, ...]
    """The names of the sheets that its table links and the zip lacks."""


class _ShortReads(io.BufferedReader):
    """zipfile reads the list of a zip's files in one piece, and is slow over an endless one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MOST_LIST_BYTES:
            raise archive.too_many_files()
        return super().read(size)


def unpack(source: Path, parent: Path, progress: Progress = unwatched) -> Unpacked:
    """Make a new folder in `parent`. A refusal or Cancel leaves nothing there."""
    with envelope.reading(source), _opened(source) as zipped:
        entries = _entries(zipped.infolist())
        tables = sorted(
            (place for place in entries if contents.is_table(Path(place))),
            key=lambda place: (len(place.parts), len(place.name), place),
        )
        if not tables:
            raise Refusal(tr("there is no Woundbox table in it"))
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unpacking-", dir=real(parent)) as scratch:
            stage = Path(scratch, "campaign")
            _extract(zipped, entries, stage, progress)
            links = _Links(stage, entries)
            name, missing = links.keep_inside(stage / tables[0])
            for other in counted(tables[1:], progress):
                links.keep_inside(stage / other, may_be_damaged=True)
            folder = stage.rename(names.free_path(real(parent), name, ""))
    return Unpacked(folder, folder / tables[0], missing)


@contextlib.contextmanager
def _opened(source: Path) -> Iterator[zipfile.ZipFile]:
    disk.check_file(source, 2 * archive.MOST_BYTES)
    try:
        with _ShortReads(io.FileIO(source)) as file, zipfile.ZipFile(file) as zipped:
            yield zipped
    except _DAMAGE:
        raise Refusal(tr("it is damaged, or is not a zip")) from None
    except OSError as error:
        raise Refusal(disk.cause_of(error)) from None


def _entries(infos: list[zipfile.ZipInfo]) -> Entries:
    """The files to unpack, by their paths below any folder that holds them all."""
    listed = [(_checked_parts(info), info) for info in infos]
    files = [
        (parts, info)
        for parts, info in listed
        if parts and not info.is_dir() and not any(map(archive.is_clutter, parts))
    ]
    # zipfile stops inflating at the stated size, so a zip that understates it only fails its CRC.
    archive.check_limits(len(files), sum(info.file_size for _, info in files))
    for parts, info in files:
        _check_file(parts, info)
    while len({parts[0] for parts, _ in files}) == 1 and all(len(p) > 1 for p, _ in files):
        files = [(parts[1:], info) for parts, info in files]
    places = [(PurePosixPath(*map(archive.portable, parts)), info) for parts, info in files]
    taken = {str(parent).casefold() for place, _ in places for parent in place.parents}
    for place, _ in places:
        if str(place).casefold() in taken:
            raise Refusal(tr("two things in it are called “{name}”", name=shortened(str(place))))
        taken.add(str(place).casefold())
    return dict(places)


def _checked_parts(info: zipfile.ZipInfo) -> list[str]:
    name = info.orig_filename
    if not info.flag_bits & _IN_UTF8:
        with contextlib.suppress(UnicodeError):  # Finder writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if ".." in parts or re.match(r"/|[A-Za-z]:", name) or "\\" in name:
        raise Refusal(tr("“{name}” in it could lead outside its folder", name=shortened(name)))
    return parts


def _check_file(parts: list[str], info: zipfile.ZipInfo) -> None:
    name = shortened("/".join(parts))
    if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG):
        raise Refusal(tr("“{name}” in it is a link or a device, not a file", name=name))
    if any(map(names.is_reserved, parts)):
        raise Refusal(tr("“{name}” in it has a name that Windows reserves", name=name))
    if len(parts) > archive.MOST_DEPTH:
        raise Refusal(tr("its folders are more than {n} deep", n=archive.MOST_DEPTH))
    if info.flag_bits & _ENCRYPTED:
        raise Refusal(tr("it has a password; unpack it with another program first"))
    # zipfile sets no bound on what one read of the other methods inflates.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(tr("its compression is unusual; unpack it with another program first"))


def _extract(zipped: zipfile.ZipFile, entries: Entries, stage: Path, progress: Progress) -> None:
    for done, (place, info) in enumerate(entries.items()):
        (path := stage / place).parent.mkdir(parents=True, exist_ok=True)
        with zipped.open(info) as entry, path.open("xb") as file:
            progress(done, len(entries))
            while chunk := entry.read(archive.CHUNK):
                file.write(chunk)
                progress(done, len(entries))


class _Links:
    """Rewrites the links of unpacked tables, so that none leaves the folder."""

    def __init__(self, stage: Path, entries: Mapping[PurePosixPath, object]) -> None:
        self._stage, self._files = stage, {stage / place for place in entries}
        self._by_id = cache(self._read_ids)

    def keep_inside(self, path: Path, may_be_damaged: bool = False) -> tuple[str, tuple[str, ...]]:
        """Returns the table's name, and the names of the sheets that it lacks."""
        try:
            found = contents.decode(disk.read_bytes(path), path)
        except Refusal as cause:
            if may_be_damaged:
                return path.stem, ()
            raise Refusal(tr("in {file}, {cause}", file=path.name, cause=cause)) from None
        table = found.main
        assert isinstance(table, Table)
        links = {from_text(m.path): m.id for m in table.members if m.path is not None}
        places = {link: self._place(link, key) for link, key in links.items()}
        path.write_bytes(contents.encode(found.relinked(places.__getitem__), path))
        missing = tuple(place.stem for place in places.values() if place not in self._files)
        return table.name.strip() or path.stem, missing

    def _place(self, link: Path, key: str) -> Path:
        """A sheet that is not where it is linked is found by its id, or shows as missing."""
        if link in self._files:
            return link
        if len(found := self._by_id().get(key, [])) == 1:
            return found[0]
        return names.free_path(self._stage, link.stem, sheets.SUFFIX)

    def _read_ids(self) -> dict[str | None, list[Path]]:
        found: dict[str | None, list[Path]] = {}
        for path in self._files:
            if path.suffix.lower() == sheets.SUFFIX:
                found.setdefault(contents.id_in(path), []).append(path)
        return found
