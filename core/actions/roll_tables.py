"""Rolling on a user's own table, by hand or because a wound has landed."""

from collections.abc import Container
from contextlib import nullcontext
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from woundbox.core.actions.edits import appended
from woundbox.core.actions.rolls import MOST_DICE_KEPT, dice_to_roll
from woundbox.core.clock import DAY, LONGEST_SPAN, span_text
from woundbox.core.dice.source import noting_called
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id
from woundbox.core.sheet import Hazard, RollTable, Scar, Sheet, redeclared, shared_part
from woundbox.core.text import folded, listed, number, shortened, tr

if TYPE_CHECKING:
    from woundbox.core.dice.expression import Expression
    from woundbox.core.roll_tables import TableRow


class RollOnTable(Action, frozen=True):
    """Roll on one of a character's tables, and leave what the row says."""

    who: str
    table: str

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        table = by_id(shared_part(sheet).roll_tables, self.table)
        _roll(play, sheet, table, *read_table(table, sheet))
        return tr("Roll on {table}", table=shortened(table.called))


class ShareRollTable(Action, frozen=True):
    """Give one character's table to the party. It replaces any of theirs with that name."""

    reversible: ClassVar[bool] = False
    who: str
    table: str

    def run(self, play: Play) -> str:
        table = by_id(shared_part(play.sheet(self.who)).roll_tables, self.table)
        party = (m.id for m in play.the_table().members if m.side == "party" and m.id != self.who)
        sheets = [s for s in map(play.find, party) if s and "roll_tables" not in redeclared(s)]
        if not sheets:
            raise Refusal(tr("Nobody else is in the party."))
        for sheet in sheets:
            own = table if table.on_wound in sheet.wound_kinds() else replace(table, on_wound="")
            others = (each for each in sheet.roll_tables if each.id != table.id)
            kept = tuple(each for each in others if folded(each.name) != folded(table.name))
            play.update(sheet, roll_tables=appended(kept, own))
        names = listed([shortened(sheet.called) for sheet in sheets])
        play.tell(
            play.sheet(self.who), shortened(table.called), tr("given to {names}", names=names)
        )
        return tr("Give {table} to the party", table=shortened(table.called))

    def by_player(self, who: str, sheets: Container[str]) -> None:
        return None


def read_table(table: RollTable, sheet: Sheet) -> "tuple[Expression, list[TableRow]]":
    """With no dice of its own, it has one die as large as its last row. Raises `Refusal`."""
    from woundbox.core.roll_tables import Terms, rows_in

    terms = Terms(sheet.stat_titles(), sheet.options.round_seconds)
    if not (rows := rows_in(table.rows, terms)):
        raise Refusal(tr("It has no rows yet."))
    last = max(row.most if row.most < 10**7 else row.least for row in rows)
    return dice_to_roll(table.dice.strip() or f"d{last}", sheet), rows


def hazard_of(row: "TableRow", sheet: Sheet) -> Hazard:
    """With no timer yet."""
    harder_dice, harder_target = sheet.hindrance
    dice, target = -row.dice_better * harder_dice, -row.easier_by * harder_target
    return Hazard(id="row", name=row.words, dice=dice, target=target, stat=row.stat)


def wound_landed(play: Play, who: str, *kinds: str) -> None:
    """Roll on each table that waits for one of these `Sheet.wound_kinds`. Call it last."""
    sheet = play.sheet(who)
    for table in () if sheet.dead else shared_part(sheet).roll_tables:
        if not (table.on_wound and table.on_wound in kinds):
            continue
        # Faces that were typed for an action on several belong to its own rolls.
        is_alone = len(play.consulted) == 1 and not play.unwritten
        try:
            expression, rows = read_table(table, sheet)
        except Refusal as refusal:
            play.tell(sheet, shortened(table.called), tr("not rolled"), why=str(refusal))
            continue
        if play.dice.is_trial and not (is_alone and play.dice.has_typed_left):
            play.tell(sheet, tr("Then a roll on {table}", table=shortened(table.called)))
            continue
        with nullcontext() if is_alone else play.dice.by_program():
            _roll(play, play.sheet(who), table, expression, rows)


def _roll(
    play: Play, sheet: Sheet, table: RollTable, expression: "Expression", rows: "list[TableRow]"
) -> None:
    title = shortened(table.called, 60)
    total, dice = expression.roll(play.dice, sheet.id, title, f"table {table.id}")
    row = next((each for each in rows if each.least <= total <= each.most), None)
    outcome, why = row.words if row else tr("not on the table"), ""
    if row and row.leaves == "scar" and "scars" not in redeclared(sheet):
        scar = Scar(id=play.new_id(), name=row.words, day=play.now(sheet) // DAY + 1)
        play.update(sheet, scars=appended(sheet.scars, scar))
        why = tr("It leaves a scar.")
    elif row and row.leaves == "hazard":
        seconds, rolled = row.seconds, ""
        if row.time_dice:
            purpose, key = f"{shortened(row.words)}, {tr('how long')}", f"table {table.id} time"
            times, more = dice_to_roll(row.time_dice, sheet).roll(play.dice, sheet.id, purpose, key)
            seconds, dice = min(LONGEST_SPAN, seconds * max(1, times)), [*dice, *more]
            rolled = f" ({row.time_dice})"
        due = play.now(sheet) + seconds if seconds else None
        hazard = replace(hazard_of(row, sheet), id=play.new_id(), due=due)
        play.update(sheet, hazards=appended(sheet.hazards, hazard))
        lasts = tr("It lasts {time}", time=span_text(seconds)) if due else tr("Until taken off")
        effect = play.system(sheet).hazard_effect(sheet, hazard)
        why = ". ".join(filter(None, (effect, lasts + rolled))) + "."
    text = noting_called(f"{title}, {number(total)}", dice)
    tone: Tone = "serious" if row and row.leaves else "plain"
    play.tell(sheet, text, outcome, tone, why=why, dice=dice[:MOST_DICE_KEPT])
