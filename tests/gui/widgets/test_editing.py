import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QTextDocument, QWheelEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLabel, QWidget

from support import ui
from support.lone import iapheia
from woundbox.core.fields import fields_of
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.sheet import Weapon
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Hazard

TABS = ("Character", "Gear", "Journal", "House rules", "Play")
WARN = QAbstractItemModelTester.FailureReportingMode.Warning


@pytest.fixture
def window(program):
    return program.show(example_sheet("iapheia"))


def edit_cell(window, name, row, column, text):
    view = ui.find(window, f"records:{name}")
    point = view.visualRect(view.model().index(row, column)).center()
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, point)
    QTest.mouseDClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, point)
    ui.type_in(QApplication.focusWidget(), None, text, enter=True)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_declared_field_has_an_editor(program, rules):
    window = program.show(example_sheet(rules))
    for title in TABS:
        ui.tab(window, title)
    names = {
        widget.objectName().removeprefix("records:") for widget in window.findChildren(QWidget)
    }
    ui.tab(window, "Character")
    ui.click(window, "add:abilities")
    names |= {item.objectName() for item in QApplication.activePopupWidget().actions()}
    QApplication.activePopupWidget().close()
    names |= {"magic_spent", "portrait_frame"}  # By the dots, and by dragging the portrait.
    sheet = window.document
    wanted = {name for name, field in fields_of(sheet).items() if field.meta.title}
    wanted |= {f"options.{name}" for name in fields_of(sheet.options)}
    assert wanted - names == set()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_model_keeps_qts_contract_through_play(program, qtmodeltester, rules):
    window = program.show(example_sheet(rules))
    for title in TABS:
        ui.tab(window, title)
    views = window.findChildren(QAbstractItemView)
    models = [
        view.model() for view in views if type(view.model()).__module__.startswith("woundbox")
    ]
    assert len(models) > 10
    testers = [QAbstractItemModelTester(model, WARN) for model in models]
    for _ in range(24):
        ui.click(window, "d6")
    ui.type_in(window, "damage", "7", enter=True)
    ui.click(window, "add:armour")
    ui.pick("Heavy coat" if rules == "iapheia" else "Helmet")
    for _ in range(3):
        ui.press(window, "Ctrl+Z")
    for model in models:
        qtmodeltester.check(model)
    assert len(ui.row_texts(window, "log")) == 23
    del testers


def test_typing_a_name_is_one_step(window):
    ui.type_in(window, "title", "Pia Dunmore")
    assert window.windowTitle() == "Pia Dunmore – Woundbox"
    ui.press(window, "Ctrl+Z")
    assert ui.find(window, "title").text() == "Ilse Marrow"
    ui.press(window, "Ctrl+Y")
    assert ui.find(window, "title").text() == "Pia Dunmore"


def test_typing_twelve_never_sets_one_on_the_way(window):
    ui.tab(window, "Character")
    ui.type_in(window, "max_grit", 12)
    assert (window.document.max_grit, window.document.grit) == (12, 12)
    ui.press(window, "Ctrl+Z")
    assert window.document.max_grit == 3


def test_the_wheel_leaves_an_unfocused_number_alone(window):
    ui.tab(window, "Character")
    spin = ui.find(window, "stats.dex")
    point, buttons = QPointF(5, 5), Qt.MouseButton.NoButton
    phase = Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(
        point, point, QPoint(), QPoint(0, 120), buttons, ui.NO_MODIFIER, phase, False
    )
    QApplication.sendEvent(spin, wheel)
    assert window.document.stats.dex == 14


def test_roll_3d6_for_each_with_real_dice(window):
    ui.click(window, "own_dice")
    ui.tab(window, "Character")
    ui.click(window, "roll_abilities")
    ui.click_text(window.banner, "Roll new stats")
    for face in range(1, 7):
        ui.answer(window, f"{face} {face} {face}")
    assert [ui.find(window, f"stats.{stat}").value() for stat in ("str", "int", "cha")] == [
        3,
        12,
        18,
    ]


def test_gear_is_edited_in_place_and_a_bad_value_says_why(window):
    ui.tab(window, "Gear")
    edit_cell(window, "weapons", 0, 1, "2d6+1")
    edit_cell(window, "weapons", 1, 1, "sharp")
    assert "cannot be read as dice" in ui.banner(window)
    assert [weapon.damage for weapon in window.document.weapons] == ["2d6+1", "1d6"]
    edit_cell(window, "armour", 0, 3, "melee, claws")
    assert window.document.armour[0].against == ("melee", "claws")
    ui.click(window, "up:weapons")
    ui.click(window, "remove:weapons")
    assert [weapon.name for weapon in window.document.weapons] == ["Pistol"]


def test_adding_a_blank_goes_straight_to_typing_its_name(window):
    ui.click(window, "add:weapons")
    ui.pick("blank")
    ui.type_in(QApplication.focusWidget(), None, "Bonesaw", enter=True)
    assert window.document.weapons[-1].name == "Bonesaw"


def test_a_track_of_ones_own_is_clicked_on_the_play_tab(window):
    ui.tab(window, "Gear")
    ui.click(window, "add:tracks")
    ui.pick("Ammunition")
    ui.tab(window, "Play")
    key = f"own:{window.document.tracks[0].id}"
    ui.click_row(window, f"boxes:{key}", 1)
    assert ui.shapes(window, key) == ["pip"] + ["spent"] * 5
    assert ui.row_texts(window, "log")[0].endswith("Ammunition 6 → 1")
    assert ui.find(window, "tracks_card").isAncestorOf(ui.find(window, f"boxes:{key}"))
    ui.click_row(window, f"title:{key}", 0)
    ui.choose(window, f"tracks.{key[4:]}.counts", "what is used")
    assert ui.shapes(window, key) == ["slash"] * 5 + ["empty"]


def test_a_house_rule_applies_at_once(window):
    ui.tab(window, "House rules")
    ui.type_in(window, "options.round_seconds", 10)
    ui.click(window, "next_round")
    assert ui.find(window, "clock").text() == "Day 3, 13:55:10"
    ui.click(window, "reset_options")
    assert ui.find(window, "options.round_seconds").value() == 6


def test_a_portrait_is_scaled_down_and_a_bad_one_refused(window, tmp_path):
    picture = QImage(1500, 1000, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "me.png"))
    (tmp_path / "fake.png").write_text("not a picture")
    ui.click(window, "portrait")
    ui.give_path(tmp_path / "fake.png")
    assert "fake.png cannot be a portrait" in ui.banner(window)
    ui.click(window, "portrait")
    ui.give_path(tmp_path / "me.png")
    assert QImage.fromData(window.document.portrait).width() == 1280
    assert ui.find(window, "portrait").grab().toImage().pixelColor(20, 20).red() > 240
    ui.click(window, "portrait")
    ui.pick("remove")
    assert window.document.portrait == b""


def test_the_roller_shows_each_die_and_keeps_a_history(window):
    ui.click(window, "own_dice")
    ui.type_in(window, "notation", "2d6x2>=6", enter=True)
    ui.answer(window, "6 1 2")
    ui.click(window, "d20")
    ui.click_text(window.banner, "Roll for me")
    ui.click(window, "roll_history")
    ui.click_row(window, "rolls_made", 1)
    assert ui.row_texts(window, "last_dice") == [
        "d6 shows 6, exploded",
        "d6 shows 1",
        "d6 shows 2, added by an explosion",
    ]


def test_a_users_text_stays_text(program):
    nasty = "<b>R&D</b> [*] {x}"
    weapons, hazards = (Weapon(id="w", name=nasty, note=nasty),), (Hazard(id="h", name=nasty),)
    window = program.show(iapheia(name=nasty, concept=nasty, weapons=weapons, hazards=hazards))
    ui.click_row(window, "weapons", 0)

    def rendered(html):
        document = QTextDocument()
        document.setHtml(html)
        return document.toPlainText()

    assert nasty in ui.find(window, "last_roll").words
    assert nasty in rendered(ui.row_texts(window, "weapons", Qt.ItemDataRole.ToolTipRole)[0])
    assert "R&&D" in ui.menu_text(window, "Edit", "undo")
    assert window.windowHandle().title().startswith(nasty)
    guessing = [
        each for each in window.findChildren(QLabel) if each.textFormat() == Qt.TextFormat.AutoText
    ]
    assert guessing == []


def test_a_number_left_in_its_field_is_saved_and_typing_on_loses_nothing(program, qtbot):
    window = program.show(example_sheet("mettle"))
    ui.click_row(window, "boxes:damage", 0)
    ui.tab(window, "Character")
    ui.find(window, "max_health").setFocus()
    for key in ("Ctrl+A", "1"):
        ui.press(window, key)
    qtbot.waitUntil(lambda: window.document.max_health == 1)
    for key in ("2", "Tab"):
        ui.press(window, key)
    assert (window.document.max_health, window.document.health) == (12, 11)


def test_undo_in_a_field_takes_back_the_typing_before_any_step(window):
    ui.click_row(window, "boxes:grazes", 0)
    ui.type_in(window, "damage", "123")
    ui.press(window, "Ctrl+Z")
    assert (ui.find(window, "damage").currentText(), window.document.grazes) == ("", 1)
    ui.press(window, "Ctrl+Z")
    assert window.document.grazes == 0
