"""Banners, hazard lists and tiles say what matters most, in an ink that fits."""

import pytest
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle
from woundbox.core import status, table_report
from woundbox.core.actions import seating, turns
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY, MINUTE
from woundbox.core.display.banner import sheet_banner
from woundbox.core.display.row_summary import RowSummaries
from woundbox.core.display.sheet import hazard_lines, sheet_display
from woundbox.core.display.table import table_banner
from woundbox.core.iapheia import hits
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.sheet import FIRST_MORNING, Hazard, Other


def wound(kind, minutes, is_open=True):
    return Wound(id=kind, kind=kind, open=is_open, due=FIRST_MORNING + minutes * MINUTE)


def banner(party):
    return table_banner(party.table, party.game, RowSummaries())


def said(found):
    return f"{found.title} {found.text}", found.ink


@pytest.mark.parametrize(
    ("dying", "title"),
    [
        (iapheia("bo", wounds=(wound("mortal", 50),)), "Bo: Dies in 50 min."),
        (mettle("bo", health=-1), "Bo: 2 from death."),
        (mettle("bo", hazards=(Hazard(id="h", name="Dying", kind="dying"),)), "Bo: Dying."),
    ],
)
def test_the_dying_come_before_a_flesh_wound_that_is_due_sooner(dying, title):
    flesh = iapheia(wounds=(wound("flesh", 5),))
    party = Party(flesh, dying, iapheia("cy", grazes=1), mettle("di", dead=True))
    text = f"{title} Dying: Bo. In danger: Ada. Hurt: Cy. Dead: Di."
    assert said(banner(party)) == (text, "grave")


def test_urgency_runs_from_a_timed_death_to_nothing_due():
    sheets = [
        iapheia(wounds=(wound("mortal", 20),)),
        iapheia(wounds=(wound("mortal", 50),)),
        mettle(health=0),
        mettle(stun=21),
        iapheia(wounds=(wound("flesh", 5),)),
        mettle(health=1),
        iapheia(wounds=(wound("mortal", 9, False),)),
        iapheia(wounds=(wound("flesh", 1, False),)),
        iapheia(),
    ]
    keys = [table_report.urgency(status.outlook(sheet)) for sheet in sheets]
    assert keys == sorted(set(keys))


@pytest.mark.parametrize(
    ("health", "text"),
    [
        (10, "Nothing is due. Nobody is hurt."),
        (9, "Nothing is due for the party. Nobody in the party is hurt."),
        (0, "Bo: 3 from death. Nobody in the party is hurt. Dying, outside the party: Bo."),
    ],
)
def test_the_banner_is_true_of_foes_too(health, text):
    party = Party(mettle(), mettle("bo", health=health))
    party.do(seating.SetSide(("bo",), "foes"))
    assert said(banner(party))[0] == text


def test_someone_away_and_hurt_is_not_called_well():
    party = Party(mettle(), mettle("bo", health=0))
    party.do(seating.SetAway(("bo",), True))
    assert banner(party).text == "Away and hurt: Bo."


def test_a_wound_that_worsened_to_stable_mortal_is_not_good_news():
    party = Party(iapheia(wounds=(wound("flesh", 60),)), iapheia("bo"))
    party.do(PassTime(None, 60 * MINUTE), [3])
    assert said(banner(party)) == ("Ada: Mends in 3 days. Hurt: Ada.", "minor")
    assert said(sheet_banner(party["ada"])) == (
        "Stable Mortal Wound. It mends to Flesh in 3 days. Another Mortal Wound would kill.",
        "minor",
    )


def test_nobody_is_skipped_in_silence():
    party = Party(iapheia(), iapheia("bo"))
    party.do(turns.SetInitiative("ada", 9))
    assert banner(party).commands == ()
    party.do(turns.NextTurn(None))
    assert banner(party).text.endswith("No turn number, so skipped: Bo.")
    party.do(banner(party).commands[0].run, [4])
    assert (banner(party).commands, party.table.members[1].initiative) == ((), 4)


SMOKE = Hazard(id="h", name="Smoke", dice=-1, due=FIRST_MORNING + MINUTE)
TWO_WOUNDS = (wound("flesh", 1, False), wound("mortal", DAY // MINUTE, False))


@pytest.mark.parametrize(
    ("sheet", "start", "ink"),
    [
        (mettle(health=1), "Nearly down. 1 more damage brings Health to 0, and 4 kills.", "minor"),
        (mettle(health=1, hazards=(SMOKE,)), "Nearly down.", "minor"),
        (mettle(health=3, stunned=True), "Nearly down and Stunned.", "minor"),
        (mettle(stun=10), "Nearly Stunned. 1 more Stun gives Stunned.", "minor"),
        (mettle(held_by=(Other.named("Ogre"),)), "Grabbed. One die fewer", "minor"),
        (mettle(maimed=True), "Maimed.", "minor"),
        (mettle(stun=21), "Unconscious.", "grave"),
        (mettle(health=7), "Hurt. Nothing is due.", "plain"),
        (mettle(health=7, hazards=(SMOKE,)), "Hurt. Smoke ends in 1 min.", "plain"),
        (iapheia(grazes=5), "Worn down. A hit of 3 kills.", "minor"),
        (iapheia(wounds=TWO_WOUNDS), "Stable Mortal Wound.", "minor"),
    ],
)
def test_a_sheet_in_trouble_never_says_no_danger(sheet, start, ink):
    text, found = said(sheet_banner(sheet))
    assert (text[: len(start)], found) == (start, ink)


@pytest.mark.parametrize("brief", [False, True])
def test_three_hazards_keep_their_effects(brief):
    sheet = mettle(stunned=True, maimed=True, hazards=(SMOKE,))
    assert [line.text for line in hazard_lines(sheet, brief)] == [
        "Maimed  One die fewer on every roll",
        "Stunned  No AP, and the next Recovery Action gives none",
        "Smoke  −1 die on every roll. 1 min left",
    ]


@pytest.mark.parametrize(("make", "bonus"), [(mettle, "dice"), (iapheia, "target")])
@pytest.mark.parametrize(("by", "line", "tile"), [(2, "good", "good"), (-2, "minor", "serious")])
def test_a_bonus_is_not_drawn_as_a_penalty(make, bonus, by, line, tile):
    hazard = replace(Hazard(id="h", name="Luck"), **{bonus: by})
    shown = sheet_display(make(hazards=(hazard,)))
    assert (shown.hazards[0].spans[0].ink, shown.tiles[0].ink) == (line, tile)


@pytest.mark.parametrize(("minutes", "first"), [(55, "Ada"), (65, "Bo")])
def test_the_first_to_die_is_found_by_the_tables_clock(minutes, first):
    ahead = iapheia("bo", clock=FIRST_MORNING + 10 * MINUTE, wounds=(wound("mortal", 60),))
    party = Party(iapheia(wounds=(wound("mortal", minutes),)), ahead)
    assert banner(party).title.startswith(f"{first}: Dies in")


def test_the_log_names_those_who_go_first():
    party = Party(*map(iapheia, ("ada", "bo", "cy", "di")))
    party.do(turns.RollTurnOrder(), [2], [5], [19], [11])
    assert party.table.log[0].outcome == "Cy (19), Di (11) and 2 more"


def test_a_short_turn_order_is_told_once():
    party = Party(*map(iapheia, ("ada", "bo")))
    party.do(turns.RollTurnOrder(), [2], [5])
    assert (party.table.log[0].outcome, party.table.log[0].why) == ("Bo (5) and Ada (2)", "")


def test_a_death_in_the_party_leads_when_nothing_is_due():
    found = banner(Party(iapheia(), mettle("di", dead=True)))
    assert said(found) == ("Di: Dead. Nothing is due.", "fatal")


@pytest.mark.parametrize(("damage", "title"), [("1", "Di: Dead."), ("12", "Ada: Dies in 1 h.")])
def test_only_someone_who_can_be_saved_comes_before_a_death(damage, title):
    party = Party(iapheia(), mettle("di", dead=True))
    party.do(hits.Hit("ada", damage))
    assert banner(party).title == title
