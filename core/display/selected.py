"""What a table shows of its selected row."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.actions.abilities import UseAbility
from woundbox.core.actions.rolls import RollDice
from woundbox.core.display.sheet import hazard_lines, one_off, sheet_display
from woundbox.core.display.traits import trait_lines
from woundbox.core.presentation.commands import NEXT_CHARACTER, Ask, EditRecord, OpenPanel
from woundbox.core.presentation.rows import Line, Tile
from woundbox.core.presentation.spans import Span, Spans, on_one_line
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import NamedRoll, Sheet, shared_part
from woundbox.core.table import Table, opponents_of
from woundbox.core.text import listed, number, shortened, tr
from woundbox.core.traits import guard_against, traits_of, weapon_types

MOST_TARGETS = 12
_MOST_LISTED = 12
_NOTES_SHOWN = 1500


class SelectedDisplay(Struct, frozen=True, kw_only=True):
    """One character, as much of them as a GM needs in a fight."""

    summary: Spans
    why: str
    weapons: tuple[Line, ...] = ()
    attack_title: Spans = ()
    targets: tuple[Tile, ...] = ()
    """A tile whose key is a character's id attacks them with the chosen weapon."""
    remarks: str = ""
    """Which of the targets are hidden, immune or out of the fight."""
    rolls: tuple[Tile, ...] = ()
    lines: tuple[Line, ...] = ()


def selected_display(
    sheet: Sheet, table: Table, sheets: Mapping[str, Sheet], weapon: str, next_roll: int
) -> SelectedDisplay:
    """`weapon` is the id of the chosen one; by default it is the first."""
    if sheet.dead:
        dead = (Span(tr("Dead"), "fatal", bold=True),)
        lines = (*_next_character(sheet, table), *_notes(sheet))
        return SelectedDisplay(summary=dead, why="", lines=lines)
    presenter, display = presenter_of(sheet), sheet_display(sheet, next_roll)
    headline = display.headline
    value = Span(f"{presenter.headline_name} {number(headline.value)}  ".lstrip(), bold=True)
    weapons = display.gear.get("weapons", ())[:_MOST_LISTED]
    chosen = next((each for each in weapons if each.key == weapon), next(iter(weapons), None))
    title, targets = _attacks(one_off(sheet, next_roll).on(sheet), table, sheets, chosen)
    named = (_named_roll(sheet, each) for each in sheet.named_rolls[:_MOST_LISTED])
    fighting_first = sorted(display.tiles, key=lambda tile: tile.key not in presenter.table_rolls)
    return SelectedDisplay(
        summary=(value, *on_one_line(headline.thresholds)),
        why=headline.why,
        weapons=tuple(_weapon(each, each is chosen, len(weapons) > 1) for each in weapons),
        attack_title=title,
        targets=targets,
        remarks=_remarks(targets),
        rolls=(*fighting_first, *named),
        lines=(*hazard_lines(sheet, brief=True), *trait_lines(sheet), *_notes(sheet)),
    )


def _next_character(dead: Sheet, table: Table) -> Iterator[Line]:
    if any(m.id == dead.id and m.side == "party" and m.path is not None for m in table.members):
        words = (Span(tr("For the same player and seat"), "muted"),)
        yield Line(key="next", spans=words, button=tr("Next character…"), run=NEXT_CHARACTER)


def _weapon(line: Line, is_chosen: bool, is_choice: bool) -> Line:
    """Its own button is left out, since the attack is made by clicking the target."""
    menu = tuple(each for each in line.menu if not isinstance(each.run, EditRecord))
    return replace(line, button="", checked=is_chosen if is_choice else None, menu=menu)


def _attacks(
    sheet: Sheet, table: Table, sheets: Mapping[str, Sheet], weapon: Line | None
) -> tuple[Spans, tuple[Tile, ...]]:
    panel = next((each for each in weapon.menu if each.key == "attack"), None) if weapon else None
    if not (weapon and panel):
        return (), ()
    if reason := system_of(sheet).why_unable(sheet):
        return (Span(reason, "grave"),), ()
    if isinstance(weapon.run, Ask):  # It is out of ammunition.
        restock = Tile(key="restock", label=weapon.button, value="0", ink="grave", run=weapon.run)
        return (), (restock,)
    presenter, opponents = presenter_of(sheet), opponents_of(sheet, table, sheets)
    remarks = _unlikely_targets(sheet, weapon.key, opponents, table)
    has_more = len(opponents) > MOST_TARGETS
    # While all fit, a tile keeps its place whatever weapon is ticked.
    able_first = sorted(opponents, key=lambda each: has_more and each.id in remarks)
    tiles = [
        Tile(
            key=each.id,
            label=shortened(each.called, 24),
            value=chance.percent(),
            notes=(remarks[each.id],) if each.id in remarks else (),
            ink="muted" if each.id in remarks else "accent",
            tip=tr(
                "Click to attack {name} with {weapon}: {chance} to hit."
                " Right-click to type real dice or a modifier.",
                name=shortened(each.called),
                weapon=shortened(weapon.spans[0].text),
                chance=chance.in_full,
            ),
            run=panel.run,
            menu=(replace(panel, label=tr("Attack with other numbers…")),),
        )
        for each in able_first[: MOST_TARGETS - has_more]
        if (chance := presenter.chance_to_hit(sheet, each))
    ]
    if has_more or not tiles:
        label = tr("Someone else") if tiles else tr("Someone")
        tiles.append(Tile(key="other", label=label, value="…", run=panel.run))
    title = [Span(tr("Click whom to attack"), "muted")]
    if isinstance(weapon.run, OpenPanel):  # The rules warn of this attack, in the tip's first line.
        title = [Span(weapon.tip.partition("\n")[0], "minor", bold=True)]
    return tuple(title), tuple(tiles)


def _remarks(targets: Iterable[Tile]) -> str:
    """A tile seldom has room for its note."""
    names: dict[str, list[str]] = {}
    for tile in targets:
        for note in tile.notes:
            names.setdefault(note, []).append(tile.label)
    return "\n".join(f"{listed(each, 4)}: {note}" for note, each in names.items())


def _unlikely_targets(
    sheet: Sheet, weapon: str, opponents: Iterable[Sheet], table: Table
) -> dict[str, str]:
    """A word for each one whom the GM may not mean to attack."""
    hidden = {member.id for member in table.members if member.hidden}
    used = (each for each in getattr(sheet, "weapons", ()) if each.id == weapon)
    types = [name for each in used for name in weapon_types(each)]
    found = {}
    for each in opponents:
        if each.id in hidden:
            found[each.id] = tr("hidden")
        elif system_of(each).why_unable(each):
            found[each.id] = tr("cannot act")
        elif guard := guard_against(traits_of(each), *types):
            lessened = tr("takes at most {n}", n=guard.most) if guard.cap else tr("takes half")
            found[each.id] = tr("immune") if guard.immune else lessened
    return found


def _named_roll(sheet: Sheet, roll: NamedRoll) -> Tile:
    return Tile(
        key=f"named:{roll.id}",
        label=shortened(roll.name, 24),
        value=shortened(roll.in_brief, 12),
        tip=tr("Roll {dice}", dice=shortened(roll.dice, 80)),
        run=RollDice(sheet.id, roll.dice, roll.name),
    )


def _notes(sheet: Sheet) -> Iterator[Line]:
    for each in shared_part(sheet).abilities[:_MOST_LISTED]:
        spans = (Span(shortened(each.name), bold=True), Span(f"  {shortened(each.note, 200)}"))
        use = UseAbility(sheet.id, "abilities", each.id, rolls=True) if each.roll.strip() else None
        yield Line(key=f"ability:{each.id}", spans=spans, button=tr("Roll") if use else "", run=use)
    if notes := sheet.notes.strip():
        text = notes[:_NOTES_SHOWN] + ("…" if len(notes) > _NOTES_SHOWN else "")
        yield Line(key="notes", spans=(Span(text, "muted"),))
