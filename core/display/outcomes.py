"""What an action did or would do, in words. `viewer` is the id of the sheet or table reading."""

from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.events import Event
from woundbox.core.masking import masked
from woundbox.core.play import Action
from woundbox.core.presentation.boxes import Box
from woundbox.core.presentation.spans import Span, on_lines, told
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.text import listed, shortened, tr

_MOST_REPORTED = 4
_MOST_FORECAST = 12


def report_of(outcome: Outcome, state: State, viewer: str) -> str:
    """For the status line, after the action."""
    events = outcome.events[:_MOST_REPORTED]
    lines = [f"{_whose(event, state, viewer)}{event.line}." for event in events]
    lines = lines or [f"{masked(outcome.name, state.stand_ins_for(outcome.changes, viewer))}."]
    if more := len(outcome.events) - len(events):
        lines.append(tr("and {n} more", n=more))
    return " ".join((*lines, events[-1].why if 0 < len(events) < 3 else "")).strip()


def forecast_of(outcome: Outcome, state: State, viewer: str) -> list[Span]:
    """For a panel, before the action is confirmed."""
    lines = []
    if killed := killed_by(outcome):
        lines.append([Span(tr("This kills {names}.", names=listed(killed, 4)), "grave", bold=True)])
    for event in outcome.events[:_MOST_FORECAST]:
        why = Span(f". {event.why}" if len(outcome.events) < 4 else "", "muted")
        lines.append([Span(_whose(event, state, viewer), bold=True), *told(event), why])
    if (more := len(outcome.events) - _MOST_FORECAST) > 0:
        lines.append([Span(tr("and {n} more", n=more), "muted")])
    if (need := outcome.waiting_for) and need.options:
        lines.append([Span(tr("Then a choice: {question}", question=need.purpose), "muted")])
    elif need and state.sight(need.who, viewer) != "all":
        lines.append([Span(f"{need.purpose}.", "muted")])
    elif need and need.so_far:
        lines.append([Span(need.next_die, "accent", bold=True)])
    elif need:
        due = tr("{roll}: {dice} to roll.", roll=need.purpose, dice=need.dice_text)
        lines.append([Span(due, "muted")])
    return on_lines(lines)


def killed_by(outcome: Outcome) -> list[str]:
    """The names of those who were alive before it, and are dead after it."""
    return [
        shortened(after.called)
        for before, after in outcome.changes.values()
        if isinstance(before, Sheet) and isinstance(after, Sheet) and after.dead and not before.dead
    ]


def explain_box(box: Box, state: State, viewer: str) -> str:
    """A box's tip, and what a click on it would do."""
    effect = _effect_of(box.run, state, viewer) if isinstance(box.run, Action) else ""
    return "\n".join(filter(None, (box.tip, tr("Click → {effect}", effect=effect))))


def _effect_of(action: Action, state: State, viewer: str) -> str:
    try:
        outcome = state.preview(viewer, action)
    except Refusal as refusal:
        return str(refusal)
    lines = [f"{event.line}. {event.why}".strip() for event in outcome.events]
    if (need := outcome.waiting_for) and need.options:
        lines.append(tr("Then a choice: {question}", question=need.purpose))
    elif need:
        lines.append(tr("Then: {roll}, {dice}.", roll=need.purpose, dice=need.dice_text))
    return "\n".join(lines)


def _whose(event: Event, state: State, viewer: str) -> str:
    """The name to put before an event that happened to someone other than the viewer."""
    if event.has_names or not event.who or event.who[0] == viewer:
        return ""
    sheet = state.sheets.get(event.who[0])
    return f"{shortened(sheet.called)} · " if sheet else ""
