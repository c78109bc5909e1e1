"""What a panel shows of a hit: its odds, the chance to hit, and what Grit would buy."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.chance import Chance
from woundbox.core.dice.source import UNNAMED, Die
from woundbox.core.dice.survival import Survival
from woundbox.core.errors import Refusal
from woundbox.core.events import Event
from woundbox.core.iapheia import derived, hits
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.derived import body_of
from woundbox.core.iapheia.harm import HARM_NAMES, HARM_TONES, ROWS, SHORT_NAMES, Harm, struck
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.presentation.bars import Bar, Odds, Share
from woundbox.core.presentation.boxes import Box, BoxTrack, ListedBoxes
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.earlier_hit import EarlierHit, is_fresh, last_landed
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.text import folded, shortened, tr
from woundbox.core.traits import is_among, types_of

MOST_GRIT_TILES = 9
USUAL_TYPES = ("bullet", "melee")
TAKING: dict[Harm, str] = {
    "none": tr("Shrug it off"),
    "graze": tr("Take a Graze"),
    "flesh": tr("Take a Flesh Wound"),
    "mortal": tr("Take a Mortal Wound"),
    "death": tr("Take a killing hit"),
}
GRIT_NEEDS_FACES = tr("Grit cuts dice: type the faces, such as 5 4, to use it.")


def hit_odds(
    victim: IapheiaSheet, wielder: IapheiaSheet, dice: str, kind: str, rolled: bool
) -> Odds | None:
    """The odds of each result. Once the dice are `rolled`, only one bar is shown."""
    try:
        damage = parse_damage(dice)
    except Refusal:
        return None
    if victim.dead:
        return None
    body, grit, options = body_of(victim, kind), victim.grit, wielder.options
    traits = body.guard.names if body.guard else ""
    if body.guard and body.guard.immune:
        grit = 0

    def bars() -> list[Bar]:
        if not damage.count:
            return []
        from woundbox.core.iapheia import odds

        labels = {0: tr("No Grit") if grit else ""}
        if grit and not rolled:
            labels[grit] = tr("Up to {n} Grit", n=grit)
        found = []
        for spent, label in labels.items():
            results = odds.hit_odds(body, damage, options, spent).items()
            shares = [Share(SHORT_NAMES[h], c, HARM_TONES[h]) for h, c in results]
            found.append(Bar(", ".join(filter(None, (traits, label))), shares))
        return found

    def curve() -> Survival:
        from woundbox.core.iapheia import odds

        return odds.survival(body, grit, damage, options)

    return Odds((body, grit, damage, options, rolled), bars, None if rolled else curve)


def to_hit(sheet: IapheiaSheet, victim: IapheiaSheet | None, defence: int) -> tuple[Chance, str]:
    """The chance, and the roll that it is the chance of."""
    target, dice = derived.to_hit(sheet, victim, defence), derived.check_dice(sheet, "attack")
    roll = tr(
        "{dice}, at or under {n} ({why}).", dice=dice.dice_text, n=target.value, why=target.why
    )
    return derived.chance_of(dice, target), roll


class GritResult(Struct, frozen=True):
    """What the dice just rolled come to with some amount of Grit spent."""

    damage: int
    harm: Harm
    reasons: tuple[str, ...]


def harm_in(result: Mapping[str, int | bool]) -> Harm | None:
    """The harm that an action's result tells of, if a hit landed."""
    severity = result.get("severity")
    if severity is None:
        return None
    return "none" if severity < 0 else ROWS[severity]


def grit_tiles(results: Sequence[GritResult], spending: int) -> tuple[list[Tile], str]:
    """A tile for each amount, and the advice. `results` are for no Grit, one point and so on."""
    if len(results) < 2 or results[0].harm == "none":
        return [], ""
    advice, tiles = advise([result.harm for result in results]), []
    for grit, result in enumerate(results):
        buys, is_best = grit in (0, *advice.offers), grit == advice.best > 0
        if not (len(results) <= MOST_GRIT_TILES or buys or grit == spending):
            continue
        spent = tr("{n} Grit", n=grit) if grit else tr("No Grit")
        verdict = (
            advice.reason if is_best else "" if buys else tr("Less Grit gives the same result.")
        )
        tiles.append(
            Tile(
                key=str(grit),
                label=f"{spent}: {result.damage}",
                value=SHORT_NAMES[result.harm],
                notes=(tr("best buy"), tr("best"), "★") if is_best else (),
                ink=HARM_TONES[result.harm] if buys else "muted",
                chosen=grit == spending,
                tip="\n".join(filter(None, (verdict, *result.reasons))),
            )
        )
    return tiles, advice.reason


def grit_for_hit(track: BoxTrack, held: int, chosen: Collection[int], most: int) -> BoxTrack:
    """The Grit track while a hit is pending. The hit's dice allow `most` points to be spent."""

    def dot(index: int) -> Box:
        box = track.box(index)
        if index >= held:
            return box
        box = replace(box, shape="pip", run=OpenPanel("hit"), tip=GRIT_NEEDS_FACES)
        if index in chosen:
            tip = tr("Chosen to spend on this hit. Click to keep it.")
            name = tr("{dot}, chosen", dot=box.name)
            return replace(box, name=name, shape="spent", ink="serious", tip=tip)
        return replace(box, tip=tr("Click to spend on this hit.")) if most else box

    boxes = list(map(dot, range(track.length)))
    if most and boxes:
        words = tr("{n} on this hit", n=len(chosen)) if chosen else tr("Click to spend")
        boxes[-1] = replace(boxes[-1], caption=(Span(words, "serious" if chosen else "muted"),))
    return replace(track, box=ListedBoxes(tuple(boxes)))


class OtherType(NamedTuple):
    """An attack type that would make a difference, and the difference in words."""

    kind: str
    words: Spans


def other_type(victim: IapheiaSheet, kind: str, damage: int | None, key: str) -> OtherType | None:
    """The next type after `kind` with another result; before the roll, with another PT or trait.

    `damage` is what Grit has left, before traits.
    """
    types = ["", *sorted(derived.types_that_matter(victim))]
    start = types.index(kind) if kind in types else 0

    def result(against: str) -> Span:
        body = body_of(victim, against)
        if damage is None:
            pt = tr("PT {pt}", pt=derived.pain_threshold(victim, against).value)
            return Span(f"{pt}, {body.guard.names}" if body.guard else pt, bold=True)
        harm = struck(body, damage).harm
        return Span(HARM_NAMES[harm], "grave" if harm == "death" else HARM_TONES[harm], bold=True)

    for other in (*types[start + 1 :], *types[:start]):
        if result(other) != result(kind):
            lead = tr("If {type}", type=other) if other else tr("If not {type}", type=kind)
            hint = Span(" " + tr("(press {key})", key=key), "muted")
            return OtherType(other, (Span(f"{shortened(lead)}: "), result(other), hint))
    return None


def has_faces(events: Sequence[Event]) -> bool:
    """Whether the hit that these events tell of has dice that Grit could cut."""
    return any(not die.is_total for event in events for die in event.dice)


def note_on_faces(victim: IapheiaSheet, events: Sequence[Event]) -> str:
    """What faces, or one more, would do for the hit that these events tell of."""
    if not has_faces(events):
        return GRIT_NEEDS_FACES if victim.grit else ""
    dice, options = events[0].dice, victim.options
    loud = [die.face for die in dice if die.face >= options.explode_on]
    counts = (n + min(options.most_added(n), len(loud)) for n in range(1, len(dice) + 1))
    # Two faces may be one die that exploded, but more often they are a pistol's first two.
    if dice[0].sides == UNNAMED and loud and (len(dice) == 2 or len(dice) not in counts):
        return tr("{face} explodes: if there was another die, type it too.", face=loud[-1])
    return ""


def type_implied(text: str) -> str | None:
    """The attack type that a word such as "stabs" or "sword" points to, if only one does."""
    beginnings = {
        "melee": tr("stab slash cut club punch kick bite claw sword dagger axe spear mace blade"),
        "bullet": tr("shoot shot gun musket revolver"),
    }
    words = folded(text).split()
    found = [
        kind
        for kind, each in beginnings.items()
        if any(word.startswith(tuple(folded(each).split())) for word in words)
    ]
    return found[0] if len(found) == 1 else None


def last_type(sheet: IapheiaSheet) -> str:
    found = last_landed(sheet, hits.Land)
    kind = derived.attack_type(found[1].type) if found else ""
    # The one type that gets past a trait is too grave to assume.
    return "" if any(is_among(kind, types_of(each)[1]) for each in sheet.traits) else kind


def earlier_hit(sheet: IapheiaSheet) -> EarlierHit | None:
    found = last_landed(sheet, hits.Land)
    if not found or not is_fresh(sheet, found[0]):
        return None
    step, hit = found
    text = _as_typed(hit.dice, hit.modifier) if hit.dice else str(max(1, hit.modifier))
    missed = sheet.grit > 0 and not hit.dice
    return EarlierHit(step.id, text, hit.type, hit.source, hit.grit, missed)


def _as_typed(dice: Sequence[Die], modifier: int) -> str:
    faces = " ".join(str(die.face) for die in dice)
    added = f"{modifier:+}" if modifier else ""
    if dice[0].sides == UNNAMED:
        return f"{faces}{',' * (len(dice) == 1)} {added}".strip()
    count = sum("added" not in die.marks for die in dice)
    return f"{count}d{dice[0].sides}{added} {faces}"
