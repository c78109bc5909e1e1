"""A host's updates, read into sheets and data to draw. Only what has changed is read again."""

import contextlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from woundbox.core.display.prompts import PromptDisplay
from woundbox.core.errors import Refusal
from woundbox.core.live.messages import Update
from woundbox.core.live.seen_table import SeenLine, SeenTable
from woundbox.core.live.views import LIST_FIELDS, LONG_FIELDS, SeatView
from woundbox.core.presentation.commands import Command
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.system import sheet_from
from woundbox.core.table import Table
from woundbox.core.text import tr
from woundbox.gui.live.remote_state import RemoteState


class RemoteView:
    """All that one seat has been sent. A watching link has no sheet, and its `seat.who` is ""."""

    def __init__(self) -> None:
        self.seat = SeatView("")
        self.table = SeenTable("", "", "", ())
        self.log: tuple[SeenLine, ...] = ()
        self.prompts: tuple[PromptDisplay, ...] = ()
        self.seats: Table | None = None
        self.state = RemoteState({}, None)

    @property
    def questions(self) -> list[PromptDisplay]:
        """The prompts that are this player's to answer, the oldest first."""
        return [each for each in self.prompts if each.asks != "approval"]

    def take(self, update: Update) -> frozenset[str]:
        """Returns the ids of the documents that changed. Raises `Refusal`."""
        if self.seat.who and update.serial == 1 and _seat_in(update) != self.seat.who:
            raise Refusal(tr("This seat has another character now. Join again by the same link."))
        try:
            return self._take(update)
        except (msgspec.DecodeError, Refusal, LookupError, TypeError) as error:
            raise Refusal(tr("A message cannot be read ({cause}).", cause=error)) from None

    def _take(self, update: Update) -> frozenset[str]:
        parts, old = {name: bytes(data) for name, data in update.parts.items()}, self.state.sheets
        sheets = {} if update.serial == 1 else dict(old)
        for name, kind in (
            ("seat", SeatView),
            ("table", SeenTable),
            ("log", tuple[SeenLine, ...]),
            ("seats", Table),
        ):
            if name in parts:
                setattr(self, name, msgspec.json.decode(parts[name], type=kind))
        if "prompts" in parts:
            self.prompts = tuple(map(_prompt_from, msgspec.json.decode(parts["prompts"])))
        for name, data in parts.items():
            if name.startswith("sheet:"):
                sheets.pop(other := name.removeprefix("sheet:"), None)
                # One who plays by rules that this Woundbox lacks is still in the turn order.
                with contextlib.suppress(Refusal):
                    if fields := msgspec.json.decode(data):
                        sheets[other] = sheet_from(fields, SYSTEMS)
        if who := self.seat.who:
            sheets[who] = _own_sheet(sheets.get(who), parts, update)
        changed = {key for key in {*old, *sheets} if old.get(key) is not sheets.get(key)}
        if self.seats and "seats" in parts:
            changed.add(self.seats.id)
        if "prompts" in parts:  # A field may have been waiting for the GM.
            changed.add(who)
        self.state = RemoteState(sheets, self.seats)
        return frozenset(changed)


def _seat_in(update: Update) -> str:
    try:
        return msgspec.json.decode(update.parts["seat"], type=SeatView).who
    except (msgspec.DecodeError, KeyError):
        return ""


def _own_sheet(old: Sheet | None, parts: Mapping[str, bytes], update: Update) -> Sheet:
    """The entries of a long log stay the same objects, which is what keeps a tap cheap."""
    sheet = old if old and "own" not in parts else None
    sheet = sheet or sheet_from(msgspec.json.decode(parts["own"]), SYSTEMS)
    types, source = _field_types(type(sheet)), old or sheet
    fields = {name: getattr(source, name) for name in (*LONG_FIELDS, *LIST_FIELDS)}
    for name in LONG_FIELDS:
        if data := parts.get(f"own:{name}"):
            fields[name] = msgspec.json.decode(data, type=types[name])
    for name, splice in update.lists.items():
        kept = fields[name][splice.drop : splice.drop + splice.keep]
        fields[name] = kept + msgspec.json.decode(splice.add, type=types[name])
    is_same = all(value is getattr(sheet, name) for name, value in fields.items())
    return sheet if is_same else replace(sheet, **fields)


@cache
def _field_types(kind: type) -> Mapping[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def _prompt_from(fields: dict[str, Any]) -> PromptDisplay:
    """A `run` may hold any action, so its type cannot say how to read it. Here it is an answer."""

    def answer(raw: object) -> AnswerPrompt | DropPrompt:
        found: AnswerPrompt | DropPrompt = msgspec.convert(raw, AnswerPrompt | DropPrompt)
        return found

    answers = [answer(each["tile"].pop("run")) for each in fields.get("options", ())]
    commands = [Command(**c | {"run": answer(c["run"])}) for c in fields.pop("commands", ())]
    prompt = msgspec.convert(fields, PromptDisplay)
    options = (
        replace(option, tile=replace(option.tile, run=run))
        for option, run in zip(prompt.options, answers, strict=True)
    )
    return replace(prompt, options=tuple(options), commands=tuple(commands))
