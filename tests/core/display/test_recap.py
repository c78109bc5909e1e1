from msgspec.structs import replace

from support.lone import Party, iapheia, mettle, seeded
from woundbox.core.actions import pack, seating, story, turns
from woundbox.core.actions.downtime import Downtime
from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY, HOUR
from woundbox.core.display.evening import evenings
from woundbox.core.display.recap import recap
from woundbox.core.iapheia import care, hits, rolls
from woundbox.core.mettle import harm
from woundbox.core.play import Action
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Coin, Other
from woundbox.core.table import Member


class Wave(Action, frozen=True):
    name: str
    secret: bool = False

    def run(self, play):
        play.tell([], self.name, "Wave 1", secret=self.secret)
        return "Send in"


def an_evening():
    ada = iapheia(name="Ada *the* Bold", coins=(Coin(id="c", name="silver", amount=5),))
    party = Party(ada, iapheia("bo"), mettle("cy"), iapheia("guard"), iapheia("sniper"))
    seats = [Member(id=who, path=who) for who in ("ada", "bo", "cy")]
    seats += [Member(id=who, side="foes") for who in ("guard", "sniper")]
    party.game.add([opened := replace(party.table, name="Quay", members=tuple(seats))])
    for action in (SetPlayersSee(("sniper",), "nothing"), Wave("The toll"), Wave("Ambush", True)):
        party.do(action)
    party.do(turns.RollTurnOrder(), roller=seeded(1))
    party.do(rolls.Attack("guard", "7", weapon="Sabre", target=Other(id="ada")), [1])
    party.do(rolls.Check("ada", "dex"), [20, 6])
    party.do(turns.NextRound(None))
    party.do(rolls.Attack("sniper", "13", weapon="Rifle", target=Other(id="bo")), [1])
    for action in (hits.Hit("guard", "30"), hits.Hit("sniper", "30"), harm.Hit("cy", "1")):
        party.do(action)
    for mistake in (hits.Hit("ada", "30"), story.GainXP("ada", "999")):
        party.do(mistake)
        party.do(TakeBack(None, party.table.log[-1].id))
    party.do(turns.EndFight(remove_extras=True))
    party.do(care.FirstAid(Other(id="ada"), Other.named("A nun")))
    party.do(PassTime(None, 2 * HOUR), [3])
    party.do(story.GainXP("ada", "300 for the toll"))
    party.do(pack.ChangeMoney("ada", "c", "+20"))
    party.do(story.AddScar("cy", "Split lip"))
    return party, opened


def text_of(party, opened, for_gm=False):
    return recap(party.table, party.game.sheets, evenings(party.table, opened)["opened"], for_gm)


def test_the_players_recap_tells_the_evening_without_its_secrets():
    assert text_of(*an_evening()).splitlines() == [
        *("# Quay: recap", "", "Day 1, 08:00 to Day 1, 10:00:06 (2 h)."),
        *("", "## Fights", ""),
        "- **A fight** (Day 1, 08:00): 2 rounds",
        *("", "## Wounds and deaths", ""),
        r"- **Ada \*the\* Bold**",
        "  - Day 1, 08:00: Flesh Wound (Sabre, 7 damage, by Guard)",
        "- **Bo**",
        "  - Day 1, 08:00:06: Mortal Wound (Rifle, 13 damage)",
        "  - Day 1, 09:00:06: **Died** (The Mortal Wound goes untreated)",
        "- **Cy**",
        "  - 1 lesser hit (1 damage)",
        "- Outside the party, dead: Guard.",
        *("", "## Gains and costs", ""),
        r"- **Ada \*the\* Bold**: +300 XP, +20 silver",
        "- **Cy**: a scar (Split lip)",
        *("", "## The party now", ""),
        r"- **Ada \*the\* Bold**: wounded. Well on Day 4, 08:10:06.",
        "- **Bo**: dead.",
        "- **Cy**: grazed. Well after 1 Health of healing.",
    ]


def test_the_gms_recap_has_them():
    text = text_of(*an_evening(), for_gm=True)
    assert "**The toll and Ambush** (Day 1, 08:00): 2 waves, 2 rounds" in text
    assert "Mortal Wound (Rifle, 13 damage, by Sniper)" in text
    assert "Outside the party, dead: Guard and Sniper." in text


def test_a_character_who_died_and_left_is_remembered():
    party, opened = an_evening()
    party.do(seating.Unseat(("bo",)))
    party.game.close({"bo"})
    assert "- **Bo**\n  - Day 1, 08:00:06: Mortal Wound\n" in text_of(party, opened)


def test_the_likeliest_stretch_with_anything_in_it_comes_first():
    party, opened = an_evening()
    recapped = party.table
    assert list(evenings(party.table, recapped)) == ["all", "opened"]
    party.do(PassTime(None, DAY))
    party.do(story.GainXP("ada", "5"))
    choices = evenings(party.table, opened, recapped)
    assert list(choices) == ["recap", "opened", "all", "day:1"]
    text = recap(party.table, party.game.sheets, choices["recap"])
    assert "(1 day)" in text
    assert ": +5 XP\n" in text
    assert "Fights" not in text


def test_downtime_is_told():
    party, opened = an_evening()
    party.do(Downtime(None, 7))
    assert "## Downtime\n\n- **Ada \\*the\\* Bold**: well on day 4\n" in text_of(party, opened)
