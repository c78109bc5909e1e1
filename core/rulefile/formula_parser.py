"""Reading a formula: a whitelisted walk of Python's syntax tree. Nothing is ever executed."""

import ast
import keyword
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from woundbox.core.dice import notation
from woundbox.core.errors import Refusal
from woundbox.core.rulefile import formulas
from woundbox.core.rulefile.format import MOST_NUMBER
from woundbox.core.rulefile.formulas import FUNCTIONS, Constant, Dice, Formula, Name, Node
from woundbox.core.rulefile.mistakes import quoted, unknown
from woundbox.core.text import listed, tr

MOST_LENGTH = 300
MOST_DEPTH = 12
MOST_DICE_TERMS = 300
"""Different ones in a file. The notation's parser checks each."""
_MOST_ABOUT_FACES = 8

Kind = Literal[
    "number", "hazard", "slots", "row", "rule", "variable", "input", "result", "rows", "words"
]
"""`result` is a variable that holds a roll, and `rows` an input in which rows are ticked."""

QUESTIONS: Mapping[str, tuple[Sequence[Kind], bool]] = {
    "most": (("number",), False),
    "free": (("slots", "row"), False),
    "held": (("slots",), True),
    "worth": (("slots", "row", "rows"), False),
    "treated": (("slots", "row"), False),
    "running": (("hazard",), False),
    "given": (("input", "rows", "words"), False),
    "passed": (("result",), False),
    "showing": (("result",), True),
    "highest": (("result",), False),
    "lowest": (("result",), False),
    "alike": (("result",), False),
}
"""The functions about a named thing: what that may be, and whether a number follows it."""
ABOUT_FACES = ("showing", "highest", "lowest", "alike")

KIND_NAMES: Mapping[Kind, str] = {
    "number": tr("a number of the character’s"),
    "hazard": tr("a hazard"),
    "slots": tr("a group of slots"),
    "row": tr("a row of slots"),
    "rule": tr("a house rule"),
    "variable": tr("a name given with let"),
    "input": tr("an input"),
    "result": tr("the result of a roll"),
    "rows": tr("an input of slots"),
    "words": tr("an input of words"),
}

NAME = "[a-z][a-z0-9_]*"
OF = "__"
"""`armour of place` is kept as `armour__place`. If head is chosen, that is `head_armour`."""
_PART = rf"\(\s*{NAME}\s*\)"
_DICE = re.compile(
    rf"(?<!\w)([0-9]*|{_PART})d([0-9]+|f|%|{_PART})((?:[a-z!]+(?:[<>=]*[0-9]+)?)*)(?!\w)"
)
_SIGNS = {"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}
_PRODUCTS: Mapping[type, str] = {ast.Mult: "×", ast.Div: "/", ast.FloorDiv: "/", ast.Mod: "%"}
_COMPARISONS: Mapping[type, str] = {
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
}
_RESERVED = ("true", "false", "of", "dead", "name", "rules", "rules_version", "hazards", "effects")
"""The later ones are keys of `woundbox show --json`, beside the game's numbers."""


class Known(NamedTuple):
    """What a name stands for."""

    kind: Kind
    choices: tuple[str, ...] = ()
    stands_for: Kind | None = None
    """For a choice whose options are all numbers, all hazards or all rows: which of these."""

    def is_a(self, kinds: Collection[Kind]) -> bool:
        return self.kind in kinds or self.stands_for in kinds


class Seen(NamedTuple):
    """What all the formulas of one file have in them."""

    dice: set[str]
    about_faces: set[tuple[str, int | None]]
    """Each question about a roll's faces, with its number unless that is worked out."""


class Names(dict[str, Known]):
    """The names that a formula may use."""

    def __init__(self, known: Mapping[str, Known], seen: Seen) -> None:
        super().__init__(known)
        self.seen = seen

    def plus(self, more: Mapping[str, Known]) -> "Names":
        return Names({**self, **more}, self.seen)

    def one_of(self, choices: tuple[str, ...]) -> Known:
        kinds = {self[each].kind if each in self else None for each in choices}
        stands_for = kinds.pop() if len(kinds) == 1 else None
        return Known("input", choices, stands_for if stands_for != "rule" else None)

    def _part_of(self, part: str, choice: str) -> Known:
        if not (chosen := self.find(choice, "input")).choices:
            raise Refusal(tr("After “of” comes an input with choices."))
        names = tuple(f"{option}_{part}" for option in chosen.choices)
        for name in names:
            self.find(name, "number", "hazard", "row")
        if not (known := self.one_of(names)).stands_for:
            raise Refusal(tr("{names} must all be of one kind.", names=listed(names, 4)))
        return known

    def find(self, name: str, *kinds: Kind) -> Known:
        """Raises `Refusal` unless there is such a name, of one of those kinds."""
        part, _, choice = name.partition(OF)
        if not (found := self._part_of(part, choice) if choice else self.get(name)):
            fitting = [key for key, known in self.items() if not kinds or known.is_a(kinds)]
            raise unknown(tr("Nothing is called {name}.", name=quoted(name)), name, fitting)
        if kinds and not found.is_a(kinds):
            raise Refusal(
                tr(
                    "{name} is {found}, and this needs {wanted}.",
                    name=quoted(name.replace(OF, " of ")),
                    found=KIND_NAMES[found.stands_for or found.kind],
                    wanted=KIND_NAMES[kinds[0]],
                )
            )
        return found


def joined(text: str) -> str:
    """With each `part of choice` as one name."""
    return re.sub(r"(?<=\w) of (?=\w)", OF, text)


def check_name(name: str, in_formulas: bool = True) -> str:
    if not re.fullmatch(NAME, name) or len(name) > 40 or OF in name:
        message = tr(
            "{name} cannot be a name. Use up to 40 small letters, digits and _, with a letter"
            " first. Its title can be anything.",
            name=quoted(name),
        )
        raise Refusal(message)
    if in_formulas and (keyword.iskeyword(name) or name in _RESERVED or _DICE.fullmatch(name)):
        raise Refusal(
            tr("{name} has a meaning of its own. Choose another name.", name=quoted(name))
        )
    return name


def parse(source: int | str, names: Names, with_dice: bool = False) -> Formula:
    """Raises `Refusal`."""
    text = " ".join(str(source).lower().translate(str.maketrans(_SIGNS)).split())
    if len(text) > MOST_LENGTH:
        raise Refusal(tr("A formula holds {n} characters at most.", n=MOST_LENGTH))
    reader = _Reader(names, with_dice)
    python = re.sub("(?<![<>=!])=(?!=)", "==", _DICE.sub(reader.dice_called, joined(text)))
    if odd := re.search(r"[^a-z0-9_ +\-*/%()<>=!,]|(?<!\w)[0-9]+[a-z_]\w*", python):
        message = tr(
            "{part} has no meaning in the formula {text}.", part=quoted(odd[0]), text=quoted(text)
        )
        raise Refusal(message)
    try:
        tree = ast.parse(python.strip(), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise _unreadable(text) from None
    root = reader.node(tree, 1, text)
    return Formula(root, reader.size, frozenset(reader.uses), tuple(reader.dice))


def _unreadable(text: str) -> Refusal:
    if text.count("(") != text.count(")"):
        return Refusal(tr("The brackets do not match in {text}.", text=quoted(text)))
    if re.search(r"\bif\b", text) and not re.search(r"\belse\b", text):
        return Refusal(tr("In a formula, “if” needs “else”. For a step, write “if …: step”."))
    return Refusal(
        tr("{text} cannot be read as a formula, such as “hp - 2” or “hp <= 0”.", text=quoted(text))
    )


class _Reader:
    """Turns the parts of one syntax tree that are allowed into nodes, and refuses the rest."""

    def __init__(self, names: Names, with_dice: bool) -> None:
        self._names, self._with_dice = names, with_dice
        self.size = 0
        self.uses: set[str] = set()
        self.dice: list[Dice] = []
        self._placeholders: dict[str, Dice] = {}

    def dice_called(self, found: re.Match[str]) -> str:
        """Python cannot read 2d6, so it is given a name that no file can use."""
        count, sides, modifiers = found.groups()
        if found[0] in self._names:
            return found[0]
        if not self._with_dice:
            raise Refusal(tr("Dice cannot be rolled here, only in steps, rolls and tables."))
        sample = f"{re.sub(_PART, '9', count)}d{re.sub(_PART, '20', sides)}{modifiers}"
        if sample not in self._names.seen.dice:
            self._names.seen.dice.add(sample)
            if len(self._names.seen.dice) > MOST_DICE_TERMS:
                raise Refusal(tr("A file has {n} different dice at most.", n=MOST_DICE_TERMS))
            notation.parse_amount(sample)
        dice = Dice(
            self._name(count.strip("( )")) if "(" in count else Constant(int(count or 1)),
            self._name(sides.strip("( )")) if "(" in sides else sides.upper(),
            modifiers,
        )
        self.dice.append(dice)
        self._placeholders[name := f"_{len(self.dice)}_"] = dice
        return f" {name} "

    def node(self, tree: ast.expr, depth: int, text: str) -> Node:
        if depth > MOST_DEPTH:
            raise Refusal(tr("A formula is nested {n} deep at most.", n=MOST_DEPTH))
        self.size += 1

        def inner(part: ast.expr) -> Node:
            return self.node(part, depth + 1, text)

        match tree:
            case ast.Constant(int(amount)):
                if amount > MOST_NUMBER:
                    raise Refusal(tr("A number is {n:,} at most.", n=MOST_NUMBER))
                return Constant(amount)
            case ast.Name("true" | "false" as word):
                return Constant(int(word == "true"))
            case ast.Name(name):
                return self._placeholders.pop(name, None) or self._name(name)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                factor, term = -1 if isinstance(sign, ast.USub) else 1, inner(operand)
                if isinstance(term, Constant):
                    return Constant(factor * term.amount)
                return formulas.Sum(((factor, term),))
            case ast.BinOp(_, ast.Add() | ast.Sub()):
                return formulas.Sum(tuple((sign, inner(term)) for sign, term in _terms(tree)))
            case ast.BinOp(left, operation, right) if type(operation) in _PRODUCTS:
                return formulas.Product(inner(left), _PRODUCTS[type(operation)], inner(right))
            case ast.UnaryOp(ast.Not(), operand):
                return formulas.Logic("not", (inner(operand),))
            case ast.BoolOp(word, parts):
                return formulas.Logic(type(word).__name__.lower(), tuple(map(inner, parts)))
            case ast.IfExp(test, then, otherwise):
                return formulas.Conditional(inner(test), inner(then), inner(otherwise))
            case ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot() as how], [ast.Name(option)]):
                return self._includes(name, option, isinstance(how, ast.IsNot))
            case ast.Compare(ast.Name(option), [ast.In() | ast.NotIn() as how], [ast.Name(name)]):
                return self._includes(name, option, isinstance(how, ast.NotIn))
            case ast.Compare(
                ast.Name(name), [ast.Eq() | ast.NotEq() as how], [ast.Name(option)]
            ) if name in self._names and option in self._names[name].choices:
                return self._includes(name, option, isinstance(how, ast.NotEq))
            case ast.Compare(first, signs, others) if all(type(s) in _COMPARISONS for s in signs):
                pairs = zip(signs, others, strict=True)
                return formulas.Comparison(
                    inner(first), tuple((_COMPARISONS[type(s)], inner(each)) for s, each in pairs)
                )
            case ast.Call(ast.Name(function), [ast.Name(name), *rest], []) if function in QUESTIONS:
                return self._question(function, name, list(map(inner, rest)))
            case ast.Call(ast.Name(function), arguments, []) if not function.startswith("_"):
                return _call(function, tuple(map(inner, arguments)))
        raise _unreadable(text)

    def _name(self, name: str) -> Node:
        if self._names.find(name).kind == "words":
            raise Refusal(tr("{name} holds words, not a number.", name=quoted(name)))
        self.uses.add(name)
        return Name(name)

    def _includes(self, name: str, option: str, negated: bool) -> Node:
        choices = self._names.find(name).choices
        if not choices or OF in name:
            raise Refusal(
                tr("{name} has no choices. To compare numbers, use ==.", name=quoted(name))
            )
        if option not in choices:
            message = tr("{name} cannot be {option}.", name=quoted(name), option=quoted(option))
            raise unknown(message, option, choices)
        self.uses.add(name)
        found = formulas.Includes(name, option)
        return formulas.Logic("not", (found,)) if negated else found

    def _question(self, function: str, name: str, rest: list[Node]) -> Node:
        kinds, takes_number = QUESTIONS[function]
        self._names.find(name, *kinds)
        if len(rest) != takes_number:
            raise _miscalled(function)
        self.uses.add(f"{function} {name}")
        if function in ABOUT_FACES:
            face = rest[0] if rest else Constant(0)
            amount = face.amount if isinstance(face, Constant) else None
            asked = self._names.seen.about_faces
            asked.add((function, amount if len(asked) < _MOST_ABOUT_FACES else None))
        return formulas.Question(function, name, *rest)


def _terms(tree: ast.expr) -> list[tuple[int, ast.expr]]:
    """A long sum is one node, and so does not count as nested."""
    terms: list[tuple[int, ast.expr]] = []
    while isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub):
        terms.append((1 if isinstance(tree.op, ast.Add) else -1, tree.right))
        tree = tree.left
    return [(1, tree), *reversed(terms)]


def _call(function: str, arguments: tuple[Node, ...]) -> Node:
    if function not in FUNCTIONS and function not in QUESTIONS:
        message = tr("There is no function {name}.", name=quoted(function))
        raise unknown(message, function, (*FUNCTIONS, *QUESTIONS))
    if function in QUESTIONS or len(arguments) not in FUNCTIONS[function][1]:
        raise _miscalled(function)
    return formulas.Call(function, arguments)


def _miscalled(function: str) -> Refusal:
    if function in QUESTIONS:
        inside = "name, 2" if QUESTIONS[function][1] else "name"
    else:
        inside = ", ".join("ab"[: FUNCTIONS[function][1].start])
    return Refusal(tr("Write it as {usage}.", usage=f"{function}({inside})"))
