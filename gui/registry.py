"""The one place where the windows name their rule systems."""

from typing import Any

from woundbox.core.play import S
from woundbox.gui.system_view import SystemView
from woundbox.gui.systems.iapheia.view import IapheiaView
from woundbox.gui.systems.mettle.view import MettleView

VIEWS: dict[str, SystemView[Any]] = {"iapheia": IapheiaView(), "mettle": MettleView()}


def view_of(sheet: S) -> SystemView[S]:
    return VIEWS[sheet.rules]
