"""Mettle's own panels. Those that a sheet does not start with are imported when opened."""

from collections.abc import Callable
from typing import Any, ClassVar

from woundbox.core.mettle.sheet import MettleSheet
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.system_view import SystemView
from woundbox.gui.systems.mettle.hit_panel import HitPanel
from woundbox.gui.widgets.panel import BasePanel


class MettleView(SystemView[MettleSheet]):
    """Makes Mettle's panels, and leads F1 to its rules."""

    box_size = 1.3
    starting_fields = ("max_health", "mettle", "base_ap", "attack", "defence")
    help_topics: ClassVar = {
        "rolls": ("rolls", "roll_panel", "weapons", "contest_panel", "form", "card:stats"),
        "harm": (
            "wounds",
            "hit_panel",
            "armour",
            "card:armour",
            "card:weapons",
            "health",
            "max_health",
            "stun",
            "protection",
            "HEADLINE",
            "WOUNDS",
        ),
        "hazards": ("hazards", "rolls_note", "end_scene", "HAZARDS", "NEXT"),
        "actions": ("boxes:ap", "ap", "base_ap", "max_ap", "spend", "recover", "POINTS"),
        "grappling": ("grapple", "escape", "hands"),
    }

    def hit_panel(self, handle: SheetHandle[MettleSheet]) -> HitPanel:
        return HitPanel(handle)

    def panel(self, handle: SheetHandle[MettleSheet], name: str, *arguments: Any) -> BasePanel:
        from woundbox.gui.systems.mettle.contest_panel import ContestPanel
        from woundbox.gui.systems.mettle.roll_panel import RollPanel

        panels: dict[str, Callable[..., BasePanel]] = {"contest": ContestPanel, "roll": RollPanel}
        return panels[name](handle, *arguments)

    def table_panel(self, table: TableHandle, name: str) -> BasePanel:
        from woundbox.gui.systems.mettle.blast_panel import BlastPanel

        return BlastPanel(*table.targets())
