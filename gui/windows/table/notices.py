"""What a table's banners say when nobody has asked anything."""

from functools import partial
from pathlib import Path

from woundbox.core import table_report
from woundbox.core.actions.seating import AdoptDate, CatchUp, SetAway
from woundbox.core.clock import date_text, span_text
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.registry import VIEWS
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.windows.table.row_summary import RowSummaries


def remedies(handle: TableHandle) -> list[Reply]:
    watched = table_report.watched_sheets(handle.table, handle.game.sheets)
    found = (view.table_remedy(watched) for view in VIEWS.values())
    return [Reply(each.label, partial(handle.run, each), primary=True) for each in found if each]


def standing(handle: TableHandle, summaries: RowSummaries) -> Notice:
    table = handle.table
    watched = table_report.watched_sheets(table, handle.game.sheets)
    missing = [
        Path(m.path or "").stem
        for m in table.members
        if not m.away and m.id not in handle.game.sheets
    ]
    absent = tr("Missing, so not on the clock: {names}.", names=listed(missing)) if missing else ""
    if missing and not watched:
        return Notice(tr("No party here."), absent, "serious")
    if not watched:
        return Notice(
            tr("No party here."), tr("Warnings cover the party; the Play menu can widen them.")
        )
    found = table_report.standing(watched, lambda sheet: summaries.of(sheet).outlook)
    return Notice(
        found.title,
        f"{found.text} {absent}".strip(),
        "serious" if missing and found.tone != "grave" else found.tone,
        tuple(remedies(handle)),
    )


def out_of_step(handle: TableHandle) -> Notice | None:
    """The first who is at the table with another date, and what catching up would do to them."""
    clock = handle.table.clock
    sheet = next((sheet for sheet in handle.present() if sheet.clock != clock), None)
    if sheet is None:
        return None
    name, gap = shortened(sheet.called), span_text(abs(clock - sheet.clock))
    replies = [
        Reply(tr("Set the date only"), partial(handle.run, AdoptDate(sheet.id))),
        Reply(tr("Mark Away"), partial(handle.run, SetAway((sheet.id,), True))),
    ]
    if sheet.clock > clock:
        text = tr(
            "The sheet says {date}. Setting the date keeps its countdowns.",
            date=date_text(sheet.clock),
        )
        return Notice(
            tr("{name} is {gap} ahead.", name=name, gap=gap), text, "accent", tuple(replies)
        )
    events = handle.runner.preview(CatchUp(sheet.id)).events[1:]
    text = tr("Catching up changes nothing else.")
    if events:
        text = tr("Catching up: {events}.", events=listed([event.line for event in events], 4))
    dangerous = any(event.danger for event in events)
    replies.insert(0, Reply(tr("Catch up"), partial(handle.run, CatchUp(sheet.id)), not dangerous))
    title = tr("{name} is {gap} behind.", name=name, gap=gap)
    return Notice(title, text, "grave" if dangerous else "accent", tuple(replies))
