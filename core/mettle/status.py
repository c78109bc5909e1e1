"""A Mettle character's status in words: hazards, the next danger and rule oddities."""

from collections.abc import Iterator, Sequence

from woundbox.core.events import Tone
from woundbox.core.mettle import derived
from woundbox.core.mettle.contests import Release
from woundbox.core.mettle.effort import Lift
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.presentation.presenter import DEAD, DOWN, UNHURT, Words, words_for_share
from woundbox.core.system import Condition, Outlook
from woundbox.core.text import listed, number, tr

_DOWN = tr("No actions or defence; attackers gain 2 dice")
EFFECTS = {
    "stunned": tr("No AP, and the next Recovery Action gives none"),
    "maimed": tr("One die fewer on every roll"),
    "helpless": _DOWN,
    "unconscious": _DOWN,
    "dying": tr("A marker for the GM"),
    "grabbed": tr("One die fewer for each occupied hand when grappling"),
}
_ENDS: dict[str, tuple[str, Tone]] = {
    "stunned": (tr("Ends with a Recovery Action, or the Scene"), "minor"),
    "maimed": (tr("Until taken off"), "serious"),
    "helpless": (tr("Ends when Health is above 0"), "grave"),
    "unconscious": (tr("Ends when neither Health nor Stun causes it"), "grave"),
    "dying": (tr("Ends when Health is above 0"), "grave"),
}


def in_words(sheet: MettleSheet) -> Words:
    if sheet.dead:
        return DEAD
    if derived.incapacity(sheet):
        return DOWN
    words = words_for_share(sheet.max_health - sheet.health, sheet.max_health)
    if words.tone in ("plain", "minor") and "stunned" in derived.hazards(sheet):
        return Words(tr("reeling"), "serious")
    return Words(tr("bruised"), "minor") if words == UNHURT and sheet.stun else words


def healed_in(sheet: MettleSheet) -> str:
    if lost := sheet.max_health - sheet.health:
        return tr("Well after {n} Health of healing.", n=lost)
    return tr("Well when the Scene ends.") if sheet.stun else ""


def conditions(sheet: MettleSheet) -> list[Condition]:
    found = []
    for kind in derived.given_by_rules(sheet):
        if kind in _ENDS and not (sheet.dead and kind in ("unconscious", "dying")):
            name, lift = derived.HAZARD_NAMES[kind], Lift(sheet.id, kind)
            found.append(Condition(kind, name, EFFECTS[kind], *_ENDS[kind], name, lift))
    me, ends = sheet.as_other, tr("Ends with an escape, a release or the Scene")
    for holder in sheet.held_by:
        name, release = tr("Grabbed by {name}", name=holder.name), Release(holder, me)
        effect, short = EFFECTS["grabbed"], derived.HAZARD_NAMES["grabbed"]
        found.append(Condition(f"by:{holder.id}", name, effect, ends, "serious", short, release))
    for held in sheet.holding:
        name = tr("Holding {name}", name=held.name)
        found.append(
            Condition(f"on:{held.id}", name, "", ends, "plain", tr("Holding"), Release(me, held))
        )
    return found


def outlook(sheet: MettleSheet) -> Outlook | None:
    """Only the Dying get the tone "grave", by which a table finds them."""
    kinds = derived.hazards(sheet)
    pressing = [derived.HAZARD_NAMES[k] for k in kinds if k in ("unconscious", "dying", "helpless")]
    tone: Tone = "grave" if "dying" in kinds else "serious"
    if sheet.health <= 0:
        margin = max(1, sheet.health - derived.death_at(sheet))
        text = tr(
            "{n} more damage kills. Healing {back} brings Health above 0.",
            n=margin,
            back=1 - sheet.health,
        )
        if "unconscious" in kinds and not derived.health_downs(sheet) and derived.stun_downs(sheet):
            text += " " + tr("At this Health, any Stun gives Unconscious until the Scene ends.")
        title = listed(pressing) or tr("Health {n}", n=number(sheet.health))
        return Outlook(f"{title}.", text, tone, tr("{n} from death", n=margin))
    if "unconscious" in kinds and derived.stun_downs(sheet):
        text = tr("Stun is over twice Health. The end of the Scene removes it.")
        return Outlook(f"{listed(pressing)}.", text, tone, tr("Wakes with the Scene’s end"))
    if pressing:
        text = tr("Put on by hand; see the hazards.")
        return Outlook(f"{listed(pressing)}.", text, tone, listed(pressing))
    if troubles := list(_troubles(sheet, kinds)):
        titles, texts, shorts = zip(*troubles, strict=True)
        return Outlook(f"{listed(titles)}.", " ".join(texts[:2]), "minor", shorts[0])
    return None


def _troubles(sheet: MettleSheet, kinds: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """A title, a text and a few words for each trouble of someone who can act, the worst first."""
    if sheet.health <= max(1, sheet.max_health // 3):
        text = tr(
            "{n} more damage brings Health to 0, and {kills} kills.",
            n=sheet.health,
            kills=sheet.health - derived.death_at(sheet),
        )
        yield tr("Nearly down"), text, tr("{n} from down", n=sheet.health)
    if "stunned" in kinds:
        text = tr("The next Recovery Action gives no AP.")
        yield derived.HAZARD_NAMES["stunned"], text, tr("Loses a Recovery Action")
    elif 3 * sheet.stun >= 2 * sheet.health:
        more = max(1, derived.stunned_over(sheet) + 1 - sheet.stun)
        title = tr("Nearly Stunned")
        yield title, tr("{n} more Stun gives Stunned.", n=more), title
    for kind in ("grabbed", "maimed"):
        if kind in kinds:
            yield derived.HAZARD_NAMES[kind], f"{EFFECTS[kind]}.", derived.HAZARD_NAMES[kind]


def oddities(sheet: MettleSheet) -> list[str]:
    found = []
    if not sheet.dead and sheet.health <= derived.death_at(sheet):
        found.append(tr("By the rules, Health of {n} or less kills.", n=number(-sheet.mettle)))
    if sheet.dead and sheet.health > derived.death_at(sheet):
        found.append(tr("Marked as dead, though by the rules they have enough Health to live."))
    if sheet.stun > derived.stunned_over(sheet) and not (sheet.dead or sheet.stunned):
        found.append(tr("Stun is over Health, so the next harm gives Stunned."))
    if sheet.woken:
        found.append(tr("Woken by hand; by the rules, still Unconscious."))
    if sheet.steadied:
        found.append(tr("Dying was taken off by hand; by the rules, it would remain."))
    if sheet.options.success_on > sheet.options.die:
        found.append(tr("With these house rules, no die can be a success."))
    return found
