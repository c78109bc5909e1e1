"""The tabs of a sheet. Each is built when it is first shown."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStyle, QStyleOptionTabWidgetFrame, QTabWidget, QWidget

from woundbox.core.actions.edits import AddRecord
from woundbox.core.display.commands import gain_xp
from woundbox.core.presentation.commands import EditRecord
from woundbox.core.presentation.forms import FormSection
from woundbox.core.sheet import redeclared
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.bindings import Binding
from woundbox.gui.widgets.drawer import Drawer
from woundbox.gui.widgets.editors import FormCard
from woundbox.gui.widgets.inputs import LineEdit, TypingBox
from woundbox.gui.widgets.layouts import GAP, Columns, column, reveal
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.windows.sheet.dice_card import DiceCard
from woundbox.gui.windows.sheet.editing_card import EditingCard
from woundbox.gui.windows.sheet.play_page import PlayPage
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
        self._play_page = PlayPage(
            handle,
            wounds=WoundsCard(handle, hit_panel=self.hit_panel),
            hit=self.drawer,
            dice=self.dice_card,
        )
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

    def edit(self, wanted: EditRecord) -> None:
        """Open a record's editor on the card in view that lists it."""
        if wanted.record:
            self._card_of(wanted.of).edit(wanted)
            return

        def edit_added(*_: object) -> None:
            self.setCurrentIndex(PLAY)
            self._card_of(wanted.of).edit_last(wanted.of)

        self._handle.runner.perform(AddRecord(self._handle.who, wanted.of), then=edit_added)

    def _card_of(self, of: str) -> EditingCard:
        cards = (self.currentWidget() or self).findChildren(EditingCard)
        return next(card for card in cards if of in card.lists)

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

    def _character(self) -> QWidget:
        from woundbox.gui.widgets.sections import section_card
        from woundbox.gui.windows.sheet.character_cards import abilities_card, magic_card

        handle, taken = self._handle, redeclared(self._handle.sheet)
        who = FormCard(handle, tr("Who"), ("name", "player", "concept"), across=1)
        who.add(PortraitButton(handle, self._reader, 9))
        first, *rest = self._view.character_cards(handle) or [()]
        last: list[QWidget] = [] if "spells" in taken else [magic_card(handle)]
        last.append(abilities_card(handle, on_play=False))
        if taken.keys().isdisjoint(("level", "xp", "magic_dice")):
            paths = ("level", "xp", "magic_dice")
            growth = FormSection(tr("Experience"), paths, command=gain_xp(handle.sheet))
            first = [*first, section_card(handle, growth)]
        groups = [[who], first, *rest, last]
        columns = [column(*cards, None, spacing=GAP) for cards in groups if cards]
        return Columns(columns, (12, *[19] * (len(columns) - 1)), main=1)

    def _gear(self) -> QWidget:
        from woundbox.gui.windows.sheet.gear_page import gear_page

        return gear_page(self._handle)

    def _journal(self) -> QWidget:
        from woundbox.gui.windows.sheet.journal import journal_page

        return journal_page(self._handle)

    def _house_rules(self) -> QWidget:
        from woundbox.gui.windows.sheet.house_rules import house_rules_page

        return house_rules_page(self._handle)
