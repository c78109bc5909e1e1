"""Making the panel that a command names, for one character."""

from typing import Any

from woundbox.core.presentation.commands import OpenPanel
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.panel import BasePanel


def character_panel(handle: SheetHandle[Any], wanted: OpenPanel) -> BasePanel:
    if wanted.name == "hazard":
        from woundbox.gui.windows.hazard_panel import HazardPanel

        return HazardPanel(handle, *map(str, wanted.arguments))
    view = view_of(handle.sheet)
    if wanted.name == "hit":
        return view.hit_panel(handle)
    return view.panel(handle, wanted.name, *wanted.arguments)
