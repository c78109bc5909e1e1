"""A table and its folder: new characters, imports, Gather, the zip and printing."""

import shutil

from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication, QDialog

from support import ui
from support.disks import put
from support.lone import iapheia, mettle
from woundbox.core.files import contents, disk
from woundbox.core.files.contents import Contents
from woundbox.core.records import plain
from woundbox.core.sheet import NamedRoll, Trait
from woundbox.core.table import Encounter, Foe, Group, Member, Table, Wave

RATS = iapheia(
    "rats",
    name="<b>Rats",
    base_pt=4,
    traits=(Trait(id="s", name="Swarm", effect="cap", against=("bullet",)),),
    named_rolls=(NamedRoll(id="m", name="Morale", dice="(2d6)<=5"),),
)
CELLAR = Encounter(
    id="e",
    name="The cellar",
    notes="It is dark.",
    waves=(
        Wave(id="1", groups=(Group(id="rats", count=2),)),
        Wave(id="2", hidden=True, groups=(Group(id="rats"), Group(id="thug"))),
    ),
)
BESTIARY = (Foe(id="rats", sheet=plain(RATS)), Foe(id="thug", sheet=plain(mettle("thug"))))


def open_table(program, path, **links):
    members = tuple(Member(id=who, path=str(link)) for who, link in links.items())
    table = Table(id="t", name="Keep", members=members, encounters=(CELLAR,), bestiary=BESTIARY)
    disk.write_new({path: contents.encode(Contents({"t": table}), path)})
    program.stop_painting()
    return program.open(path)


def links(window):
    window.context.files.saver.flush()
    return [member.path for member in contents.read(window.own_path).main.members]


def recent(program):
    return {each.path for each in program.manager.settings.current.recent}


def test_characters_made_and_imported_at_a_table_are_beside_it_and_seated(program):
    program.stop_painting()
    table = program.table()
    ui.click_text(table.header, "+1 hour")
    ui.click(table, "add_sheet")
    ui.pick("new:mettle")
    sheet = program.manager.any_window()
    ui.type_in(sheet, "title", "Tam")
    ui.click(sheet, "start_playing")
    ui.menu(table, "File", "import")
    QApplication.clipboard().setText("Name,PT\nPia,7\n")
    ui.click(dialog := ui.dialog(QDialog), "paste")
    ui.click(dialog, "import")
    assert [s.clock for s in table.handle.present()] == [table.document.clock] * 2
    assert not ui.visible(table, "out_of_step")

    ui.menu(table, "File", "import")
    ui.click(dialog := ui.dialog(QDialog), "paste")
    ui.choose(dialog, "where", "Into the campaign’s bestiary")
    ui.click(dialog, "import")
    assert [foe.sheet["name"] for foe in table.document.bestiary] == ["Pia"]

    ui.type_in(table, "title", "The Keep")
    assert table.close()
    folder = program.home.sheets / "The Keep"
    assert list(program.home.sheets.iterdir()) == [folder]
    assert recent(program) == {str(folder / "The Keep.wbtable"), str(folder / "Tam.wbsheet")}
    assert sheet.own_path == folder / "Tam.wbsheet"
    table = program.open(folder / "The Keep.wbtable")
    assert links(table) == [str(folder / "Tam.wbsheet"), str(folder / "Pia.wbsheet")]


def test_gather_gives_an_old_table_a_folder_and_can_put_everything_back(program, tmp_path):
    own, files = program.home.sheets, program.manager.files
    ada = put(own / "Ada.wbsheet", iapheia())
    twin = put(tmp_path / "Dropbox" / "Ada.wbsheet", iapheia("twin", name="Ada"))
    table = open_table(program, path := own / "Keep.wbtable", ada=ada, twin=twin)
    sheet, _ = program.open(ada), program.open(twin)
    assert sheet.windowTitle() == "Ada · sheets – Woundbox"
    ui.menu(sheet, "File", "Open &recent", "Ada · Dropbox")
    ui.click_table_box(table, "ada", "grazes", 0)
    ui.menu(table, "File", "gather")
    assert "Ada.wbsheet becomes Ada 2.wbsheet" in ui.banner(table)
    assert "A synced folder holds Ada.wbsheet" in ui.banner(table)
    assert (table.own_path, twin.exists()) == (path, True)
    kept = len(files.saver.versions.of("ada", ada))

    ui.click_text(table.banner, "Gather")
    gathered = [str(own / "Keep" / name) for name in ("Ada.wbsheet", "Ada 2.wbsheet")]
    assert (links(table), list(own.iterdir()), twin.exists()) == (gathered, [own / "Keep"], False)
    assert recent(program) == {*gathered, str(own / "Keep" / "Keep.wbtable")}
    assert len(files.saver.versions.of("ada", sheet.own_path)) >= kept > 0
    ui.press(table, "Ctrl+Z")
    program.flush()
    assert contents.read(sheet.own_path).main.grazes == 0

    ui.menu(table, "File", "gather")
    ui.click_text(table.banner, "Put back")
    assert (links(table), sorted(own.iterdir())) == ([str(ada), str(twin)], [ada, path])
    assert not ui.visible(table, "trouble")


def test_a_campaign_gathers_what_it_can_then_moves_and_packs_whole(program, tmp_path):
    ada, bo = (put(tmp_path / "far" / f"{who}.wbsheet", iapheia(who)) for who in ("ada", "bo"))
    table = open_table(program, tmp_path / "Keep" / "Keep.wbtable", ada=ada, bo=bo)
    (tmp_path / "Keep" / "map.txt").write_text("X")
    ui.menu(table, "File", "gather")
    data = bo.read_bytes()
    bo.unlink()
    ui.click_text(table.banner, "Gather")
    assert "bo.wbsheet stays where it is: there is no such file." in ui.banner(table)
    bo.write_bytes(data)
    assert links(table) == [str(tmp_path / "Keep" / "ada.wbsheet"), str(bo)]

    ui.menu(table, "File", "pack")
    ui.click_text(table.banner, "Pack…")
    ui.give_path(packed := tmp_path / "Keep.zip")
    assert "2 sheets: ada.wbsheet and bo.wbsheet. 1 other file" in ui.banner(table)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(each)) for each in (packed, tmp_path / "none.zip")])
    ui.drop(table, data, QPoint(5, 5), Qt.DropAction.CopyAction)
    ui.settle()
    assert "none.zip cannot be opened: there is no such file." in ui.dismiss_dialog()
    copy = program.manager.any_window()
    assert ui.banner(copy).startswith("Unpacked.")
    assert [table.close(), copy.close()] == [True, True]
    for gone in ("far", "Keep"):
        shutil.rmtree(tmp_path / gone)
    moved = (program.home.sheets / "Keep").rename(tmp_path / "moved")
    table = program.open(moved / "Keep.wbtable")
    assert [each.name for each in table.handle.present()] == ["Ada", "Bo"]
    assert (table.document.encounters, len(table.document.bestiary)) == ((CELLAR,), 2)
    assert (moved / "map.txt").read_text() == "X"


def test_the_selected_and_an_encounter_are_printed(program, tmp_path):
    def printed():
        ui.click(dialog := ui.dialog(QDialog), "pdf")
        ui.give_path(path := tmp_path / f"{len(list(tmp_path.glob('*.pdf')))}.pdf")
        dialog.reject()
        (page,) = PdfReader(path).pages
        return " ".join(page.extract_text().split())

    sheets = (iapheia("ada"), iapheia("bo"), replace(RATS, id="pet"))
    seats = {each.id: put(tmp_path / f"{each.id}.wbsheet", each) for each in sheets}
    table = open_table(program, tmp_path / "Keep.wbtable", **seats)
    ui.select_row(table, "ada")
    ui.select_row(table, "pet", add=True)
    ui.press(table, "Ctrl+P")
    cards = printed()
    ui.context_menu(table, "encounters", 0, "print_encounter")
    page = printed()
    ui.context_menu(table, "bestiary", 1, "print_foe")
    assert "Flesh 4+" in printed()
    assert ("Ada" in cards, "Bo" in cards) == (True, False)
    for words in ("<b>Rats", "Flesh 4+", "Swarm: takes at most 1 from bullet", "Morale 2d6≤5"):
        assert (words.upper() in cards.upper(), words.upper() in page.upper()) == (True, True)
    for words in ("The cellar", "It is dark.", "Wave 2 hidden", "3 wave 2", "Stunned over"):
        assert words in page
