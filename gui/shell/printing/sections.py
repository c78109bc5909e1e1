"""The sections of a printed sheet below the wounds. One with nothing to say is empty."""

from collections.abc import Iterator, Sequence
from typing import Any

from woundbox.core import pack, status
from woundbox.core.clock import date_text
from woundbox.core.display.traits import trait_text
from woundbox.core.fields import Field, fields_of
from woundbox.core.records import holds_records
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.roster.columns import is_inherited
from woundbox.core.sheet import Ability, Item, Sheet, shared_part
from woundbox.core.text import number, tr, trc, trn
from woundbox.core.traits import trait_name
from woundbox.gui.shell.printing import markup, tracks
from woundbox.gui.shell.printing.markup import Html, bold, heading, joined, lines, ruled, small

_NAME_AND_TEXT = (("", 27), ("", 73))
_ONE_COLUMN = (("", 1),)
_MOST_SPARE_ITEMS = 8


def headline_title(sheet: Sheet) -> str:
    """The name in full of the number that matters most, such as Pain Threshold."""
    presenter = presenter_of(sheet)
    title = presenter.headline(sheet).title
    return title[0].text if title else presenter.headline_name


def spelt_out(sheet: Sheet, label: str) -> str:
    """The label with that name in place of its abbreviation, such as PT."""
    short = presenter_of(sheet).headline_name
    return " ".join(headline_title(sheet) if word == short else word for word in label.split())


def own_fields(sheet: Sheet) -> list[Field]:
    """The fields with a title that the rule system declares."""
    fields = fields_of(sheet).values()
    return [f for f in fields if f.meta.title and not is_inherited(type(sheet), f.name)]


def figure_of(field: Field) -> str:
    """For a list whose items are only a name and a number, the field of that number."""
    if not holds_records(field):
        return ""
    parts = [each for each in fields_of(field.item).values() if each.meta.title]
    is_pair = [each.kind for each in parts] == [str, int] and parts[0].name == "name"
    return parts[1].name if is_pair else ""


class Sections:
    """One sheet's sections. Those of a `blank` sheet are lines to fill in."""

    def __init__(self, sheet: Sheet, blank: bool) -> None:
        self._sheet, self._shared, self._blank = sheet, shared_part(sheet), blank

    def hazards(self, room: int) -> str:
        """With spare lines to make up `room` lines, and at least one."""
        rows = [
            [joined([bold(each.name), joined([each.effect, each.ends], ". ")], ": ")]
            for each in status.conditions(self._sheet)
        ]
        return heading(tr("Hazards")) + ruled(_ONE_COLUMN, rows, max(1, room - len(rows)))

    def gear(self) -> str:
        """The rule system's own lists and texts: weapons, armour and whatever else it has."""
        parts = []
        for field in own_fields(self._sheet):
            if holds_records(field):
                parts.append("" if figure_of(field) else self._table(field))
            elif field.kind in (str, tuple):
                value = "" if self._blank else _cell(field, getattr(self._sheet, field.name))
                parts.append(heading(field.title) + ruled(_ONE_COLUMN, [[value]]))
        return "".join(parts)

    def _table(self, field: Field) -> str:
        items = getattr(self._sheet, field.name)
        columns = [each for each in fields_of(field.item).values() if each.meta.title]
        if not columns:
            return ""
        columns = [
            each
            for each in sorted(columns, key=lambda each: each.name != "name")
            if each is columns[-1] or not items or any(getattr(i, each.name) for i in items)
        ]
        shares = [
            (
                spelt_out(self._sheet, each.title),
                3 if each is columns[0] or each is columns[-1] else 1.6,
            )
            for each in columns
        ]
        rows = [[_cell(each, getattr(item, each.name)) for each in columns] for item in items]
        return heading(field.title) + ruled(shares, rows, max(1, 2 - len(rows)))

    def traits(self) -> str:
        rows = [
            (bold(trait_name(each)), joined([trait_text(each), each.note], ". "))
            for each in self._shared.traits
        ]
        return heading(tr("Traits")) + ruled(_NAME_AND_TEXT, rows) if rows else ""

    def abilities(self) -> str:
        if self._blank:
            columns = ((tr("Name"), 27), (tr("Text"), 61), (tr("Uses"), 12))
            return heading(tr("Class, abilities and spells")) + ruled(columns, (), 6)
        lists = {tr("Class templates"): self._shared.templates}
        lists[tr("Abilities")] = self._shared.abilities
        return "".join(
            heading(title) + ruled(_NAME_AND_TEXT, map(self._ability, found))
            for title, found in lists.items()
            if found
        )

    def _ability(self, ability: Ability) -> tuple[Html, Html]:
        facts = [
            ability.roll
            and (
                tr("Heal {dice}", dice=ability.roll)
                if ability.heals
                else tr("Roll {dice}", dice=ability.roll)
            ),
            system_of(self._sheet).hazard_effect(self._sheet, ability.modifier),
        ]
        uses, refills = "", ""
        if ability.uses:
            uses = tracks.points(ability.uses - ability.used, ability.uses)
            refills = small(tracks.refilling(ability.refills))
        said = markup.as_typed(ability.note)
        if any(facts):
            said = Html(f'<p class="line"><i>{joined(facts)}</i></p>{said}')
        return lines(bold(ability.name), joined([uses, refills], " ")), said

    def magic(self) -> str:
        sheet = self._shared
        if not (sheet.magic_dice or sheet.spells):
            return ""
        rows: list[Sequence[str]] = [
            (bold(spell.name), markup.as_typed(spell.note)) for spell in sheet.spells
        ]
        if sheet.magic_dice:
            dice = tracks.points(sheet.magic_dice - sheet.magic_spent, sheet.magic_dice)
            rule = tr(
                "{n}d{sides}. A die of {most} or less returns. {mishap} alike are a mishap, and"
                " {doom} a doom.",
                n=sheet.magic_dice,
                sides=sheet.options.magic_die,
                most=sheet.options.magic_returns_on,
                mishap=sheet.options.mishap_on,
                doom=sheet.options.doom_on,
            )
            rows.insert(0, (joined([bold(tr("Magic Dice")), dice], " "), small(rule)))
        return heading(tr("Spells")) + ruled(_NAME_AND_TEXT, rows)

    def inventory(self) -> str:
        sheet = self._sheet
        columns = ((tr("Item"), 84), (tr("Slots"), 16))
        if self._blank:
            return heading(tr("Inventory")) + ruled(columns, (), 10)
        used, held = pack.slots_used(sheet), pack.slots_held(sheet)
        load = tr("{n} of {most} slots", n=used.value, most=held.value)
        rows = [_item(each) for each in sheet.inventory]
        spare = min(max(1, held.value - used.value), max(2, _MOST_SPARE_ITEMS - len(rows)))
        return (
            heading(
                tr("Inventory"), joined([load, bold(tr("Encumbered") * (used.value > held.value))])
            )
            + ruled(columns, rows, spare)
            + markup.paragraph(small(" ".join(self._about_slots())))
        )

    def _about_slots(self) -> Iterator[str]:
        sheet = self._sheet
        if sheet.slots_stat in sheet.stat_titles():
            yield tr("Slots: {why}.", why=pack.slots_held(sheet).why)
        if gear := sum(slots for slots, _ in sheet.gear_slots()):
            yield trn(
                "Weapons and armour take {n} slot.", "Weapons and armour take {n} slots.", gear
            )
        if any(item.small for item in sheet.inventory):
            most = sheet.options.small_per_slot
            yield trn("{n} small thing takes a slot.", "{n} small things share a slot.", most)

    def money(self) -> str:
        if self._blank:
            return heading(tr("Money")) + ruled(_ONE_COLUMN, (), 2)
        rows = [[joined([bold(f"{c.amount:,}"), c.name], " ")] for c in self._shared.coins]
        return _short_list(tr("Money"), rows)

    def own_tracks(self) -> str:
        return _short_list(tr("Tracks"), [[tracks.own_track(t)] for t in self._shared.tracks])

    def skills(self) -> str:
        if self._blank:
            return heading(tr("Skills")) + ruled(_ONE_COLUMN, (), 3)
        rows = [[joined([each.name, small(each.note)])] for each in self._shared.skills]
        return _short_list(tr("Skills"), rows)

    def named_rolls(self) -> str:
        rows = [[joined([bold(each.name), each.dice], " ")] for each in self._shared.named_rolls]
        return _short_list(tr("Named rolls"), rows)

    def scars(self) -> str:
        rows = [
            [joined([scar.name, small(tr("Day {n}", n=scar.day) if scar.day else "")])]
            for scar in self._shared.scars
        ]
        return _short_list(tr("Scars"), rows)

    def journal(self) -> str:
        rows = [
            (
                lines(bold(entry.name), small(date_text(entry.at))),
                markup.with_formatting(entry.text),
            )
            for entry in sorted(self._shared.journal, key=lambda entry: entry.at)
        ]
        return heading(tr("Journal")) + ruled(_NAME_AND_TEXT, rows) if rows else ""

    def notes(self) -> str:
        """The last section: the rest of its page is ruled, to go on writing."""
        return heading(tr("Notes")) + markup.as_typed(self._shared.notes)


def _short_list(title: str, rows: Sequence[Sequence[str]]) -> str:
    return heading(title) + ruled(_ONE_COLUMN, rows) if rows else ""


def _item(item: Item) -> tuple[Html, str]:
    name = item.name if item.count == 1 else f"{item.name} ×{item.count:,}"
    slots = trc("of an item", "small") if item.small else str(item.slots_in_all)
    return joined([name, small(item.note)]), slots


def _cell(field: Field, value: Any) -> str:
    if field.kind is bool:
        return tr("yes") if value else ""
    if field.kind is int:
        return number(value)
    return ", ".join(map(str, value)) if field.kind is tuple else field.shown(value)
