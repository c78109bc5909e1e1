"""A forecast in words and as plain data, for the window and the command line alike."""

from typing import Any

from msgspec import Struct

from woundbox.core.dice.chance import Chance
from woundbox.core.forecast.lineup import Entrant, Lineup
from woundbox.core.forecast.sampler import MOST_ROUNDS, Forecast
from woundbox.core.presentation.bars import Bar, Share
from woundbox.core.text import listed, shortened, tr, trn, without_number
from woundbox.core.traits import guard_against, traits_of, weapon_types


class Fate(Struct, frozen=True):
    """One party member's chance to die, and to live with a grave wound."""

    name: str
    death: Chance
    grave_wound: Chance


class Report(Struct, frozen=True):
    """What a forecast found for a lineup."""

    lineup: Lineup
    found: Forecast

    def _chance(self, count: int) -> Chance:
        return Chance(count, self.found.fights)

    def endings(self) -> Bar:
        """The party's wins, then whichever other endings there were."""
        found = self.found
        wins = Share(tr("Party wins"), self._chance(found.party_wins), "good")
        others = (
            Share(tr("Undecided"), self._chance(found.undecided), "muted"),
            Share(tr("Foes win"), self._chance(found.foes_win), "grave"),
        )
        return Bar("", (wins, *(each for each in others if each.chance.ways)))

    def fates(self) -> list[Fate]:
        deaths, wounds = self.found.deaths, self.found.grave_wounds
        return [
            Fate(each.name, self._chance(deaths[place]), self._chance(wounds[place]))
            for place, each in enumerate(self.lineup.party)
        ]

    def in_brief(self) -> str:
        wins, deaths = map(self._chance, (self.found.party_wins, self.found.anyone_dies))
        return tr(
            "Party wins {wins} · a death {deaths}", wins=wins.percent(), deaths=deaths.percent()
        )

    def summary(self) -> str:
        if not self.found.rounds(1):
            return tr("The fight is over: one side has nobody standing.")
        waves = tr("That is with all waves at once.") if self.lineup.in_waves else ""
        sentences = self._deaths(), self._length(), waves, self._sample()
        return " ".join(filter(None, (self._unharmed(), *sentences, self._unarmed())))

    def _deaths(self) -> str:
        if not self.found.anyone_dies:
            return tr("Nobody in the party died.")
        first, *others = sorted(self.fates(), key=lambda fate: -fate.death.ways)
        chance, name = self._chance(self.found.anyone_dies).percent(), shortened(first.name, 24)
        if not others:
            return tr("{name} dies in {chance}.", name=name, chance=chance)
        # Between two who are alike, the lead is only the luck of the sample.
        lead, both = (first.death.ways + sign * others[0].death.ways for sign in (-1, 1))
        if lead**2 < both:
            return tr("Someone dies in {chance}.", chance=chance)
        return tr("Someone dies in {chance}, most often {name}.", chance=chance, name=name)

    def _length(self) -> str:
        undecided = self._chance(self.found.undecided)
        if undecided.share > 0.5:
            return tr("Usually undecided after {n} rounds.", n=MOST_ROUNDS)
        usual = trn("Usually {n} round.", "Usually {n} rounds.", self.found.rounds())
        if undecided.share < 0.01:
            return usual
        return f"{usual} {tr('Undecided in {chance}.', chance=undecided.percent())}"

    def _sample(self) -> str:
        percent = 100 * self.found.margin
        margin = tr("{n}%", n=f"{percent:.{0 if percent >= 2 else 1}f}")
        return trn(
            "From {n:,} sampled fight, ±{margin}.",
            "From {n:,} sampled fights, ±{margin}.",
            self.found.fights,
            margin=margin,
        )

    def _unharmed(self) -> str:
        """The tactics make such a fight hopeless, though a change of weapon might win it."""
        party = self.lineup.party
        firsts = [w for each in party for w in getattr(each.sheet, "weapons", ())[:1]]

        def is_immune(foe: Entrant) -> bool:
            guards = (guard_against(traits_of(foe.sheet), *weapon_types(w)) for w in firsts)
            return bool(firsts) and all(guard and guard.immune for guard in guards)

        foes = (each for each in self.lineup.entrants if not each.in_party and is_immune(each))
        if not (names := list(dict.fromkeys(shortened(without_number(e.name), 24) for e in foes))):
            return ""
        return tr(
            "Each fights with their first weapon, and none of the party’s can hurt {names}.",
            names=listed(names, 3),
        )

    def _unarmed(self) -> str:
        names = [shortened(self.lineup.entrants[place].name, 24) for place in self.found.unarmed]
        if not names:
            return ""
        return trn(
            "{names} has no weapon to use.",
            "{names} have no weapon to use.",
            len(names),
            names=listed(names, 3),
        )

    def as_data(self) -> dict[str, Any]:
        """The keys of `woundbox forecast --json`."""
        found = self.found
        counts = ("party_wins", "foes_win", "undecided", "anyone_dies")
        return {
            **{name: getattr(found, name) / found.fights for name in counts},
            "party": [
                {"name": each.name, "dies": each.death.share, "grave_wound": each.grave_wound.share}
                for each in self.fates()
            ],
            "foes": len(self.lineup.entrants) - len(self.lineup.party),
            "rounds": found.rounds(),
            "fights": found.fights,
            "margin": found.margin,
            "unarmed": [self.lineup.entrants[place].name for place in found.unarmed],
            "tactics": tactics(self.lineup),
        }


def tactics(lineup: Lineup) -> list[str]:
    order = tr("A turn order is rolled for each fight.")
    if lineup.by_side:
        order = tr("A turn order by side is rolled for each fight.")
    return [
        tr("These figures are sampled: 19 times in 20, each is within the margin."),
        order,
        *([tr("All waves come at once.")] if lineup.in_waves else []),
        tr(
            "Everyone able attacks a random standing opponent with their first weapon,"
            " or with the next when they cannot use it."
        ),
        *lineup.fighter_type.tactics,
        tr(
            "It ends when one side has nobody standing, or undecided after {n} rounds.",
            n=MOST_ROUNDS,
        ),
        tr("Nobody flees, heals, casts or uses an ability, and no timer runs."),
    ]
