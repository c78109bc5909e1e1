"""Iapheia's own panels. Those that a sheet does not start with are imported when opened."""

from collections.abc import Callable
from typing import Any, ClassVar

from woundbox.core.iapheia.sheet import ROLLED_STATS, IapheiaSheet
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.system_view import SystemView
from woundbox.gui.systems.iapheia.hit_panel import HitPanel
from woundbox.gui.widgets.panel import BasePanel


class IapheiaView(SystemView[IapheiaSheet]):
    """Makes Iapheia's panels, and leads F1 to its rules."""

    starting_fields = (*(f"stats.{stat}" for stat in ROLLED_STATS), "max_grit")
    help_topics: ClassVar = {
        "rolls": (
            "rolls",
            "rolls_note",
            "weapons",
            "attack_panel",
            "check_panel",
            "form",
            "card:skills",
        ),
        "pain": ("headline", "armour", "card:armour", "base_pt", "pt_now", "HEADLINE"),
        "damage": (
            "hit_panel",
            "blast_panel",
            "boxes:grit",
            "grit",
            "max_grit",
            "grit_choices",
            "refill_grit",
            "card:weapons",
            "POINTS",
        ),
        "wounds": ("wounds", "hazards", "grazes", "WOUNDS", "HAZARDS"),
        "time": ("first_aid", "rest", "rest_and_wait", "aid_panel", "triage_panel", "NEXT"),
    }

    def hit_panel(self, handle: SheetHandle[IapheiaSheet]) -> HitPanel:
        return HitPanel(handle)

    def panel(self, handle: SheetHandle[IapheiaSheet], name: str, *arguments: Any) -> BasePanel:
        from woundbox.gui.systems.iapheia.aid_panel import AidPanel
        from woundbox.gui.systems.iapheia.attack_panel import AttackPanel
        from woundbox.gui.systems.iapheia.check_panel import CheckPanel

        panels: dict[str, Callable[..., BasePanel]] = {
            "first_aid": AidPanel,
            "attack": AttackPanel,
            "check": CheckPanel,
        }
        return panels[name](handle, *arguments)

    def table_panel(self, table: TableHandle, name: str) -> BasePanel:
        from woundbox.gui.systems.iapheia.blast_panel import BlastPanel
        from woundbox.gui.systems.iapheia.triage_panel import TriagePanel

        return BlastPanel(*table.targets()) if name == "blast" else TriagePanel(table.runner)
