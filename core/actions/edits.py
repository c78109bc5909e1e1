"""Changing a sheet by hand. Editing never kills and never calls for a roll."""

from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.fields import LIST_LENGTH, Field, fields_of
from woundbox.core.play import Action, Play
from woundbox.core.presentation.boxes import Scaled
from woundbox.core.records import (
    Path,
    R,
    by_id,
    field_at,
    holds_records,
    value_at,
    with_value,
    without,
)
from woundbox.core.renames import following_rename
from woundbox.core.sheet import Ability, Sheet, Track
from woundbox.core.text import number, shortened, signed, tr


class Edit(Action, frozen=True):
    """Set one field of a sheet, or of the table if `who` is the table's id."""

    is_edit: ClassVar[bool] = True
    who: str
    path: Path
    value: Any

    def run(self, play: Play) -> str:
        if play.table and self.who == play.table.id:
            play.table, field = _edited(play.table, self.path, self.value)
        else:
            sheet, field = _edited(play.sheet(self.who), self.path, self.value)
            _keep(play, following_rename(play.sheet(self.who), sheet, self.path))
        return tr("Edit {field}", field=field.title)

    @property
    def merge_key(self) -> object:
        return (self.who, self.path) if isinstance(self.value, str) else None


class SetCounter(Action, frozen=True):
    """Set a number that goes up and down in play, and log it."""

    is_edit: ClassVar[bool] = True
    who: str
    path: Path
    value: int

    def run(self, play: Play) -> str:
        before = play.sheet(self.who)
        after = play.put(play.system(before).tidied(_edited(before, self.path, self.value)[0]))
        title = _counter_title(before, self.path)
        old, new = (number(_counted(sheet, self.path)) for sheet in (before, after))
        if old != new:
            play.tell(after, f"{title} {old} → {new}", why=tr("Set by hand."))
        return tr("Set {field} to {value}", field=shortened(title), value=new)


class AdjustCounter(Action, frozen=True):
    """Raise or lower such a number by an amount, so that two clicks at once both count."""

    who: str
    path: Path
    by: int

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        field, old = field_at(sheet, self.path), value_at(sheet, self.path)
        if not field.counter:
            raise Refusal(tr("{field} cannot be edited like this.", field=field.title))
        least, most = field.range
        name = SetCounter(self.who, self.path, max(least, min(most, old + self.by))).run(play)
        if value_at(play.sheet(self.who), self.path) == old:
            title = _counter_title(sheet, self.path)
            raise Refusal(
                tr(
                    "{field}: already at {n}.",
                    field=shortened(title),
                    n=number(_counted(sheet, self.path)),
                )
            )
        return name


def counter_change(before: Sheet, after: Sheet, path: Path) -> str:
    """Such as "Laudanum +1", which stays true whatever the counter has come to since."""
    change = _counted(after, path) - _counted(before, path)
    return f"{shortened(_counter_title(before, path))} {signed(change)}"


class Wear(Action, frozen=True):
    """Put a piece of armour on, or take it off."""

    who: str
    piece: str
    worn: bool

    def run(self, play: Play) -> str:
        path = ("armour", self.piece)
        sheet = play.put(_edited(play.sheet(self.who), (*path, "worn"), self.worn)[0])
        name = value_at(sheet, path).name
        play.tell(sheet, name, tr("put on") if self.worn else tr("taken off"))
        if self.worn:
            return tr("Put on {armour}", armour=shortened(name))
        return tr("Take off {armour}", armour=shortened(name))


class AddRecord(Action, frozen=True):
    """Add a record to the end of one of a sheet's lists."""

    is_edit: ClassVar[bool] = True
    who: str
    to: str
    values: dict[str, Any] = msgspec.field(default_factory=dict)

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        field = _list_field(sheet, self.to)
        record = field.item(id=play.new_id())
        for name, value in self.values.items():
            record = _edited(record, (name,), value)[0]
        _keep(play, with_value(sheet, (self.to,), appended(getattr(sheet, self.to), record)))
        return tr("Add {name}", name=shortened(getattr(record, "name", field.title)))


class ChangeRecord(Action, frozen=True):
    """Set several fields of one record, as a form does."""

    is_edit: ClassVar[bool] = True
    who: str
    of: str
    record: str
    values: dict[str, Any]

    def run(self, play: Play) -> str:
        for name, value in self.values.items():
            Edit(self.who, (self.of, self.record, name), value).run(play)
        record = value_at(play.sheet(self.who), (self.of, self.record))
        return tr("Edit {field}", field=shortened(getattr(record, "name", "")))


class RemoveRecord(Action, frozen=True):
    """Remove a record from one of a sheet's lists."""

    is_edit: ClassVar[bool] = True
    who: str
    of: str
    record: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        field = _list_field(sheet, self.of)
        records = getattr(sheet, self.of)
        name = getattr(by_id(records, self.record), "name", field.title)
        _keep(play, with_value(sheet, (self.of,), without(records, self.record)))
        return tr("Remove {name}", name=shortened(name))


class MoveRecord(Action, frozen=True):
    """Move a record within its list."""

    who: str
    of: str
    record: str
    position: int

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        field = _list_field(sheet, self.of)
        records = moved(getattr(sheet, self.of), self.record, self.position)
        play.put(with_value(sheet, (self.of,), records))
        return tr("Reorder {list}", list=field.title)


class ChooseRule(Action, frozen=True):
    """Set a house rule in answer to a question, and log the answer."""

    is_edit: ClassVar[bool] = True
    reversible: ClassVar[bool] = False
    who: str
    option: str
    value: str

    def run(self, play: Play) -> str:
        sheet, field = _edited(play.sheet(self.who), ("options", self.option), self.value)
        text = tr("House rule “{rule}”", rule=field.title)
        play.tell(play.put(sheet), text, field.shown(self.value))
        return tr("Edit {field}", field=field.title)


class ResetOptions(Action, frozen=True):
    """Give a sheet the usual house rules again."""

    is_edit: ClassVar[bool] = True
    reversible: ClassVar[bool] = False
    who: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        play.update(sheet, options=type(sheet.options)())
        return tr("Reset house rules")


def appended(records: tuple[R, ...], record: R) -> tuple[R, ...]:
    if len(records) >= LIST_LENGTH:
        raise Refusal(tr("A list holds {n:,} things at most.", n=LIST_LENGTH))
    return (*records, record)


def moved(records: tuple[R, ...], record_id: str, position: int) -> tuple[R, ...]:
    others, position = without(records, record_id), max(0, position)
    return (*others[:position], by_id(records, record_id), *others[position:])


def _edited(root: Any, path: Path, value: object) -> tuple[Any, Field]:
    field = field_at(root, path)
    # Only what is declared with a title is the user's to edit: not ids, timers or the log.
    if not field.meta.title or holds_records(field) or isinstance(value_at(root, path), Struct):
        raise Refusal(tr("{field} cannot be edited like this.", field=field.title))
    return with_value(root, path, field.accept(value)), field


def counter_step(who: str, path: Path, by: int) -> Scaled:
    """What a click on a counter's boxes does for each box that it covers."""
    return Scaled(AdjustCounter(who, path, by), "by")


def _counted(sheet: Sheet, path: Path) -> int:
    """A counter as it is shown: what is left, where the sheet keeps what is used."""
    value: int = value_at(sheet, path)
    return value if (full := _counts_down_from(sheet, path)) is None else full - value


def _counts_down_from(sheet: Sheet, path: Path) -> int | None:
    owner = value_at(sheet, path[:-1])
    if isinstance(owner, Track):
        return owner.size if owner.counts == "left" else None
    if isinstance(owner, Ability):
        return owner.uses
    return sheet.magic_dice if path == ("magic_spent",) else None


def _counter_title(sheet: Sheet, path: Path) -> str:
    if path == ("magic_spent",):
        return tr("Magic Dice")
    title = field_at(sheet, path).title
    return str(getattr(value_at(sheet, path[:-1]), "name", title)) if len(path) > 1 else title


def _list_field(sheet: Sheet, name: str) -> Field:
    field = fields_of(sheet).get(name)
    if not field or not field.meta.title or not holds_records(field):
        raise Refusal(tr("There is no list called “{name}”.", name=name))
    return field


def _keep(play: Play, edited: Sheet) -> None:
    play.put(play.system(edited).topped_up(play.sheet(edited.id), edited))
