"""The page in a real browser, against the GM's real window or the real `woundbox host`."""

import os
import re

import pytest
from msgspec.structs import replace

from support import characters, rule_files, ui
from support.browser import Browser, chromium_path
from support.hosting import click_waiting, link_in, on_loopback, press_host, waiting
from support.live import host_process, write_table
from support.lone import iapheia, mettle
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.actions.story import GainXP
from woundbox.core.actions.turns import NextTurn, SetInitiative
from woundbox.core.files.sheets import read_sheet
from woundbox.core.iapheia import rolls
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.mettle import contests
from woundbox.core.prompts import AskApproval
from woundbox.core.records import plain
from woundbox.core.sheet import Item

MARKUP = "<img src=x onerror=alert(1)><b>Zoë</b> &amp; " + "Wilhelmina" * 6

FAULTS = """() => {
    const faults = [], scope = document.querySelector("dialog[open]") ?? document.body;
    for (const each of scope.querySelectorAll("button, input, select, textarea, summary")) {
        const { width, height } = each.getBoundingClientRect();
        const name = each.ariaLabel || each.labels?.[0]?.innerText || each.innerText;
        if (!name.trim()) faults.push(`no name: ${each.outerHTML}`);
        if (width < 43.9 || height < 43.9) faults.push(`${width} by ${height}: ${name}`);
    }
    for (const each of document.querySelectorAll("html, #app, main, .dock, dialog[open]")) {
        if (each.scrollWidth > each.clientWidth) faults.push(`${each.tagName} scrolls sideways`);
    }
    if (document.querySelector("img")) faults.push("a name was read as markup");
    if (/undefined|\\[object/.test(scope.innerText)) faults.push("a word is missing");
    return faults;
}"""


@pytest.fixture(scope="module")
def browser(qapp):
    if not chromium_path():
        reason = "the page is not tested, since no Chromium or Chrome is on the PATH"
        (pytest.fail if os.environ.get("WOUNDBOX_NEEDS_BROWSER") else pytest.skip)(reason)
    running = Browser()
    yield running
    running.close()


@pytest.fixture
def new_phone(browser):
    phones = []

    def make(**how):
        phones.append(browser.phone(**how))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def hosted(program, tmp_path):
    """Opens a table and presses Host. Gives the window and its Host dialog."""
    windows = []

    def host(*sides, **fields):
        program.stop_painting()
        windows.append(program.open(write_table(tmp_path / "table", *sides, **fields)))
        return windows[0], press_host(windows[0])

    with on_loopback():
        yield host
        for window in windows:
            window.live.stop()


def log_of(window):
    ui.settle()
    return "\n".join(ui.row_texts(window, "log"))


def test_a_fight_by_iapheia_rules(program, hosted, new_phone):
    bleeding = (Wound(id="w", kind="flesh", open=True, due=iapheia().clock + 3600),)
    ada, guard = characters.wizard(player="Sam"), iapheia("guard")
    window, dialog = hosted([ada, iapheia("bo", wounds=bleeding)], [guard], [iapheia("sniper")])
    phone = new_phone().open(link_in(dialog, "Ada"))
    assert "1 of 2 online" in ui.find(window, "host").text()
    dialog.close()

    phone.tap("Graze 1")
    phone.sees("Marked: Graze", ".notice")
    assert "Ada · Marked: Graze · Sam" in log_of(window)
    phone.tap("Undo Mark Graze")
    phone.is_pressed("Graze 1", False)
    phone.tap("Redo")
    phone.is_pressed("Graze 1")
    ui.press(window, "Ctrl+Z")
    ui.click_text(window, "Undo the player’s step")
    phone.sees("The GM has undone this", ".notice")

    for who, number in (("ada", 15), ("guard", 9), ("bo", 5), ("sniper", 1)):
        window.runner.perform(SetInitiative(who, number))
    window.runner.perform(NextTurn(None))
    phone.sees("Your turn", ".when")
    phone.tap("Rolls", "Attack…, Pistol")
    phone.sees("The GM has not shown")
    phone.does_not_see("Sniper")
    phone.type("Your own 1d20 / 2d6, if you roll real dice", "2 / 5 4")
    phone.tap("Attack")
    phone.sees("wounded", ".notice")
    assert [wound.kind for wound in program.state.sheets["guard"].wounds] == ["flesh"]

    window.runner.perform(NextTurn(None))
    window.runner.perform(
        rolls.Attack("guard", "2d6", "", "Musket", ada.as_other), [(1, 1), (5, 4)]
    )
    assert waiting(window) == ["Ada is choosing Grit · Guard hits Ada with Musket"]
    phone.sees("Guard’s turn", ".when")
    phone.tap(re.compile("^No Grit"))
    phone.sees("Take a Flesh Wound")
    phone.tap(re.compile("^1 Grit"), "Spend 1 Grit and take a Graze")
    phone.sees("4 damage after 1 Grit: Graze", ".notice")
    assert (waiting(window), program.state.sheets["ada"].grit) == ([], 1)

    ui.select_row(window, "ada")
    ui.click(window, "group_roll")
    ui.choose(window, "stat", "Save")
    ui.click(window, "confirm")
    phone.type("Real dice, if you rolled them", "20")
    phone.tap("Roll")
    phone.sees("failure", ".notice")

    phone.tap("Wounds")
    phone.type("Damage, or the faces", "2d6")
    phone.sees("Up to 1 Grit", ".cards")
    phone.tap("Hit")
    phone.sees("Ada is hit", ".question")
    click_waiting(window, 0, "Choose for them…")
    ui.click(window, "confirm")
    phone.does_not_see("Ada is hit")

    phone.type("Damage, or the faces", "99")
    phone.sees("This kills Ada.")
    phone.tap("Hit")
    phone.sees("This kills Ada.", "dialog")
    phone.tap("Cancel")
    assert not program.state.sheets["ada"].dead

    phone.tap("Table", "Give Bo first aid", "Start")
    phone.sees("Ada starts first aid on Bo", ".cards")
    assert program.state.sheets["bo"].aid.medic.id == "ada"


def test_a_fight_by_mettle_rules_with_real_dice(program, hosted, new_phone):
    ada, thug = characters.brawler(attack=3), mettle("thug", defence=0)
    window, dialog = hosted([ada], [thug])
    phone = new_phone(dark=True).open(link_in(dialog, "Ada"))
    ui.click(dialog, "gm_approves")
    dialog.close()

    phone.call(lambda: phone.find("Damage 3").dblclick(delay=30))
    phone.is_pressed("Damage 3")
    phone.tap("Damage 29")
    phone.sees("This box kills.", "dialog")
    phone.tap("Cancel")
    phone.tap("Rolls")
    phone.tap(re.compile("^My own dice"), role="switch")
    phone.tap("Attack…, Fists", "Attack")
    phone.sees("Roll 3d6", "dialog")
    phone.type("Faces", "6 6 9")
    phone.tap("OK")
    phone.sees("cannot show 9", "dialog")
    phone.type("Faces", "6 6 6")
    phone.tap("OK")
    phone.sees("hit", ".notice")
    assert program.state.sheets["thug"].stun == 3

    attack = contests.Attack(thug.as_other, ada.as_other, damage=4, pool=1, defence=1)
    window.runner.perform(attack, [(6,), (1,)])
    phone.sees("Health 22 → 18", ".notice")

    phone.tap("Wounds", "Heal…")
    phone.type(re.compile("^How much Health"), "5")
    phone.tap("Heal")
    phone.sees("Waiting for the GM: Heal 5")
    assert program.state.sheets["ada"].health == 18
    phone.tap("Recovery Action")
    phone.sees("AP", ".notice")
    click_waiting(window, 0, "Allow")
    phone.sees("23", ".headline")

    phone.tap("Pack", "Spend or gain…, 12 crowns")
    phone.type(re.compile("^Type \\+30"), "-2 for ale")
    phone.tap("OK")
    phone.sees("10 crowns")


@pytest.mark.parametrize("make", [characters.wizard, characters.brawler])
def test_every_screen_fits_320_pixels_with_names_full_of_markup(make, hosted, new_phone):
    ada = make(name=MARKUP, inventory=(Item(id="i", name=MARKUP),))
    ada = replace(ada, weapons=(replace(ada.weapons[0], name=MARKUP, ammunition=""),))
    _, dialog = hosted([ada], [replace(ada, id="foe")])
    phone = new_phone(width=320, height=568).open(link_in(dialog, "<img"))
    phone.sees(MARKUP, "h1")
    phone.type("Damage, or the faces", "2d6")
    phone.sees("%", ".odds >> nth=0")
    assert phone.evaluate(FAULTS) == []
    for tab, *opens in (
        ("Pack", "Add…", "Add a weapon…"),
        ("Rolls", re.compile("^Attack…, ")),
        ("Wounds", "Add a hazard…"),
    ):
        phone.tap(tab)
        assert phone.evaluate(FAULTS) == []
        phone.tap(*opens)
        phone.sees("Cancel", "dialog[open] form")
        assert phone.evaluate(FAULTS) == []
        phone.tap("Cancel")
    phone.tap("Hit")
    phone.sees("damage", "#app")
    phone.tap("Table")
    assert phone.evaluate(FAULTS) == []


def test_a_revoked_link_shows_why_and_no_sheet_and_the_watching_screen_goes_on(hosted, new_phone):
    window, dialog = hosted([iapheia()], [iapheia("guard")])
    screen = new_phone(width=1280, height=720).open(link_in(dialog, "A watching screen"))
    phone = new_phone().open(link_in(dialog, "Ada"))
    ui.click(dialog, "revoke")
    ui.click_text(ui.dialog(), "Revoke the link")
    phone.sees("Ask the GM for a new one")
    phone.does_not_see("Pain Threshold")
    phone.open(link_in(dialog, "Ada")).tap("Next Flesh Wound")
    screen.sees("Ada · Marked: Flesh Wound")
    assert screen.evaluate("document.querySelectorAll('button').length") == 0
    assert not screen.evaluate("document.querySelector('.watch-hint').checkVisibility()")
    phone.open(link_in(dialog, "A watching screen")).sees("This link only watches")
    ui.click(dialog, "stop")
    screen.sees("The GM has stopped hosting.")
    assert ui.find(window, "host").text() == "Host"


def test_a_tap_outlasts_a_killed_host_and_a_reload_and_counts_once(tmp_path, home, new_phone):
    table, phone = write_table(tmp_path / "table", [iapheia()]), new_phone()
    with host_process(table, home) as (process, first):
        phone.open(first["seats"]["ada"]).tap("Graze 1")
        phone.is_pressed("Graze 1")
        process.kill()
        phone.sees("Reconnecting…", ".pill")
    phone.tap("Graze 2")
    phone.sees("Not connected, so nothing was done.")
    with host_process(table, home, first["port"]):
        phone.call(phone.page.reload)
        phone.is_pressed("Graze 1")
        woken = "document.dispatchEvent(new Event('visibilitychange'))"
        status = "document.querySelector('.pill').textContent"
        assert phone.evaluate(f"async () => {{ {woken}; await 0; return {status} }}") != "Live"
        phone.sees("Live", ".pill")
    assert read_sheet(table.parent / "ada.wbsheet").sheet.grazes == 1


def test_requests_that_do_not_fit_are_counted_and_death_shows_on_every_tab(hosted, new_phone):
    window, dialog = hosted([iapheia()], [])
    phone = new_phone().open(link_in(dialog, "Ada"))
    for amount in "123":
        window.runner.perform(AskApproval("ada", f"{amount} XP", plain(GainXP("ada", amount))))
    phone.sees("Also waiting: 1 more")
    phone.tap("Pack")
    window.runner.perform(MarkDead("ada"))
    phone.sees("Dead", within="header.top")
    phone.does_not_see("waiting")


def test_games_from_files_with_ways_to_soak_and_a_choice(program, hosted, new_phone):
    mouse = rule_files.character("mausritter", "bo", str=5, max_str=9, dex=5, max_dex=9)
    window, dialog = hosted([rule_files.character("fate"), mouse])
    phone, other = (new_phone(width=320).open(link_in(dialog, who)) for who in ("Ada", "Bo"))
    dialog.close()

    phone.does_not_see("Such as .")
    phone.type("Shifts", "4")
    phone.sees("Physical 0 → 2, Mild")
    assert phone.evaluate(FAULTS) == []
    phone.tap("Hit")
    phone.is_pressed("Physical 2")
    assert "Physical 0 → 2, Mild" in log_of(window)

    other.tap(re.compile("^Rest"), "Long rest")
    other.sees("Which attribute gets")
    assert other.evaluate(FAULTS) == []
    other.tap(re.compile("^STR"))
    other.sees("STR 5 →", ".notice")
    assert program.state.sheets["bo"].numbers.str > 5
