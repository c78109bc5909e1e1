"""The one place where the engine names its rule systems."""

from typing import Any

from woundbox.core.iapheia.system import Iapheia
from woundbox.core.mettle.system import Mettle
from woundbox.core.play import S
from woundbox.core.system import RuleSystem

SYSTEMS: dict[str, RuleSystem[Any]] = {system.key: system for system in (Iapheia(), Mettle())}


def system_of(sheet: S) -> RuleSystem[S]:
    return SYSTEMS[sheet.rules]
