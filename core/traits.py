"""What a character's traits do to the damage of a hit, in any rule system."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from woundbox.core.sheet import Sheet, Trait, shared_part
from woundbox.core.text import listed, shortened, tr

_EXCEPT = re.compile(r"^(?:(?:all|everything) )?(?:not|except|but) +")


def attack_type(text: str) -> str:
    return text.strip().casefold()


def is_among(name: str, types: Iterable[str]) -> bool:
    """Whether that attack type is one of these. People write both bullet and bullets."""
    wanted = attack_type(name).removesuffix("s")
    return bool(wanted) and any(attack_type(each).removesuffix("s") == wanted for each in types)


def halved(amount: int) -> int:
    """Rounded down, but half of a hit is still a hit."""
    return min(amount, max(1, amount // 2))


class Guard(NamedTuple):
    """The traits that count against one hit: the name of the one with each effect, or empty."""

    immune: str = ""
    half: str = ""
    cap: str = ""
    most: int = 0

    def lessened(self, amount: int) -> int:
        if self.immune:
            return 0
        if self.half:
            amount = halved(amount)
        return min(amount, self.most) if self.cap else amount

    @property
    def levels_off_at(self) -> int | None:
        """The damage beyond which more makes no difference, if there is such."""
        if self.immune:
            return 1
        return self.most * (2 if self.half else 1) if self.cap else None

    @property
    def names(self) -> str:
        return listed([name for name in dict.fromkeys((self.immune, self.half, self.cap)) if name])

    def explained(self, amount: int) -> str:
        """Such as "Swarm: 9 capped at 1". Empty if they change nothing."""
        if self.immune:
            return (
                tr("{trait}: immune, or it would be {n}", trait=self.immune, n=amount)
                if amount
                else ""
            )
        steps = []
        if self.half and (half := halved(amount)) != amount:
            steps.append(tr("{trait}: {n} halved to {half}", trait=self.half, n=amount, half=half))
            amount = half
        if self.cap and amount > self.most:
            steps.append(
                tr("{trait}: {n} capped at {most}", trait=self.cap, n=amount, most=self.most)
            )
        return "; ".join(steps)


def traits_of(sheet: Sheet) -> Sequence[Trait]:
    return shared_part(sheet).traits


def trait_name(trait: Trait) -> str:
    return shortened(trait.name.strip()) or tr("Trait")


def types_of(trait: Trait) -> tuple[list[str], list[str]]:
    """The attack types that it works against, empty for all; and those that it does not.

    The exceptions start at a word such as "not": `not fire, acid`.
    """
    only: list[str] = []
    excepted: list[str] = []
    for name in dict.fromkeys(filter(None, map(attack_type, trait.against))):
        if (bare := _EXCEPT.sub("", name)) != name or excepted:
            excepted.append(bare)
        else:
            only.append(name)
    return only, excepted


def _works_against(trait: Trait, types: Sequence[str]) -> bool:
    only, excepted = types_of(trait)
    if trait.effect == "none" or any(is_among(each, excepted) for each in types):
        return False
    return not only or any(is_among(each, only) for each in types)


def types_named(traits: Iterable[Trait]) -> list[str]:
    """The attack types that these traits tell apart."""
    working = (trait for trait in traits if trait.effect != "none")
    return list(dict.fromkeys(name for trait in working for name in chain(*types_of(trait))))


def guard_against(traits: Sequence[Trait], *types: str) -> Guard | None:
    """None if no trait works against a hit of these types."""
    if not traits:
        return None
    best: dict[str, Trait] = {}
    for trait in traits:
        if not _works_against(trait, types):
            continue
        if trait.effect not in best or (trait.effect == "cap" and trait.most < best["cap"].most):
            best[trait.effect] = trait
    if "immune" in best:
        return Guard(immune=trait_name(best["immune"]))
    half, cap = (trait_name(best[effect]) if effect in best else "" for effect in ("half", "cap"))
    return Guard("", half, cap, best["cap"].most if cap else 0) if best else None


def weapon_types(weapon: object) -> tuple[str, ...]:
    """The attack types of a weapon of any rule system, as far as traits go."""
    return (getattr(weapon, "type", ""), *["stun"] * bool(getattr(weapon, "stun", False)))
