"""The parser for dice notation. Text that it cannot read is refused, with the position."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from msgspec.structs import replace

from woundbox.core.dice.expression import (
    Call,
    Chain,
    Expression,
    Node,
    Number,
    bounds,
    terms_in,
    value_of,
)
from woundbox.core.dice.modifiers import with_modifiers
from woundbox.core.dice.scanner import NotationError as NotationError
from woundbox.core.dice.scanner import Scanner
from woundbox.core.dice.source import FUDGE
from woundbox.core.dice.terms import MOST_DICE, Condition, Term
from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr

if TYPE_CHECKING:
    from woundbox.core.dice.counting import Work

MOST_SIDES = 1000
MOST_CHARACTERS = 1000
MOST_NESTING = 32
MOST_THROWS = 50_000
"""The limit on the average number of dice that a roll throws, with rerolls and explosions."""


def parse(text: str, stats: Mapping[str, int] | None = None) -> Expression:
    if len(text) > MOST_CHARACTERS:
        message = tr("A roll is {n:,} characters at most.", n=MOST_CHARACTERS)
        raise NotationError(message, MOST_CHARACTERS, len(text))
    return _Reader(text, stats or {}).expression()


def parse_amount(text: str) -> Expression:
    """Parse damage, refusing remarks: damage fields would silently drop the "stun" in "5 stun"."""
    expression = parse(text)
    if expression.remarks:
        raise Refusal(
            tr(
                "“{text}” cannot be read as damage: type a number or dice, such as 7 or 2d6+1.",
                text=shortened(expression.remarks[0]),
            )
        )
    return expression


class _Reader(Scanner):
    """A recursive-descent parser for tests, sums, products and terms."""

    def __init__(self, typed: str, stats: Mapping[str, int]) -> None:
        super().__init__(typed, stats)
        self.depth = 0
        self.throws = 0.0
        self.work: Work | None = None

    def expression(self) -> Expression:
        self.take(r"[/!]r(?:oll)?(?![a-ce-vx-z])")
        if self.sees(r"\s*$"):
            self.fail(tr("Type a number or dice, such as 7 or 2d6+1."), 0)
        root = self.test()
        if self.sees(r"\s+[^\W\d_]"):
            self._closing_words()
        elif self.sees(r"\s+[0-9@(]") and self.take(r"\S+"):
            self._stray()
        elif self.take(r"\S+"):
            self._unreadable()
        return Expression(root, tuple(self.remarks))

    def _closing_words(self) -> None:
        start = self.at
        words = self.text[start:]
        if stray := re.search(r"\S*[\d@]\S*|\b[dw](?:%|f\b)", words):
            self.start, self.at = start + stray.start(), start + stray.end()
            if words[: stray.start()].strip() or not re.match(r"[dw][0-9%f]", stray[0]):
                self.fail(
                    tr(
                        "“{text}” is not part of the roll. Put # before a remark with numbers.",
                        text=shortened(self.typed[self.start : self.at]),
                    )
                )
            self._stray()
        # Remarks in [] or after # are recorded already and blanked in `text`, so skip them.
        kept = (t if c.strip() else " " for t, c in zip(self.typed[start:], words, strict=True))
        self.remarks.append(" ".join("".join(kept).split()))

    def _stray(self) -> NoReturn:
        piece = self.typed[self.start : self.at]
        message = tr("“{text}” has no sign before it.", text=shortened(piece))
        self.fail(message, instead=f"+ {piece}")

    def _unreadable(self) -> NoReturn:
        piece = shortened(self.typed[self.start : self.at])
        self.fail(tr("“{text}” cannot be read as dice.", text=piece))

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MOST_NESTING:
            self.fail(tr("Brackets go {n} deep at most.", n=MOST_NESTING))
        yield
        self.depth -= 1
        if not self.take(r"\)"):
            if self.take(r"\S+"):
                self._unreadable()
            self.fail(tr("A bracket is not closed."), self.at, ")")

    def test(self) -> Node:
        self.take("")
        start, left = self.at, self.sum()
        middle = self.at
        if not (sign := self.comparison()):
            return left
        right = self.sum()
        many = isinstance(left, Term) and not left.counts and not _is_one_die(left)
        if not isinstance(left, Term) or not many or terms_in(right):
            return Chain(left, ((sign, right),))
        is_plain = isinstance(right, Call) and right.name == "-" and isinstance(right.inner, Number)
        if isinstance(right, Number) or is_plain:
            counts = Condition(sign, int(value_of(right)))
            met = {counts.met_by(left.clamped(face)) for face in left.faces}
            if len(met) == 2 or left.manner == "compound":
                return replace(left, counts=counts)
        message = tr("To test the total, put the dice in brackets; to count dice, write cs.")
        return self.fail(
            message, start, f"({self.typed[start:middle]}){self.typed[middle : self.at]}"
        )

    def sum(self) -> Node:
        first, steps = self.product(), []
        while sign := self.take("[-+]"):
            steps.append((sign, self.product()))
        return Chain(first, tuple(steps)) if steps else first

    def product(self) -> Node:
        first, steps = self.signed(), []
        while sign := self.take(r"//|[*/]|x(?=\s*[-+(@0-9]|\s*[dw][0-9%f]|\s+\w+\()"):
            start, operand = self.at, self.signed()
            if sign in ("/", "//") and self._could_be_zero(operand):
                self.fail(tr("That divisor could be 0."), start)
            steps.append(("*" if sign == "x" else sign, operand))
        return Chain(first, tuple(steps)) if steps else first

    def _could_be_zero(self, node: Node) -> bool:
        low, high = bounds(node)
        if not low <= 0 <= high:
            return False
        from woundbox.core.dice import counting, odds

        self.work = self.work or counting.Work()
        try:
            found = odds.spread_of(node, self.work)
        except counting.TooMuchWork:
            return True
        return 0 in found.ways or bool(found.remainder.ways)

    def signed(self) -> Node:
        negative = self.take(r"[-+][-+\s]*").count("-") % 2
        node = self.operand()
        return Call("-", node) if negative else node

    def operand(self) -> Node:
        self.take("")
        start = self.at
        node: Node
        if name := self.take(r"(?:min|max|floor|ceil)\s*\("):
            return self.call(name[:-1].strip())
        if self.take(r"\("):
            with self.nested():
                node = Call("()", self.test())
        elif self.sees(r"[dw]\s*[0-9%(@f]"):
            node = Number(1)
        elif (number := self.number()) is not None:
            node = number
        elif not (word := self.take(r"\w+|\S")):
            self.fail(tr("A number or dice must follow."), max(0, len(self.text.rstrip()) - 1))
        elif word in self.stats:
            self.fail(tr("A stat needs @ before it."), instead=f"@{word}")
        else:
            self._unreadable()
        if self.take(r"[dw](?=\s*[0-9%(@f])"):
            return self.term(start, node)
        return node

    def call(self, name: str) -> Node:
        start = self.start
        with self.nested():
            first, rest = self.test(), []
            while self.take(","):
                rest.append((name, self.test()))
        if name in ("min", "max"):
            if not rest:
                self.fail(tr("{name} takes two things or more, with commas.", name=name), start)
            return Chain(first, tuple(rest))
        if rest:
            self.fail(tr("{name} takes one thing.", name=name), start)
        return Call(name, first)

    def whole(self, node: Node, start: int) -> int:
        if terms_in(node) or (value := value_of(node)) != int(value):
            self.fail(tr("The number of dice, and of sides, is a whole number, not a roll."), start)
        return int(value)

    def term(self, start: int, how_many: Node) -> Term:
        if named := self.take("[%f]"):
            sides = 100 if named == "%" else FUDGE
        else:
            size: Node | None = self.number()
            if size is None:
                self.take(r"\(")
                with self.nested():
                    size = self.test()
            if not 1 <= (sides := self.whole(size, start)) <= MOST_SIDES:
                self.fail(tr("A die has 1 to {n:,} sides.", n=MOST_SIDES), start)
        if not 0 <= (count := self.whole(how_many, start)) <= MOST_DICE:
            self.fail(tr("Roll 0 to {n} dice in one term.", n=MOST_DICE), start)
        term = with_modifiers(self, Term(count, sides))
        if term.least is not None and term.most is not None and term.least > term.most:
            self.fail(tr("A die’s minimum cannot be above its maximum."), start)
        self.throws += _usual_throws(term)
        if self.throws > MOST_THROWS:
            self.fail(tr("That would take over {n:,} throws.", n=MOST_THROWS), start)
        return term


def _is_one_die(term: Term) -> bool:
    """Whether the term keeps at most one die, so that counting equals testing the total."""
    adds = term.explodes is not None and term.manner != "compound"
    return len(term.kept(term.count + (MOST_DICE if adds else 0))) <= 1


def _usual_throws(term: Term) -> float:
    throws, sides = 1.0, len(term.faces)
    if term.rerolls:
        staying = sides - sum(map(term.is_rerolled, term.faces))
        throws = 2 if term.rerolls_once else sides / staying
    if term.explodes and term.most_added is None:
        throws += sides / (sides - sum(map(term.explodes.met_by, term.faces)))
    return term.count * throws + (term.most_added or 0)
