"""The tabs of a sheet. Each is built when it is first shown."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStyle, QStyleOptionTabWidgetFrame, QTabWidget, QWidget

from woundbox.core.pack import slots_used
from woundbox.core.registry import presenter_of
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.bindings import Binding
from woundbox.gui.widgets.drawer import Drawer
from woundbox.gui.widgets.editors import DerivedLabel, FormCard, editor_row
from woundbox.gui.widgets.inputs import LineEdit, TypingBox
from woundbox.gui.widgets.layouts import GAP, Columns, column, reveal, row
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.windows.sheet.cards import EMPTY_GEAR, GearCard, HazardsCard, LogCard, RollsCard
from woundbox.gui.windows.sheet.dice_card import DiceCard
from woundbox.gui.windows.sheet.portrait import PortraitButton
from woundbox.gui.windows.sheet.wounds import WoundsCard

PLAY, CHARACTER, GEAR, NOTES, HOUSE_RULES = range(5)


class SheetTabs(QTabWidget):
    """The Play, Character, Gear, Journal and House rules tabs."""

    def __init__(self, handle: SheetHandle[Any], reader: Worker) -> None:
        super().__init__()
        self.setObjectName("tabs")
        self.setAccessibleName(tr("Parts of the sheet"))
        self.tabBar().setAccessibleName(tr("Parts of the sheet"))
        self._handle, self._view = handle, view_of(handle.sheet)
        self._reader = reader
        self.hit_panel = self._view.hit_panel(handle)
        self.hit_panel.keep_open()
        self.drawer = Drawer(self.hit_panel)
        self.dice_card = DiceCard(handle)
        self._unbuilt: dict[int, Callable[[], QWidget]] = {}
        self._play_page = self._play()
        self.addTab(self._play_page, tr("Play"))
        for title, build in (
            (tr("Character"), self._character),
            (tr("Gear"), self._gear),
            (tr("Journal"), self._journal),
            (tr("House rules"), self._house_rules),
        ):
            self._unbuilt[self.addTab(QWidget(), title)] = build
        self.currentChanged.connect(self._build)

    def open_panel(self, panel: BasePanel) -> None:
        self.setCurrentIndex(PLAY)
        self.drawer.open(panel)

    def fields_on_play(self) -> set[str]:
        """The sheet's fields that have an editor on the Play tab."""
        return {each.path[0] for each in self._play_page.findChildren(Binding)}

    def enter(self) -> None:
        """Put the focus where a stray key does no harm."""
        page, target = self.currentWidget(), None
        if self.currentIndex() == PLAY:
            target = (self.drawer.panel or self.hit_panel).resume_at
        elif page and self.currentIndex() == NOTES:
            target = page.findChild(QWidget, "notes")
        (target or self).setFocus()

    def go_to(self, field: QWidget) -> None:
        self.setCurrentIndex(PLAY)
        self.drawer.shut()
        if self.drawer.panel and self.hit_panel.isAncestorOf(field):
            self.drawer.resume_panel()
            self._handle.runner.said.emit(tr("First confirm or cancel this roll."))
            return
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        if isinstance(field, TypingBox | LineEdit):
            (field.field if isinstance(field, TypingBox) else field).selectAll()
        reveal(field)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Qt sizes the pages only once they are on show, so all would first be laid out narrow.
        if not self.isVisible() and (page := self.widget(PLAY)) and (pages := page.parentWidget()):
            self.initStyleOption(option := QStyleOptionTabWidgetFrame())
            part = QStyle.SubElement.SE_TabWidgetTabContents
            pages.setGeometry(self.style().subElementRect(part, option, self))

    def _build(self, index: int) -> None:
        page = self.widget(index)
        if page and (build := self._unbuilt.pop(index, None)):
            page.setLayout(column(built := build()))
            built.show()  # Now, so that the focus can go there.

    def _edit_last(self, name: str) -> None:
        from woundbox.gui.widgets.records import RecordsView

        self.setCurrentIndex(GEAR)
        if view := self.findChild(RecordsView, f"records:{name}"):
            view.edit_last()

    def _play(self) -> Columns:
        handle = self._handle
        gear = [GearCard(handle, name, self._edit_last) for name in handle.display.gear]
        left: list[QWidget] = (
            [RollsCard(handle), *gear] if presenter_of(handle.sheet).rolls_title else [*gear]
        )
        log = LogCard(handle)
        columns = [
            column(*left, stretch=left[-1] if left else None, spacing=GAP),
            column(
                WoundsCard(handle, hit_panel=self.hit_panel),
                self.drawer,
                stretch=self.drawer,
                spacing=GAP,
            ),
            column(HazardsCard(handle), self.dice_card, log, stretch=log, spacing=GAP),
        ]
        return Columns(columns, (13, 24, 14), main=1)

    def _character(self) -> QWidget:
        who = FormCard(self._handle, tr("Who"), ("name", "player", "concept"), across=1)
        who.add(PortraitButton(self._handle, self._reader, 9))
        first, *rest = self._view.character_cards(self._handle) or [()]
        groups = [[who], first, *rest]
        columns = [column(*cards, None, spacing=GAP) for cards in groups]
        return Columns(columns, (12, *[19] * (len(columns) - 1)), main=1)

    def _gear(self) -> QWidget:
        from woundbox.gui.widgets.records import RecordsCard

        handle = self._handle
        inventory = RecordsCard(
            handle, "inventory", tr("What is carried goes here, with its slots.")
        )
        used = DerivedLabel(handle, "slots_used", tr("Slots used"), slots_used)
        inventory.add(row(used, editor_row(handle, "slots"), stretch=used))
        cards = [RecordsCard(handle, name, EMPTY_GEAR[name]) for name in handle.display.gear]
        own = [
            RecordsCard(
                handle, "tracks", tr("Your own rows of boxes, such as ammunition, go here.")
            ),
            RecordsCard(handle, "named_rolls", tr("Rolls to keep as buttons under Dice go here.")),
        ]
        return Columns([column(*cards, inventory, *own, None, spacing=GAP)], (20,))

    def _journal(self) -> QWidget:
        from woundbox.gui.windows.sheet.journal import journal_page

        return journal_page(self._handle)

    def _house_rules(self) -> QWidget:
        # In a row, since a column would work out its height for more width than it takes.
        from woundbox.gui.windows.sheet.house_rules import HouseRulesCard

        line = row(card := HouseRulesCard(self._handle), stretch=card)
        line.addStretch()
        return Columns([column(line, None)], (20,))
