"""What a table can print besides everyone at it: those selected, and each encounter."""

from collections.abc import Sequence
from typing import NamedTuple

from woundbox.core.bestiary import sheet_of
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.shell.printing.renderer import Job

SELECTED_CARDS = "selected_cards"


class Offer(NamedTuple):
    """One choice in the print dialog."""

    title: str
    jobs: list[Job]
    file_name: str = ""


def encounter_key(encounter_id: str) -> str:
    return f"encounter:{encounter_id}"


def table_offers(table: Table, selected: Sequence[Sheet], foe: str = "") -> dict[str, Offer]:
    """`foe` may be the id of an entry of the bestiary, which is then offered by itself."""
    offers = {}
    if selected:
        names = listed([shortened(sheet.called, 20) for sheet in selected], 3)
        cards = tr("Selected, as cards: {names}", names=names)
        sheets = tr("Selected, as full sheets: {names}", names=names)
        offers[SELECTED_CARDS] = Offer(cards, [Job("extras", selected)])
        offers["selected_sheets"] = Offer(sheets, [Job("sheet", selected)])
    foes = {foe.id: sheet_of(foe) for foe in table.bestiary}
    if foes:
        offers["bestiary"] = Offer(
            tr("The campaign’s bestiary, as cards"), [Job("extras", [*foes.values()])]
        )
    if foe in foes:
        title = tr("A card for {name}", name=shortened(foes[foe].called))
        offers[foe] = Offer(title, [Job("extras", [foes[foe]])], foes[foe].called)
    for each in table.encounters:
        title = tr("Encounter: {name}", name=shortened(each.called))
        jobs = [Job("encounter", (), (table, each))]
        offers[encounter_key(each.id)] = Offer(title, jobs, each.called)
    return offers
