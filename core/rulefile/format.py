"""The keys of a `.wbrules` file. The reader and the published schema are both made from these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = 1
MOST_CHARACTERS = 100_000
MOST_PARTS = 60
"""Of each kind: numbers, hazards, procedures and so on."""
MOST_NUMBER = 999_999
MOST_ROWS = 200


def _about(text: str, most: int | None = None) -> Meta:
    return Meta(description=text, max_length=most)


Whole = Annotated[int, Meta(ge=-MOST_NUMBER, le=MOST_NUMBER)]
Formula = int | bool | str
Title = Annotated[str, _about("What the sheet calls it. Without one, its name is used.", 60)]
Help = Annotated[str, _about("A sentence for its tip.", 500)]
Sentence = Annotated[str, Meta(max_length=500)]
Steps = Annotated[str, _about("One step on each line.")]
Tone = Annotated[
    Literal["plain", "good", "minor", "serious", "grave"], _about("Its colour, by how bad it is.")
]
Start = Literal["turn start", "turn end", "scene end", "night", "revive"]


class Part(Struct, kw_only=True, forbid_unknown_fields=True):
    """A group of keys. One that it does not know is a mistake."""


class Credit(Part, kw_only=True):
    title: Sentence
    makers: Sentence
    link: Sentence = ""
    licence: Sentence = ""
    licence_link: Sentence = ""


class Number(Part, kw_only=True):
    title: Title = ""
    help: Help = ""
    start: Annotated[Whole | Literal["full"], _about("Its value for a new character.")] = 0
    full: Annotated[
        Annotated[int, Meta(ge=0, le=MOST_NUMBER)] | None,
        _about("Gives each character their own maximum, max_NAME, which starts at this."),
    ] = None
    least: Annotated[Formula | None, _about("It is never under this: 0 unless given.")] = None
    most: Annotated[
        Formula | None, _about("It is never over this. With `full`, nor its maximum.")
    ] = None
    formula: Annotated[Formula | None, _about("It is worked out, and never stored.")] = None
    show: Annotated[
        Literal["boxes", "points", "clock", "figure", "hidden"] | None,
        _about("How the Play tab draws it. Without this, it is on the Character tab only."),
    ] = None
    fixed: Annotated[bool, _about("It is shown, but is part of who the character is.")] = False
    when: Annotated[Formula | None, _about("It is shown only while this is true.")] = None
    labels: Annotated[list[Title], _about("Words for its values, from 0 up.", 21)] = []
    tone: Tone = "serious"
    deadly: Annotated[bool, _about("Draws a skull in its last box.")] = False
    on_mark: Annotated[str, _about("Steps for a click on an empty box. `boxes` is how many.")] = ""
    on_clear: Annotated[str, _about("Steps for a click on a marked box.")] = ""


class Row(Part, kw_only=True):
    name: Annotated[str, _about("Its name in formulas and steps.")] = ""
    title: Title = ""
    holds: Annotated[Formula, _about("How many slots it has.")] = 1
    worth: Annotated[Formula, _about("What one slot counts for in worth().")] = 0
    tone: Tone = "serious"


class Slots(Part, kw_only=True):
    title: Title = ""
    rows: Annotated[list[Row], Meta(min_length=1, max_length=12, description="The lightest first.")]
    on_mark: Annotated[str, _about("Steps for a click on an empty slot. `row` is its row.")] = ""


class Hazard(Part, kw_only=True):
    title: Title = ""
    effect: Annotated[str, _about("What it does, in words.", 500)] = ""
    ends: Annotated[str, _about("How it ends, in words.", 500)] = ""
    tone: Tone = "serious"
    when: Annotated[Formula | None, _about("It holds while this is true, unmarked.")] = None
    most: Annotated[int, Meta(ge=1, le=99, description="How many times it stacks.")] = 1
    hidden: Annotated[bool, _about("The sheet does not list it.")] = False
    unable: Annotated[bool, _about("Someone who has it cannot act.")] = False
    dice: Annotated[Formula, _about("Dice more or fewer. Under 0 is worse.")] = 0
    bonus: Annotated[Formula, _about("How much easier rolls are. Under 0 is harder.")] = 0
    rolls: Annotated[list[str], _about("The rolls that it changes: all unless given.", 60)] = []
    changes: Annotated[dict[str, Formula], _about("The new value of each number.", 60)] = {}
    blocks: Annotated[list[str], _about("Numbers that cannot rise while it holds.", 60)] = []
    lasts: Annotated[str, _about("Its timer runs once, such as “d4 hours”.")] = ""
    every: Annotated[str, _about("Its timer runs again and again, such as “1 round”.")] = ""
    on_timer: Annotated[str, _about("Steps for when its timer runs out.")] = ""
    on_clear: Annotated[str, _about("Steps for when it is cleared.")] = ""
    remedy: Annotated[str, _about("The procedure that the banner offers against it.")] = ""


class Input(Part, kw_only=True):
    title: Title = ""
    kind: Literal["number", "amount", "damage", "switch", "words"] = "number"
    example: Title = ""
    start: Annotated[Whole | bool | str | None, _about("Its value if none is given.")] = None
    least: Formula = 0
    most: Formula | None = None
    choices: Annotated[list[str], _about("Names, of which one is chosen.", 20)] = []
    slots: Annotated[str, _about("Any rows of these slots can be ticked.")] = ""
    optional: Annotated[bool, _about("It may be left empty. given() tells.")] = False
    offer: Annotated[bool, _about("The panel lists the values that work.")] = False


Inputs = Annotated[dict[str, Input | str], _about("What is asked first.", 12)]


class Procedure(Part, kw_only=True):
    title: Annotated[str, _about("The words on its button. Without any, it has none.", 60)] = ""
    help: Help = ""
    group: Annotated[str, _about("Those of one group share a button with a menu.", 60)] = ""
    starts: Annotated[Start | None, _about("What runs it by itself.")] = None
    inputs: Inputs = {}
    steps: Steps


class Roll(Part, kw_only=True):
    title: Title = ""
    help: Help = ""
    kind: Literal["check", "attack", "defence"] = "check"
    hidden: Annotated[bool, _about("It has no tile. Only steps make it.")] = False
    inputs: Inputs = {}
    pool: Annotated[Formula | None, _about("A number of dice, which `dice` calls pool.")] = None
    dice: Annotated[str, _about("A formula with dice, such as “d20 + str”.")]
    at_least: Annotated[Formula | None, _about("It passes on this or more.")] = None
    at_most: Annotated[Formula | None, _about("It passes on this or less.")] = None
    outcomes: Annotated[dict[str, Formula], _about("The first that is true of `roll`.", 12)] = {}


class TableRow(Part, kw_only=True):
    words: Annotated[str, Meta(max_length=200)]
    leaves: Annotated[Literal["scar", "hazard"] | None, _about("What the words become.")] = None
    steps: Steps = ""


class Table(Part, kw_only=True):
    title: Title = ""
    dice: Annotated[str, _about("With dice, it can be rolled by hand too.")] = ""
    inputs: Inputs = {}
    cumulative: Annotated[bool, _about("Every row up to the result counts.")] = False
    rows: Annotated[
        dict[str, TableRow | str], _about("By range: “3”, “1-2”, “7+” or “0-”.", MOST_ROWS)
    ]


class HouseRule(Part, kw_only=True):
    title: Title = ""
    help: Help = ""
    start: Annotated[Whole | bool | str, _about("A number, true or false, or a choice.")]
    least: Whole = 0
    most: Whole = 999
    choices: Annotated[list[str], Meta(max_length=20)] = []


class Character(Part, kw_only=True):
    name: Title = ""
    concept: Title = ""
    numbers: dict[str, Whole] = {}


class Example(Part, kw_only=True):
    name: Sentence
    numbers: dict[str, Whole] = {}
    house_rules: dict[str, Whole | bool | str] = {}
    play: Annotated[str, _about("What is done and what is expected, one on each line.")]


_PARTS = Meta(max_length=MOST_PARTS)


class RuleFile(Part, kw_only=True):
    format: Annotated[int, Meta(ge=1, description="The version of this file format.")] = 1
    key: Annotated[
        str, Meta(pattern="^[a-z0-9][a-z0-9_-]{0,39}$", description="Sheets know the game by this.")
    ]
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    version: Annotated[
        int, Meta(ge=1, le=MOST_NUMBER, description="Raise it with each change.")
    ] = 1
    blurb: Sentence = ""
    headline: Annotated[str, _about("The number that is shown large: the first unless given.")] = ""
    hit: Annotated[str, _about("The procedure that is always open on the sheet.")] = "hit"
    next_roll: Annotated[Literal["dice", "bonus"], _about("What Next roll changes.")] = "dice"
    round_seconds: Annotated[int, Meta(ge=1, le=600)] = 6
    credit: Credit | None = None
    numbers: Annotated[dict[str, Number], Meta(min_length=1, max_length=MOST_PARTS)]
    slots: Annotated[dict[str, Slots], Meta(max_length=6)] = {}
    hazards: Annotated[dict[str, Hazard], _PARTS] = {}
    rolls: Annotated[dict[str, Roll], _PARTS] = {}
    tables: Annotated[dict[str, Table], _PARTS] = {}
    procedures: Annotated[dict[str, Procedure], _PARTS]
    house_rules: Annotated[dict[str, HouseRule], _PARTS] = {}
    help: Annotated[dict[str, str], _about("Text for F1, under each heading.", MOST_PARTS)] = {}
    character: Annotated[Character, _about("The example character.")] | None = None
    examples: Annotated[list[Example], _PARTS] = []
