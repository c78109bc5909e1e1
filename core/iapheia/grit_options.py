"""The choice of Grit for a hit that waits for its victim's player."""

from msgspec.structs import replace

from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import damage_after
from woundbox.core.iapheia.derived import pain_threshold
from woundbox.core.iapheia.harm import HARM_NAMES, Harm
from woundbox.core.iapheia.hit_display import TAKING, GritResult, grit_tiles, harm_in
from woundbox.core.iapheia.hits import Land
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Action
from woundbox.core.presentation.options import Option, Options, Trial
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr


def grit_options(hit: Action, sheet: IapheiaSheet, tried: Trial) -> Options:
    """They follow the sheet as it is now: its Grit and its wounds may have changed since."""
    assert isinstance(hit, Land)
    results, dice = [], []
    for grit in range(min(sheet.grit, len(hit.dice)) + 1):
        events, result = tried(replace(hit, grit=grit))
        reasons = tuple(event.why for event in events)
        results.append(GritResult(int(result["damage"]), harm_in(result) or "none", reasons))
        dice.append(events[0].dice)
    tiles, advice = grit_tiles(results, 0)
    plain = results[0]
    options = []
    for tile in tiles or [Tile(key="0", label=str(plain.damage), value=HARM_NAMES[plain.harm])]:
        harm = results[grit := int(tile.key)].harm
        button = _spending(grit, harm) if grit else TAKING[harm]
        options.append(Option(grit, replace(tile, chosen=None), button, dice[grit]))
    pt = pain_threshold(sheet, hit.type).value
    rolled = damage_after([die.face for die in hit.dice], hit.modifier, 0)
    text = (
        Span(f"{hit.saved.explained(rolled)}. " if hit.saved else ""),
        Span(tr("{n} damage against PT {pt}.", n=plain.damage, pt=pt)),
        Span(f"\n{advice}" if advice else "", "muted"),
    )
    best = advise([each.harm for each in results]).best
    return Options(text, tuple(options), best, tr("Grit"))


def _spending(grit: int, harm: Harm) -> str:
    return {
        "none": tr("Spend {n} Grit and shrug it off", n=grit),
        "graze": tr("Spend {n} Grit and take a Graze", n=grit),
        "flesh": tr("Spend {n} Grit and take a Flesh Wound", n=grit),
        "mortal": tr("Spend {n} Grit and take a Mortal Wound", n=grit),
        "death": tr("Spend {n} Grit and take a killing hit", n=grit),
    }[harm]
