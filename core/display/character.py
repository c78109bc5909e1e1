"""The rest of a character as lines: abilities, traits, skills, scars, magic and the pack."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from woundbox.core import magic, pack
from woundbox.core.actions.abilities import Cast, UseAbility
from woundbox.core.actions.edits import AdjustCounter, Edit, RemoveRecord
from woundbox.core.actions.pack import ChangeMoney
from woundbox.core.actions.roll_tables import RollOnTable, ShareRollTable, hazard_of, read_table
from woundbox.core.clock import span_text
from woundbox.core.display.commands import gain_xp
from woundbox.core.display.traits import trait_text
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.presentation.commands import Ask, Command, EditRecord
from woundbox.core.presentation.rows import HELD, LESS, MORE, SPENT, RecordLine
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.records import Path
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import (
    REFILLS,
    Ability,
    Coin,
    Item,
    RollTable,
    Sheet,
    Spell,
    Track,
    Trait,
    shared_part,
)
from woundbox.core.text import shortened, tr, trn

_MOST_POINTS = 6
_MOST_CAST_BUTTONS = 4
_MOST_ROWS_IN_TIP = 12

if TYPE_CHECKING:
    from woundbox.core.roll_tables import TableRow


def sources(sheet: Sheet) -> object:
    """All that these lines are made from."""
    lists = (
        sheet.templates,
        sheet.abilities,
        sheet.skills,
        sheet.scars,
        sheet.spells,
        sheet.traits,
        sheet.roll_tables,
    )
    numbers = (sheet.level, sheet.xp, sheet.magic_dice, sheet.magic_spent, sheet.last_cast)
    return lists, numbers, sheet.inventory, sheet.coins, sheet.options, sheet.stat_titles()


def ability_lines(sheet: Sheet) -> list[RecordLine]:
    own = shared_part(sheet)
    lines = [_ability(sheet, "templates", each) for each in own.templates]
    lines += [_ability(sheet, "abilities", each) for each in own.abilities]
    lines += _under_heading(tr("Traits"), [_trait(sheet, each) for each in own.traits])
    lines += _under_heading(
        tr("Skills"), [_line(sheet, "skills", e.id, _titled(e.name, e.note)) for e in own.skills]
    )
    days = ((scar, tr("Day {n}", n=scar.day) if scar.day else "") for scar in own.scars)
    lines += _under_heading(
        tr("Scars"), [_line(sheet, "scars", scar.id, _titled(scar.name, day)) for scar, day in days]
    )
    return lines + _under_heading(tr("Roll tables"), [_table(sheet, e) for e in own.roll_tables])


def _table(sheet: Sheet, table: RollTable) -> RecordLine:
    try:
        expression, rows = read_table(table, sheet)
        dice = table.dice.strip() or f"d{expression.terms[0].sides}"
        facts = [shortened(dice), trn("{n} row", "{n} rows", len(rows))]
        if wound := sheet.wound_kinds().get(table.on_wound):
            facts.append(tr("after: {wound}", wound=wound))
        body = Span(" · ".join(facts), "muted")
        leaving = [row for row in rows if row.leaves]
        read = [_as_read(sheet, row) for row in leaving[:_MOST_ROWS_IN_TIP]]
    except Refusal as refusal:
        body, read = Span(str(refusal), "serious"), []
    tip = "\n".join((*read, tr("At a table, right-click to give it to the party.")))
    line = _line(sheet, "roll_tables", table.id, _titled(table.called))
    label = tr("Roll on {table}", table=shortened(table.called))
    roll = Command("roll", label, RollOnTable(sheet.id, table.id), short=tr("Roll"))
    share = Command("share", tr("Give it to the party"), ShareRollTable(sheet.id, table.id))
    return replace(line, body=(body,), tip=tip, chips=(roll,), menu=(*line.menu, share))


def _as_read(sheet: Sheet, row: "TableRow") -> str:
    """What a row leaves, so that one which was misread can be seen before it is rolled."""
    if row.leaves == "scar":
        return tr("scar: {words}", words=shortened(row.words))
    lasts = span_text(row.seconds) if row.seconds else tr("Until taken off")
    effect = system_of(sheet).hazard_effect(sheet, hazard_of(row, sheet))
    time = f"{row.time_dice} × {lasts}" if row.time_dice else lasts
    return " · ".join(filter(None, (shortened(row.words), effect, time)))


def experience_lines(sheet: Sheet) -> list[RecordLine]:
    own = shared_part(sheet)
    if own.level == 1 and not own.xp:
        return []
    level_up = AdjustCounter(sheet.id, ("level",), 1)
    spans = (
        Span(tr("Level {n}", n=own.level), bold=True),
        Span("  " + tr("{n:,} XP", n=own.xp), "muted"),
    )
    chips = (
        gain_xp(sheet),
        Command("level_up", tr("Go up a level"), level_up, short=tr("+ Level")),
    )
    return [RecordLine(key="experience", spans=spans, chips=chips, ruled=True)]


def magic_lines(sheet: Sheet) -> list[RecordLine]:
    own, options = shared_part(sheet), sheet.options
    if not (own.magic_dice or own.spells):
        return []
    how_many = Ask(
        title=tr("Magic Dice."),
        text=tr("How many are there when none is spent?"),
        button=tr("Set"),
        action=Edit(sheet.id, ("magic_dice",), 0),
        field="value",
        initial=str(own.magic_dice),
    )
    dice = RecordLine(
        key="magic_dice",
        spans=(Span(tr("Magic Dice"), bold=True),),
        tip=tr(
            "Each is a d{die}, and returns on {face} or less. A night’s rest refills them."
            " Click the name to change how many there are.",
            die=options.magic_die,
            face=options.magic_returns_on,
        ),
        run=how_many,
    )
    if own.magic_dice:
        dice = _with_points(dice, sheet, ("magic_spent",), magic.magic_left(own), own.magic_dice)
    else:
        dice = replace(dice, chips=(Command("set", tr("Set…"), how_many),))
    return [dice, *(_spell(own, spell) for spell in own.spells)]


def pack_lines(sheet: Sheet) -> list[RecordLine]:
    items = [_item(sheet, item) for item in sheet.inventory]
    coins = [_coin(sheet, coin) for coin in shared_part(sheet).coins]
    return [*items, *(replace(line, ruled=at == 0) for at, line in enumerate(coins))]


def track_line(sheet: Sheet, track: Track, count: str) -> RecordLine:
    return _line(sheet, "tracks", track.id, _titled(track.name, count, bold=True))


def slots_note(sheet: Sheet) -> tuple[Span, str]:
    """How full the pack is, and why."""
    used, held = pack.slots_used(sheet), pack.slots_held(sheet)
    text = trn("{used} of {n} slot", "{used} of {n} slots", held.value, used=used.value)
    why = tr("Used: {used}. Slots: {held}.", used=used.why, held=held.why)
    is_over = used.value > held.value
    return Span(text, "serious" if is_over else "muted", bold=is_over), why


def _line(sheet: Sheet, of: str, record: str, spans: Spans) -> RecordLine:
    edit = EditRecord(of, record)
    menu = (
        Command("edit", tr("Edit…"), edit),
        Command("remove", tr("Remove"), RemoveRecord(sheet.id, of, record)),
    )
    return RecordLine(key=record, spans=spans, tip=tr("Click to edit."), run=edit, menu=menu)


def _titled(name: str, aside: str = "", bold: bool = False) -> Spans:
    title = Span(name, bold=bold) if name.strip() else Span(tr("Unnamed"), "muted")
    return (title, Span(f"  {aside}", "muted")) if aside else (title,)


def _under_heading(title: str, lines: Sequence[RecordLine]) -> list[RecordLine]:
    heading = RecordLine(key=f"heading:{title}", spans=(Span(title, bold=True),), ruled=True)
    return [heading, *lines] if lines else []


def _paragraphs(*spans: Span) -> Spans:
    """Those that have any text, each on a line of its own."""
    found = [span for span in spans if span.text.strip()]
    return tuple(replace(s, text=f"\n{s.text}") if at else s for at, s in enumerate(found))


def _ability(sheet: Sheet, of: Literal["templates", "abilities"], ability: Ability) -> RecordLine:
    modifier = ability.modifier
    effect = system_of(sheet).hazard_effect(sheet, modifier)
    helps = presenter_of(sheet).hazard_helps(modifier)
    refills = tr("Refills {when}", when=REFILLS[ability.refills]) if ability.uses else ""
    line = replace(
        _line(sheet, of, ability.id, _titled(ability.name, bold=True)),
        body=_paragraphs(
            Span(ability.note.strip()),
            Span(effect[:1].upper() + effect[1:], "good" if helps else "serious"),
            Span(refills, "muted"),
        ),
        ruled=True,
    )
    use = UseAbility(sheet.id, of, ability.id)
    if ability.uses:
        path, left = (of, ability.id, "used"), ability.uses - ability.used
        line = _with_points(line, sheet, path, left, ability.uses, use)
    if not (dice := ability.roll.strip()):
        return line
    label = tr("Roll {dice}", dice=shortened(dice))
    roll = Command("roll", label, replace(use, rolls=True), short=shortened(dice, 12))
    if ability.heals and system_of(sheet).healing(sheet, dice):
        label = tr("Heal {dice}", dice=shortened(dice, 12))
        roll = replace(roll, label=label, short=label)
    roll = replace(roll, is_dim=0 < ability.uses <= ability.used)
    return replace(line, chips=(*line.chips, roll))


def _trait(sheet: Sheet, trait: Trait) -> RecordLine:
    effect = trait_text(trait)
    body = _paragraphs(Span(effect[:1].upper() + effect[1:], "good"), Span(trait.note.strip()))
    return replace(_line(sheet, "traits", trait.id, _titled(trait.name, bold=True)), body=body)


def _with_points(
    line: RecordLine, sheet: Sheet, path: Path, left: int, most: int, use: Action | None = None
) -> RecordLine:
    """Give the line a dot for each use, or a count where there are many. `path` has those spent."""
    spend = Command("spend", tr("Spend one"), use or AdjustCounter(sheet.id, path, 1))
    regain = Command("regain", tr("Regain one"), AdjustCounter(sheet.id, path, -1))
    count = tr("{n} of {most}", n=left, most=most)
    if most > _MOST_POINTS:
        steps = (replace(spend, short=LESS), replace(regain, short=MORE))
        return replace(line, note=count, chips=steps)
    held, spent = replace(spend, short=HELD, tip=count), replace(regain, short=SPENT, tip=count)
    return replace(line, chips=(*[held] * left, *[spent] * (most - left)))


def _spell(sheet: Sheet, spell: Spell) -> RecordLine:
    line = _line(sheet, "spells", spell.id, _titled(spell.name, bold=True))
    chips, body = tuple(_cast_commands(sheet, spell)), _paragraphs(Span(spell.note.strip()))
    if (cast := sheet.last_cast) and cast.spell == spell.id:
        faces = " + ".join(map(str, cast.faces))
        backlash, tone = magic.backlash(cast.faces, sheet.options)
        filled = magic.filled_in(spell.note.strip(), cast.faces)
        body = (
            Span(tr("Cast with {faces}.", faces=faces), "accent", bold=True),
            Span(f" {backlash}!" if backlash else "", tone, bold=True),
            Span(f"\n{filled}" if filled else "", "accent"),
        )
        line = replace(line, tip="\n".join(filter(None, (shortened(spell.note, 400), line.tip))))
    return replace(
        line, body=body, note=tr("Cast") if len(chips) > 1 else "", chips=chips, ruled=True
    )


def _cast_commands(sheet: Sheet, spell: Spell) -> Iterator[Command]:
    """A button stays in its place when its dice are spent, so that none moves under the pointer."""
    left, cast = magic.magic_left(sheet), Cast(sheet.id, spell.id, 1)
    if sheet.magic_dice <= 1:
        yield Command("cast:1", tr("Cast"), cast, is_dim=not left)
    elif sheet.magic_dice > _MOST_CAST_BUTTONS:
        ask = Ask(
            title=f"{shortened(spell.name)}.",
            text=tr("How many Magic Dice, of {n}?", n=left),
            button=tr("Cast"),
            action=cast,
            field="dice",
        )
        yield Command("cast", tr("Cast…"), ask, is_dim=not left)
    else:
        for n in range(1, sheet.magic_dice + 1):
            label = trn("Cast with {n} Magic Die", "Cast with {n} Magic Dice", n)
            yield Command(f"cast:{n}", label, replace(cast, dice=n), short=str(n), is_dim=n > left)


def _item(sheet: Sheet, item: Item) -> RecordLine:
    path = ("inventory", item.id, "count")
    spans = _titled(item.name, item.note)
    spans = spans if item.count else tuple(replace(each, ink="muted") for each in spans)
    line = _line(sheet, "inventory", item.id, spans)
    chips = (
        Command("less", tr("One fewer"), AdjustCounter(sheet.id, path, -1), short=LESS),
        Command("more", tr("One more"), AdjustCounter(sheet.id, path, 1), short=MORE),
    )
    slots = tr("Small") if item.small else trn("{n} slot", "{n} slots", item.slots_in_all)
    note = "" if item.count == 1 else f"{item.count:,}"
    return replace(line, note=note, chips=chips, tip=f"{slots}. {line.tip}")


def _coin(sheet: Sheet, coin: Coin) -> RecordLine:
    amount = f"{coin.amount:,} {coin.name}"
    ask = Ask(
        title=f"{shortened(amount)}.",
        text=tr("Type +30 or −12, and what for if you like."),
        button=tr("OK"),
        action=ChangeMoney(sheet.id, coin.id, ""),
        field="text",
        reads="text",
        example=tr("−12 for rope"),
    )
    line = _line(sheet, "coins", coin.id, (Span(amount, bold=True),))
    return replace(line, chips=(Command("money", tr("Spend or gain…"), ask),))
