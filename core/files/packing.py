"""Packing a table, its sheets and the other files of its folder into one zip."""

import os
import zipfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path, PurePosixPath

from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import archive, contents, disk, names
from woundbox.core.files.campaign import is_general
from woundbox.core.files.home import Home
from woundbox.core.files.paths import from_text, real
from woundbox.core.progress import Progress, counted, unwatched
from woundbox.core.table import Table
from woundbox.core.text import tr


class Packing(Struct, frozen=True):
    """What would go into a campaign's zip."""

    name: str
    table: Path
    sheets: tuple[Path, ...]
    missing: tuple[Path, ...]
    """Linked sheets that cannot be read."""
    others: tuple[Path, ...]
    """The other files of the campaign's own folder. The search stops just past the limit."""
    other_bytes: int
    left_out: tuple[Path, ...]
    """Other tables, the folders that hold one, links, and what is nested too deep."""
    is_in_general_folder: bool


def survey(table: Path, home: Home) -> Packing:
    table = real(table)
    main = contents.read(table).main
    members = main.members if isinstance(main, Table) else ()
    linked = dict.fromkeys(real(from_text(each.path)) for each in members if each.path)
    sheets = tuple(path for path in linked if contents.id_in(path))
    missing = tuple(path for path in linked if path not in sheets)
    is_shared, left_out = is_general(table.parent, home), list[Path]()
    found = () if is_shared else _files_in(table.parent, table, left_out)
    wanted = (path for path in found if path not in linked and not _is_a_pack(path, main.called))
    others = tuple(islice(wanted, archive.MOST_FILES + 1))
    size = sum(map(_size_of, others))
    return Packing(main.called, table, sheets, missing, others, size, tuple(left_out), is_shared)


def pack(packing: Packing, target: Path, progress: Progress = unwatched) -> None:
    """Write the zip whole or not at all. One that could not be opened again is refused."""
    others = [path for path in packing.others if path != real(target)]
    top, table = PurePosixPath(names.safe_stem(packing.name)), packing.table
    places = _places(table.parent, [table, *packing.sheets, *packing.missing, *others])
    files = [table, *packing.sheets, *others]
    try:
        archive.check_limits(len(files), sum(map(_size_of, files)))
    except Refusal as cause:
        raise Refusal(tr("The campaign cannot be packed: {cause}.", cause=cause)) from None
    with (
        disk.writing(target),
        disk.replacing(target) as out,
        zipfile.ZipFile(out, "w") as zipped,
    ):
        for done, path in enumerate(counted(files, progress)):
            info = zipfile.ZipInfo(str(top / places[path]))
            info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
            with disk.reading(path):
                info.date_time = zipfile.ZipInfo.from_file(path, strict_timestamps=False).date_time
            with zipped.open(info, "w") as entry:
                for chunk in [_relinked(table, places)] if path == table else _chunks(path):
                    progress(done, len(files))
                    entry.write(chunk)


def _chunks(path: Path) -> Iterator[bytes]:
    with disk.reading(path), path.open("rb") as file:
        while chunk := file.read(archive.CHUNK):
            yield chunk


def _relinked(table: Path, places: dict[Path, PurePosixPath]) -> bytes:
    def place(link: Path) -> Path:
        return table.parent / places.get(real(link), link.name)

    return contents.encode(contents.read(table).relinked(place), table)


def _places(folder: Path, paths: list[Path]) -> dict[Path, PurePosixPath]:
    """Each file's path in the zip, valid and distinct on any system. Outsiders go at the top."""
    wanted = {
        path: PurePosixPath(*map(_allowed, _parts_within(folder, path)))
        for path in sorted(paths, key=lambda path: not path.is_relative_to(folder))
    }
    taken = {str(parent).casefold() for place in wanted.values() for parent in place.parents}
    places = {}
    for path, place in wanted.items():
        numbered = (place.with_stem(f"{place.stem} {n}") if n > 1 else place for n in count(1))
        places[path] = next(each for each in numbered if str(each).casefold() not in taken)
        taken.add(str(places[path]).casefold())
    return places


def _parts_within(folder: Path, path: Path) -> tuple[str, ...]:
    parts = path.relative_to(folder).parts if path.is_relative_to(folder) else (path.name,)
    return parts if len(parts) < archive.MOST_DEPTH else (path.name,)


def _allowed(name: str) -> str:
    name = archive.portable(name)
    return f"_{name}" if names.is_reserved(name) or archive.is_clutter(name) else name


def _files_in(folder: Path, table: Path, left_out: list[Path]) -> Iterator[Path]:
    inside = [folder / name for name in sorted(disk.names_in(folder))]
    is_too_deep = len(folder.relative_to(table.parent).parts) >= archive.MOST_DEPTH - 1
    if is_too_deep or (folder != table.parent and any(map(contents.is_table, inside))):
        left_out.append(folder)
        return
    for path in inside:
        if path == table or archive.is_clutter(path.name):
            continue
        if real(path) != path or contents.is_table(path):
            left_out.append(path)
        elif os.path.isdir(path):  # noqa: PTH112 (Path's can raise)
            yield from _files_in(path, table, left_out)
        elif os.path.isfile(path):  # noqa: PTH113
            yield path


def _is_a_pack(path: Path, name: str) -> bool:
    """An earlier zip of this campaign would otherwise be inside each later one."""
    return contents.is_packed(path) and path.stem.startswith(names.safe_stem(name))


def _size_of(path: Path) -> int:
    with disk.reading(path):
        return path.stat().st_size
