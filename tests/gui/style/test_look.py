"""Themes, zoom, animations, and that nothing is cut off."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QSpinBox, QWidget

from support import clipping, scenes, ui
from support.lone import iapheia
from woundbox.core.actions.rolls import RollDice
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY
from woundbox.core.files.presets import blank_sheet, example_sheet
from woundbox.core.iapheia.hits import MarkWound
from woundbox.core.presentation.spans import Span
from woundbox.gui import spans
from woundbox.gui.style import animation, theme
from woundbox.gui.style.appearance import Appearance
from woundbox.gui.widgets.layouts import column, holding
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.records import RecordsCard
from woundbox.gui.widgets.span_label import SpanLabel

INKS = ("plain", "muted", "accent", "good", "minor", "serious", "grave", "fatal")
LAPTOP = (1260, 684)
"""What a 1280×720 screen leaves inside a window's frame."""


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def test_the_measure_of_contrast_gives_the_known_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("name", theme.THEMES)
def test_every_ink_can_be_read_on_every_ground(name):
    colours = theme.THEMES[name]
    grounds = [colours.window, colours.card, colours.field, colours.hover, colours.selected]
    pairs = [(colours.ink(ink), ground) for ink in INKS for ground in grounds]
    pairs += [(colours.ink(a), colours.wash(b)) for b in INKS for a in ("plain", "grave", b)]
    pairs += [(colours.on_accent, colours.accent), (colours.on_accent, colours.accent_hover)]
    pairs += [(colours.text, colours.pressed), (colours.text, colours.wash("accent", 0.35))]
    assert min(contrast(*pair) for pair in pairs) >= (7 if colours.stark else 4.5)
    assert min(contrast(colours.faint, each) for each in (colours.card, colours.window)) >= 4.5
    boxes = (colours.wash(ink, colours.outline) for ink in INKS)
    assert min(contrast(edge, colours.card) for edge in boxes) >= 3


def test_only_the_theme_the_paper_and_the_qr_code_name_a_colour():
    gui = Path(__file__).parents[3] / "gui"
    literal = re.compile(r"#[0-9a-fA-F]{6}\b|GlobalColor\.(?!transparent)|QColor\(\d")
    naming = [p for p in gui.rglob("*.py") if literal.search(p.read_text(encoding="utf-8"))]
    assert {p.name for p in naming if p.parent.name != "printing"} == {"theme.py", "qr_code.py"}


class System(QObject):
    """Qt's style hints, which cannot be set off screen."""

    colorSchemeChanged = Signal()
    contrastPreferenceChanged = Signal()
    motionPreferenceChanged = Signal()
    scheme, contrast = Qt.ColorScheme.Light, Qt.ContrastPreference.NoPreference
    motion = Qt.MotionPreference.NoPreference

    def accessibility(self):
        return self

    def colorScheme(self):
        return self.scheme

    def contrastPreference(self):
        return self.contrast

    def motionPreference(self):
        return self.motion


def ground_of(window):
    ui.settle()
    return window.grab().toImage().pixelColor(2, window.height() // 2).name()


def test_an_open_window_follows_the_system_until_a_theme_is_chosen(program, qapp, monkeypatch):
    window, system = program.show(iapheia()), System()
    monkeypatch.setattr(qapp, "styleHints", lambda: system)
    looks = Appearance(qapp, program.manager.settings, window)
    system.scheme = Qt.ColorScheme.Dark
    system.colorSchemeChanged.emit()
    assert ground_of(window) == theme.THEMES["dark"].window
    system.contrast = Qt.ContrastPreference.HighContrast
    system.contrastPreferenceChanged.emit()
    assert ground_of(window) == "#000000"
    system.motion = Qt.MotionPreference.ReducedMotion
    system.motionPreferenceChanged.emit()
    ui.click_row(window, "boxes:grazes", 0)
    assert ui.find(window, "boxes:grazes").flash.left == 0
    looks.set_theme("light")
    system.colorSchemeChanged.emit()
    assert ground_of(window) == theme.THEMES["light"].window


def picture(window):
    window.resize(1200, 680)
    window.status_line.hide()
    ui.find(window, "rolls").setFocus()
    for _ in range(4):
        ui.settle()
    return window.grab().toImage()


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
@pytest.mark.parametrize(("name", "zoom"), [("contrast_dark", 75), ("dark", 200)])
def test_a_change_of_theme_and_zoom_looks_as_a_fresh_start_does(program, rules, name, zoom):
    window = program.show(example_sheet(rules))
    ui.type_in(window, "damage", 9, enter=True)
    before = picture(window)
    ui.menu(window, "View", "&Theme", name)
    ui.menu(window, "View", "&Zoom", f"zoom:{zoom}")
    ui.menu(window, "View", "animations")
    for running in window.findChildren(QVariantAnimation):
        running.stop()
    live = picture(window)
    program.restart()
    assert before != live == picture(program.only_window())


def test_the_zoom_keys_stop_at_75_and_200(program):
    window, usual = program.show(iapheia()), QApplication.font().pointSizeF()
    for keys, times, scale in (("Ctrl+-", 3, 0.75), ("Ctrl+=", 8, 2), ("Ctrl+0", 1, 1)):
        for _ in range(times):
            ui.press(window, keys)
        assert window.font().pointSizeF() == pytest.approx(usual * scale)


def test_nothing_is_cut_off_in_small_windows_with_a_200_character_name(program):
    name = scenes.AWKWARD_NAMES["long"]
    assert len(name) == 200
    # A 1280×720 screen as it is, at 150% and at 200% scaling; and a narrow window.
    sizes = LAPTOP, (833, 444), (640, 330), (420, 684)
    program.stop_painting()  # The next test paints every scene.
    assert clipping.faults_in(scenes.everywhere(program, name), *sizes) == {}


def test_nothing_is_cut_off_at_full_zoom_with_emoji_and_right_to_left_text(program):
    program.manager.appearance.set_zoom(200)
    name = scenes.AWKWARD_NAMES["emoji"] + scenes.AWKWARD_NAMES["right to left"]
    assert clipping.faults_in(scenes.everywhere(program, name), LAPTOP) == {}


def test_a_right_to_left_name_leaves_the_dice_after_it_whole(qapp):
    layout = spans.laid_out([Span("רובה ציד"), Span("  2d6, 1 h")], qapp.font(), 900)
    starts = [layout.text().index(letter) for letter in "ר2d6"]
    places = [layout.lineAt(0).cursorToX(start + 1)[0] for start in starts]
    assert places == sorted(places)


def test_the_check_for_clipping_sees_a_squeezed_button(program):
    window = program.show(iapheia())
    ui.find(window, "first_aid").setFixedWidth(20)
    ui.settle()
    assert ["first_aid" in fault for fault in clipping.faults(window)] == [True]


def test_columns_stack_in_a_narrow_window_with_the_wounds_first(program):
    window = program.show(example_sheet("iapheia"))
    clipping.faults_at(window, 420, 684)
    cards = [ui.find(window, name) for name in ("wounds", "rolls_card", "hazards_card")]
    places = [card.mapTo(window, card.rect().topLeft()) for card in cards]
    assert len({place.x() for place in places}) == 1
    assert places == sorted(places, key=lambda place: place.y())
    ui.click(window, "times")
    ui.pick("one_hour")
    assert ui.find(window, "clock").text() == "Day 3, 14:55"


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_every_empty_list_says_what_goes_there(program, rules):
    window, said = program.show(blank_sheet(rules)), []
    for title in ("Play", "Character", "Gear"):
        ui.tab(window, title)
        for each in filter(QWidget.isVisible, window.findChildren(LineView)):
            said.append(each.accessibleDescription())
        for card in filter(QWidget.isVisible, window.findChildren(RecordsCard)):
            said.append(ui.find(card, "empty").text())
    assert len(said) >= 10
    assert [words for words in said if " here" not in words] == []


def test_animations_end_by_themselves_and_never_hold_up_a_click(program, qtbot, monkeypatch):
    monkeypatch.setattr(animation, "_MILLISECONDS", 2000)  # So that a slow machine sees them run.
    window = program.show(iapheia())
    boxes = ui.find(window, "boxes:grazes")
    for index in range(3):
        ui.click_row(window, "boxes:grazes", index)
        assert (window.document.grazes, boxes.flash.left > 0) == (index + 1, True)
    ui.click(window, "d6")
    dice = ui.find(window, "last_dice")
    assert dice.tumble.left > 0
    assert str(dice.rows[0].die.face) in ui.find(window, "last_roll").text()
    qtbot.waitUntil(lambda: dice.tumble.left == boxes.flash.left == 0)


def test_animations_can_be_turned_off_for_good(program):
    ui.menu(program.show(iapheia()), "View", "animations")
    program.restart()
    ui.click_row(window := program.only_window(), "boxes:grazes", 0)
    ui.click(window, "d6")
    assert (
        ui.find(window, "boxes:grazes").flash.left == ui.find(window, "last_dice").tumble.left == 0
    )


class Shows(QObject):
    """Notes each window that is shown, and each size at which a sheet's wounds are painted."""

    def __init__(self):
        super().__init__()
        self.windows, self.sizes = set(), set()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
            self.windows.add(type(watched).__name__)
        if event.type() == QEvent.Type.Paint and watched.objectName() == "wounds":
            self.sizes.add(watched.size().toTuple())
        return False


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_a_window_opens_with_no_flicker(program, qapp, rules):
    qapp.installEventFilter(shows := Shows())
    sheet = example_sheet(rules)
    window = program.show(sheet)
    assert len(shows.sizes) == 1
    for each in (window, program.table(sheet)):
        if each is not window:
            each.members.view.select(sheet.id)
        ui.press(each, "Ctrl+Shift+A")
        assert ui.visible(each, "target")
    qapp.removeEventFilter(shows)
    assert shows.windows == {"SheetWindow", "TableWindow"}


@pytest.mark.parametrize(
    ("saved", "zoom"), [("1000", 200), ("-3", 75), ('"big"', 100), ("117", 110)]
)
def test_a_zoom_edited_by_hand_becomes_the_nearest_one(program, saved, zoom):
    program.home.settings.parent.mkdir(parents=True, exist_ok=True)
    program.home.settings.write_text(f'{{"zoom": {saved}, "theme": "plaid"}}')
    program.start_again()
    assert (program.manager.settings.current.zoom, theme.current()) == (zoom, theme.THEMES["light"])


def test_many_hazards_leave_the_log_in_sight_on_a_laptop(program):
    window = program.show(example_sheet("mettle"))
    window.resize(*LAPTOP)
    ui.type_in(window, "damage", 12, enter=True)
    ui.settle()
    assert len(ui.row_texts(window, "hazards")) > 2
    assert not ui.find(window, "log").visibleRegion().isEmpty()
    assert "Mettle roll" in window.status_line.message


def test_the_numbers_of_the_house_rules_line_up(program):
    ui.tab(window := program.show(iapheia()), "House rules")
    numbers = ui.find(window, "house_rules").findChildren(QSpinBox)
    assert (len(numbers), len({(each.x(), each.width()) for each in numbers})) == (7, 1)


def test_a_curve_that_would_be_flat_is_a_sentence(program):
    window = program.show(iapheia(base_pt=50))
    ui.type_in(window, "damage", "1d4")
    ui.click(window, "next_hits")
    assert ui.find(window, "odds_caption").text() == "Still unwounded after 10 such hits."
    assert not ui.visible(window, "survival")


def test_a_tab_is_built_when_it_is_first_shown(program):
    window = program.show(iapheia())
    assert not window.findChildren(RecordsCard)
    ui.tab(window, "Gear")
    assert window.findChildren(RecordsCard)


@pytest.mark.parametrize("height", [600, 790])
def test_a_log_that_slides_looks_as_if_it_had_been_painted_afresh(program, height):
    table = program.table(iapheia(base_pt=40))
    table.resize(1250, height)
    log = ui.find(table, "log")
    steps = [*[RollDice("ada", "d6")] * 45, RollDice("ada", "+".join("d6" for _ in range(30)))]
    steps += [
        MarkWound("ada", "graze"),
        "take back",
        "undo",
        "undo",
        PassTime(None, DAY),
        RollDice("ada", "d4"),
    ]
    for step in steps:
        if step == "undo":
            table.runner.undo()
        else:
            table.handle.run(log.rows[0].run if step == "take back" else step)
        ui.settle()
        corner = log.mapTo(table, QPoint())
        on_screen = table.screen().grabWindow(
            table.winId(), *corner.toTuple(), log.width(), log.height()
        )
        afresh = table.grab(QRect(corner, log.size()))
        solid = QImage.Format.Format_RGB32
        assert on_screen.toImage().convertToFormat(solid) == afresh.toImage().convertToFormat(
            solid
        ), step


@pytest.mark.parametrize("look", ["light", "dark"])
def test_every_list_has_the_colour_of_its_card_behind_it(program, look):
    table = program.table(iapheia())
    ui.menu(table, "View", "&Theme", look)
    for window in (table, program.show(iapheia("bo"))):
        window.resize(1400, 1000)
        ui.settle()
        picture = window.grab().toImage()
        for view in filter(LineView.isVisible, window.findChildren(LineView)):
            corner = view.viewport().mapTo(window, view.viewport().rect().bottomRight())
            assert picture.pixelColor(corner).name() == theme.current().card, view.objectName()


def test_a_label_whose_words_changed_is_measured_again_at_a_new_width(qtbot):
    label = SpanLabel()
    qtbot.addWidget(holder := holding(column(label, None)))
    label.set_spans([Span("Short")])
    holder.show()
    for width in (120, 600):
        holder.resize(width, 300)
        ui.settle()
    label.set_spans([Span("Words that fit one line of the wide window")])
    holder.resize(120, 300)
    ui.settle()
    assert clipping.faults(holder) == []
