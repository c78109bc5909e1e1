"""A campaign's folder, gathering into it, its zip, and telling namesakes apart."""

import json
import shutil
import stat
import struct
import zipfile
from pathlib import Path, PurePath

import pytest

from support.disks import put
from support.lone import iapheia
from woundbox.core.errors import Refusal
from woundbox.core.files import archive, campaign, contents, disk
from woundbox.core.files.contents import Contents
from woundbox.core.files.home import Home
from woundbox.core.files.namesakes import Named, distinctions
from woundbox.core.files.packing import pack, survey
from woundbox.core.files.unpacking import unpack
from woundbox.core.files.versions import Versions
from woundbox.core.progress import Cancelled
from woundbox.core.records import plain
from woundbox.core.sharing.loading import Loader
from woundbox.core.table import Encounter, Foe, Group, Member, Table, Wave

PREPARED = {
    "bestiary": (Foe(id="rat", sheet=plain(iapheia("rat"))),),
    "encounters": (
        Encounter(id="e", name="Cellar", waves=(Wave(id="w", groups=(Group(id="rat", count=3),)),)),
    ),
}


def put_table(path, **links):
    members = tuple(Member(id=who, path=str(link)) for who, link in links.items())
    table = Table(id="t", name="Keep", members=members, **PREPARED)
    disk.write_new({path: contents.encode(Contents({"t": table}), path)})
    return path


@pytest.fixture
def own(home):
    return Home.under(home)


@pytest.fixture
def table(tmp_path):
    """With one sheet in its folder, and a namesake's outside it."""
    ada = put(tmp_path / "Keep" / "Zoë.wbsheet", iapheia("ada"))
    bo = put(tmp_path / "far" / "zoë.wbsheet", iapheia("bo"))
    return put_table(tmp_path / "Keep" / "Keep.wbtable", ada=ada, bo=bo)


def opened(path, versions=None):
    """The id of each linked sheet, and its path from the table's folder."""
    loaded = Loader([], versions).load(path)
    assert {name: getattr(loaded.contents.main, name) for name in PREPARED} == PREPARED
    return {
        each.contents.main.id: each.path.relative_to(path.parent).as_posix()
        for each in loaded.linked.values()
    }


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def zipped(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as out:
        for name, data in entries.items():
            out.writestr(name, data)
    return path


def test_folders_that_hold_all_kinds_of_things_are_no_campaigns(own, tmp_path):
    general = [own.sheets, own.data, Path.home(), Path.home().parent, Path(tmp_path.anchor)]
    general += [tmp_path / name for name in ("Documents", "Dropbox", "OneDrive - Work")]
    assert [each for each in general if not campaign.is_general(each, own)] == []
    assert not campaign.is_general(own.sheets / "Keep", own)
    assert not campaign.is_general(tmp_path / "Dropbox" / "Keep", own)


def test_a_gathered_sheet_is_found_even_if_the_table_was_never_saved(own, table, tmp_path):
    linked = {table.with_name("Zoë.wbsheet"): "ada", tmp_path / "far" / "zoë.wbsheet": "bo"}
    (move,) = campaign.gathering("t", table, "Keep", linked, own)
    move.new.write_text("someone else got there first")
    moved = campaign.carry_out(move, versions := Versions(own.versions)).move
    assert (move.new.read_text(), move.old.exists()) == ("someone else got there first", False)
    assert opened(table, versions) == {"ada": "Zoë.wbsheet", "bo": moved.new.name}


@pytest.mark.parametrize("trouble", ["it cannot be deleted", "a sync changes it"])
def test_a_file_that_cannot_move_stays_and_leaves_no_copy(own, tmp_path, monkeypatch, trouble):
    old, unlink = put(tmp_path / "a" / "ada.wbsheet", iapheia()), Path.unlink

    def locked(path, **how):
        if path == old:
            raise PermissionError(13, "Permission denied")
        unlink(path, **how)

    if trouble == "a sync changes it":
        monkeypatch.setattr(shutil, "copymode", lambda *_: put(old, iapheia(xp=5)))
    else:
        monkeypatch.setattr(Path, "unlink", locked)
    with pytest.raises(Refusal, match=r"permission denied|changed elsewhere"):
        campaign.carry_out(campaign.Move("ada", old, tmp_path / "b" / old.name), Versions(own.data))
    assert (old.exists(), files_in(tmp_path / "b")) == (True, [])


def test_a_packed_campaign_opens_whole_elsewhere(own, table, tmp_path):
    folder = table.parent
    (folder / "maps").mkdir()
    for name in ("maps/cellar.png", "notes.txt", ".DS_Store", "Keep.zip"):
        (folder / name).write_text(name)
    put_table(folder / "other" / "Sea.wbtable")
    packing = survey(table, own)
    assert packing.left_out == (folder / "other",)
    pack(packing, target := tmp_path / "out.zip")
    shutil.rmtree(folder)
    shutil.rmtree(tmp_path / "far")
    first, second = (unpack(target, tmp_path / "there") for _ in range(2))
    assert (first.folder.name, second.folder.name, first.missing) == ("Keep", "Keep 2", ())
    assert files_in(first.folder) == sorted(
        ["Keep.wbtable", "Zoë.wbsheet", "zoë 2.wbsheet", "maps/cellar.png", "notes.txt"]
    )
    moved = first.folder.rename(tmp_path / "moved")
    assert opened(moved / "Keep.wbtable") == {"ada": "Zoë.wbsheet", "bo": "zoë 2.wbsheet"}


def test_a_table_among_loose_sheets_packs_only_its_own(own, tmp_path):
    put(own.sheets / "stranger.wbsheet", iapheia("stranger"))
    ada = put(own.sheets / "ada.wbsheet", iapheia())
    table = put_table(own.sheets / "Keep.wbtable", ada=ada, bo=tmp_path / "gone.wbsheet")
    pack(survey(table, own), target := tmp_path / "out.zip")
    with zipfile.ZipFile(target) as made:
        assert made.namelist() == ["Keep/Keep.wbtable", "Keep/ada.wbsheet"]
    assert unpack(target, tmp_path / "there").missing == ("gone",)


def test_cancelling_leaves_nothing(own, table, tmp_path):
    def cancel(done, total):
        if done:
            raise Cancelled

    (folder := tmp_path / "out").mkdir()
    pack(survey(table, own), target := folder / "Keep.zip")
    before = target.read_bytes()
    with pytest.raises(Cancelled):
        pack(survey(table, own), target, cancel)
    with pytest.raises(Cancelled):
        unpack(target, folder, cancel)
    assert (list(folder.iterdir()), target.read_bytes()) == ([target], before)


@pytest.mark.parametrize(
    ("top", "sheet"),
    [
        ("", "Zoë"),
        ("./", "Zoë"),
        ("Games/Keep/", "Zoë"),
        ("Keep/", "Zoe\u0308".encode()),  # Finder
        ("Keep/", "Zoë".encode("cp850")),  # Explorer
        ("Keep/", "Zoë".encode("mac_roman")),
    ],
)
def test_zips_as_file_managers_make_them(table, tmp_path, top, sheet):
    stem = sheet if isinstance(sheet, str) else "#" * len(sheet)
    entries = {
        f"{top}maps/": "",
        f"{top}maps/What now?.txt": "?",
        f"{top}.DS_Store": "",
        f"{top}Thumbs.db": "",
        f"__MACOSX/{top}._Keep.wbtable": "junk",
        f"{top}Keep.wbtable": table.read_bytes(),
        f"{top}{stem}.wbsheet": table.with_name("Zoë.wbsheet").read_bytes(),
        f"{top}bo.wbsheet": (tmp_path / "far" / "zoë.wbsheet").read_bytes(),
    }
    source = zipped(tmp_path / "in.zip", entries)
    if isinstance(sheet, bytes):  # zipfile itself always writes UTF-8, and says so.
        source.write_bytes(source.read_bytes().replace(f"{stem}.wb".encode(), sheet + b".wb"))
    result = unpack(source, tmp_path / "there")
    assert sorted(opened(result.table)) == ["ada", "bo"]
    assert len(files_in(result.folder)) == 4
    assert "maps/What now_.txt" in files_in(result.folder)


def test_a_packed_tables_links_stay_inside(table, tmp_path):
    secret = tmp_path / "far" / "zoë.wbsheet"
    links = [str(secret), "../../far/zoë.wbsheet", "..\\..\\..\\far\\zoë.wbsheet", "../campaign/x"]
    raw = json.loads(table.read_bytes())
    raw["members"] = [{"id": f"m{n}", "path": link} for n, link in enumerate(links)]
    entries = dict.fromkeys(("Keep.wbtable", "old/Keep.wbtable"), json.dumps(raw))
    result = unpack(zipped(tmp_path / "in.zip", entries), tmp_path / "there")
    for name in entries:
        members = contents.read(result.folder / name).main.members
        assert [Path(each.path).parent for each in members] == [result.folder] * len(links)


def link_entry():
    info = zipfile.ZipInfo("link")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../out.txt": ""}, "lead outside"),
        ({"a/../../out.txt": ""}, "lead outside"),
        ({"/out.txt": ""}, "lead outside"),
        ({"C:out.txt": ""}, "lead outside"),
        ({link_entry(): "../.."}, "is a link"),
        ({"maps/NUL.txt": ""}, "Windows reserves"),
        ({"map.png": "", "MAP.png": ""}, "two things"),
        ({"maps": "", "Maps/a.png": ""}, "two things"),
        ({"é": "", "e\u0301": ""}, "two things"),
        ({"a/" * 16 + "b": ""}, "16 deep"),
        (dict.fromkeys(map(str, range(archive.MOST_FILES)), ""), "2,000 files"),
        ({"Keep.wbtable": "{"}, "in Keep.wbtable"),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(table, tmp_path, more, cause):
    source = zipped(tmp_path / "in.zip", {"Keep.wbtable": table.read_bytes()} | more)
    (there := tmp_path / "there").mkdir()
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(Refusal, match=f"^in.zip cannot be opened: .*{cause}"):
        unpack(source, there)
    assert sorted(tmp_path.rglob("*")) == before


def test_sizes_methods_and_damage_are_refused(table, tmp_path):
    def refusal(data):
        (source := tmp_path / "bad.zip").write_bytes(data)
        with pytest.raises(Refusal) as caught:
            unpack(source, tmp_path / "there", lambda *_: written.append(bytes_written()))
        return str(caught.value)

    def bytes_written():
        return sum(path.stat().st_size for path in (tmp_path / "there").rglob("zeros"))

    def patched(offset, form, value):
        data = bytearray(good)
        struct.pack_into(form, data, data.rindex(b"PK\1\2") + offset, value)
        return data

    written, entries = [], {"Keep.wbtable": table.read_bytes(), "zeros": bytes(3 * archive.CHUNK)}
    good = zipped(tmp_path / "in.zip", entries).read_bytes()
    assert "512 MiB" in refusal(patched(24, "<I", archive.MOST_BYTES))
    assert "damaged" in refusal(patched(24, "<I", 10))
    assert max(written) <= 10
    assert "password" in refusal(patched(8, "<H", 1))
    assert "compression" in refusal(patched(10, "<H", zipfile.ZIP_BZIP2))
    assert "lead outside" in refusal(good.replace(b"zeros", b"..\\zz"))
    assert "damaged" in refusal(good[:-30])
    assert "no Woundbox table" in refusal(zipped(tmp_path / "in.zip", {"a": ""}).read_bytes())
    long_names = {f"{n}{'x' * 60_000}": "" for n in range(80)}
    assert "2,000 files" in refusal(zipped(tmp_path / "in.zip", long_names).read_bytes())
    assert list((tmp_path / "there").iterdir()) == []


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (["Ada /a/x", "Bo /b/x"], ["", ""]),
        (["Ada /a/x", "ada /b/x"], ["a", "b"]),
        (["Ada /a/x Keep", "Ada /a/y Sea"], ["Keep", "Sea"]),
        (["Ada /a/x Keep Iapheia", "Ada /a/y Keep Mettle"], ["Iapheia", "Mettle"]),
        (["Ada /a/x", "Ada /a/y"], ["x", "y"]),
        (["Ada /keep/pcs/x", "Ada /sea/pcs/x"], ["keep", "sea"]),
        (["Ada /a/x", "Ada /a/y", "Ada /b/x"], ["a · x", "a · y", "b"]),
    ],
)
def test_namesakes_are_told_apart_by_the_least_that_differs(files, told):
    parts = map(str.split, files)
    assert distinctions([Named(name, PurePath(p), *more) for name, p, *more in parts]) == told
