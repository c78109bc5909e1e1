"""Traits on a sheet, and a blast's thrower and Saves, with clicks and keys."""

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.iapheia.sheet import Weapon
from woundbox.core.sheet import Item, Trait


def forecast(window):
    return ui.find(window, "forecast").words


def test_a_trait_is_added_and_then_lessens_a_hit_of_its_type(program):
    window = program.show(mettle())
    ui.type_in(window, "damage", "9")
    assert not ui.visible(window, "abilities_card")
    assert not ui.visible(window, "type:fire")
    ui.tab(window, "Character")
    ui.click(window, "add:abilities")
    ui.pick("traits")
    path = f"traits.{window.document.traits[0].id}"
    ui.type_in(window, f"{path}.name", "Scales")
    ui.choose(window, f"{path}.effect", "halved")
    ui.type_in(window, f"{path}.against", "Fire", enter=True)
    ui.tab(window, "Play")
    assert ui.row_texts(window, "abilities") == ["Traits", "Scales Takes half from fire"]
    ui.click(window, "type:fire")
    assert "4 damage (Scales: 9 halved to 4)" in forecast(window)
    ui.click(window, "confirm")
    ui.click(window, "correct_hit")
    assert ui.find(window, "type:fire").isChecked()
    ui.type_in(window, "damage", "6 stun from fire", enter=True)
    assert (window.document.health, window.document.stun) == (10, 3)


def test_an_immune_character_is_offered_the_type_and_no_grit(program):
    ghost = Trait(id="g", name="Ghost", effect="immune", against=("cold",))
    window = program.show(iapheia(traits=(ghost,), grit=2, max_grit=2))
    ui.type_in(window, "damage", "5 4")
    assert "If cold: No effect" in forecast(window)
    ui.press(window, "F2")
    assert not ui.visible(window, "grit_choices")
    assert ui.find(window, "confirm").text() == "Shrug it off"
    ui.press(window, "Return")
    assert window.document.log[-1].line == "0 damage (Ghost: immune, or it would be 9): no effect"


def test_a_thrown_blast_keeps_each_save_as_targets_change_and_through_a_correction(program):
    bomb = Weapon(id="w", name="Bomb", damage="2d4", ammunition="Bomb")
    ada = iapheia(weapons=(bomb,), inventory=(Item(id="i", name="Bomb", count=2),))
    table = program.table(ada, iapheia("bo"), iapheia("cy"))
    ui.select_row(table, "cy")
    ui.click(table, "blast")
    assert not ui.visible(table, "thrower")
    ui.click(table, "blast_options")
    ui.choose(table, "thrower", "Ada")
    ui.choose(table, "save_stat", "DEX")
    ui.type_in(table, "damage", "bomb 4 4")
    assert forecast(table) == "Chance to pass: Cy 50%."
    ui.click(table, "confirm")
    at_cy = forecast(table).splitlines()[1].partition(". ")[0]
    ui.select_row(table, "bo")
    ui.select_row(table, "cy", add=True)
    ui.click_text(table, "Roll the Saves")
    ui.click_text(table, "Hit them")
    thrown, first, second = table.document.log[-3:]
    assert (thrown.line, f"Cy · {first.line}", second.name) == ("Blast from Ada: Bomb", at_cy, "Bo")
    assert program.state.sheets["ada"].inventory[0].count == 1

    ui.select_row(table, "cy")
    ui.press(table, "Return")
    sheet = program.manager.windows["cy"]
    ui.click(sheet, "correct_hit")
    ui.type_in(sheet, "damage", "2", enter=True)
    save = first.text.partition("(")[2].partition(":")[0]
    assert save.startswith("DEX")
    assert save in sheet.document.log[-1].text.partition("corrected to")[2]


def test_mettle_saves_are_seen_before_any_mettle_roll_is_made(program):
    table = program.table(mettle(health=1, mettle=9), mettle("bo", defence=0), mettle("cy"))
    ui.select_row(table, "ada")
    ui.select_row(table, "bo", add=True)
    ui.select_row(table, "cy", add=True)
    ui.click(table, "blast")
    ui.click(table, "blast_options")
    ui.choose(table, "save_stat", "Defence")
    ui.type_in(table, "need", 0)
    ui.type_in(table, "damage", "6", enter=True)
    assert forecast(table).count("6 halved to 3") == 3
    assert "Mettle roll: 8d6 to roll" in forecast(table)
    ui.choose(table, "on_success", "nothing")
    assert forecast(table).count("6 avoided") == 3
    ui.choose(table, "on_success", "half")
    ui.click(table, "confirm")
    assert [program.state.sheets[who].health for who in ("ada", "bo", "cy")] == [-2, 7, 7]


def test_a_mettle_trait_in_the_plural_meets_a_type_typed_in_the_singular(program):
    window = program.show(mettle(traits=(Trait(id="t", effect="cap", against=("bullets",)),)))
    ui.type_in(window, "damage", "5 bullet", enter=True)
    assert window.document.health == 9
