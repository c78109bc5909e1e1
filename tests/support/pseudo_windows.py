"""Run as a program: walks every window in the pseudo-language, and prints its faults as JSON."""

import json
import re
import sys
from pathlib import Path

from support import pseudo

FOLDER = Path(sys.argv[1])
pseudo.install(FOLDER)

# ruff: noqa: E402
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QTextBrowser, QWidget

from support import accessibility, clipping, scenes
from support.accessibility import Role, Text
from support.program import Program
from support.rule_files import SHIPPED
from woundbox.core.authoring.installing import starting_points
from woundbox.core.files.templates import templates
from woundbox.gui.app.qt_start import start_qt

_SAME_IN_ANY_LANGUAGE = re.compile(
    r"\S*\.wb\w+"
    r"|(?<![A-Za-z])(\d*d\d*[a-z<>=\d]*|Woundbox|Iapheia|Mettle|melee|bullet|A4)(?![A-Za-z])"
    r"|(Ctrl|Shift|Alt)\+\S+|\bF\d+|Scroll (Left|Right)"  # Qt translates these.
    r"|/\S+|[A-Z]:\\\S+|\w{3} \d+ \w{3} \d{4}"  # Paths, and dates by the locale.
)


def texts(window):
    for node in accessibility.tree(window):
        if node.role() not in (Role.ScrollBar, Role.MenuItem):  # Qt's words; and see below.
            yield from (node.text(each) for each in (Text.Name, Text.Description))
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            yield widget.placeholderText()
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
    if hasattr(window, "commands"):
        yield from (
            f"{each.location} {each.label} {each.refusal}" for each in window.commands.listed()
        )


def main():
    start_qt()
    program = Program(FOLDER / "home")
    program.stop_painting()
    foes = templates(program.home).values()
    own = re.findall("[A-Za-z]+", " ".join(f"{each.name} {each.concept}" for each in foes))
    games = starting_points().values()  # A rule file's own words are not translated.
    about = (f"{each.title} {each.presenter.blurb} {each.credit}" for each in games)
    own += re.findall("[A-Za-z]+", " ".join(about))
    in_files = re.findall("[A-Za-z]+", f"{SHIPPED['fate']} {SHIPPED['fate'].title()}")
    seen, english, cut = set(), {}, {}
    for title, window in scenes.everywhere(program, "Ѯѳѣ"):
        for text in set(texts(window)) - seen:
            seen.add(text)
            words = re.findall("[A-Za-z]+", _SAME_IN_ANY_LANGUAGE.sub("", text))
            is_a_files = title in ("a rule file’s sheet", "upgrade", "rules editor")
            if words := [word for word in words if word not in (own + in_files * is_a_files)]:
                english[text[:80]] = (title, words[:8])
        cut |= clipping.faults_in([(title, window)], (1260, 684), (420, 684))
    program.stop()
    translated = sum("⟦" in text for text in seen)
    print(json.dumps({"translated": translated, "english": english, "cut off": cut}))


main()
