"""Writing down an action: its events in the logs, and its steps in the sheets that it touched."""

from collections.abc import Mapping, Sequence
from itertools import starmap

from msgspec.structs import replace

from woundbox.core.changes import changes_between
from woundbox.core.errors import Refusal
from woundbox.core.events import LOG_LENGTH, Entry, Event
from woundbox.core.play import Action, Play, Share, Timer
from woundbox.core.records import plain
from woundbox.core.sheet import Sheet
from woundbox.core.steps import MOST_KEPT_STEPS, KeptRoll, KeptStep, next_order
from woundbox.core.table import MOST_PROMPTS
from woundbox.core.text import tr
from woundbox.core.veil import Veil

_SHARED_LASTING_FIELDS = (
    *("dead", "hazards", "tracks", "templates", "abilities", "magic_spent"),
    *("coins", "inventory", "level", "xp", "scars"),
)


def write(play: Play, action: Action, now: float) -> None:
    """A table's log gets the whole truth, and a player's sheet what the `Veil` lets through."""
    veil = Veil(play, action)
    shares = _shares(play, action)
    reversible = action.reversible and any(_is_lasting(play, share) for share in shares)
    for share in shares:
        if sheet := play.find(share.after.id):
            if veil.covers(sheet.id):
                sheet, share = veil.without_names(sheet), veil.share(share)
            steps = _with_step(play, sheet.steps, share, action, now)
            play.overwrite(replace(sheet, steps=steps))

    if play.asked:
        prompts = (*play.the_table().prompts, *starmap(veil.prompt, play.asked))
        if len(prompts) > MOST_PROMPTS:
            raise Refusal(tr("{n:,} questions are waiting for an answer.", n=MOST_PROMPTS))
        play.update_table(prompts=prompts)
    told = list(zip(play.event_ids, play.events, strict=True))
    of_sheet: dict[str, list[tuple[str, Event]]] = {}
    for pair in told:
        for who in () if pair[1].secret else pair[1].who:
            of_sheet.setdefault(who, []).append(pair)
    for who, own in of_sheet.items():
        if sheet := play.find(who):
            if veil.covers(who):
                own = [(key, seen) for key, e in own if (seen := veil.event(key, e, who))]
            entries = (_entry(key, e, _time(play, sheet, e), reversible) for key, e in own)
            play.overwrite(replace(sheet, log=(*sheet.log, *entries)[-LOG_LENGTH:]))

    if play.table and play.world.table and told:
        # When one sheet catches up, time elapses but the table's clock does not move.
        moved = play.table.clock - play.world.table.clock if play.elapsed else 0
        start, end = play.table.clock - (play.elapsed if moved else 0), play.table.clock
        rows = (
            _named(veil, _entry(key, event, min(end, start + event.elapsed), reversible), event)
            for key, event in told[-LOG_LENGTH:]
        )
        signed = (replace(row, by=play.world.by) for row in rows) if play.world.by else rows
        play.update_table(log=(*play.table.log, *signed)[-LOG_LENGTH:])


def _shares(play: Play, action: Action) -> Sequence[Share]:
    """What the action did to each sheet. One that needs only one sheet is kept whole."""
    play.close_shares()
    if len(play.consulted) != 1 or play.elapsed or any(share.cause for share in play.shares):
        return play.shares
    (who,) = play.consulted
    before, after = play.world.sheets.get(who), play.find(who)
    if not before or not after or after.steps is not before.steps:
        return play.shares
    # Healing the unhurt does nothing, but would if a merge put a hit before it.
    might_matter = action.reversible and play.events and not play.dice.answers
    if might_matter or (play.shares and changes_between(before, after)):
        return [Share(play.step, before, after, before.clock, action, slice(None))]
    return ()


def _is_lasting(play: Play, share: Share) -> bool:
    names = (*_SHARED_LASTING_FIELDS, *play.system(share.after).lasting_fields)
    return any(getattr(share.before, name) != getattr(share.after, name) for name in names)


def _with_step(
    play: Play, steps: tuple[KeptStep, ...], share: Share, action: Action, now: float
) -> tuple[KeptStep, ...]:
    cause, last = share.cause, steps[-1] if steps else None
    rolls = zip(play.dice.needs[share.rolls], play.dice.answers[share.rolls], strict=True)
    step = KeptStep(
        id=share.name,
        order=next_order(last, share.at, 0 if isinstance(cause, Timer) else now),
        at=share.at,
        action=plain(cause) if isinstance(cause, Action) else None,
        who=share.after.id if isinstance(cause, Action) else None,
        passed=share.passed,
        timer=cause.key if isinstance(cause, Timer) else None,
        rolls=tuple(KeptRoll(need.sides[0], answer, need.key) for need, answer in rolls),
        changes=changes_between(share.before, share.after),
    )
    if not cause and not step.changes and step.passed is None:
        return steps
    if last and action.merge_key is not None and _types_on(last, step):
        change = replace(step.changes[0], before=last.changes[0].before)
        joined = replace(last, action=step.action, changes=(change,))
        return steps[:-1] if change.before == change.after else (*steps[:-1], joined)
    return (*steps, step)[-MOST_KEPT_STEPS:]


def _types_on(last: KeptStep, step: KeptStep) -> bool:
    """Whether both set the same one field, so that a step for each key need not be kept."""

    def gist(each: KeptStep) -> object:
        kind: Mapping[str, object] = each.action or {}
        return each.at, each.who, kind.get("do"), [change.path for change in each.changes]

    return len(step.changes) == 1 and gist(last) == gist(step)


def _time(play: Play, sheet: Sheet, event: Event) -> int:
    """When the event happened by that sheet's own clock, which may have waited for the table's."""
    if not play.elapsed:
        return sheet.clock
    start = play.world.sheets.get(sheet.id, sheet).clock
    return max(start, sheet.clock - (play.elapsed - event.elapsed))


def _entry(key: str, event: Event, at: int, reversible: bool) -> Entry:
    return Entry(
        id=key,
        at=at,
        text=event.text,
        outcome=event.outcome,
        tone=event.tone,
        why=event.why,
        dice=event.dice,
        reversible=reversible,
    )


def _named(veil: Veil, entry: Entry, event: Event) -> Entry:
    """With what a recap needs to know of someone who has left the table by then."""
    sheet = veil.sheet(event.who[0]) if event.who else None
    name = sheet.called if sheet else ""
    if event.dice and not event.who:
        return replace(entry, name=tr("GM"), secret=event.secret)
    return replace(
        entry,
        who=event.who,
        name="" if event.has_names else name,
        actor=name if event.has_names else "",
        standing=veil.standing(event.who[0]) if event.who else "",
        secret=event.secret,
    )
