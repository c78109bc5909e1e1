"""Filling in a page's forms: a rule system's own, and those that every character has."""

from collections.abc import Mapping
from typing import Any, cast

import msgspec

from woundbox.core.actions.edits import AddRecord, ChangeRecord
from woundbox.core.actions.hazards import COUNTED_SPANS, Lasts, PutHazard
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH, Field, fields_of, whole_number
from woundbox.core.files.presets import presets
from woundbox.core.live.offers import NOT_OFFERED, read_action
from woundbox.core.play import Action
from woundbox.core.presentation.commands import Ask, EditRecord, OpenPanel
from woundbox.core.presentation.page_form import Form, Mate
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.records import by_id, holds_records, plain
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import SCOPES, Hazard, Scope, Sheet
from woundbox.core.state import State
from woundbox.core.table import present_at
from woundbox.core.text import shortened, tr

_MOST_MATES = 200


def has_form(sheet: Sheet, intent: object) -> bool:
    if not isinstance(intent, OpenPanel):
        return isinstance(intent, Ask | EditRecord)
    presenter = presenter_of(sheet)
    takes_amounts = intent.name == "hit" and type(presenter).hit is not Presenter.hit
    return intent.name in ("hazard", *presenter.form_names) or takes_amounts


def blank_form(who: str, values: Mapping[str, str], state: State) -> Form[Any]:
    sheet = state.sheets[who]
    return Form(sheet, values, _mates(sheet, state), presets(sheet.rules).get("weapons", ()))


def fill(form: Form[Any], intent: Mapping[str, Any], state: State) -> Action:
    """The action that the form's values make. Its fields are declared even if this refuses."""
    try:
        action = _fill(form, intent, state)
    except msgspec.ValidationError as error:
        raise Refusal(tr("That is not an action ({cause}).", cause=error)) from None
    if form.complaint:
        raise Refusal(form.complaint)
    return action


def _fill(form: Form[Any], intent: Mapping[str, Any], state: State) -> Action:
    sheet: Sheet = form.sheet
    if intent.get("do") == "Ask":
        return _ask(form, intent, state)
    if intent.get("do") == "EditRecord":
        return _record(form, msgspec.convert(intent, EditRecord))
    panel, presenter = msgspec.convert(intent, OpenPanel), presenter_of(sheet)
    if not has_form(sheet, panel):
        raise Refusal(NOT_OFFERED)
    if panel.name in presenter.form_names:
        return presenter.fill_form(form, panel)
    if panel.name == "hazard":
        return _hazard(form, *map(str, panel.arguments[:1]))
    form.title, form.button = tr("Take a hit"), tr("Hit")
    if not (typed := form.text("damage", tr("Damage"), example="4")).strip():
        raise Refusal("")
    return presenter.hit(sheet).times(whole_number(typed))


def _mates(sheet: Sheet, state: State) -> list[Mate]:
    """Someone whose wounds are not shown is offered even when dead."""
    table, mates = state.table_of(sheet.id), []
    sides = {member.id: member.side for member in table.members} if table else {}
    for each in present_at(table, state.sheets) if table else ():
        sight = state.sight(each.id, sheet.id)
        is_gone = sight == "nothing" or (each.dead and sight != "name")
        if each is not sheet and each.rules == sheet.rules and not is_gone:
            is_opponent = sides[each.id] not in (sides[sheet.id], "neutral")
            mates.append(Mate(each.as_other, each if sight == "all" else None, is_opponent))
    return mates[:_MOST_MATES]


def _ask(form: Form[Any], intent: Mapping[str, Any], state: State) -> Action:
    sheet: Sheet = form.sheet
    asked = read_action(msgspec.convert(intent.get("action"), dict[str, Any]), sheet)
    ask = msgspec.convert({**intent, "action": {}}, Ask)
    if ask.field not in asked.__struct_fields__:
        raise Refusal(NOT_OFFERED)
    form.title, form.button = ask.title.removesuffix("."), ask.button
    typed = form.text("value", ask.text, ask.initial, ask.example)
    if not (typed.strip() or ask.initial):
        raise Refusal("")
    ask = msgspec.structs.replace(ask, action=asked)
    return read_action(
        plain(ask.answered(typed, state.round_seconds(sheet.id), sheet.clock)), sheet
    )


def _record(form: Form[Any], wanted: EditRecord) -> Action:
    sheet: Sheet = form.sheet
    listing = fields_of(sheet).get(wanted.of)
    if not (listing and listing.meta.title and holds_records(listing)):
        raise Refusal(NOT_OFFERED)
    old = (
        by_id(getattr(sheet, wanted.of), wanted.record) if wanted.record else listing.item(id="new")
    )
    form.title = shortened(getattr(old, "name", "")) if wanted.record else listing.title
    form.button = tr("Save") if wanted.record else tr("Add")
    values = {}
    for name, field in fields_of(old).items():
        if field.meta.title and field.kind is not tuple and name not in old.idle_fields:
            was = "" if name == "name" and not wanted.record else getattr(old, name)
            if (value := _entered(form, field, was)) != was:
                values[name] = value
    if not (values if wanted.record else values.get("name")):
        raise Refusal("")
    if wanted.record:
        return ChangeRecord(sheet.id, wanted.of, wanted.record, values)
    return AddRecord(sheet.id, wanted.of, values)


def _entered(form: Form[Any], field: Field, old: Any) -> object:
    if field.has_choices:
        return form.choice(field.name, field.title, field.choices_in(form.sheet, old), old)
    if field.kind is bool:
        return form.switch(field.name, field.title, old, field.tip)
    if field.kind is int:
        return form.number(field.name, field.title, old, *field.range)
    is_long = (field.meta.max_length or 0) > 5 * NAME_LENGTH
    return form.text(field.name, field.title, old, kind="long text" if is_long else "text")


def _hazard(form: Form[Any], replaces: str = "") -> Action:
    sheet: Sheet = form.sheet
    system, fields = system_of(sheet), fields_of(Hazard)
    old = by_id(sheet.hazards, replaces) if replaces else Hazard(id="", scope=system.hazard_scope)
    form.title, form.button = tr("Hazard"), tr("Change") if replaces else tr("Put on")
    kind = ""
    if system.hazard_kinds:
        kinds = {"": tr("Something else"), **system.hazard_kinds}
        kind = form.choice("kind", tr("Hazard"), kinds, old.kind)
    name, dice, target, scope = "", old.dice, old.target, str(old.scope)
    if not kind:
        dice_label, target_label = presenter_of(sheet).hazard_labels
        name = form.text("name", tr("Name"), old.name, tr("Smoke-blind"))
        dice = form.number("dice", dice_label, dice, *fields["dice"].range)
        target = form.number("target", target_label, target, *fields["target"].range)
        scope = form.choice("scope", tr("Applies to"), SCOPES, scope) if dice or target else scope
    spans = {"as before": tr("As before")} if replaces else {}
    spans |= {"by hand": tr("Until taken off"), **COUNTED_SPANS, "scene": tr("The Scene")}
    lasts = form.choice("lasts", tr("Lasts"), spans)
    amount = form.number("amount", tr("How many"), 3, 1, 9999) if lasts in COUNTED_SPANS else 1
    if not (kind or name.strip()):
        raise Refusal("")
    return PutHazard(
        sheet.id,
        name,
        kind,
        old.note,
        dice,
        target,
        cast(Scope, scope),
        cast(Lasts, lasts),
        amount,
        replaces=replaces or None,
        stat=old.stat,
    )
