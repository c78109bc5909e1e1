"""Running a rule file's steps within an action: its dice, its log and the sheet that results."""

from collections.abc import Callable, Iterable
from typing import Any

from woundbox.core.actions.roll_tables import wound_landed
from woundbox.core.clock import DAY
from woundbox.core.dice import notation
from woundbox.core.dice.source import DiceNeeded, Need
from woundbox.core.errors import Refusal
from woundbox.core.fields import LIST_LENGTH, NAME_LENGTH
from woundbox.core.play import Play
from woundbox.core.rulefile.frame import Rolled, Stopped
from woundbox.core.rulefile.report import Line
from woundbox.core.rulefile.rulebook import Procedure
from woundbox.core.rulefile.running import Run
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.sheet import Hazard, NamedWound, Scar, Sheet
from woundbox.core.text import tr

MOST_WORK = 300_000
"""In one action, for all characters together. A large table is allowed more."""
_WORK_FOR_EACH_SHEET = 500


class PlayersDice:
    """Rolls through the action's dice, so that real dice, previews and Take back all work."""

    def __init__(self, play: Play, who: str) -> None:
        self._play, self._who = play, who

    def roll(self, dice: str, procedure: Procedure, needs_faces: bool) -> Rolled:
        try:
            expression = notation.parse_amount(dice)
        except Refusal as refusal:  # A formula can come to more dice than are allowed.
            raise Stopped(str(refusal)) from None
        source, purpose = self._play.dice, procedure.title
        return Rolled(*expression.roll(source, self._who, purpose, procedure.key, needs_faces))

    def choose(self, question: str, options: tuple[str, ...], procedure: Procedure) -> int:
        sides, key = (len(options),), f"{procedure.key} choice"
        (face,) = self._play.dice.roll(Need(self._who, question, sides, key=key, options=options))
        # When a step is played again, what was chosen may no longer be on offer.
        return face - 1 if options[face - 1] else next(at for at, o in enumerate(options) if o)


def living(play: Play, who: str) -> RuleSheet:
    sheet = play.living(who, Sheet)
    if not isinstance(sheet, RuleSheet):
        raise Stopped(tr("{name} plays by other rules.", name=sheet.called))
    return sheet


def perform(
    play: Play,
    sheet: RuleSheet,
    text: str,
    work: Callable[[Run], object],
    *,
    rolling: RuleSheet | None = None,
    by_itself: bool = False,
) -> Run:
    """Have `work` finish a run, and keep what it did. If the rules refuse, nothing has changed.

    `rolling` is the sheet with a one-off modifier. What happens `by_itself`, as at a timer, is
    told only if it does something.
    """
    if play.work > MOST_WORK + _WORK_FOR_EACH_SHEET * len(play.world.sheets):
        raise Refusal(tr("These rules do too much in one action. If time is passing, pass less."))
    body = (rolling or sheet).body()
    run = Run(body, PlayersDice(play, sheet.id), play.now(sheet), play.new_id)
    run.report.text = text
    try:
        work(run)
    except DiceNeeded:  # A preview shows what has led to the roll.
        run.report.end_line(is_finished=False)
        _tell(play, sheet, run.report.lines, by_itself)
        raise
    finally:
        play.work += body.work
    _leave_marks(play, play.put(sheet.with_body(body)), run)
    _tell(play, sheet, run.report.lines, by_itself)
    wound_landed(play, sheet.id, *(c.wound for line in run.report.lines for c in line.changes))
    return run


def _leave_marks(play: Play, sheet: RuleSheet, run: Run) -> None:
    if not (run.words or run.left):
        return
    day = play.now(sheet) // DAY + 1
    left = [(kind, words[:NAME_LENGTH]) for kind, words in run.left]
    added: dict[str, list[Any]] = {
        "named_wounds": [NamedWound(id=key, name=name, day=day) for key, name in run.words.items()],
        "scars": [Scar(id=play.new_id(), name=n, day=day) for kind, n in left if kind == "scar"],
        "hazards": [Hazard(id=play.new_id(), name=n) for kind, n in left if kind == "hazard"],
    }
    play.update(sheet, **{k: (*getattr(sheet, k), *new)[:LIST_LENGTH] for k, new in added.items()})


def _tell(play: Play, sheet: RuleSheet, lines: Iterable[Line], by_itself: bool) -> None:
    for text, outcome, tone, why, dice, changes in lines:
        if changes or dice or not by_itself:
            is_worse = any(each.is_state and each.tone in ("serious", "grave") for each in changes)
            danger = by_itself and (is_worse or tone == "fatal")
            play.tell(sheet, text, outcome, tone, why=why, dice=dice, danger=danger)
