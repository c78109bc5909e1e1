"""The one place where the windows name their rule systems."""

from typing import Any

from woundbox.core.system import S
from woundbox.gui.iapheia.view import IapheiaView
from woundbox.gui.mettle.view import MettleView
from woundbox.gui.system_view import SystemView

VIEWS: dict[str, SystemView[Any]] = {"iapheia": IapheiaView(), "mettle": MettleView()}


def view_of(sheet: S) -> SystemView[S]:
    return VIEWS[sheet.rules]
