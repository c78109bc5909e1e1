"""One character's window."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QMenu, QWidget

from woundbox.core import status
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.clock import date_text
from woundbox.core.files.sheets import SUFFIX
from woundbox.core.registry import system_of
from woundbox.core.text import tr
from woundbox.gui.document_window import DocumentWindow
from woundbox.gui.link import Command, Link, Opens
from woundbox.gui.notice import Notice, Reply
from woundbox.gui.registry import view_of
from woundbox.gui.sheet.hazard_panel import HazardPanel
from woundbox.gui.sheet.portrait import PortraitButton
from woundbox.gui.sheet.tabs import CHARACTER, HOUSE_RULES, SheetTabs
from woundbox.gui.widgets.commands import add_commands, add_item
from woundbox.gui.widgets.controls import Button, LineEdit
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header

if TYPE_CHECKING:
    from woundbox.gui.desk import Desk


def character_commands(sheet: Any) -> list[Command]:
    """Everything that can be done with one character, for a menu."""
    last = Command("mark_dead", tr("Mark as dead"), MarkDead(sheet.id))
    if sheet.dead:
        last = Command("revive", tr("Revive"), Revive(sheet.id))
    hazard = Command("add_hazard", tr("Add a hazard…"), Opens(HazardPanel))
    return [*view_of(sheet).commands(sheet), hazard, last]


class SheetWindow(DocumentWindow):
    suffix = SUFFIX

    def __init__(self, desk: "Desk", place: str) -> None:
        super().__init__(desk, place, who=place)
        self.link: Link[Any] = Link(self.performer, place, self)
        self._view = view_of(self.link.sheet)
        self.performer.remedies = self._remedies
        self.name_field = LineEdit(tr("Name"), tr("Name"), name="title")
        Binding(self.link, ("name",), self.name_field)
        buttons: list[QWidget] = []
        if self._view.counts_scenes:
            buttons.append(Button(tr("End Scene"), self._end_scene, name="end_scene"))
        self.header = Header(
            PortraitButton(self.link, 3), self.name_field, self.timekeeper, buttons
        )
        self.tabs = SheetTabs(self.link)
        self.link.panel_wanted.connect(self.tabs.open_panel)
        self.lay_out(self.header, self.tabs)
        self.fit(60, 41)
        self.link.follow(self._refresh)
        (self.tabs.hit_panel.first_field if self.link.sheet.name else self.name_field).setFocus()

    def fill_play_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Take a &hit"), self._go_to_hit, "Ctrl+T", name="go_to_hit")
        add_item(menu, tr("Roll &dice"), self._go_to_dice, "Ctrl+D", name="go_to_dice")
        menu.addSeparator()
        self.add_time_items(menu)
        add_item(menu, tr("End &Scene"), self._end_scene, name="end_scene")

    def fill_play_menu_now(self, menu: QMenu) -> None:
        add_commands(menu, self.link, character_commands(self.link.sheet))

    def standing_notice(self) -> Notice:
        sheet = self.link.sheet
        if outlook := status.outlook(sheet):
            ink = "grave" if outlook.tone == "serious" else outlook.tone
            return Notice(outlook.title, outlook.text, ink, tuple(self._remedies()))
        if sheet.log:
            return Notice(tr("No danger ahead."), tr("Nothing is due."))
        if advice := self._view.advice(sheet):
            show_rules = partial(self.tabs.setCurrentIndex, HOUSE_RULES)
            return Notice(
                tr("Before you play."), advice, "accent", (Reply(tr("House rules"), show_rules),)
            )
        text = tr("Click a box to take a wound, or type the damage under Take a hit.")
        fill_in = Reply(tr("Fill in the character"), partial(self.tabs.setCurrentIndex, CHARACTER))
        return Notice(tr("Ready."), text, replies=() if sheet.name else (fill_in,))

    def _remedies(self) -> list[Reply]:
        sheet = self.link.sheet
        command = Command("revive", tr("Revive"), Revive(sheet.id))
        found = command if sheet.dead else self._view.remedy(sheet)
        return [Reply(found.label, partial(self.link.run, found), primary=True)] if found else []

    def _refresh(self) -> None:
        sheet = self.link.sheet
        parts = (system_of(sheet).title, self._view.calling(sheet), sheet.player)
        self.header.subtitle.setText(" · ".join(filter(None, parts)))
        scene = " · " + tr("Scene {n}", n=sheet.scene) if self._view.counts_scenes else ""
        self.header.clock.setText(date_text(sheet.clock) + scene)
        self.refresh_frame()

    def _end_scene(self) -> None:
        self.link.run(EndScene(self.place))

    def _go_to_hit(self) -> None:
        self.tabs.go_to(self.tabs.hit_panel.first_field)

    def _go_to_dice(self) -> None:
        self.tabs.go_to(self.tabs.dice_card.field)
