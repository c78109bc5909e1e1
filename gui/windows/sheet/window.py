"""One character's window."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from woundbox.core.display.banner import remedies, sheet_banner
from woundbox.core.engine import Change
from woundbox.core.presentation.commands import (
    HIT_KEYS,
    NEXT_CHARACTER,
    Command,
    EditRecord,
    OpenPanel,
    OpenTab,
)
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Sheet, redeclared
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.session.session import Session
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.style import theme
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.command_table import ListedCommand
from woundbox.gui.widgets.controls import holds_focus, is_digit
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import TitleEdit
from woundbox.gui.widgets.menus import MenuCommand, MenuRow, rows_for
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.panels import character_panel
from woundbox.gui.windows.sheet.portrait import PortraitButton
from woundbox.gui.windows.sheet.tabs import CHARACTER, HOUSE_RULES, PLAY, SheetTabs

if TYPE_CHECKING:
    from woundbox.gui.windows.sheet.new_character import NewCharacterPage

_COMPACT_SIZE = (21, 21)
_COMPACT_KEYS = "Ctrl+Shift+M" if sys.platform == "darwin" else "Ctrl+M"  # Cmd+M minimises.


class SheetWindow(DocumentWindow):
    """The window of one character: full, with tabs, or compact."""

    made = Signal(object)
    """This window, once its New character page has been left."""
    full_size = (68, 41)
    """In lines of text. It has room for a fourth column, of abilities."""

    def __init__(
        self, context: WindowContext, document_id: str, elsewhere: Session | None = None
    ) -> None:
        super().__init__(context, document_id, elsewhere)
        self.handle: SheetHandle[Any] = SheetHandle(self.runner, document_id, self)
        handle, reader = self.handle, context.files.reader
        self._is_new, self._is_compact = not handle.sheet.name, False
        self._sheet_type = type(handle.sheet)
        self._compact_parts: list[QWidget] = []
        self._death_marks: list[QWidget] = []
        self._new_page: NewCharacterPage | None = None
        self._follows = ""
        """The name of the dead character whom this new one follows."""
        self.runner.remedies = self._remedies
        self.name_field = TitleEdit(tr("Name"), tr("Name"), name="title")
        Binding(handle, ("name",), self.name_field)
        self.header = self.make_header(PortraitButton(handle, reader, 3))
        self.tabs = SheetTabs(handle, reader)
        self._body = self.make_body()
        self.lay_out(self._body)
        self.bind_keys(self.system_commands())
        handle.view_wanted.connect(self._open_view)
        self.runner.undone_or_redone.connect(self._show_change)
        self.name_field.returnPressed.connect(self._leave_name)
        self.tabs.tabBarClicked.connect(self._leave_name)
        theme.fit(self, *self.full_size)
        handle.follow(self._refresh)
        handle.changed.connect(self._drop_stale_message)
        (self.tabs.hit_panel.first_field if handle.sheet.name else self.name_field).setFocus()

    def make_header(self, portrait: QWidget) -> Header:
        buttons: list[QWidget] = []
        if presenter_of(self.handle.sheet).counts_scenes:
            buttons.append(self.commands.button("end_scene", tr("End Scene")))
        return Header(portrait, self.name_field, self.commands, buttons)

    def make_body(self) -> QWidget:
        """The tabs, and whatever stands beside them."""
        return self.tabs

    def clock_text(self) -> str:
        return self.handle.display.clock

    def _drop_stale_message(self) -> None:
        """What was last said here may not hold after a step taken in another window."""
        if not self.isActiveWindow():
            self.status_line.show_message("")

    def open_new_character(self, follows: str = "") -> None:
        """Show the New character page in place of the header and the tabs."""
        from woundbox.gui.windows.sheet.new_character import NewCharacterPage

        self._new_page = page = NewCharacterPage(self.handle, self.context.files.reader)
        self._follows = follows
        page.finished.connect(self._close_new_character)
        self.frame.insertWidget(self.frame.indexOf(self.tabs), page, 1)
        page.show()
        page.name_field.setFocus()
        self.header.hide()
        self.tabs.hide()
        self.refresh_banner()

    def _close_new_character(self) -> None:
        if page := self._new_page:
            self.finish_typing()
            self._new_page = None
            self.header.show()
            self.tabs.show()
            self.tabs.enter()
            page.hide()
            page.deleteLater()
            self.refresh_banner()
            self.made.emit(self)

    def set_compact(self, compact: bool) -> None:
        self._close_new_character()
        self._is_compact = compact
        if compact and not self._compact_parts:
            from woundbox.gui.windows.sheet.compact import CompactTitle, compact_body

            title, body = self._compact_parts = [
                CompactTitle(self.handle),
                compact_body(self.handle),
            ]
            self.frame.insertWidget(0, title)
            # Above the banner, whose height varies here: the boxes must stay where they are.
            self.frame.insertWidget(1, body, 1)
            for mark in self._death_marks:
                mark.raise_()
        full_parts: list[QWidget] = [self.header, self._body, self.status_line]
        was_in_compact = any(map(holds_focus, self._compact_parts))
        for part in full_parts:
            part.setHidden(compact)
        for part in self._compact_parts:
            part.setVisible(compact)
        if compact:  # Otherwise keys would still reach a hidden field.
            self._compact_parts[1].findChildren(SpanLabel, "headline")[0].setFocus()
        elif was_in_compact:
            self.tabs.enter()
        self.refresh_banner()
        # Otherwise the window would keep the least size of the other arrangement for a while.
        for layout in filter(None, (self.frame, self.layout())):
            layout.activate()

    def placement(self) -> Placement | None:
        found = super().placement()
        return found and replace(found, compact=self._is_compact)

    def restore(self, placement: Placement) -> None:
        if placement.compact:
            self.set_compact(True)
        super().restore(placement)

    def _toggle_compact(self) -> None:
        self.set_compact(not self._is_compact)
        theme.fit(self, *(_COMPACT_SIZE if self._is_compact else self.full_size))

    def _show_tabs(self) -> None:
        """Leave whatever stands in their place."""
        self._close_new_character()
        self.leave_compact()

    def leave_compact(self) -> None:
        if self._is_compact:
            self._toggle_compact()

    def _open_view(
        self, handle: SheetHandle[Any], wanted: OpenPanel | OpenTab | EditRecord
    ) -> None:
        if isinstance(wanted, EditRecord):
            self._show_tabs()
            self.tabs.edit(wanted)
            return
        if wanted == NEXT_CHARACTER:
            self.context.navigator.next_character(handle.who)
            return
        if isinstance(wanted, OpenTab):
            self._show_tab(CHARACTER if wanted.name == "character" else HOUSE_RULES)
            return
        panel = character_panel(handle, wanted)
        self.runner.dismiss()
        self._show_tabs()
        self.tabs.open_panel(panel)

    def _show_tab(self, index: int) -> None:
        self._show_tabs()
        self.tabs.setCurrentIndex(index)
        self.tabs.enter()

    def _show_change(self, changes: Mapping[str, Change]) -> None:
        from woundbox.gui.windows.sheet.tab_of_change import tab_of_change

        before, after = changes.get(self.document_id, (None, None))
        if isinstance(before, Sheet) and isinstance(after, Sheet) and not self._new_page:
            current = PLAY if self._is_compact else self.tabs.currentIndex()
            gear, on_play = self.handle.display.gear, self.tabs.fields_on_play()
            if (tab := tab_of_change(before, after, gear, on_play, current)) != current:
                self._show_tab(tab)

    def _leave_name(self, tab: int = -1) -> None:
        """Move the focus out of the name, or whatever is typed next would rename the character."""
        if self.name_field.hasFocus():
            self._show_tab(self.tabs.currentIndex() if tab < 0 else tab)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._new_page and event.key() == Qt.Key.Key_Escape and not self.runner.notice:
            self._close_new_character()
        elif is_digit(event) and self._is_free_for_a_hit():
            self._go_to_hit()
            typed = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            QApplication.sendEvent(self.tabs.hit_panel.first_field, typed)
        else:
            super().keyPressEvent(event)

    def _is_free_for_a_hit(self) -> bool:
        """Whether the wounds are on show, and no field, panel or question could want a digit."""
        tabs, notice = self.tabs, self.runner.notice
        return (self._is_compact or tabs.currentIndex() == PLAY) and not (
            isinstance(self.focusWidget(), QLineEdit | QComboBox | QAbstractSpinBox)
            or self._new_page
            or tabs.drawer.panel
            or tabs.hit_panel.holds_dice
            or (notice and notice.takes_focus)
        )

    def system_commands(self) -> Sequence[Command]:
        return self.handle.display.commands

    def help_subject(self) -> Sheet:
        sheet: Sheet = self.handle.sheet
        return sheet

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Begin a typed hit, on the Play tab"), tr("Any digit")),
            *presenter_of(self.handle.sheet).key_hints,
            (tr("Earlier rolls, in the dice field"), tr("Up, Down")),
            (tr("Bold and italic, in a journal entry"), tr("Ctrl+B, Ctrl+I")),
        ]

    def palette_entries(self) -> Sequence[ListedCommand]:
        from woundbox.gui.shell.palette import sheet_entries

        return sheet_entries.on_sheet(self.handle, self.focusWidget())

    def typed_entries(self, text: str) -> Sequence[ListedCommand]:
        from woundbox.gui.shell.palette import sheet_entries

        return sheet_entries.typed_roll(self.handle, text)

    def file_rows(self) -> Iterator[MenuRow]:
        yield from super().file_rows()
        yield self.template_row()

    def template_row(self) -> MenuCommand:
        return MenuCommand("save_template", tr("Save as a &template"), self._save_template)

    def view_rows(self) -> Iterator[MenuRow]:
        for index in range(self.tabs.count()):
            title, show = self.tabs.tabText(index), partial(self._show_tab, index)
            yield MenuCommand(f"tab:{index}", title, show, f"Ctrl+{index + 1}")
        yield MenuCommand(
            "compact", tr("&Compact"), self._toggle_compact, _COMPACT_KEYS, checked=self._is_compact
        )

    def play_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("go_to_hit", tr("Take a &hit"), self._go_to_hit, HIT_KEYS)
        yield MenuCommand("go_to_dice", tr("Roll &dice"), self._go_to_dice, "Ctrl+D")
        yield from (None, *self.time_rows(self.document_id))

    def live_play_rows(self) -> Iterator[MenuRow]:
        yield from (None, *rows_for(self.handle, self.system_commands()))
        if "roll_tables" not in redeclared(self.handle.sheet):
            add = partial(self.handle.run, EditRecord("roll_tables", ""))
            tip = tr("Your own table of lasting injuries or scars.")
            yield MenuCommand("add_roll_table", tr("Add a roll table…"), add, tip=tip)

    def standing_notice(self) -> Notice:
        if self._new_page:
            return self._new_character_notice()
        banner = sheet_banner(self.handle.sheet, brief=self._is_compact, is_new=self._is_new)
        return self.handle.notice(banner)

    def _new_character_notice(self) -> Notice:
        title = tr("New {rules} character.", rules=system_of(self.handle.sheet).title)
        name = shortened(self._follows)
        if not name:
            text = tr("Fill in what you know. All of it can be changed later.")
        elif self.handle.state.table_of(self.document_id):
            text = tr("They have the date, the house rules and the seat of {name}.", name=name)
        else:
            text = tr(
                "They have the date and the house rules of {name}. If your GM uses Woundbox too,"
                " they add this sheet with Seat sheets…",
                name=name,
            )
        return Notice(title, text, "accent", (Reply(tr("Skip"), self._close_new_character),))

    def _remedies(self) -> Sequence[Reply]:
        return self.handle.replies(remedies(self.handle.sheet))

    def _save_template(self) -> None:
        from woundbox.core.files.templates import save_template

        def tell(path: Path) -> None:
            text = tr(
                "Every table’s bestiary now has it, unhurt, in place of any of that name."
                " Its file is {path}.",
                path=path,
            )
            self.runner.show(Notice(tr("Template saved."), text, "good", cancel=tr("OK")))

        files = self.context.files
        save = partial(save_template, files.home, self.handle.sheet)
        files.reader.fetch(save, tell, self, self.runner.refuse)

    def _rebuild(self) -> None:
        """Another version of the rules has other fields and buttons."""
        self._close_new_character()
        self._sheet_type, old = type(self.handle.sheet), self.tabs
        had_focus, self.tabs = holds_focus(old), SheetTabs(self.handle, self.context.files.reader)
        self.tabs.tabBarClicked.connect(self._leave_name)
        if (parent := old.parentWidget()) and (layout := parent.layout()):
            layout.replaceWidget(old, self.tabs)
        self._body = self.tabs if self._body is old else self._body
        self.tabs.setHidden(old.isHidden())
        for part in (old, *self._compact_parts):
            part.hide()
            part.deleteLater()
        self._compact_parts = []
        self.set_compact(self._is_compact)
        if had_focus:
            self.tabs.enter()

    def _refresh(self) -> None:
        if type(self.handle.sheet) is not self._sheet_type:
            self._rebuild()
        self.header.subtitle.setText(self.handle.display.subtitle)
        self.header.clock.setText(self.clock_text())
        self._show_death()
        self.refresh_frame()

    def _show_death(self) -> None:
        is_shown = bool(self._death_marks) and not self._death_marks[0].isHidden()
        if self.is_dead == is_shown:
            return
        from woundbox.gui.windows.sheet import death

        if not self._death_marks:
            self._death_marks = [
                death.DeadTag(1.3),
                death.MourningBorder(self.centralWidget() or self),
            ]
            self.header.add_tag(self._death_marks[0])
        for mark in self._death_marks:
            mark.setVisible(self.is_dead)
            mark.raise_()
        death.strike_out(self.name_field, self.is_dead)
        self.header.arrange()

    def _go_to_hit(self) -> None:
        self._show_tabs()
        self.tabs.go_to(self.tabs.hit_panel.first_field)

    def _go_to_dice(self) -> None:
        self._show_tabs()
        self.tabs.go_to(self.tabs.dice_card.field)
