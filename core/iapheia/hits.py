"""Taking damage, and marking or changing wounds by hand."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from woundbox.core.actions.blast import Saved, with_causes
from woundbox.core.actions.edits import appended
from woundbox.core.actions.roll_tables import wound_landed
from woundbox.core.clock import MINUTE, checked_span, span_text
from woundbox.core.dice.bare_faces import bare_faces
from woundbox.core.dice.source import Called, Die, Need, noting_called, shown_total
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import care
from woundbox.core.iapheia.damage import Damage, damage_after, parse_damage, with_cuts
from woundbox.core.iapheia.derived import armour_that_counts, body_of, pain_threshold
from woundbox.core.iapheia.harm import (
    HARM_NAMES,
    HARM_TONES,
    Blow,
    Harm,
    severity,
    struck,
    suffered,
)
from woundbox.core.iapheia.sheet import IapheiaSheet, Wound, WoundKind
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, swapped, without
from woundbox.core.text import shortened, signed, tr, trn
from woundbox.core.traits import Guard


class Hit(Action, frozen=True, tag="iapheia.Hit"):
    """Deal damage (dice, a number or bare faces) to a character, who may spend Grit on it."""

    who: str
    damage: str
    type: str = ""
    grit: int = 0
    source: str = ""
    saved: Saved | None = None
    """The Save that was made against it, if it corrects a blast's hit."""
    asks: bool = False
    """Whether Grit is chosen in a step of its own, once the dice are seen."""

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, IapheiaSheet)
        damage, dice = damage_and_dice(play, sheet, self.damage)
        hit = rolled_hit(sheet, damage, dice, self.type, self.grit, self.source)
        return land(play, replace(hit, saved=self.saved), asks=self.asks)


class Land(Action, frozen=True, tag="iapheia.Land"):
    """The part of any hit that its victim's sheet keeps: dice already rolled, or a bare number.

    If less Grit is left than was to be spent, the hit still lands, cut by what there is.
    """

    who: str
    modifier: int
    dice: tuple[Die, ...] = ()
    type: str = ""
    grit: int = 0
    source: str = ""
    called: bool = False
    """Whether dice were rolled, and only their total was given. It is then in `modifier`."""
    saved: Saved | None = None

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, IapheiaSheet)
        grit = max(0, min(self.grit, sheet.grit, len(self.dice)))
        harm = _strike(play, sheet, replace(self, grit=grit))
        return tr("Hit ({result})", result=HARM_NAMES[harm])


class MarkWound(Action, frozen=True, tag="iapheia.MarkWound"):
    """Give a character a Graze or a wound with all its consequences, as clicking a box does."""

    who: str
    row: Literal["graze", "flesh", "mortal"]

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, IapheiaSheet)
        text = tr("{wound} marked", wound=HARM_NAMES[self.row])
        blow = suffered(body_of(sheet), self.row)
        if blow.harm == self.row:
            text = tr("Marked")
        with play.part(sheet.id, self):
            wound_landed(play, sheet.id, _suffer(play, sheet, blow, text, []))
        return tr("Mark {wound}", wound=HARM_NAMES[self.row])


class AddWound(Action, frozen=True, tag="iapheia.AddWound"):
    """Write a wound onto the sheet exactly as given, with no consequences."""

    is_edit: ClassVar[bool] = True
    who: str
    kind: WoundKind
    open: bool

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        wound = _add_open_wound(play, sheet, self.kind)
        why = "" if self.open else care.start_healing(play, sheet, wound, self.kind)
        name = HARM_NAMES[self.kind]
        play.tell(sheet, tr("Added by hand"), name, HARM_TONES[self.kind], why=why)
        return tr("Add {wound}", wound=name)


class SetWound(Action, frozen=True, tag="iapheia.SetWound"):
    """Make a wound open or stable, with `seconds` left. Without `seconds`, its timer restarts."""

    is_edit: ClassVar[bool] = True
    who: str
    wound: str
    open: bool
    seconds: int | None = None

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        wound = by_id(sheet.wounds, self.wound)
        if self.seconds is None and not self.open:
            why = care.start_healing(play, sheet, wound, wound.kind)
        else:
            left = _window(sheet) if self.seconds is None else checked_span(self.seconds)
            changed = replace(wound, open=self.open, due=sheet.clock + left)
            play.update(sheet, wounds=swapped(sheet.wounds, changed))
            why = tr("{time} left", time=span_text(left))
        name = HARM_NAMES[wound.kind]
        text = tr("{wound} set by hand", wound=name)
        if self.open:
            play.tell(sheet, text, tr("open"), HARM_TONES[wound.kind], why=why)
        else:
            play.tell(sheet, text, tr("stable"), "good", why=why)
        return tr("Change {wound}", wound=name)


class ClearWound(Action, frozen=True, tag="iapheia.ClearWound"):
    """Remove a wound by hand."""

    who: str
    wound: str

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, IapheiaSheet)
        name = HARM_NAMES[by_id(sheet.wounds, self.wound).kind]
        play.update(sheet, wounds=without(sheet.wounds, self.wound))
        play.tell(sheet, name, tr("cleared"), "good")
        return tr("Clear {wound}", wound=name)


def damage_and_dice(play: Play, wielder: IapheiaSheet, text: str) -> tuple[Damage, list[Die]]:
    if bare := bare_faces(text):
        return Damage(0, 0, bare.modifier), bare.dice
    damage = parse_damage(text)
    return damage, roll_damage(play, wielder, damage)


def roll_damage(play: Play, wielder: IapheiaSheet, damage: Damage, purpose: str = "") -> list[Die]:
    options = wielder.options
    added = options.most_added(damage.count)
    need = Need(
        wielder.id,
        purpose or tr("Damage"),
        (damage.sides,) * damage.count,
        options.explode_on,
        added,
        takes_total=True,
    )
    answer = play.dice.roll_or_total(need)
    return [shown_total(answer.total)] if isinstance(answer, Called) else need.shown(answer)


def why_not_grit(sheet: IapheiaSheet, dice_count: int, grit: int) -> str:
    if grit < 0:
        return tr("Grit spent is 0 or more.")
    if grit and not dice_count:
        return tr("A bare number has no dice for Grit to cut.")
    if grit > sheet.grit:
        return tr("{name} has {n} Grit.", name=sheet.called, n=sheet.grit)
    if grit > dice_count:
        return trn("There is only {n} die to cut.", "There are only {n} dice to cut.", dice_count)
    return ""


def rolled_hit(
    victim: IapheiaSheet, damage: Damage, dice: Sequence[Die], kind: str, grit: int, source: str
) -> Land:
    hit = Land(victim.id, damage.modifier, tuple(dice), kind, grit, source)
    if not (dice and dice[0].is_total):
        return hit
    if grit > 0:
        raise Refusal(tr("A called total has no dice for Grit to cut."))
    return replace(hit, modifier=damage.modifier + dice[0].face, dice=(), called=True)


def land(play: Play, hit: Land, asks: bool = False, attacker: str = "") -> str:
    """With `asks`, a hit that Grit could cut waits for its victim's player. Returns its name."""
    sheet = play.get(hit.who, IapheiaSheet)
    if reason := why_not_grit(sheet, len(hit.dice), hit.grit):
        raise Refusal(reason)
    if asks and sheet.grit and hit.dice and not hit.grit and not _is_shrugged_off(sheet, hit):
        _ask_for_grit(play, sheet, hit, attacker)
        return tr("Hit")
    with play.part(sheet.id, hit):
        return tr("Hit ({result})", result=HARM_NAMES[_strike(play, sheet, hit)])


def _is_shrugged_off(sheet: IapheiaSheet, hit: Land) -> bool:
    guard = body_of(sheet, hit.type).guard
    return bool((guard and guard.immune) or (hit.saved and hit.saved.takes == "nothing"))


def _ask_for_grit(play: Play, sheet: IapheiaSheet, hit: Land, attacker: str) -> None:
    amount = damage_after([die.face for die in hit.dice], hit.modifier, 0)
    source, name = shortened(hit.source, 60), shortened(sheet.called)
    text = ", ".join(filter(None, (source, tr("{n} damage before Grit", n=amount))))
    text = with_causes(text, hit.saved.explained(amount) if hit.saved else "")
    play.tell(sheet, text, why=sum_text(hit.dice, hit.modifier, amount), dice=hit.dice)
    play.result.update(incoming=amount, damage=amount)
    if attacker:
        title = tr("{who} hits {name} with {weapon}", who=attacker, name=name, weapon=source)
    elif source:
        title = tr("{weapon} hits {name}", weapon=source, name=name)
    else:
        title = tr("{name} is hit", name=name)
    play.ask(sheet, title, hit, "grit")


def _strike(play: Play, sheet: IapheiaSheet, hit: Land) -> Harm:
    body = body_of(sheet, hit.type)
    guard, saved = body.guard or Guard(), hit.saved
    grit = 0 if _is_shrugged_off(sheet, hit) else hit.grit
    rolled = damage_after([die.face for die in hit.dice], hit.modifier, grit)
    incoming = saved.lessened(rolled) if saved else rolled
    amount, blow = guard.lessened(incoming), struck(body, incoming)
    dice = with_cuts(hit.dice, grit)
    pt, piece = pain_threshold(sheet, hit.type), armour_that_counts(sheet, hit.type)
    play.result.update(incoming=incoming, damage=amount, severity=severity(blow.harm))
    play.update(sheet, grit=sheet.grit - grit)

    text = tr("{n} damage", n=amount)
    if grit:
        text = tr("{n} damage after {grit} Grit", n=amount, grit=grit)
    if hit.source:
        text = f"{shortened(hit.source, 60)}, {text}"
    reasons = [sum_text(dice, hit.modifier, rolled)] if dice else []
    if hit.called:
        dice = [shown_total(rolled)]
        text = noting_called(text, dice)
    text = with_causes(text, saved.explained(rolled) if saved else "", guard.explained(incoming))
    reasons += [saved.why] if saved else []
    if blow.harm == "none":
        play.tell(sheet, text, tr("no effect"), "good", why=" ".join(reasons).strip(), dice=dice)
        return blow.harm
    templates = (
        tr("The {n} is under PT {pt} ({why}).", n=amount, pt=pt.value, why=pt.why),
        tr("The {n} reaches PT {pt} ({why}).", n=amount, pt=pt.value, why=pt.why),
        tr("The {n} reaches twice PT {pt} ({why}).", n=amount, pt=pt.value, why=pt.why),
        tr("The {n} reaches three times PT {pt} ({why}).", n=amount, pt=pt.value, why=pt.why),
    )
    harm = _suffer(play, sheet, blow, text, [*reasons, templates[severity(blow.row)]], dice)
    if piece and blow.body.armour != body.armour:
        play.update(sheet, armour=swapped(sheet.armour, replace(piece, broken=True)))
        why = tr("The damage was at least the PT with this armour counted, which breaks it.")
        play.tell(sheet, piece.name, tr("broken"), "serious", why=why)
    wound_landed(play, sheet.id, harm)
    return harm


def sum_text(dice: Sequence[Die], modifier: int, amount: int) -> str:
    kept = [die.face for die in dice if "cut" not in die.marks]
    text = " + ".join(map(str, kept)) or "0"
    if modifier:
        text += f" {signed(modifier)[0]} {abs(modifier)}"
    if sum(kept) + modifier < amount:
        return tr("{sum}, but a hit never does less than 1.", sum=text)
    if text != str(amount) and any("added" in d.marks and "cut" not in d.marks for d in dice):
        return tr("{sum} = {n}, as a high die explodes.", sum=text, n=amount)
    return "" if text == str(amount) else f"{text} = {amount}."


def _suffer(
    play: Play,
    sheet: IapheiaSheet,
    blow: Blow,
    text: str,
    reasons: list[str],
    dice: Sequence[Die] = (),
) -> Harm:
    row, harm, body = blow
    if row == "flesh" and harm != row:
        reasons.append(tr("With a Flesh Wound already there, it is Mortal."))
    if harm == "graze":
        after = play.update(sheet, grazes=body.grazes)
        reasons.append(tr("PT is now {pt}.", pt=pain_threshold(after).value))
    elif harm == "death":
        play.update(sheet, dead=True)
        if row != harm:
            reasons.append(tr("A second Mortal Wound kills."))
    elif harm != "none":
        wound = _add_open_wound(play, sheet, harm)
        time = span_text(_window(sheet))
        if care.worsening_kills(sheet, wound):
            reasons.append(tr("Untreated, it kills in {time}.", time=time))
        else:
            reasons.append(tr("Untreated, it turns Mortal in {time}.", time=time))
    outcome = tr("dead") if harm == "death" else HARM_NAMES[harm]
    why = " ".join(filter(None, reasons))
    play.tell(sheet, text, outcome, HARM_TONES[harm], why=why, dice=dice)
    care.interrupt(play, sheet)
    return harm


def _window(sheet: IapheiaSheet) -> int:
    return sheet.options.aid_window_minutes * MINUTE


def _add_open_wound(play: Play, sheet: IapheiaSheet, kind: WoundKind) -> Wound:
    wound = Wound(id=play.new_id(), kind=kind, open=True, due=play.now(sheet) + _window(sheet))
    play.update(sheet, wounds=appended(sheet.wounds, wound))
    return wound
