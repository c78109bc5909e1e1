"""Moving a sheet to another version of its rules. What has no place there is kept in words."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from woundbox.core.actions.foes import put_foe, read_foe
from woundbox.core.errors import Refusal
from woundbox.core.fields import LIST_LENGTH, NAME_LENGTH, fields_of
from woundbox.core.play import Action, Play
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.sheet import NOTES_LENGTH, Hazard
from woundbox.core.steps import KeptStep
from woundbox.core.system import sheet_from
from woundbox.core.text import listed, shortened, tr


class UpgradeRules(Action, frozen=True, tag="rules.Upgrade"):
    """Give these characters the rules in `text`; with `bestiary`, their table's foes too."""

    reversible: ClassVar[bool] = False
    who: tuple[str, ...]
    rules: str
    text: str
    bestiary: bool = False

    def run(self, play: Play) -> str:
        blank = sheet_from({"id": "-", "rules": self.rules, "rules_text": self.text}, play.systems)
        assert isinstance(blank, RuleSheet)
        kind, game = type(blank), blank.book.declared
        for sheet in map(play.sheet, dict.fromkeys(self.who)):
            if not (isinstance(sheet, RuleSheet) and sheet.rules == self.rules):
                raise Refusal(tr("{name} plays by other rules.", name=sheet.called))
            new, remarks = converted(sheet, kind)
            outcome = tr("version {old} → {new}", old=sheet.book.declared.version, new=game.version)
            play.tell(play.overwrite(new), game.name, outcome, why=" ".join(remarks))
        for foe in play.the_table().bestiary if self.bestiary else ():
            sheet = read_foe(play, foe)
            if isinstance(sheet, RuleSheet) and is_older(sheet, kind):
                put_foe(play, foe.id, converted(sheet, kind)[0])
        return tr("Upgrade to version {n}", n=game.version)


def is_older(sheet: RuleSheet, kind: type[RuleSheet]) -> bool:
    own, other = sheet.book.declared, kind.book.declared
    return own.key == other.key and own.version < other.version


def converted(old: RuleSheet, kind: type[RuleSheet]) -> tuple[RuleSheet, list[str]]:
    """The sheet under those rules, and a sentence for each thing that could not stay as it was."""
    if type(old) is kind:
        return old, []
    blank, book = kind(id=old.id), kind.book
    options, lost_rules = _carried_over(old.options, blank.options)
    numbers, _ = _carried_over(old.numbers, blank.numbers, to_nearest=True)
    homeless = list(_homeless(old, kind))
    gone = {hazard.id.removeprefix("was ") for hazard in homeless}
    own_hazards = (
        each if each.kind in book.hazards else replace(each, kind="") for each in old.hazards
    )
    fields: dict[str, Any] = asdict(old) | {
        "options": options,
        "numbers": numbers,
        "rules_text": book.text,
        "hazards": (*(each for each in own_hazards if each not in homeless), *homeless),
        "marks": tuple(m for m in old.marks if m.id in book.hazards and m.id not in gone),
        "wounds": tuple(each for each in old.wounds if each.id not in gone),
        "named_wounds": tuple(each for each in old.named_wounds if each.id not in gone),
        "steps": tuple(map(_as_it_was, old.steps)),
    }
    new = kind(**fields | {"hazards": fields["hazards"][:LIST_LENGTH]})
    body, before = new.body(), asdict(old.numbers)
    for name in (name for name in body.numbers if name not in before):
        body.store(name, body.unhurt_value(book.numbers[name]))
    body.tidy()
    lost = lost_rules + [
        f"{old.book.numbers[name].title} {value}"
        for name, value in before.items()
        if body.numbers.get(name) != value
    ]
    remarks = []
    if lost:
        note = tr(
            "Under version {n} of the rules: {values}.",
            n=old.book.declared.version,
            values=", ".join(lost),
        )
        new = replace(new, notes="\n\n".join(filter(None, (new.notes, note)))[:NOTES_LENGTH])
        remarks.append(
            tr("No longer as they were, so kept in the notes: {values}.", values=listed(lost, 12))
        )
    if homeless:
        names = listed([shortened(each.name) for each in homeless], 12)
        remarks.append(tr("Kept as hazards to take off by hand: {names}.", names=names))
    return new.with_body(body), remarks


def _carried_over(old: Struct, blank: Any, to_nearest: bool = False) -> tuple[Any, list[str]]:
    """`blank` with each of the old values that it can hold, and the others in words."""
    fields, values, lost = fields_of(blank), {}, []
    for name, value in asdict(old).items():
        try:
            if to_nearest:
                value = max(fields[name].range[0], min(fields[name].range[1], value))
            values[name] = fields[name].accept(value)
        except (KeyError, Refusal):
            lost.append(f"{fields_of(old)[name].title} {fields_of(old)[name].shown(value)}")
    return replace(blank, **values), lost


def _homeless(old: RuleSheet, kind: type[RuleSheet]) -> Iterator[Hazard]:
    """The marked hazards and the filled slots that the new rules lack, as the user's own."""
    for mark in old.marks:
        before, after = old.book.hazards.get(mark.id), kind.book.hazards.get(mark.id)
        if before and mark.level and (not after or after.when):
            name = before.title_at(mark.level)
            note = tr(
                "From version {n} of the rules; now only a reminder", n=old.book.declared.version
            )
            yield Hazard(id=f"was {mark.id}", name=name, note=note, due=mark.due)
    words = {each.id: each.name for each in old.named_wounds}
    for wound in old.wounds:
        if wound.row in old.book.rows and wound.row not in kind.book.rows:
            name = ": ".join(filter(None, (old.book.rows[wound.row].title, words.get(wound.id))))
            yield Hazard(id=f"was {wound.id}"[:250], name=name[:NAME_LENGTH])


def _as_it_was(step: KeptStep) -> KeptStep:
    """What was played by the old rules is not judged by the new: its changes stand."""
    if not str((step.action or {}).get("do")).startswith("rules."):
        return step
    return replace(step, action=None, who=None, rolls=())
