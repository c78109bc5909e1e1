"""Reading dice notation. Whatever is not understood is refused, with its place."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase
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
from woundbox.core.dice.source import FUDGE
from woundbox.core.dice.terms import Condition, Pick, Term
from woundbox.core.errors import Refusal
from woundbox.core.text import listed, shortened, tr

if TYPE_CHECKING:
    from woundbox.core.dice.counting import Work

MOST_DICE = 200
MOST_SIDES = 1000
MOST_CHARACTERS = 1000
MOST_NESTING = 32
MOST_THROWS = 50_000
"""On average, with rerolls and explosions."""

# One character for one, so that a place in the cleaned text is the same place in what was typed.
_SPELLINGS = str.maketrans(ascii_uppercase + "−–×÷", ascii_lowercase + "--*/")
_SIGNS = {"≥": ">=", "≤": "<=", "==": "="}
_COMPARISON = "[<>=]=?|[≥≤]"
_MODIFIER = r"!!|[!xe]o?|min|max|mi|ma|k[hl]?|[dp][hl]|d|r[ro]?|cs"


class NotationError(Refusal):
    def __init__(self, message: str, start: int, end: int, fixed: str = "") -> None:
        super().__init__(message)
        self.start, self.end = start, end
        self.fixed = fixed
        """The whole text with the suggestion taken, if there is one."""


def parse(text: str, stats: Mapping[str, int] | None = None) -> Expression:
    if len(text) > MOST_CHARACTERS:
        message = tr("A roll is {n:,} characters at most.", n=MOST_CHARACTERS)
        raise NotationError(message, MOST_CHARACTERS, len(text))
    return _Reader(text, stats or {}).expression()


def parse_amount(text: str) -> Expression:
    """For a field that shows no reading, where a remark such as "5 stun" would be lost."""
    expression = parse(text)
    if expression.remarks:
        raise Refusal(
            tr(
                "“{text}” cannot be read as damage: type a number or dice, such as 7 or 2d6+1.",
                text=shortened(expression.remarks[0]),
            )
        )
    return expression


class _Reader:
    def __init__(self, typed: str, stats: Mapping[str, int]) -> None:
        self.typed, self.stats = typed, stats
        self.at = self.start = self.depth = 0
        self.throws = 0.0
        self.work: Work | None = None
        self.remarks: list[str] = []
        self.text = re.sub(r"\[[^\[\]]*\]|#[\s\S]*", self._lift_remark, typed).translate(_SPELLINGS)

    def _lift_remark(self, found: re.Match[str]) -> str:
        self.remarks += filter(None, [" ".join(found[0].strip("[]#").split())])
        return " " * len(found[0])

    def take(self, pattern: str) -> str:
        """Move past the pattern and the spaces before it, if it comes next."""
        found = re.compile(rf"\s*({pattern})").match(self.text, self.at)
        if not found:
            return ""
        self.start, self.at = found.span(1)
        return found[1]

    def sees(self, pattern: str) -> bool:
        return bool(re.compile(pattern).match(self.text, self.at))

    def fail(self, message: str, start: int | None = None, instead: str = "") -> NoReturn:
        """`instead` would mend the text from `start` to here."""
        start = self.start if start is None else start
        fixed = self.typed[:start] + instead + self.typed[self.at :] if instead else ""
        if fixed:
            message += " " + tr("Try {text}", text=shortened(fixed, 80))
        raise NotationError(message, start, self.at, fixed)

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
        # Brackets and # have been blanked in `text`, and are remarks of their own.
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

    def comparison(self) -> str:
        sign = self.take(_COMPARISON)
        return _SIGNS.get(sign, sign)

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

    def number(self) -> Number | None:
        if digits := self.take("[0-9]+"):
            if len(digits) > 6:
                self.fail(tr("A number in a roll is 999,999 at most."))
            return Number(int(digits))
        if not self.take(r"@\w*"):
            return None
        name = self.typed[self.start + 1 : self.at].casefold()
        if name in self.stats:
            return Number(self.stats[name], name)
        from difflib import get_close_matches

        message = tr("There is no stat called “{name}”.", name=shortened(name))
        close = get_close_matches(name, self.stats, 1)
        if self.stats and not close:
            message += " " + tr("There are {names}.", names=listed(list(self.stats), 14))
        return self.fail(message, instead=f"@{close[0]}" if close else "")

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
        term = Term(count, sides)
        while word := self.modifier():
            term = self.modified(term, word, self.start)
        if term.least is not None and term.most is not None and term.least > term.most:
            self.fail(tr("The least that a die counts is over the most."), start)
        self.throws += _usual_throws(term)
        if self.throws > MOST_THROWS:
            self.fail(tr("That would take over {n:,} throws.", n=MOST_THROWS), start)
        return term

    def modifier(self) -> str:
        if not self.sees(r"\s"):
            return self.take(_MODIFIER)
        # After a space, "x 5" multiplies, "d6" is a stray die and "dodge" is a remark.
        if self.sees(r"\s+(?:x\s+[^\s<>=≤≥]|d\s*[0-9%])"):
            return ""
        return self.take(rf"!!|!o?|(?:{_MODIFIER})(?![^\W\d])")

    def condition(self) -> Condition | None:
        if sign := self.comparison():
            negative = self.take("-")
            if (number := self.number()) is None:
                self.fail(tr("A number must follow."))
            return Condition(sign, -number.value if negative else number.value)
        number = self.number()
        return None if number is None else Condition("=", number.value)

    def modified(self, term: Term, word: str, start: int) -> Term:
        if word[0] in "!xe":
            return self.exploding(term, word, start)
        if word[0] == "r":
            return self.rerolling(term, word, start)
        if word == "cs":
            self.only_one(term.counts, start)
            if (counts := self.condition()) is None:
                self.fail(tr("Say which faces count."), start, f"cs>={term.faces[-1]}")
            return replace(term, counts=counts)
        number = self.number()
        if word[0] == "m":
            field = "least" if word[1] == "i" else "most"
            self.only_one(getattr(term, field), start)
            if number is None:
                self.fail(tr("A number must follow."), start)
            return replace(term, **{field: number.value})
        keeps = word[0] == "k"
        highest = word[1:] == "h" or word == "k"
        pick = Pick(keeps, highest, 1 if number is None else max(0, number.value))
        return replace(term, picks=(*term.picks, pick))

    def only_one(self, earlier: object, start: int) -> None:
        if earlier is not None:
            self.fail(tr("These dice have such a rule already."), start)

    def rerolling(self, term: Term, word: str, start: int) -> Term:
        once, after = word == "ro", self.at
        self.only_one(True if term.rerolls and term.rerolls_once != once else None, start)
        condition = self.condition() or Condition("=", term.faces[0])
        self.must_be_met(term, condition, start, after)
        term = replace(term, rerolls=(*term.rerolls, condition), rerolls_once=once)
        if not once and all(map(term.is_rerolled, term.faces)):
            self.fail(tr("Every face would be rerolled, so it could never stop."), start)
        return term

    def exploding(self, term: Term, word: str, start: int) -> Term:
        self.only_one(term.explodes, start)
        if self.sees("p(?![hl])"):
            self.at += 1
            self.fail(tr("Penetrating dice are not supported."), start, word)
        after = self.at
        if self.sees(rf"\s*[0-9]+\s*(?:{_COMPARISON})"):
            cap, condition = int(self.take("[0-9]+")), self.condition()
            if word != "x":
                message = tr("A cap on explosions is written with x.")
                self.fail(message, start, "x" + self.typed[after : self.at].strip())
            if cap > MOST_DICE:
                self.fail(tr("Explosions can be capped at {n} dice at most.", n=MOST_DICE), start)
            return replace(term, explodes=condition, cap=cap)
        condition = self.condition() or Condition("=", term.faces[-1])
        if word == "x" and condition.sign == "=" and condition.value not in term.faces:
            message = tr("No face is {n}, so nothing would explode.", n=condition.value)
            self.fail(message, start, f"*{condition.value}")
        self.must_be_met(term, condition, start, after)
        if word[1:] == "o":
            return replace(term, explodes=condition, manner="once")
        if all(map(condition.met_by, term.faces)):
            self.fail(tr("Every face would explode, so it could never stop."), start)
        return replace(term, explodes=condition, manner="compound" if word == "!!" else "again")

    def must_be_met(self, term: Term, condition: Condition, start: int, after: int) -> None:
        if any(map(condition.met_by, term.faces)):
            return
        instead = ""
        if condition.sign in ("<", ">") and condition.value in term.faces:
            instead = f"{self.typed[start:after]}{condition.sign}={condition.value}"
        self.fail(tr("No face of these dice meets that."), start, instead)


def _is_one_die(term: Term) -> bool:
    """Then counting and testing the total are the same thing."""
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
