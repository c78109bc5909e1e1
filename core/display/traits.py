"""A character's traits, in words."""

from collections.abc import Iterable

from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span, one_line
from woundbox.core.sheet import Sheet, Trait
from woundbox.core.text import listed, shortened, tr
from woundbox.core.traits import attack_type, is_among, trait_name, traits_of, types_named, types_of


def trait_text(trait: Trait) -> str:
    """What the rules do with it, such as "takes at most 1 from bullet"; empty if nothing."""
    only, excepted = (listed([shortened(name) for name in each], 6) for each in types_of(trait))
    types = only or tr("every hit")
    if excepted:
        types = tr("{types} but {others}", types=types, others=excepted)
    if trait.effect == "immune":
        return tr("immune to {types}", types=types)
    if trait.effect == "half":
        return tr("takes half from {types}", types=types)
    if trait.effect == "cap":
        return tr("takes at most {n} from {types}", n=trait.most, types=types)
    return ""


def trait_lines(sheet: Sheet) -> list[Line]:
    return [_line(trait) for trait in traits_of(sheet)]


def _line(trait: Trait) -> Line:
    spans = [Span(trait_name(trait), bold=True)]
    if effect := trait_text(trait):
        spans.append(Span(f"  {effect}"))
    if note := one_line(trait.note):
        spans.append(Span(f"{'.' if effect else ' '} {shortened(note, 200)}", "muted"))
    return Line(key=trait.id, spans=tuple(spans), tip=trait.note)


def unmet_types_text(sheet: Sheet, attackers: Iterable[Sheet]) -> str:
    """Says so if a trait names a type that none of their weapons has, as a typing slip would."""
    weapons = [weapon for each in attackers for weapon in getattr(each, "weapons", ())]
    known = sorted({attack_type(getattr(each, "type", "")) for each in weapons} - {""})
    named = types_named(traits_of(sheet))
    unmet = [shortened(each) for each in named if not is_among(each, (*known, "stun"))]
    if not (weapons and unmet):
        return ""
    text = tr("No weapon in the party has the type {types}.", types=listed(unmet, 4))
    return f"{text} {tr('Theirs are {types}.', types=listed(known, 6))}" if known else text
