"""A table as presentation data: its banners and its commands."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from woundbox.core import table_report
from woundbox.core.actions import extras, seating, turns
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.rest import AllRested, AllSleep
from woundbox.core.clock import date_text, span_text
from woundbox.core.display.row_summary import RowSummaries
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.commands import ATTACK_KEYS, Command, OpenPanel
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.table import SIDES, Member, Table, opponents_of, present_at
from woundbox.core.text import listed, shortened, tr

ADD_EXTRAS = Command("add_extras", tr("Add extras…"), OpenPanel("extras"))
COMPARE_RULES = Command("rules", tr("Compare house rules…"), OpenPanel("house_rules"))
DOWNTIME = Command(
    "downtime", tr("Downtime…"), OpenPanel("downtime"), tr("Pass days of rest and healing.")
)
GROUP_ATTACK = OpenPanel("group_attack")
GROUP_COMMANDS = (
    Command("group_roll", tr("Ask for a roll…"), OpenPanel("group_roll"), section="rows"),
    Command("group_hazard", tr("Hazard…"), OpenPanel("group_hazard"), section="rows"),
)
REMOVE_DEAD = Command(
    "remove_dead", tr("Remove the dead"), extras.RemoveDead(), tr("The party’s dead stay.")
)
_SLEEP = Command("sleep_all", tr("Everyone sleeps the night"), AllSleep())


def clock_text(table: Table) -> str:
    return date_text(table.clock) + (" · " + tr("Round {n}", n=table.round) if table.round else "")


def turn_command(table: Table) -> Command:
    """The next turn or, where nobody has a place in the order yet, the roll for one."""
    if any(member.initiative is not None for member in table.members):
        return Command("next_turn", tr("Next turn"), turns.NextTurn(None))
    return Command("next_turn", tr("Roll turn order"), turns.RollTurnOrder())


def system_commands(sheets: Iterable[Sheet]) -> list[Command]:
    """What these sheets' rule systems offer at a table. Of two with one key, the first counts."""
    found: dict[str, Command] = {}
    for presenter in _presenters(sheets):
        for command in presenter.table_commands():
            found.setdefault(command.key, command)
    return [*found.values(), _SLEEP] if found else []


def _presenters(sheets: Iterable[Sheet]) -> list[Presenter[Any]]:
    return [presenter_of(sheet) for sheet in {sheet.rules: sheet for sheet in sheets}.values()]


def selection_commands(selected: Sequence[Sheet], table: Table, state: State) -> list[Command]:
    """What a table offers with these rows selected. Of two systems, the selection's counts."""
    commands = system_commands((*selected, *present_at(table, state.sheets)))
    if _attack_together(selected, table, state):
        commands = [replace(c, run=GROUP_ATTACK) if c.keys == ATTACK_KEYS else c for c in commands]
    return [*commands, *GROUP_COMMANDS] if table.members else commands


def of_first_side(selected: Sequence[Sheet], table: Table) -> list[Sheet]:
    """Those who are on the side of the first."""
    sides = {member.id: member.side for member in table.members}
    return [sheet for sheet in selected if sides.get(sheet.id) == sides.get(selected[0].id)]


def _attack_together(selected: Sequence[Sheet], table: Table, state: State) -> bool:
    """Two of one side who have no opponent can only mean that one attacks the other."""
    if len(selected) < 2 or len(of_first_side(selected, table)) < 2:
        return False
    return len(selected) > 2 or bool(opponents_of(selected[0], table, state.sheets))


def turn_options(table: Table) -> list[tuple[Command, bool]]:
    """Each option's command, which switches it, and whether it is on."""
    by_side = Command(
        "by_side",
        tr("Turn order by side"),
        turns.OrderBySide(not table.by_side),
        tr("One d20 for each side. Whoever joins takes their side’s place."),
    )
    skip = Command(
        "skip_unable",
        tr("Skip those who cannot act"),
        Edit(table.id, ("skip_unable",), not table.skip_unable),
        tr("Next turn passes over them. The dead and those Away are always skipped."),
    )
    return [(by_side, table.by_side), (skip, table.skip_unable)]


def side_commands(members: Sequence[Member]) -> list[Command]:
    who = tuple(member.id for member in members)
    return [Command(f"side:{key}", name, seating.SetSide(who, key)) for key, name in SIDES.items()]


def seat_commands(members: Sequence[Member], state: State) -> list[Command]:
    who = tuple(member.id for member in members)
    away, commands = all(m.away for m in members), []
    if with_sheets := tuple(each for each in who if each in state.sheets):
        label = tr("Back at the table") if away else tr("Away")
        commands.append(Command("away", label, seating.SetAway(with_sheets, not away)))
        tip = tr("Add an unhurt extra like each, numbered on.")
        commands.append(Command("duplicate", tr("Duplicate"), extras.Duplicate(with_sheets), tip))
    return [*commands, Command("unseat", tr("Remove from the table"), seating.Unseat(who))]


def table_remedies(table: Table, state: State) -> tuple[Command, ...]:
    """What to offer beside a warning about those whom the table watches."""
    watched = table_report.watched_sheets(table, state.sheets)
    found = (presenter.table_remedy(watched) for presenter in _presenters(watched))
    return tuple(replace(each, primary=True) for each in found if each)


def table_banner(table: Table, state: State, summaries: RowSummaries) -> BannerContent:
    found = table_report.standing(table, state.sheets, lambda sheet: summaries.of(sheet).outlook)
    title, ink, sentences = found.title, found.tone, [found.text]
    present = [member for member in table.members if not member.away]
    missing = [Path(m.path or "").stem for m in present if m.id not in state.sheets]
    if not any(who in state.sheets for who in table.watched()):
        title = tr("No party here.")
        if not missing:
            hint = tr("Only the party is warned about. To include everyone, see the Play menu.")
            sentences.append(hint)
    if missing:
        sentences.append(tr("Missing, so not on the clock: {names}.", names=listed(missing)))
        ink = "grave" if ink == "grave" else "serious"
    commands = table_remedies(table, state)
    unplaced = (state.sheets.get(m.id) for m in present if table.round and m.initiative is None)
    if names := [shortened(sheet.called) for sheet in unplaced if sheet and not sheet.dead]:
        sentences.append(tr("No turn number, so skipped: {names}.", names=listed(names)))
        commands += (Command("roll_rest", tr("Roll for them"), turns.RollTurnOrder()),)
    watched = table_report.watched_sheets(table, state.sheets)
    if rests := tuple(filter(None, (summaries.of(sheet).rest_on_offer for sheet in watched))):
        names = [shortened(state.sheets[each.who].called) for each in rests]
        sentences.append(tr("There has been time to rest for {names}.", names=listed(names, 4)))
        commands += (Command("rested", tr("Count it as rest"), AllRested(rests)),)
    return BannerContent(title, " ".join(filter(None, sentences)), ink, commands)


def out_of_step_banner(table: Table, state: State) -> BannerContent | None:
    """About one sheet whose date differs from the table's, and what catching up would do.

    One that is behind comes first: it needs an answer, while one that is ahead just waits.
    """
    differing = (s for s in present_at(table, state.sheets) if s.clock != table.clock)
    sheet = min(differing, key=lambda each: each.clock > table.clock, default=None)
    if sheet is None:
        return None
    name, gap = shortened(sheet.called), span_text(abs(table.clock - sheet.clock))
    commands = (
        Command("adopt_date", tr("Set the date only"), seating.AdoptDate(sheet.id)),
        Command("away", tr("Mark Away"), seating.SetAway((sheet.id,), True)),
    )
    if sheet.clock > table.clock:
        text = tr(
            "No time passes for them until the table reaches {date}."
            " Setting the date ends the wait and keeps their countdowns.",
            date=date_text(sheet.clock),
        )
        title = tr("{name} is {gap} ahead, and waits for the table.", name=name, gap=gap)
        return BannerContent(title, text, "accent", commands)
    events = state.preview(table.id, seating.CatchUp(sheet.id)).events[1:]
    text = tr("Catching up passes that time for them, and nothing falls due in it.")
    if events:
        text = tr("Catching up: {events}.", events=listed([event.line for event in events], 4))
    dangerous = any(event.danger for event in events)
    catch_up = Command("catch_up", tr("Catch up"), seating.CatchUp(sheet.id), primary=not dangerous)
    title = tr("{name} is {gap} behind.", name=name, gap=gap)
    return BannerContent(title, text, "grave" if dangerous else "accent", (catch_up, *commands))
