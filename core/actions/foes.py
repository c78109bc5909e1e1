"""Actions on a campaign's bestiary."""

import re
from typing import Any

from msgspec.structs import replace

from woundbox.core.actions.edits import AddRecord, Edit, RemoveRecord, appended
from woundbox.core.actions.seating import TableAction
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, Play, Rules, S
from woundbox.core.records import by_id, plain, swapped, without
from woundbox.core.refills import BY_NIGHT, refilled
from woundbox.core.sheet import FIRST_MORNING, NamedRoll, Sheet
from woundbox.core.system import RULES_TEXT, sheet_from
from woundbox.core.table import Foe, present_at
from woundbox.core.text import folded, listed, shortened, tr

MOST_MORALE = 12


class AddFoes(TableAction, frozen=True):
    """Put unhurt copies of sheets in the bestiary. Each replaces an older one of its name."""

    sheets: tuple[dict[str, Any], ...]

    def run(self, play: Play) -> str:
        if not self.sheets:
            raise Refusal(tr("Add at least one."))
        sheets = [sheet_from(fields, play.systems) for fields in self.sheets]
        older = {kind_of(read_foe(play, foe)): foe.id for foe in play.the_table().bestiary}
        for sheet in sheets:
            put_foe(play, older.pop(kind_of(sheet), "") or play.new_id(), sheet)
        names = listed([shortened(sheet.called) for sheet in sheets], 3)
        return tr("Put {names} in the bestiary", names=names)


class PutFoe(TableAction, frozen=True):
    """Set one entry of the bestiary, or add it."""

    foe: str
    sheet: dict[str, Any]
    typed_in: str = ""
    """Names the text field that is being typed in, if that is the change."""

    def run(self, play: Play) -> str:
        sheet = sheet_from(self.sheet, play.systems)
        put_foe(play, self.foe, sheet)
        return tr("Edit {name} in the bestiary", name=shortened(sheet.called))

    @property
    def merge_key(self) -> object:
        return (self.foe, self.typed_in) if self.typed_in else None


class RenameFoe(TableAction, frozen=True):
    """Give an entry of the bestiary another name. Its encounters follow."""

    foe: str
    name: str

    def run(self, play: Play) -> str:
        sheet = read_foe(play, by_id(play.the_table().bestiary, self.foe))
        put_foe(play, self.foe, renamed(sheet, self.name))
        return tr("Rename {name}", name=shortened(sheet.called))


class RemoveFoe(TableAction, frozen=True):
    """Delete an entry of the bestiary, and take it out of every encounter."""

    foe: str

    def run(self, play: Play) -> str:
        table = play.the_table()
        name = shortened(read_foe(play, by_id(table.bestiary, self.foe)).called)
        encounters = tuple(
            replace(
                each,
                waves=tuple(replace(w, groups=without(w.groups, self.foe)) for w in each.waves),
            )
            for each in table.encounters
        )
        play.update_table(bestiary=without(table.bestiary, self.foe), encounters=encounters)
        return tr("Delete {name} from the bestiary", name=name)


class SetMorale(Action, frozen=True):
    """Give a character the named roll Morale, which passes at `score` or under; 0 removes it."""

    who: str
    score: int

    def run(self, play: Play) -> str:
        if not 0 <= self.score <= MOST_MORALE:
            raise Refusal(tr("Morale is 0 to {n}.", n=MOST_MORALE))
        old, dice = _morale_roll(play.sheet(self.who)), morale_dice(self.score)
        if old and self.score:
            Edit(self.who, ("named_rolls", old.id, "dice"), dice).run(play)
        elif old:
            RemoveRecord(self.who, "named_rolls", old.id).run(play)
        elif self.score:
            AddRecord(self.who, "named_rolls", {"name": tr("Morale"), "dice": dice}).run(play)
        return tr("Edit {field}", field=tr("Morale"))


def morale_dice(score: int) -> str:
    return f"(2d6)<={score}"


def morale_of(sheet: Sheet) -> int:
    """The score of a Morale roll as `SetMorale` makes it; otherwise 0."""
    roll = _morale_roll(sheet)
    found = roll and re.fullmatch(r"\(2d6\) *<= *([0-9]{1,2})", roll.dice.strip())
    return min(MOST_MORALE, int(found[1])) if found else 0


def is_morale(name: str) -> bool:
    return folded(name) in ("morale", folded(tr("Morale")))


def _morale_roll(sheet: Sheet) -> NamedRoll | None:
    return next((each for each in sheet.named_rolls if is_morale(each.name)), None)


def kind_of(sheet: Sheet) -> tuple[str, str]:
    """Two entries or templates are the same foe if this is."""
    return sheet.rules, folded(sheet.called)


def renamed(sheet: S, name: str) -> S:
    if not name.strip():
        raise Refusal(tr("Type a name."))
    return replace(sheet, name=fields_of(Sheet)["name"].accept(name.strip()))


def as_template(system: Rules[S], sheet: S) -> S:
    """The character unhurt and rested, with no hazards and no past."""
    rested = refilled(system.unhurt(sheet), BY_NIGHT)
    fresh = replace(rested, dead=False, hazards=(), log=(), steps=(), clock=FIRST_MORNING)
    return replace(fresh, named_wounds=(), last_cast=None, refill_due=None)


def read_foe(play: Play, foe: Foe) -> Sheet:
    return sheet_from(foe.sheet | {"id": foe.id}, play.systems)


def put_foe(play: Play, foe_id: str, sheet: Sheet) -> None:
    table = play.the_table()
    old = next((foe for foe in table.bestiary if foe.id == foe_id), None)
    blank = type(sheet)(id=foe_id)
    if old is None and sheet.options == blank.options:
        fellows = (s for s in present_at(table, play.world.sheets) if type(s) is type(sheet))
        sheet = replace(sheet, options=next(fellows, sheet).options)
    sheet = replace(as_template(play.system(sheet), sheet), id=foe_id)
    known = fields_of(sheet)
    fields = {"rules": sheet.rules} | {
        name: plain(value)
        for name in known
        if (value := getattr(sheet, name)) != getattr(blank, name) or name == RULES_TEXT
    }
    if old is None:
        play.update_table(bestiary=appended(table.bestiary, Foe(id=foe_id, sheet=fields)))
    else:
        # A later version's fields stay.
        fields |= {key: value for key, value in old.sheet.items() if key not in (*known, "rules")}
        play.update_table(bestiary=swapped(table.bestiary, replace(old, sheet=fields)))
