"""`woundbox roll` and `woundbox odds`. They need no Qt."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from woundbox.core.dice import notation
from woundbox.core.dice.answer_text import parse_answers
from woundbox.core.dice.expression import Expression
from woundbox.core.dice.reading import faces_text, reading
from woundbox.core.dice.source import Dice, Faces, Need
from woundbox.core.errors import Refusal
from woundbox.core.text import number, tr
from woundbox.gui.cli.arguments import Parser, whole_argument

if TYPE_CHECKING:
    from woundbox.core.dice.chance import Chance

_WORK = 3_000_000
"""No window waits on it, so it may take a few seconds."""
_BAR = 30


@runtime_checkable
class JudgesHits(Protocol):
    """A rule system that `--pt` means something to."""

    def hit_odds(
        self, dice: str, pt: int, grit: int, steps: int
    ) -> Mapping[str, tuple[str, "Chance"]]: ...


def roll(arguments: Sequence[str]) -> int:
    parser = Parser(prog="woundbox roll", description=tr("Roll dice."))
    parser.add_argument("text", nargs="+", metavar="TEXT", help=tr("such as 4d6kh3+1"))
    parser.add_argument("--faces", metavar="6,3,2", help=tr("the faces of real dice, in order"))
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    expression = _parse(" ".join(given.text))
    if given.faces is None:
        total, dice = expression.roll(Dice((), lambda need: need.throw(random)), "", "")
    else:
        dealer = _Dealer(given.faces, sum(term.count > 0 for term in expression.terms))
        total, dice = expression.roll(Dice((), dealer.deal), "", "")
        dealer.finish()
    if given.json:
        shown = [{"sides": d.sides or "F", "face": d.face, "marks": d.marks} for d in dice]
        print(json.dumps({"total": total, "reading": reading(expression), "dice": shown}))
    else:
        lines = (reading(expression), faces_text(dice), expression.outcome(total))
        print(*filter(None, lines), sep="\n")
    return 0


class _Dealer:
    """Shares one list of faces out among the terms."""

    def __init__(self, text: str, terms: int) -> None:
        answers = parse_answers(text)
        if any(isinstance(answer, bool) for answer in answers):
            raise Refusal(tr("Faces are numbers, such as 6,3,2."))
        self._faces = tuple(f for each in answers if not isinstance(each, bool) for f in each)
        self._terms = terms
        if self._faces and not terms:
            raise Refusal(tr("No roll is due, so there are no faces to type."))

    def deal(self, need: Need) -> Faces:
        self._terms -= 1
        taken = 0 if self._terms else len(self._faces)
        while taken < min(len(self._faces), due := need.count_due(self._faces[:taken])):
            taken = due
        faces, self._faces = self._faces[:taken], self._faces[taken:]
        need.check(faces)
        return faces

    def finish(self) -> None:
        if self._faces:  # A term whose number of dice is rolled may have had none.
            raise Refusal(tr("Faces were typed for more rolls than are due."))


def odds(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="woundbox odds",
        description=tr("Exact odds: of each total, or with --pt, of each result of a hit."),
    )
    parser.add_argument("dice", nargs="+", metavar="DICE", help=tr("such as 2d6"))
    parser.add_argument(
        "--pt", type=whole_argument, metavar="N", help=tr("an unhurt target's Pain Threshold")
    )
    parser.add_argument(
        "--grit", type=whole_argument, metavar="N", help=tr("Grit spent, whatever the roll")
    )
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    text = " ".join(given.dice)
    if given.pt is not None:
        _print_hit(text, given.pt, given.grit or 0, given.json)
    elif given.grit is not None:
        parser.error(tr("--grit goes with --pt"))
    else:
        _print_totals(_parse(text), given.json)
    return 0


def _parse(text: str) -> Expression:
    try:
        return notation.parse(text)
    except notation.NotationError as error:
        if not re.search(r"\S", text):
            raise
        position = min(error.start + 1, len(text))
        raise Refusal(tr("At character {n}: {what}", n=position, what=error)) from None


def _print_hit(dice: str, pt: int, grit: int, as_json: bool) -> None:
    from woundbox.core.registry import SYSTEMS

    system = next(each for each in SYSTEMS.values() if isinstance(each, JudgesHits))
    results = system.hit_odds(dice, pt, grit, _WORK)
    if as_json:
        print(json.dumps({key: chance.fraction for key, (_, chance) in results.items()}))
        return
    print(tr("{dice} against PT {pt}, with {grit} Grit spent", dice=dice, pt=pt, grit=grit))
    width = max(len(name) for name, _ in results.values()) + 2
    for name, chance in results.values():
        bar = "#" * round(_BAR * chance.share)
        print(f"{name:{width}}{chance.percent(2):>8}  {bar:{_BAR}}  {chance.fraction}")


def _print_totals(expression: Expression, as_json: bool) -> None:
    from woundbox.core.dice.chance import Chance
    from woundbox.core.dice.odds import totals

    spread = totals(expression.root, _WORK)
    if as_json:
        each = {total: Chance(ways, spread.of).fraction for total, ways in spread.ways.items()}
        mean = spread.mean
        exact = ("-" if mean < 0 else "") + Chance(abs(mean.numerator), mean.denominator).fraction
        print(json.dumps({"totals": each, "mean": exact, "remainder": spread.remainder.fraction}))
        return
    print(reading(expression))
    first, *others = tr("Total"), tr("Exactly"), tr("At least"), tr("At most")
    left, width = max(8, len(first)), max(10, *(len(each) + 2 for each in others))
    print(first.rjust(left) + "".join(each.rjust(width) for each in others))
    below, counted, peak = 0, sum(spread.ways.values()), max(spread.ways.values())
    for total, ways in spread.ways.items():
        shares = (Chance(n, spread.of).percent(2) for n in (ways, counted - below, below + ways))
        name = expression.outcome(total) if expression.is_test else number(total)
        cells = "".join(share.rjust(width) for share in shares)
        print(f"{name:>{left}}{cells}  {'#' * (_BAR * ways // peak)}".rstrip())
        below += ways
    print(f"{tr('Mean {n}.', n=spread.mean_text)} {spread.remainder_text}".rstrip())
