"""Abilities, magic, money, the pack, rest and scars, through the engine."""

import pytest
from msgspec.structs import replace

from support.characters import brawler, wizard
from support.lone import Party, iapheia, mettle, seeded
from woundbox.core import magic, pack, status
from woundbox.core.actions.abilities import Cast, UseAbility
from woundbox.core.actions.edits import AdjustCounter, Edit, SetCounter
from woundbox.core.actions.hazards import EndScene, PutHazard
from woundbox.core.actions.pack import ChangeMoney, Restock
from woundbox.core.actions.rest import Rested, TakeRest, rest_on_offer
from woundbox.core.actions.story import GainXP, NameWound, SettleScar
from woundbox.core.actions.time import PassTime, SetDate
from woundbox.core.clock import DAY, HOUR, MINUTE
from woundbox.core.fields import fields_of
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import read_sheet
from woundbox.core.files.templates import save_template
from woundbox.core.iapheia import care, derived, group, hits, rolls
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.mettle import contests, harm, pools
from woundbox.core.mettle.sheet import MettleOptions, Stat, Weapon
from woundbox.core.registry import system_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Ability, Coin, Item, Other, Track

RIPOSTE = UseAbility("ada", "abilities", "riposte")
OMEN = UseAbility("ada", "abilities", "omen", rolls=True)
GRAZE = hits.MarkWound("ada", "graze")


def used(party):
    return {each.id: each.used for each in party.sheet.abilities if each.uses}


def offer(party):
    return rest_on_offer(system_of(party.sheet), party.sheet)


def test_a_standing_modifier_counts_for_its_stat_only_and_is_explained():
    party = Party(wizard())
    assert party.do(rolls.Check("ada", "dex"), [14]).result["success"]
    assert party.sheet.log[-1].why == "It needs to be at or under 12 DEX + 2 Light feet."
    assert derived.target_number(party.sheet, "str").why == "8 STR"


def test_a_hazard_can_put_one_stat_at_minus_two():
    party = Party(iapheia())
    party.do(PutHazard("ada", "Sprain", target=-2, stat="dex"))
    targets = [derived.target_number(party.sheet, stat).value for stat in ("dex", "str")]
    assert targets == [8, 10]
    assert status.conditions(party.sheet)[0].effect == "target −2 on DEX rolls"


def test_in_mettle_a_modifier_for_a_stat_reaches_each_roll_of_it():
    tough = Ability(id="t", name="Tough", dice=2, stat="mettle")
    sharp = Ability(id="s", name="Sharp", dice=1, stat="street_wits")
    party = Party(mettle(abilities=(tough, sharp), stats=(Stat(id="w", name="Street wits"),)))
    party.do(pools.Roll("ada", "Street wits", 3, stat="street_wits"), [1] * 4)
    party.do(contests.Swing("ada", "Fists", 2), [1] * 3)
    party.do(contests.Grapple(Other(id="ada"), Other.named("Ox")), [1] * 5)
    party.do(harm.Hit("ada", "10"), [6] * 4)
    assert "3 Mettle − 1 Maimed + 2 Tough" in party.sheet.log[-1].why


def test_an_ability_rolls_spends_a_use_and_is_refused_with_none():
    party = Party(wizard())
    party.do(OMEN, [4])
    assert [entry.line for entry in party.sheet.log] == ["Omen used: 1 left", "Omen, 1d6+@level: 7"]
    party.do(OMEN, [1])
    party.refuses(OMEN, [1], saying="Omen has no use left")


def test_the_unconscious_use_no_ability():
    Party(brawler(health=0)).refuses(UseAbility("ada", "abilities", "wind"), saying="Unconscious")


@pytest.mark.parametrize(
    ("then", "still_used", "magic_spent"),
    [
        (EndScene("ada"), {"riposte": 0, "omen": 1}, 1),
        (care.Rest("ada", wait=True), {"riposte": 0, "omen": 1}, 1),
        (PassTime("ada", 16 * HOUR - 1), {"riposte": 1, "omen": 1}, 1),
        (PassTime("ada", 16 * HOUR), {"riposte": 1, "omen": 0}, 1),
        (SetDate("ada", 5 * DAY), {"riposte": 1, "omen": 1}, 1),
        (TakeRest("ada", night=True), {"riposte": 0, "omen": 0}, 0),
    ],
)
def test_what_refills_when(then, still_used, magic_spent):
    party = Party(wizard())
    party.do(RIPOSTE)
    party.do(OMEN, [1])
    party.do(Cast("ada", "stanch", 1), [6])
    party.do(then)
    assert (used(party), party.sheet.magic_spent) == (still_used, magic_spent)
    assert party.sheet.grit == 2


def test_mettle_rests_to_refill_and_heals_nothing_by_it():
    party = Party(brawler(health=20))
    party.do(UseAbility("ada", "abilities", "wind"))
    party.do(EndScene("ada"))
    assert used(party) == {"wind": 1}
    party.do(TakeRest("ada"))
    assert (used(party), party.sheet.health, party.sheet.clock) == ({"wind": 0}, 20, 490 * MINUTE)


def test_someone_who_dies_in_the_night_is_not_refilled():
    party = Party(wizard(magic_spent=2))
    party.do(hits.MarkWound("ada", "mortal"))
    party.do(TakeRest("ada", night=True))
    assert (party.sheet.dead, party.sheet.magic_spent) == (True, 2)


@pytest.mark.parametrize(
    ("faces", "spent", "line"),
    [
        ([3], 0, "Stanch with 1 Magic Die, sum 3"),
        ([4, 1], 1, "Stanch with 2 Magic Dice, sum 5"),
        ([2, 6, 2], 1, "Stanch with 3 Magic Dice, sum 10: Mishap"),
        ([5, 5, 5], 3, "Stanch with 3 Magic Dice, sum 15: Doom"),
    ],
)
def test_casting(faces, spent, line):
    party = Party(wizard())
    party.do(Cast("ada", "stanch", len(faces)), faces)
    (entry,) = party.sheet.log
    assert (party.sheet.magic_spent, entry.line) == (spent, line)
    assert entry.why.startswith(f"{len(faces)} people feel no pain for {sum(faces)} minutes.")


def test_the_numbers_of_magic_are_house_rules():
    options = IapheiaOptions(magic_die=8, magic_returns_on=1, mishap_on=3, doom_on=4)
    party = Party(wizard(options=options))
    party.do(Cast("ada", "stanch", 3), [8, 8, 1])
    assert (party.sheet.magic_spent, party.sheet.log[-1].outcome) == (2, "")
    party.refuses(Cast("ada", "stanch", 2), [1, 1], saying="1 Magic Die left")
    party.refuses(Cast("ada", "stanch", 0), saying="at least one")


@pytest.mark.parametrize(
    ("text", "amounts", "line"),
    [
        ("+30", [155, 2], "+30 silver"),
        ("−12 for rope", [113, 2], "−12 silver for rope"),
        (" - 12 Silver, rope", [113, 2], "−12 silver rope"),
        ("+1,000 gold marks reward", [125, 1002], "+1000 gold marks reward"),
    ],
)
def test_money_is_logged(text, amounts, line):
    coins = (*wizard().coins, Coin(id="g", name="gold marks", amount=2))
    party = Party(wizard(coins=coins))
    party.do(ChangeMoney("ada", "silver", text))
    assert ([coin.amount for coin in party.sheet.coins], party.sheet.log[0].line) == (amounts, line)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("30", r"\+30 to gain"),
        ("-126", "only 125 silver"),
        ("+1.5", "whole number"),
        ("+2d6", "whole number"),
        ("rope", "whole number"),
        ("+99999999", "from 0 to"),
        ("-2 silver 6 groats", "“6 groats” is none of your coins"),
        ("+5 -131", "only 130 silver"),
        ("+1 " * 400, "longer than 1,000"),
    ],
)
def test_money_that_cannot_change_so_is_refused(text, saying):
    Party(wizard()).refuses(ChangeMoney("ada", "silver", text), saying=saying)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("+30 -12 for the room", ["+30 silver", "−12 silver for the room"]),
        ("+30 for loot, -12 for the room", ["+30 silver for loot", "−12 silver for the room"]),
        ("-2 silver 1 gold mark", ["−2 silver", "−1 gold marks"]),
        ("-2 gold marks and 6 silver for ale", ["−2 gold marks", "−6 silver for ale"]),
        ("pay 1 gold mark for a room", ["−1 gold marks for a room"]),
        ("Found four silver", ["+4 silver"]),
        ("-50 for a +1 sword", ["−50 silver for a +1 sword"]),
    ],
)
def test_every_amount_that_is_typed_is_paid(text, lines):
    party = Party(wizard(coins=(*wizard().coins, Coin(id="g", name="gold marks", amount=2))))
    party.do(ChangeMoney("ada", "silver", text))
    assert [entry.line for entry in party.sheet.log] == lines
    paid = sum(int(line.split()[0].replace("−", "-")) for line in lines)
    assert sum(coin.amount for coin in party.sheet.coins) == 127 + paid


@pytest.mark.parametrize("action", [GainXP("ada", "300 + 50"), Restock("ada", "Shot", "6+6")])
def test_a_second_amount_is_not_taken_for_words(action):
    Party(wizard()).refuses(action, saying="one amount at a time")


def test_weapons_that_are_thrown_take_their_slot_once():
    party = Party(brawler(weapons=(Weapon(id="k", name="Dart"),)))
    assert "Dart" in fields_of(Weapon)["ammunition"].choices_in(party.sheet, "")
    before = pack.slots_used(party.sheet).value
    party.do(Restock("ada", "Dart", "3"))
    assert (party.sheet.inventory[-1].count, pack.slots_used(party.sheet).value) == (3, before)


@pytest.mark.parametrize(("each", "slots"), [(False, [4, 4, 0]), (True, [8, 4, 0])])
def test_slots_are_for_the_whole_stack_or_for_each(each, slots):
    boxes = (Item(id="box", count=count, slots=4, each=each) for count in (2, 1, 0))
    assert [pack.slots_used(iapheia(inventory=(box,))).value for box in boxes] == slots


def test_gear_takes_slots_and_small_things_share_one():
    small = tuple(Item(id=f"s{n}", small=True) for n in range(11))
    sheet = wizard(inventory=(*small[:10], Item(id="gone", count=0, slots=5)))
    assert pack.slots_used(sheet).why == "1 Pistol + 1 Heavy coat + 1 for 10 small things"
    assert pack.slots_used(replace(sheet, inventory=small)).value == 4
    assert pack.slots_held(replace(sheet, slots_bonus=2)).why == "8 STR + 2 further"
    assert pack.slots_held(replace(sheet, slots_stat="")).value == 10


@pytest.mark.parametrize(
    ("rules", "effect", "target", "dice"),
    [
        ({}, "A reminder; see House rules", 8, 0),
        ({"encumbrance": "dice"}, "+1d6 on attacks and checks", 8, 1),
        ({"encumbrance": "target", "encumbrance_by": 2}, "target −2 on attacks and checks", 6, 0),
        (
            {"encumbrance": "target", "encumbrance_per_slot": True, "encumbrance_scope": "check"},
            "target −3 on checks",
            5,
            0,
        ),
    ],
)
def test_too_much_gives_encumbered_with_the_tables_effect(rules, effect, target, dice):
    sheet = wizard(options=IapheiaOptions(**rules), inventory=(Item(id="anvil", slots=9),))
    (found,) = status.conditions(sheet)
    assert (found.name, found.effect, found.ends) == ("Encumbered", effect, "11 of 8 slots")
    assert derived.target_number(sheet, "str").value == target
    assert derived.penalty_dice(sheet, "str").value == dice
    assert not status.conditions(replace(sheet, slots_bonus=3))


def test_encumbered_takes_dice_away_in_mettle():
    party = Party(
        mettle(slots=0, inventory=(Item(id="i"),), options=MettleOptions(encumbrance="dice"))
    )
    party.do(pools.Roll("ada", "Mettle", 3), [4, 4])
    assert "3 Mettle − 1 Encumbered" in party.sheet.log[0].why


def test_each_attack_spends_ammunition_and_take_back_returns_it():
    party = Party(wizard(inventory=(Item(id="shot", name="shot", count=2),)), iapheia("bo"))
    party.do(rolls.Attack("ada", "2d6", weapon="Pistol"), [20])
    party.do(rolls.Attack("ada", "2d6", weapon="Pistol", target=Other(id="bo")), [1], [1, 2])
    party.refuses(rolls.Attack("ada", "2d6", weapon="Pistol"), [1], saying="no Shot left")
    party.do(TakeBack("bo", party["bo"].log[-1].id))
    assert (party.sheet.inventory[0].count, party["bo"].grazes) == (1, 0)


def test_a_track_can_be_a_weapons_ammunition():
    bow = Weapon(id="bow", name="Bow", ammunition="Arrows")
    party = Party(mettle(weapons=(bow,), tracks=(Track(id="t", name="Arrows", size=2),)))
    party.do(contests.Swing("ada", "Bow", 3), [1, 1, 1])
    attack = contests.Attack(Other(id="ada"), Other.named("Ox"), damage=3, weapon="Bow")
    party.do(attack, [1, 1, 1])
    party.refuses(attack, [1, 1, 1], saying="no Arrows left")


def test_a_track_that_counts_what_is_left_logs_that():
    party = Party(wizard())
    party.do(AdjustCounter("ada", ("tracks", "food", "marked"), 1))
    assert party.sheet.log[0].line == "Rations 5 → 4"


def test_a_named_wound_is_offered_as_a_scar_once_it_has_healed():
    party = Party(iapheia())
    party.refuses(NameWound("ada", "Nothing"), saying="no wound")
    party.do(hits.AddWound("ada", "mortal", False), [1])
    party.do(NameWound("ada", "Ball in the left thigh"))
    party.do(PassTime("ada", DAY), [1])
    assert not party.sheet.named_wounds[0].healed, "it has only mended to a Flesh Wound"
    party.do(PassTime("ada", DAY))
    (wound,) = party.sheet.named_wounds
    assert wound.healed
    party.do(SettleScar("ada", wound.id, keep=True))
    assert [(scar.name, scar.day) for scar in party.sheet.scars] == [(wound.name, 1)]
    assert not party.sheet.named_wounds


def test_in_mettle_words_heal_with_the_last_damage():
    party = Party(brawler(health=20))
    party.do(NameWound("ada", "Broken nose"))
    party.do(harm.Heal("ada", 4))
    assert not party.sheet.named_wounds[0].healed
    party.do(harm.Heal("ada", 1))
    party.do(harm.Hit("ada", "3"))
    assert party.sheet.named_wounds[0].healed
    party.do(SettleScar("ada", party.sheet.named_wounds[0].id, keep=False))
    assert (party.sheet.named_wounds, party.sheet.scars) == ((), ())


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_experience_and_levels_are_logged(make):
    party = Party(make())
    party.do(GainXP("ada", "1,200 for the crypt"))
    party.do(SetCounter("ada", ("level",), 2))
    lines = ["+1200 XP for the crypt", "Level 1 → 2"]
    assert [entry.line for entry in party.sheet.log] == lines


def test_an_hour_since_the_last_graze_can_count_as_rest_and_eight_as_a_night():
    party = Party(wizard(magic_spent=1))
    party.do(GRAZE)
    party.do(PassTime("ada", 50 * MINUTE))
    party.do(SetDate("ada", 9 * DAY))
    assert offer(party) is None
    party.do(PassTime("ada", 10 * MINUTE))
    party.do(Edit("ada", ("base_pt",), 7))
    assert offer(party) == Rested("ada", night=False)
    party.do(GRAZE)
    assert offer(party) is None
    party.do(PassTime("ada", 7 * DAY), roller=seeded(1))
    clock = party.sheet.clock
    party.do(offer(party))
    assert (party.sheet.grazes, party.sheet.magic_spent, party.sheet.clock) == (0, 0, clock)
    assert offer(party) is None


def test_a_sheet_that_came_with_grazes_is_offered_the_rest_too():
    party = Party(iapheia(grazes=2))
    party.do(PassTime("ada", HOUR))
    assert offer(party) == Rested("ada")


def test_taking_back_a_cast_or_a_purchase_keeps_what_came_after():
    party = Party(wizard())
    party.do(Cast("ada", "stanch", 2), [6, 5])
    party.do(ChangeMoney("ada", "silver", "-25"))
    party.do(Cast("ada", "stanch", 1), [4])
    party.do(ChangeMoney("ada", "silver", "+7"))
    for entry in party.sheet.log[:2]:
        party.do(TakeBack("ada", entry.id))
    assert (party.sheet.magic_spent, party.sheet.coins[0].amount) == (1, 132)


def test_a_template_is_saved_rested(tmp_path):
    party = Party(wizard(magic_spent=2))
    party.do(OMEN, [1])
    saved = read_sheet(save_template(Home.under(tmp_path), party.sheet)).sheet
    assert replace(saved, id="ada") == wizard()


def test_a_weapon_follows_its_ammunition_through_a_new_name():
    party = Party(wizard())
    for name in ("Sho", "", "B", "Balls"):
        party.do(Edit("ada", ("inventory", "shot", "name"), name))
    party.do(Edit("ada", ("inventory", "rope", "name"), "Cord"))
    party.do(rolls.Attack("ada", "2d6", weapon="Pistol"), [20])
    assert (party.sheet.weapons[0].ammunition, party.sheet.inventory[0].count) == ("Balls", 3)


def test_an_ability_can_heal_and_is_taken_back_whole():
    party = Party(brawler(health=10))
    party.do(Edit("ada", ("abilities", "wind", "heals"), True))
    party.do(UseAbility("ada", "abilities", "wind", rolls=True), [3, 5])
    assert (party.sheet.health, used(party)) == (18, {"wind": 1})
    party.do(TakeBack("ada", party.sheet.log[-1].id))
    assert (party.sheet.health, used(party)) == (10, {"wind": 0})


def test_the_banner_says_that_stun_downs_someone_who_would_stay_up():
    sheet = mettle(health=-1, stun=2, options=MettleOptions(at_zero="maimed"))
    assert "any Stun gives Unconscious" in status.outlook(sheet).text
    assert "Stun" not in status.outlook(replace(sheet, stun=0)).text


def test_everyone_rests_includes_someone_with_only_a_use_to_refill():
    party = Party(wizard(), iapheia("bo"))
    party.do(RIPOSTE)
    party.do(group.RestAll())
    assert used(party)["riposte"] == 0


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("Deals [SUM] + [dice] damage.", "Deals 7 + 2 = 9 damage."),
        ("For [sum]x10+1 minutes", "For 7x10+1 = 71 minutes"),
        ("[dice]d6, or 1d6 + [sum], or [sum]+1d4", "2d6, or 1d6 + 7, or 7+1d4"),
        ("[sum] + 2 - [dice], 10 - [sum] + 1, 2+2", "7 + 2 - 2, 10 - 7 + 1, 2+2"),
    ],
)
def test_a_spells_simple_sums_are_worked_out(text, filled):
    assert magic.filled_in(text, [2, 5]) == filled


def test_modifiers_and_slots_follow_a_stat_that_is_retyped():
    sharp = Ability(id="s", name="Sharp", dice=1, stat="wits")
    fierce = Ability(id="f", name="Fierce", dice=2, stat="attack")
    stats = (Stat(id="w", name="Wits", dice=5),)
    party = Party(mettle(abilities=(sharp, fierce), stats=stats, slots_stat="wits"))
    party.do(PutHazard("ada", "Drunk", dice=-1, stat="wits"))
    for typed in ("", "Att", "Attack", "Attack plans"):
        party.do(Edit("ada", ("stats", "w", "name"), typed))
    found = pack.modifiers_on(party.sheet, "check", "attack_plans")
    assert [each.name for each in found] == ["Sharp", "Drunk"]
    assert [each.name for each in pack.modifiers_on(party.sheet, "attack", "attack")] == ["Fierce"]
    assert pack.slots_held(party.sheet).value == 5


def test_the_dead_are_not_listed_as_dying():
    dying = mettle(health=0, options=MettleOptions(at_zero="dying"))
    assert [each.name for each in status.conditions(dying)] == ["Unconscious", "Dying"]
    assert not status.conditions(replace(dying, dead=True))
