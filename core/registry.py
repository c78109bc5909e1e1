"""The one place where the engine names its rule systems. Each is imported when first used."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, TypeVar

from woundbox.core.play import S, system_among
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.system import RuleSystem

if TYPE_CHECKING:
    from woundbox.core.rulefile.system import RuleFileSystem

T = TypeVar("T")


class Registry(MutableMapping[str, T]):
    """Objects by the key of their rule system. An entry may be a function that makes its object."""

    def __init__(self, entries: Mapping[str, T | Callable[[], T]]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: str) -> T:
        entry = self._entries[key]
        if callable(entry):
            entry = self._entries[key] = entry()
        return entry

    def __setitem__(self, key: str, value: T) -> None:
        self._entries[key] = value

    def __delitem__(self, key: str) -> None:
        del self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class Systems(Registry[RuleSystem[Any]]):
    """The rule systems that are written in Python. Those from files travel with their sheets."""

    @property
    def reserved_keys(self) -> tuple[str, ...]:
        """Those that no rule file may have. Windows and resources use the last two."""
        return (*self, "table", "shared")

    def from_text(self, text: str) -> "RuleFileSystem":
        """Raises `Mistake`."""
        from woundbox.core.rulefile.system import load

        return load(text, self.reserved_keys)


def _iapheia() -> RuleSystem[Any]:
    from woundbox.core.iapheia.system import Iapheia

    return Iapheia()


def _iapheia_presenter() -> Presenter[Any]:
    from woundbox.core.iapheia.presenter import IapheiaPresenter

    return IapheiaPresenter()


def _mettle() -> RuleSystem[Any]:
    from woundbox.core.mettle.system import Mettle

    return Mettle()


def _mettle_presenter() -> Presenter[Any]:
    from woundbox.core.mettle.presenter import MettlePresenter

    return MettlePresenter()


SYSTEMS = Systems({"iapheia": _iapheia, "mettle": _mettle})
PRESENTERS: ChainMap[str, Presenter[Any]] = ChainMap(
    Registry({"iapheia": _iapheia_presenter, "mettle": _mettle_presenter})
)
"""The windows add their views to the end of this chain, for systems that have no presenter here."""


def system_of(sheet: S) -> RuleSystem[S]:
    return system_among(SYSTEMS, sheet)


def presenter_of(sheet: S) -> Presenter[S]:
    carried = sheet.carried_system
    return carried.presenter if carried else PRESENTERS[sheet.rules]
