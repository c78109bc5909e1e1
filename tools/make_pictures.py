"""Draws the manual's pictures from the real windows: uv run tools/make_pictures.py"""

import os
import re
import sys
import tempfile
from pathlib import Path
from unittest import mock

from woundbox.gui.shell.context import NEW_TABLE

os.environ["QT_QPA_PLATFORM"] = "offscreen"
DOCS = Path(__file__).parents[1] / "docs"
sys.path.insert(0, str(DOCS.parent / "tests"))

from PySide6.QtGui import QFont, QImage, QPainter  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from support import characters, ui  # noqa: E402
from support.browser import Browser  # noqa: E402
from support.hosting import link_in, on_loopback, press_host  # noqa: E402
from support.program import Program  # noqa: E402
from support.rule_files import lantern  # noqa: E402
from woundbox.core.actions.abilities import Cast  # noqa: E402
from woundbox.core.actions.encounters import SendWave  # noqa: E402
from woundbox.core.actions.story import NameWound  # noqa: E402
from woundbox.core.files.presets import example_sheet  # noqa: E402
from woundbox.core.iapheia.rolls import Attack  # noqa: E402
from woundbox.core.presentation.commands import OpenPanel  # noqa: E402
from woundbox.gui.live import addresses  # noqa: E402
from woundbox.gui.windows.table.forecast_runner import ForecastRunner  # noqa: E402

_WIFI = addresses.Address("192.168.1.20", "Wi-Fi", is_wireless=True)


def save(program, window, name):
    program.flush()
    QTest.qWait(400)  # For the animations.
    ui.settle()
    window.grab().save(str(DOCS / "pictures" / f"{name}.png"))


def iapheia(program):
    window = program.show(example_sheet("iapheia"))
    window.resize(1300, 740)
    ui.type_in(window, "damage", "9", enter=True)
    ui.type_in(window, "damage", "2", enter=True)
    ui.click(window, "any_time")
    ui.answer(window, "25")
    ui.click_row(window, "rolls", "dex")
    ui.type_in(window, "damage", "pistol 6 3 1", enter=True)
    ui.click_row(window, "grit_choices", 1)
    ui.type_in(window, "notation", "2d6x2>=6")
    save(program, window, "iapheia")


def wizard(program):
    window = program.show(characters.wizard(name="Oren Vask"))
    window.resize(1360, 790)
    ui.type_in(window, "damage", "9", enter=True)
    window.handle.run(NameWound("ada", "Ball in the left thigh"))
    window.handle.run(Cast("ada", "stanch", 2))
    ui.click(window, "harder")
    save(program, window, "wizard")


def mettle(program):
    program.manager.appearance.set_theme("dark")
    window = program.show(example_sheet("mettle"))
    window.resize(1220, 640)
    ui.click_row(window, "boxes:damage", 3)
    ui.click_row(window, "boxes:stun", 6)
    ui.click_row(window, "rolls", "mettle")
    ui.type_in(window, "damage", "5")
    save(program, window, "mettle")


def table(program):
    program.manager.new(NEW_TABLE, example=True)
    window = program.only_window()
    window.resize(1400, 720)
    ui.click(window, "attack")
    ui.type_in(window, "faces", "3 2 / 1 2", enter=True)
    window.handle.run(SendWave("quay", "second"))
    window.members.view.select(next(s.id for s in window.handle.present() if "Roake" in s.name))
    wait_for_forecast(window)
    save(program, window, "table")

    window.handle.run(OpenPanel("encounter", ("store",)))
    ui.type_in(window, "foe_search", "swarm", enter=True)
    ui.type_in(window, "foe_search", "")
    window.handle.run(OpenPanel("foe", (window.handle.table.bestiary[-1].id,)))
    wait_for_forecast(window)
    save(program, window, "preparing")


def wait_for_forecast(window):
    ui.settle()
    while ForecastRunner.of(window.handle).is_busy:
        QTest.qWait(50)


def palette(program):
    program.manager.appearance.set_theme("contrast_dark")
    window = program.show(example_sheet("iapheia"))
    window.resize(1060, 560)
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", "ma")
    save(program, window, "palette")


def fate(program):
    window = program.show(example_sheet("fate"))
    window.resize(1180, 690)
    ui.type_in(window, "shifts", "5")
    ui.type_in(window, "words", "Cracked ribs", enter=True)
    ui.type_in(window, "shifts", "4")
    save(program, window, "fate")


def editor(program):
    program.start()
    program.manager.edit_rules(lantern()[-1], "lantern", program.manager.welcome)
    window = program.manager.editors[0]
    window.resize(1400, 740)
    ui.type_in(window, "damage", "2d6")
    window.code.replace_text(window.code.text().replace("wound from blood", "wound from blod"))
    window.check()
    save(program, window, "editor")


def live(program):
    """The dialog is drawn with a made-up address. Only loopback listens."""
    program.manager.new(NEW_TABLE, example=True)
    window = program.only_window()
    with on_loopback():
        dialog = press_host(window)
        browser, hosting, shots = Browser(), window.live.hosting, []
        phone = browser.phone(360, 700).open(link_in(dialog, "Ilse"))
    with mock.patch.object(addresses, "own_addresses", lambda: [_WIFI]):
        hosting.address = _WIFI.ip
        hosting.changed.emit()
        save(program, dialog, "host")
    ilse, guard = (
        next(s for s in window.handle.present() if n in s.name) for n in ("Ilse", "Guard")
    )
    shot = Attack(guard.id, "2d6", "bullet", "Pistol", ilse.as_other)
    for step in (
        lambda: phone.tap("Close"),
        lambda: (window.runner.perform(shot, [(1,), (6, 3, 2)]), phone.sees("best buy")),
        lambda: (phone.tap(re.compile("^Spend"), "Table"), phone.sees("after 2 Grit")),
    ):
        step()
        shots.append(QImage.fromData(phone.call(phone.page.screenshot, animations="disabled")))
    browser.close()
    hosting.stop()
    picture = QImage(380 * len(shots) - 20, 700, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        for at, each in enumerate(shots):
            painter.drawImage(380 * at, 0, each)
    picture.save(str(DOCS / "pictures" / "phone.png"))


def main():
    app = QApplication([])
    app.setFont(QFont(["Inter", "Segoe UI", "Noto Sans"], 10))
    (DOCS / "pictures").mkdir(exist_ok=True)
    for draw in (iapheia, wizard, mettle, table, palette, fate, editor, live):
        with tempfile.TemporaryDirectory() as home:
            os.environ["WOUNDBOX_HOME"] = home
            program = Program(Path(home))
            draw(program)
            program.stop()


if __name__ == "__main__":
    main()
