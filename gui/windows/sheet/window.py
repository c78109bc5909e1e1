"""One character's window."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenu, QWidget

from woundbox.core import status
from woundbox.core.actions.hazards import EndScene
from woundbox.core.clock import date_text
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import Command, SheetHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.style import theme
from woundbox.gui.style.settings import Placement
from woundbox.gui.system_view import HIT_KEYS
from woundbox.gui.widgets.commands import MenuItem, add_choice, add_commands, add_item
from woundbox.gui.widgets.controls import Button, holds_focus, is_digit
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import TitleEdit
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.sheet.commands import character_commands, keep_as_template, life_or_death
from woundbox.gui.windows.sheet.compact import CompactTitle, compact_body
from woundbox.gui.windows.sheet.portrait import PortraitButton
from woundbox.gui.windows.sheet.tabs import CHARACTER, HOUSE_RULES, PLAY, SheetTabs

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager
    from woundbox.gui.shell.palette.entries import Entry


_FULL_SIZE, _COMPACT_SIZE = (62, 41), (21, 21)
_COMPACT_KEYS = "Ctrl+Shift+M" if sys.platform == "darwin" else "Ctrl+M"  # There, it minimises.


class SheetWindow(DocumentWindow):
    def __init__(self, desk: "WindowManager", document_id: str) -> None:
        super().__init__(desk, document_id, who=document_id)
        self.handle: SheetHandle[Any] = SheetHandle(self.runner, document_id, self)
        self._view, self._is_new = view_of(self.handle.sheet), not self.handle.sheet.name
        self.runner.remedies = self._remedies
        self.name_field = TitleEdit(tr("Name"), tr("Name"), name="title")
        Binding(self.handle, ("name",), self.name_field)
        buttons: list[QWidget] = []
        if self._view.counts_scenes:
            buttons.append(Button(tr("End Scene"), self._end_scene, name="end_scene"))
        self.header = Header(
            PortraitButton(self.handle, 3), self.name_field, self.timekeeper, buttons
        )
        self.tabs = SheetTabs(self.handle)
        self.handle.panel_wanted.connect(self._open_panel)
        self.lay_out(self.tabs)
        self._compact_parts: list[QWidget] = []
        for index in range(self.tabs.count()):
            label, show = self.tabs.tabText(index), partial(self._show_tab, index)
            add_item(self.menus.view, label, show, f"Ctrl+{index + 1}", name=f"tab:{index}")
        self._compact = add_choice(
            self.menus.view, tr("&Compact"), self._toggle_compact, "compact", keys=_COMPACT_KEYS
        )
        self.bind_keys(self.commands())
        self.name_field.returnPressed.connect(self._leave_name)
        self.tabs.tabBarClicked.connect(self._leave_name)
        keep = partial(keep_as_template, self.handle)
        template = MenuItem(self, tr("Save as a &template"), keep, name="save_template")
        self.menus.file.insertAction(self.menus.end_of_file, template)
        theme.fit(self, *_FULL_SIZE)
        self.handle.follow(self._refresh)
        (self.tabs.hit_panel.first_field if self.handle.sheet.name else self.name_field).setFocus()

    def set_compact(self, compact: bool) -> None:
        self._compact.setChecked(compact)
        if compact and not self._compact_parts:
            title, body = self._compact_parts = [
                CompactTitle(self.handle),
                compact_body(self.handle),
            ]
            self.frame.insertWidget(0, title)
            # Above the banner, whose height varies here: the boxes must stay where they are.
            self.frame.insertWidget(1, body, 1)
        full_parts: list[QWidget] = [self.header, self.tabs, self.status_line]
        was_in_compact = any(map(holds_focus, self._compact_parts))
        for part in full_parts:
            part.setHidden(compact)
        for part in self._compact_parts:
            part.setVisible(compact)
        if compact:  # Or keys would go on reaching a field that is out of sight.
            self._compact_parts[1].findChildren(SpanLabel, "headline")[0].setFocus()
        elif was_in_compact:
            self.tabs.enter()
        self.refresh_banner()
        # Or the window would keep the least size of the other arrangement for a while.
        for layout in filter(None, (self.frame, self.layout())):
            layout.activate()

    def placement(self) -> Placement | None:
        found = super().placement()
        return found and replace(found, compact=self._compact.isChecked())

    def restore(self, placement: Placement) -> None:
        self.set_compact(placement.compact)
        super().restore(placement)

    def _toggle_compact(self) -> None:
        compact = self._compact.isChecked()
        self.set_compact(compact)
        theme.fit(self, *(_COMPACT_SIZE if compact else _FULL_SIZE))

    def _leave_compact(self) -> None:
        if self._compact.isChecked():
            self._compact.trigger()

    def _open_panel(self, panel: BasePanel) -> None:
        self._leave_compact()
        self.tabs.open_panel(panel)

    def _show_tab(self, index: int) -> None:
        self._leave_compact()
        self.tabs.setCurrentIndex(index)
        self.tabs.enter()

    def _leave_name(self, tab: int = -1) -> None:
        """Or whatever is typed next would rename the character."""
        if self.name_field.hasFocus():
            self._show_tab(self.tabs.currentIndex() if tab < 0 else tab)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_digit(event) and self._is_free_for_a_hit():
            self._go_to_hit()
            typed = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            QApplication.sendEvent(self.tabs.hit_panel.first_field, typed)
        else:
            super().keyPressEvent(event)

    def _is_free_for_a_hit(self) -> bool:
        """Whether the wounds are on show, and no field, panel or question could want a digit."""
        tabs, notice = self.tabs, self.runner.notice
        return (self._compact.isChecked() or tabs.currentIndex() == PLAY) and not (
            isinstance(self.focusWidget(), QLineEdit | QComboBox | QAbstractSpinBox)
            or tabs.drawer.panel
            or tabs.hit_panel.rolled is not None
            or (notice and notice.takes_focus)
        )

    def commands(self) -> Sequence[Command]:
        return character_commands(self.handle.sheet)

    def help_subject(self) -> Sheet:
        sheet: Sheet = self.handle.sheet
        return sheet

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Begin a typed hit, on the Play tab"), tr("Any digit")),
            (tr("Choose how much Grit, once the dice are rolled"), tr("Any digit")),
            (tr("Earlier rolls, in the dice field"), tr("Up, Down")),
        ]

    def palette_entries(self) -> Sequence["Entry"]:
        from woundbox.gui.shell.palette import sheet_entries

        return sheet_entries.on_sheet(self.handle, self.focusWidget())

    def typed_entries(self, text: str) -> Sequence["Entry"]:
        from woundbox.gui.shell.palette import sheet_entries

        return sheet_entries.typed_roll(self.handle, text)

    def fill_play_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Take a &hit"), self._go_to_hit, HIT_KEYS, name="go_to_hit")
        add_item(menu, tr("Roll &dice"), self._go_to_dice, "Ctrl+D", name="go_to_dice")
        menu.addSeparator()
        self.add_time_items(menu)
        add_item(menu, tr("End &Scene"), self._end_scene, name="end_scene")

    def fill_play_menu_now(self, menu: QMenu) -> None:
        add_commands(menu, self.handle, self.commands())

    def standing_notice(self) -> Notice:
        sheet = self.handle.sheet
        if outlook := status.outlook(sheet):
            ink = "grave" if outlook.tone == "serious" else outlook.tone
            replies = () if self._compact.isChecked() else tuple(self._remedies())
            return Notice(outlook.title, outlook.text, ink, replies)
        if sheet.log or self._compact.isChecked():
            return Notice(tr("No danger ahead."), tr("Nothing is due."))
        if advice := self._view.advice(sheet):
            show_rules = partial(self._show_tab, HOUSE_RULES)
            return Notice(
                tr("Before you play."), advice, "accent", (Reply(tr("House rules"), show_rules),)
            )
        text = tr("Click a box to take a wound, or type the damage under Take a hit.")
        fill_in = Reply(tr("Fill in the character"), partial(self._show_tab, CHARACTER))
        return Notice(tr("Ready."), text, replies=(fill_in,) if self._is_new else ())

    def _remedies(self) -> list[Reply]:
        sheet = self.handle.sheet
        found = life_or_death(sheet) if sheet.dead else self._view.remedy(sheet)
        return [Reply(found.label, partial(self.handle.run, found), primary=True)] if found else []

    def _refresh(self) -> None:
        sheet = self.handle.sheet
        parts = (system_of(sheet).title, self._view.calling(sheet), sheet.player)
        self.header.subtitle.setText(" · ".join(filter(None, parts)))
        scene = " · " + tr("Scene {n}", n=sheet.scene) if self._view.counts_scenes else ""
        self.header.clock.setText(date_text(sheet.clock) + scene)
        self.refresh_frame()

    def _end_scene(self) -> None:
        self.handle.run(EndScene(self.document_id))

    def _go_to_hit(self) -> None:
        self._leave_compact()
        self.tabs.go_to(self.tabs.hit_panel.first_field)

    def _go_to_dice(self) -> None:
        self._leave_compact()
        self.tabs.go_to(self.tabs.dice_card.field)
