"""The widgets that a rule system may give the windows. The defaults draw its presentation."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtWidgets import QWidget

from woundbox.core.play import S
from woundbox.core.presentation.presenter import Headline as Headline
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.registry import presenter_of
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.widgets.editors import editor_row
from woundbox.gui.widgets.layouts import column, holding
from woundbox.gui.widgets.panel import BasePanel, Panel


class SystemView(Presenter[S]):
    """Makes the panels that one rule system needs of its own.

    It is also a `Presenter`: for a system with none in `core`, the view's own methods are used.
    """

    box_size: ClassVar[float] = 1.7
    """In lines of text."""
    help_topics: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each heading in the reference, the names of the widgets from which F1 leads there."""
    starting_fields: tuple[str, ...] = ()
    """Which fields of its `sections` the New character page has. With none, all of its own."""

    def hit_panel(self, handle: SheetHandle[S]) -> Panel[S]:
        from woundbox.gui.widgets.amount_panel import AmountPanel

        return AmountPanel(handle)

    def panel(self, handle: SheetHandle[S], name: str, *arguments: Any) -> BasePanel:
        """The panel that an `OpenPanel` of this system's presenter names."""
        raise NotImplementedError(name)

    def table_panel(self, table: TableHandle, name: str) -> BasePanel:
        """The same for one of its table commands. It may raise `Refusal`."""
        raise NotImplementedError(name)

    def rolls_extra(self, handle: SheetHandle[S]) -> QWidget | None:
        """What goes under the tiles on the Play tab."""
        rows = [editor_row(handle, name) for name in presenter_of(handle.sheet).roll_fields]
        return holding(column(*rows)) if rows else None

    def character_cards(self, handle: SheetHandle[S]) -> Sequence[Sequence[QWidget]]:
        """Further columns of cards for the Character tab."""
        from woundbox.gui.widgets.sections import section_card

        columns = presenter_of(handle.sheet).sections(handle.sheet)
        return [[section_card(handle, section) for section in each] for each in columns]
