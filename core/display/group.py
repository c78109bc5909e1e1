"""What a table offers for several rows at once, and what each would do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, dropwhile

from msgspec import Struct

from woundbox.core.actions.attempts import (
    MOST_NAMED,
    GroupAttack,
    GroupRoll,
    attack_by,
    passed_over_text,
)
from woundbox.core.actions.group_hazards import removals
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.presentation.spans import Span, first_lines, on_lines, told
from woundbox.core.registry import SYSTEMS, system_of
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.state import State
from woundbox.core.table import Table, opponents_of
from woundbox.core.text import folded, shortened, tr

_NAMED = "named:"
MORALE = _NAMED + folded(tr("Morale"))


class AttackForecast(Struct, frozen=True):
    """What an attack by a group would be, as things stand."""

    chance: str
    """To hit: one percentage or a range. Empty if nobody can attack."""
    lines: Sequence[Span]
    points: str
    """The name of what a target could spend against it, if any can."""


def likely_targets(attacker: Sheet, table: Table, state: State) -> list[Sheet]:
    """The opponents to spread over. Neutrals, the hidden and the fallen count only if alone."""
    seats = {member.id: member for member in table.members}
    opponents = opponents_of(attacker, table, state.sheets)

    def rank(sheet: Sheet) -> tuple[bool, ...]:
        seat = seats[sheet.id]
        return seat.side == "neutral", seat.hidden, bool(system_of(sheet).why_unable(sheet))

    best = min(map(rank, opponents), default=None)
    return [sheet for sheet in opponents if rank(sheet) == best]


def spread(attackers: Iterable[Sheet], targets: Sequence[Sheet]) -> tuple[tuple[str, str], ...]:
    """Deal the targets out in turn. Whoever cannot attack uses none up."""
    if not targets:
        raise Refusal(tr("There is nobody to attack."))
    pairs, following = [], cycle(targets)
    target = next(following)
    for sheet in attackers:
        pairs.append((sheet.id, target.id))
        try:
            attack_by(SYSTEMS, sheet, target, 0, False)
        except Refusal:
            continue
        target = next(following)
    return tuple(pairs)


def attack_forecast(attack: GroupAttack, state: State) -> AttackForecast:
    lines, chances, passed_over, points = [], [], [], ""
    for pair in attack.pairs:
        sheet, target = (state.sheets[who] for who in pair)
        try:
            _refuse_if_away(state, sheet, target)
            attempt = attack_by(SYSTEMS, sheet, target, attack.easier_by, attack.spend_points)
        except Refusal as refusal:
            passed_over.append(str(refusal))
            continue
        chances.append(attempt.chance)
        points = points or attempt.points
        detail = f"  {shortened(attempt.label, 20)}, {attempt.chance.percent()}"
        lines.append([Span(f"{_name(sheet)} → {_name(target)}"), Span(detail, "muted")])
    chances.sort(key=lambda chance: chance.share)
    ends = dict.fromkeys(chance.percent() for chance in (*chances[:1], *chances[-1:]))
    return AttackForecast("–".join(ends), _listing(lines, passed_over), points)


def roll_choices(sheets: Sequence[Sheet]) -> dict[str, str]:
    """Titles by key, for `group_roll`. What all of them have comes first, named rolls leading."""
    titles: dict[str, str] = {}
    holders: Counter[str] = Counter()
    for sheet in sheets:
        named = (each.name.strip() for each in shared_part(sheet).named_rolls)
        own = {_NAMED + folded(name): name for name in named if name} | sheet.stat_titles()
        titles = titles | own | titles
        holders.update(own.keys())
    keys = sorted(titles, key=lambda key: (holders[key] < len(sheets), not key.startswith(_NAMED)))
    return {key: shortened(titles[key]) for key in keys}


def group_roll(sheets: Sequence[Sheet], key: str, easier_by: int) -> GroupRoll:
    if not sheets:
        raise Refusal(tr("Select a character first."))
    if not key:
        raise Refusal(tr("They have no stat to roll, and no named roll."))
    who = tuple(sheet.id for sheet in sheets)
    return GroupRoll(who, key.removeprefix(_NAMED), key.startswith(_NAMED), easier_by)


def roll_forecast(roll: GroupRoll, state: State) -> list[Span]:
    lines, passed_over = [], []
    for sheet in (state.sheets[who] for who in roll.who):
        try:
            _refuse_if_away(state, sheet)
            odds = roll.roll_of(SYSTEMS, sheet)[2]
        except Refusal as refusal:
            passed_over.append(str(refusal))
        else:
            lines.append([Span(f"{_name(sheet)}  "), Span(odds, bold=True)])
    return _listing(lines, passed_over)


def hazards_among(sheets: Iterable[Sheet]) -> list[str]:
    """The names of the hazards that could be taken off any of them."""
    names = (name for sheet in sheets for name, _ in removals(system_of(sheet), sheet))
    return list({folded(name): name for name in names}.values())


def group_report(outcome: Outcome) -> list[Span]:
    """The event that sums a group's action up."""
    summary = next(event for event in reversed(outcome.events) if not event.who)
    return [*told(summary), Span(f"\n{summary.why}" if summary.why else "")]


def answers_since(table: Table, entry: str, asked: Mapping[str, str]) -> dict[str, Entry]:
    """The roll of each player who has answered. `asked` has the id of each one's question."""
    waiting, found = {prompt.id for prompt in table.prompts}, dict[str, Entry]()
    ask, *later = dropwhile(lambda each: each.id != entry, table.log)
    for each in later:
        who = each.who[0] if len(each.who) == 1 else ""
        if who in asked and asked[who] not in waiting and each.text.startswith(_first_word(ask)):
            found.setdefault(who, each)
    return found


def _first_word(entry: Entry) -> str:
    """The stat: a summary says "STR roll", and a character's own line "STR check"."""
    return entry.text.split()[0]


def _refuse_if_away(state: State, *sheets: Sheet) -> None:
    for sheet in sheets:
        if (seat := state.seat_of(sheet.id)) and seat.away:
            raise Refusal(tr("{name} is Away from the table.", name=sheet.called))


def _name(sheet: Sheet) -> str:
    return shortened(sheet.called, 24)


def _listing(lines: list[list[Span]], passed_over: Sequence[str]) -> list[Span]:
    shown = first_lines(lines, MOST_NAMED)
    if passed_over:
        shown.append([Span(passed_over_text(passed_over), "serious")])
    return on_lines(shown)
