"""Seating a character whom a player has offered from their own Woundbox."""

from woundbox.core.actions.restoring import Restore
from woundbox.core.actions.seating import Seat
from woundbox.core.files.paths import as_text
from woundbox.core.live.host import Guest
from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.presentation.rows import RecordLine
from woundbox.core.presentation.spans import Span
from woundbox.core.records import fresh_id, plain, with_ids
from woundbox.core.registry import system_of
from woundbox.core.sharing.differences import differences
from woundbox.core.sharing.reconcile import reconcile
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.handles import TableHandle

OFFER = "offer"
"""The name of the `OpenPanel` that answers one. Its arguments are a device and a verdict."""


def offer_lines(hosting: Hosting) -> list[RecordLine]:
    return [_line(hosting, guest, guest.offer) for guest in hosting.offers() if guest.offer]


def answer_offer(
    hosting: Hosting, handle: TableHandle, files: OpenFiles, device: str, verdict: str
) -> None:
    guest = next((each for each in hosting.offers() if each.device == device), None)
    if guest is None or (sheet := guest.offer) is None:
        return
    if verdict != "accept":
        hosting.answer_offer(guest, None)
    elif _comes_back(hosting, guest, sheet):
        who = sheet.id
        merged = _with_play_since(hosting, guest, sheet)
        name = tr("From the player’s own copy: {changes}", changes=_changes(hosting, merged))
        restore = Restore((plain(merged),), name)
        handle.runner.perform(restore, then=lambda *_: hosting.answer_offer(guest, who))
    else:
        if handle.state.find(sheet.id) or handle.state.table_of(sheet.id):
            sheet = with_ids(sheet, {sheet.id: fresh_id()})
        who = files.create(sheet, files.files[handle.who].path.parent, handle.who)
        seat = Seat({who: as_text(files.files[who].path)})
        handle.runner.perform(seat, then=lambda *_: hosting.answer_offer(guest, who))


def _comes_back(hosting: Hosting, guest: Guest, sheet: Sheet) -> bool:
    """A copy of someone else's file has their id too, and must not take their seat."""
    seated = hosting.state.sheets.get(sheet.id) if sheet.id in hosting.seats() else None
    if seated is None or seated.rules != sheet.rules:
        return False
    return guest.seat == sheet.id or seated.name == sheet.name


def _with_play_since(hosting: Hosting, guest: Guest, offered: Sheet) -> Sheet:
    base, now = guest.seated_when_offered, hosting.state.sheets[offered.id]
    who = offered.id
    merged = reconcile({who: base or now}, {who: now}, {who: offered}).documents[who]
    assert isinstance(merged, Sheet)
    return merged


def _changes(hosting: Hosting, merged: Sheet) -> str:
    found = list(differences(hosting.state.sheets[merged.id], merged))
    return listed(found, 8) or tr("no change")


def _line(hosting: Hosting, guest: Guest, sheet: Sheet) -> RecordLine:
    comes_back = _comes_back(hosting, guest, sheet)
    system = system_of(sheet)
    if comes_back:
        sheet = _with_play_since(hosting, guest, sheet)
    facts = "\n".join(f"{label}: {text}" for label, text in system.summary(sheet))
    detail = _changes(hosting, sheet) if comes_back else system.title
    player = shortened(sheet.player, 24) or tr("A player")
    title = tr("{player} offers {name}", player=player, name=shortened(sheet.called))
    accept = tr("Take the changes") if comes_back else tr("Seat them")
    return RecordLine(
        key=guest.device,
        spans=(Span(title, "accent", bold=True), Span(f" · {detail}")),
        tip=facts,
        chips=(
            Command("accept", accept, OpenPanel(OFFER, (guest.device, "accept"))),
            Command("decline", tr("Decline"), OpenPanel(OFFER, (guest.device, "decline"))),
        ),
    )
