"""The one place where the windows name their rule systems. Each is imported when first used."""

from collections.abc import MutableMapping
from typing import Any, cast

from woundbox.core.play import S
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.registry import PRESENTERS, Registry
from woundbox.gui.system_view import SystemView


def _iapheia() -> SystemView[Any]:
    from woundbox.gui.systems.iapheia.view import IapheiaView

    return IapheiaView()


def _mettle() -> SystemView[Any]:
    from woundbox.gui.systems.mettle.view import MettleView

    return MettleView()


VIEWS: Registry[SystemView[Any]] = Registry({"iapheia": _iapheia, "mettle": _mettle})
"""A system needs an entry only if it has panels of its own."""
PRESENTERS.maps.append(cast(MutableMapping[str, Presenter[Any]], VIEWS))


def view_of(sheet: S) -> SystemView[S]:
    if sheet.carried_system:
        from woundbox.gui.systems.rulefile.view import RuleFileView

        return cast(SystemView[S], RuleFileView(cast(Any, sheet)))
    return VIEWS.get(sheet.rules) or SystemView()
