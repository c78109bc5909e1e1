"""A card whose rows run commands, and whose records are added and edited in place."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from woundbox.core.presentation.commands import Command, EditRecord, Intent
from woundbox.core.presentation.rows import Row
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.add_button import AddButton
from woundbox.gui.widgets.controls import holds_focus
from woundbox.gui.widgets.layouts import Card, column, reveal
from woundbox.gui.widgets.menus import pop_up, row_for
from woundbox.gui.widgets.rows_view import RowsView

if TYPE_CHECKING:
    from woundbox.gui.widgets.record_editor import RecordEditor


class EditingCard(Card):
    """A subclass puts `editor_slot` where the editor is to open."""

    def __init__(
        self, handle: SheetHandle[Any], title: str, name: str, adds: Mapping[str, str]
    ) -> None:
        """`adds` has the lists that + Add offers, each with its label if there are several."""
        super().__init__(title, name=name)
        self.handle, self.lists, self.editor_slot = handle, adds, column()
        self._editor: RecordEditor | None = None
        self._by_key = False
        if adds:
            self.heading.addWidget(AddButton(handle, adds, self.edit_last))

    @property
    def edited(self) -> str:
        """The id of the record whose editor is open."""
        return self._editor.wanted.record if self._editor else ""

    def refresh(self) -> None:
        """Show the sheet as it is now, and make room for the editor."""

    def resume_at(self, record: str) -> QWidget:
        """What takes the focus when that record's editor, opened by a key, closes."""
        return self

    def menu_of(self, row: Row) -> Sequence[Command]:
        return row.menu

    def run_row(self, row: Row) -> None:
        if row.run:
            self._run(row.run)

    def run_command(self, command: Command) -> None:
        self._run(command.run)

    def offer_menu(self, row: Row, point: QPoint) -> None:
        handle = self.handle
        rows = [
            replace(
                row_for(handle, each, handle.refusal_of(each)), run=partial(self._run, each.run)
            )
            for each in self.menu_of(row)
        ]
        pop_up(self, rows, point)

    def edit(self, wanted: EditRecord, is_new: bool = False) -> None:
        """Open the record's editor, or close it if it is open.

        After a click the name does not take the focus: if it was a slip, a hit would rename it.
        """
        from woundbox.gui.widgets import record_editor

        was_open, focus = self.edited == wanted.record, self.focusWidget()
        by_key = isinstance(focus, RowsView) and focus.shows_focus()
        self._close_editor()
        if was_open:
            return
        self._by_key = by_key or isinstance(focus, AddButton)  # Only Tab focuses that.
        editor = self._editor = record_editor.RecordEditor(self.handle, wanted)
        editor.finished.connect(self._close_editor)
        self.editor_slot.addWidget(editor)
        self.refresh()
        editor.show()
        (editor.first_field if is_new or by_key else editor.done_button).setFocus(
            Qt.FocusReason.ShortcutFocusReason
        )
        reveal(editor)

    def _run(self, intent: Intent) -> None:
        if isinstance(intent, EditRecord):
            self.edit(intent)
        else:
            self.handle.run(intent)

    def edit_last(self, of: str) -> None:
        self.edit(EditRecord(of, getattr(self.handle.sheet, of)[-1].id), is_new=True)

    def _close_editor(self) -> None:
        if not (editor := self._editor):
            return
        self._editor, had_focus = None, holds_focus(editor)
        self.refresh()
        if had_focus:
            # Someone who uses the mouse would not expect a stray Space to attack.
            (self.resume_at(editor.wanted.record) if self._by_key else self).setFocus()
        editor.finished.disconnect(self._close_editor)
        editor.hide()
        editor.deleteLater()
