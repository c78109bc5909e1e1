"""A walk through every window, tab, panel and dialog, for checks that must hold in all of them."""

import re

from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QWidget

from support import rule_files, ui
from support.hosting import on_loopback
from support.joined import Network
from support.live import MemoryTable
from support.rule_files import SHIPPED
from woundbox.core.actions.attempts import GroupRoll
from woundbox.core.actions.encounters import ChangeGroup
from woundbox.core.actions.foes import AddFoes
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.rest import TakeRest
from woundbox.core.actions.seating import AddExtras, SetHidden
from woundbox.core.authoring import installing
from woundbox.core.files.presets import blank_sheet, example_sheet
from woundbox.core.iapheia.group import Blast
from woundbox.core.iapheia.rolls import Attack
from woundbox.core.live.tokens import WATCHER
from woundbox.core.presentation.commands import EditRecord, OpenPanel
from woundbox.core.records import plain
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Ability, Coin, Item, JournalEntry, NamedRoll, Scar, Spell, Track
from woundbox.gui.shell.games_dialog import GamesDialog, OwnRulesDialog

AWKWARD_NAMES = {
    "long": ("Wilhelmina" * 9 + " ") * 2 + "von Überlingen-Süd",
    "emoji": "🧙‍♀️ Zoë 🐉🔥 <b>&amp;",
    "right to left": "ليلى بنت عبد الرحمن שרה",
}


def character(rules, name):
    """The example, with that name on them and on all that they own."""
    sheet = example_sheet(rules)
    lists = ("weapons", "armour", "templates", "skills", "stats")
    renamed = {
        key: tuple(replace(each, name=name) for each in found)
        for key in lists
        if isinstance(found := getattr(sheet, key, None), tuple)
    }
    if rules == "iapheia":
        for key, blank in (("weapons", {"type": ""}), ("armour", {"against": (), "catch": ""})):
            renamed[key] = tuple(replace(each, **blank) for each in renamed[key])
    for key, found in renamed.items():
        renamed[key] = tuple(replace(e, note="") if hasattr(e, "note") else e for e in found)
    return replace(
        sheet,
        **renamed,
        **dict.fromkeys(("name", "player", "concept", "notes"), name),
        inventory=(Item(id="i", name=name),),
        tracks=(Track(id="t", name=name, size=6), Track(id="u", name=name, size=90)),
        coins=(Coin(id="c", name=name, amount=125),),
        abilities=(Ability(id="a", name=name, note=name, roll="2d6", target=1, uses=6),),
        magic_dice=4,
        spells=(Spell(id="s", name=name, note=name),),
        scars=(Scar(id="x", name=name, day=2),),
        journal=(JournalEntry(id="j", name=name, text=name),),
        named_rolls=(NamedRoll(id="r", name=name, dice="2d6"),),
    )


def everywhere(program, name):
    """Pairs of a scene's title and its window, each as it stands just then."""
    program.manager.show_welcome()
    yield "welcome", program.manager.welcome
    for rules in SYSTEMS:
        yield from _blank_sheet(program, rules)
        yield from sheet_in_play(program, rules, name)
    yield from _own_rules(program, name)
    yield from table_in_play(program, name)
    yield from _joined(program, name)
    yield from _dialogs(program.show(character("iapheia", name)))


def _trigger(window, name):
    window.findChild(QAction, name).trigger()
    ui.settle()


def _tabs(window, title):
    for index in reversed(range(window.tabs.count())):
        _trigger(window, f"tab:{index}")
        yield f"{title}, tab {index + 1}", window


def _blank_sheet(program, rules):
    window = program.show(blank_sheet(rules))
    yield from _tabs(window, f"blank {rules}")
    window.close()


def sheet_in_play(program, rules, name):
    window = program.show(character(rules, name))
    window.handle.run(PutHazard(window.document_id, name=name, note=name, lasts="hours", amount=2))
    ui.type_in(window, "damage", 9, enter=True)
    ui.click_row(window, "rolls", 0)
    ui.type_in(window, "notation", "3d6")
    yield from _tabs(window, rules)
    window.handle.run(EditRecord("abilities", "a"))
    yield f"{rules}, an ability’s editor", window
    ui.click(window, "done")
    ui.type_in(window, "notation", "3d")
    ui.type_in(window, "damage", "2d6")
    ui.click(window, "next_hits")
    yield f"{rules}, odds", window
    ui.type_in(window, "damage", "2d6 4 3")
    yield f"{rules}, rolled", window
    ui.click(window, "cancel")
    for command in window.system_commands():
        if isinstance(command.run, OpenPanel):
            window.handle.run(command)
            yield f"{rules}, {command.key}", window
    ui.click(window, "cancel")
    for item in ("any_time", "one_day", "palette"):
        _trigger(window, item)
        yield f"{rules}, {item}", window
        ui.press(window, "Esc")
    _trigger(window, "compact")
    yield f"{rules}, compact", window
    window.close()


def _own_rules(program, name):
    titled = f'title = "{name[:60]}"'
    text = re.sub('(?m)^title = ".*"', titled, SHIPPED["fate"])
    sheet = replace(rule_files.character(text), name=name)
    window = program.show(sheet)
    ui.type_in(window, "shifts", 4)
    yield "a rule file’s sheet", window
    installing.install(SYSTEMS.from_text(text.replace("version = 1", "version = 2")))
    program.manager.rules_installed()
    ui.settle()
    window.findChild(QWidget, "upgrade").notice.replies[0].run()
    yield "upgrade", (dialog := ui.dialog(QDialog))
    dialog.reject()
    for kind in (GamesDialog, OwnRulesDialog):
        (dialog := kind(window, program.manager)).open()
        yield kind.__name__, ui.dialog(kind)
        dialog.reject()
    program.manager.edit_rules(text, "draft", window)
    ui.settle()
    yield "rules editor", (editor := program.manager.editors[0])
    installing.uninstall("fate")
    editor.close()
    window.close()


def table_in_play(program, name):
    window = program.table()
    yield "empty table", window
    party = [character(rules, name) for rules in SYSTEMS]
    window.members.seats.seat([program.write(sheet) for sheet in party])
    ui.settle()
    yield "table, out of step", window
    for sheet in party:
        window.handle.run(AddExtras((plain(sheet),), 2, "foes"))
    ui.type_in(window, "title", name)
    window.handle.run(SetHidden((window.handle.table.members[-1].id,), True))
    ui.click_table_box(window, party[0].id, "flesh", 0)
    _trigger(window, "next_turn")
    _trigger(window, "one_day")
    yield "table, warning", window
    ui.press(window, "Esc")
    for sheet in party:
        window.members.view.select(sheet.id)
        for command in window.system_commands():
            if command.key in ("attack", "blast", "triage"):
                window.handle.run(command)
                if ui.visible(window, "damage"):
                    ui.type_in(window, "damage", "2d6" if sheet.rules == "iapheia" else 4)
                yield f"table, {sheet.rules} {command.key}", window
                if command.key == "blast":
                    ui.click(window, "blast_options")
                    ui.find(window, "save_stat").setCurrentIndex(1)
                    yield f"table, {sheet.rules} blast with a Save", window
    window.members.view.selectAll()
    for command in window.system_commands():
        if command.key in ("attack", "group_roll", "group_hazard"):
            window.handle.run(command)
            ui.settle()
            yield f"table, {command.key} for several", window
    for item in ("downtime", "add_extras", "rules", "recap"):
        _trigger(window, item)
        yield f"table, {item}", window
    for item in ("gather", "pack"):
        _trigger(window, item)
        yield f"table, {item}", window
        ui.press(window, "Esc")
    yield from _preparing(window, party, name)
    yield from _hosting(program, window, party[0], name)
    _trigger(window, "players")
    yield "players’ view", window.players_window
    window.close()


def _preparing(window, party, name):
    window.handle.run(AddFoes(tuple(map(plain, party))))
    _trigger(window, "new_encounter")
    ui.type_in(window, "encounter_name", name)
    encounter = window.handle.table.encounters[0]
    for foe in window.handle.table.bestiary:
        window.handle.run(ChangeGroup(encounter.id, encounter.waves[0].id, foe.id, 1))
        window.handle.run(OpenPanel("foe", (foe.id,)))
        ui.click(window, "more_numbers")
        yield f"table, {foe.sheet['rules']} foe", window
    ui.click(window, "close_encounter")
    yield "table, encounters", window


def _joined(program, name):
    own, foe = character("iapheia", name), replace(blank_sheet("iapheia"), name=name)
    table = MemoryTable(program.home.data / "host", [own], [foe])
    table.game.add([replace(table.table, name=name)])
    network = Network(table)
    window = network.window(program, own.id)
    window.handle.run(TakeRest(own.id, True))
    table.gm(Attack(foe.id, "2d6", target=own.as_other), (1,), (5, 4))
    ui.settle()
    yield "joined", window
    for item in ("join", "offer"):
        _trigger(window, item)
        yield item, (dialog := ui.dialog(QDialog))
        dialog.reject()
    yield "watching", network.window(program, WATCHER)
    program.manager.joining.close_all()


def _hosting(program, window, sheet, name):
    with on_loopback():
        _trigger(window, "host")
        dialog = ui.dialog(QDialog)
        ui.click(dialog, "help")
        yield "host", dialog
    dialog.close()
    program.manager.session.set_remote(frozenset({sheet.id}))
    window.runner.perform(Blast({sheet.id: 0}, "2 1", source=name))
    window.runner.perform(GroupRoll((sheet.id,), "save"))
    window.handle.run(OpenPanel("prompt", (window.handle.table.prompts[0].id,)))
    ui.settle()
    yield "table, waiting for a player", window


def _dialogs(window):
    for item in ("rules_reference", "shortcuts", "about", "versions", "print", "import"):
        _trigger(window, item)
        yield item, (dialog := ui.dialog(QDialog))
        dialog.reject()
