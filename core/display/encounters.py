"""A table's encounters as lines: the list, and the waves of the one that is open."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from woundbox.core.actions import encounters as actions
from woundbox.core.actions.edits import Edit
from woundbox.core.presentation.commands import Ask, Command, OpenPanel
from woundbox.core.presentation.rows import LESS, MORE, RecordLine
from woundbox.core.presentation.spans import Span
from woundbox.core.table import SIDES, Encounter, Group, Table, Wave
from woundbox.core.text import listed, shortened, tr


def foe_names(table: Table) -> dict[str, str]:
    names = {foe.id: str(foe.sheet.get("name", "")).strip() for foe in table.bestiary}
    return {key: shortened(name or tr("Unnamed")) for key, name in names.items()}


def start_command(encounter: Encounter) -> Command | None:
    if encounter.is_in_play:
        return None
    label = tr("Run again") if encounter.was_run else tr("Start")
    tip = tr("Send its first wave to the table.")
    return Command("start", label, actions.StartEncounter(encounter.id), tip)


def encounter_commands(table: Table, encounter: Encounter) -> list[Command]:
    key, position = encounter.id, table.encounters.index(encounter)
    finish = Command("finish", tr("Mark as over"), actions.FinishEncounter(key))
    up = Command("move_up", tr("Move up"), actions.MoveEncounter(key, position - 1))
    return [
        start_command(encounter) or finish,
        Command("print_encounter", tr("Print…"), OpenPanel("print_encounter", (key,))),
        Command("duplicate", tr("Duplicate"), actions.AddEncounter(key)),
        *([up] if position else []),
        Command("delete", tr("Delete"), actions.RemoveEncounter(key)),
    ]


def encounter_lines(
    table: Table, encounters: Iterable[Encounter], forecasts: Mapping[str, str]
) -> Iterator[RecordLine]:
    """A line for each, and one for each wave that is still to come in those in play."""
    names = foe_names(table)
    for each in encounters:
        groups = [group for wave in each.waves for group in wave.groups]
        start, text = start_command(each), _groups_text(groups, names) or tr("No foes yet")
        title = Span(shortened(each.called, 60), bold=True)
        forecast = [Span(f"\n{forecasts[each.id]}")] if each.id in forecasts else []
        yield RecordLine(
            key=each.id,
            spans=(title,) if start else (title, Span("  " + tr("in play"), "accent")),
            body=(Span(text, "muted"), *forecast) if start else (),
            chips=(start,) if start else (),
            tip="\n".join(filter(None, (shortened(each.notes, 400), tr("Click to open.")))),
            run=OpenPanel("encounter", (each.id,)),
            menu=tuple(encounter_commands(table, each)),
            ruled=True,
        )
        for place, wave in enumerate(each.waves, 1):
            if each.is_in_play and wave.groups and not wave.sent:
                text = tr("Wave {n}: {foes}", n=place, foes=_groups_text(wave.groups, names))
                yield RecordLine(
                    key=f"{each.id}:{wave.id}",
                    spans=(Span(text, "muted"),),
                    chips=(_send(each, wave),),
                    run=OpenPanel("encounter", (each.id,)),
                )


def wave_lines(table: Table, encounter: Encounter, chosen: str) -> Iterator[RecordLine]:
    """`chosen` is the id of the wave that the bestiary adds to."""
    names = foe_names(table)
    for place, wave in enumerate(encounter.waves, 1):
        groups = [group for group in wave.groups if group.id in names]
        hint = (
            tr("Click + beside a foe in the bestiary.") if wave.id == chosen else tr("Nobody yet")
        )
        line = _wave_line(table, encounter, wave, place, wave.id == chosen)
        yield line if groups else replace(line, body=(Span(hint, "muted"),))
        for group in groups:
            yield _group_line(table, encounter, wave, group, names[group.id])


def _wave_line(
    table: Table, encounter: Encounter, wave: Wave, place: int, is_chosen: bool
) -> RecordLine:
    path = ("encounters", encounter.id, "waves", wave.id, "hidden")
    hide = Command(
        "hidden",
        tr("Let it arrive in sight") if wave.hidden else tr("Let it arrive hidden"),
        Edit(table.id, path, not wave.hidden),
        tr("For the whole wave. To hide only one kind of foe, right-click it."),
        short=tr("Show") if wave.hidden else tr("Hide"),
    )
    send = _send(encounter, wave)
    remove = Command("remove", tr("Remove this wave"), actions.RemoveWave(encounter.id, wave.id))
    state = tr("sent in") if wave.sent else tr("hidden") if wave.hidden else ""
    title = Span(tr("Wave {n}", n=place), "accent" if is_chosen else "plain", bold=True)
    return RecordLine(
        key=wave.id,
        spans=(title, Span(f"  {state}", "muted")),
        chips=() if wave.sent else (hide, send) if encounter.is_in_play else (hide,),
        tip=tr("Click to add foes to this wave."),
        run=OpenPanel("encounter", (encounter.id, wave.id)),
        menu=(send, hide, remove),
        ruled=True,
    )


def _group_line(
    table: Table, encounter: Encounter, wave: Wave, group: Group, name: str
) -> RecordLine:
    change = actions.ChangeGroup(encounter.id, wave.id, group.id, 1)
    path = ("encounters", encounter.id, "waves", wave.id, "groups", group.id)
    how_many = Ask(
        title=f"{name}.",
        text=tr("How many?"),
        button=tr("Set"),
        action=Edit(table.id, (*path, "count"), 1),
        field="value",
        initial=str(group.count),
    )
    sides = (
        Command(f"side:{key}", tr("Side: {side}", side=side), Edit(table.id, (*path, "side"), key))
        for key, side in SIDES.items()
        if key != group.side
    )
    hide = Command(
        "hidden",
        tr("Arrives in sight") if group.hidden else tr("Arrives hidden"),
        Edit(table.id, (*path, "hidden"), not group.hidden),
    )
    return RecordLine(
        key=f"{wave.id}:{group.id}",
        spans=(Span(name), Span("".join(f"  {tag}" for tag in group.tags), "muted")),
        note=str(group.count),
        chips=(
            Command("less", tr("One fewer"), replace(change, by=-1), short=LESS),
            Command("more", tr("One more"), change, short=MORE),
        ),
        tip=tr("Click to see or edit. Right-click to hide it from the players."),
        run=OpenPanel("foe", (group.id,)),
        menu=(
            Command("count", tr("How many…"), how_many),
            hide,
            *sides,
            Command("remove", tr("Take out"), replace(change, by=-group.count)),
        ),
    )


def _send(encounter: Encounter, wave: Wave) -> Command:
    tip = tr("Players will not see them.") if wave.hidden else ""
    return Command("send", tr("Send in"), actions.SendWave(encounter.id, wave.id), tip)


def _groups_text(groups: Iterable[Group], names: dict[str, str]) -> str:
    counts: dict[str, int] = {}
    for group in groups:
        if group.id in names:
            counts[group.id] = counts.get(group.id, 0) + group.count
    texts = [names[key] if n == 1 else f"{n}\u00a0×\u00a0{names[key]}" for key, n in counts.items()]
    return listed(texts, 5) if texts else ""
