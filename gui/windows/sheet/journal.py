"""The Journal tab: dated entries beside the notes."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from woundbox.core.actions.journal_entries import AddJournalEntry, RemoveJournalEntry
from woundbox.core.clock import date_text
from woundbox.core.engine import Change
from woundbox.core.sheet import JournalEntry, Sheet, redeclared
from woundbox.core.text import tr, trn
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.inputs import FilterEdit, TextEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, Columns, column, holding, reveal, row
from woundbox.gui.windows.sheet.journal_entry import EntryEditor, EntryView

_PAGE = 20
"""How many entries get widgets at a time."""
_FILTER_FROM = 8


def journal_page(handle: SheetHandle[Any]) -> QWidget:
    card, notes = Card(tr("Notes")), editor(handle, "notes")
    assert isinstance(notes, TextEdit)
    notes.setPlaceholderText(tr("Background, debts, enemies, plans: anything you want to keep."))
    card.add(notes, stretch=notes)
    if "journal" in redeclared(handle.sheet):
        return Columns([column(card)], (16,))
    return Columns([column(JournalCard(handle)), column(card)], (24, 16))


class JournalCard(Card):
    """A sheet's journal, newest first. One entry at a time is open for writing."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__(tr("Journal"), name="journal")
        self._handle = handle
        self._entries: tuple[JournalEntry, ...] | None = None
        self._views: dict[str, EntryView] = {}
        self._editor: EntryEditor | None = None
        self._most = _PAGE
        self._new = Button(tr("New entry"), self._add, "primary", name="new_entry")
        self.heading.addWidget(self._new)
        self._filter = FilterEdit(tr("Find in the journal"), tr("Find"), name="journal_filter")
        self._filter.textChanged.connect(self._filter_changed)
        self._empty = Label(role="muted", name="journal_empty", wrap=True)
        self._earlier = Button("", self._show_earlier, "quiet", name="earlier_entries")
        self._list = column(spacing=0)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would rewrap every entry. With nothing to scroll it is unseen.
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        page = holding(column(self._empty, self._list, row(self._earlier, None), None))
        self._scroll.setWidget(page)
        for widget in (page, self._scroll.viewport()):
            widget.setAutoFillBackground(False)
        self._scroll.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.add(self._filter, self._scroll, stretch=self._scroll)
        handle.follow(self._refresh)
        handle.runner.undone_or_redone.connect(self._show_change)

    def _refresh(self) -> None:
        if self._handle.sheet.journal is not self._entries:
            self._entries = self._handle.sheet.journal
            self._arrange()

    def _matching(self) -> list[JournalEntry]:
        """Newest first. The one being written always matches."""
        entries = sorted(self._handle.sheet.journal, key=lambda entry: entry.at)[::-1]
        wanted, open_id = self._filter.text().strip().casefold(), self._open_id
        return [
            entry
            for entry in entries
            if not wanted
            or entry.id == open_id
            or wanted in f"{date_text(entry.at)} {entry.name} {entry.text}".casefold()
        ]

    @property
    def _open_id(self) -> str:
        return self._editor.entry_id if self._editor else ""

    def _arrange(self) -> None:
        entries, count = self._matching(), len(self._handle.sheet.journal)
        ids = [entry.id for entry in entries]
        if self._open_id in ids:
            self._most = max(self._most, ids.index(self._open_id) + 1)
        else:
            self._drop_editor()
        self._show(entries[: self._most])
        left = len(entries) - self._most
        if left <= 0 and holds_focus(self._earlier):
            self._new.setFocus()
        self._earlier.setVisible(left > 0)
        self._earlier.setText(trn("{n} earlier entry…", "{n} earlier entries…", max(0, left)))
        self._filter.setVisible(count >= _FILTER_FROM or bool(self._filter.text()))
        self._empty.setVisible(not entries)
        self._empty.setText(
            tr("No entry has those words.")
            if count
            else tr("What happened, day by day. Each entry is dated by the game’s clock.")
        )
        self._scroll.setMinimumHeight(theme.line(self) * (16 if count else 3))

    def _show(self, entries: Sequence[JournalEntry]) -> None:
        for key in self._views.keys() - {each.id for each in entries if each.id != self._open_id}:
            self._drop(self._views.pop(key))
        for position, entry in enumerate(entries):
            widget = self._editor if self._editor and entry.id == self._open_id else None
            shown: QWidget = widget or self._view_of(entry)
            if self._list.indexOf(shown) != position:
                self._list.removeWidget(shown)
                self._list.insertWidget(position, shown)
                shown.show()
                if widget:
                    reveal(widget)

    def _view_of(self, entry: JournalEntry) -> EntryView:
        if (view := self._views.get(entry.id)) is None:
            view = self._views[entry.id] = EntryView(entry)
            view.edit_wanted.connect(self._edit)
        view.show_entry(entry)
        return view

    def _drop(self, widget: QWidget) -> None:
        if holds_focus(widget):
            self._new.setFocus()
        self._list.removeWidget(widget)
        widget.hide()
        widget.deleteLater()

    def _drop_editor(self) -> None:
        old, self._editor = self._editor, None
        if old:
            self._drop(old)

    def _add(self) -> None:
        self._finish()
        self._handle.runner.perform(AddJournalEntry(self._handle.who), then=self._edit_newest)

    def _edit_newest(self, *_: object) -> None:
        self._filter.clear()
        self._edit(self._handle.sheet.journal[-1].id)

    def _edit(self, entry_id: str) -> None:
        self._finish()
        self._editor = opened = EntryEditor(self._handle, entry_id)
        opened.finished.connect(self._finish)
        self._arrange()
        opened.text.setFocus()

    def _finish(self) -> None:
        """Close the editor. An entry with no words is not kept."""
        if not self._editor:
            return
        self._editor.enter_date()
        entry = self._editor.entry
        self._drop_editor()
        if not (entry.name.strip() or entry.text.strip()):
            self._handle.run(RemoveJournalEntry(self._handle.who, entry.id))
        self._arrange()
        if view := self._views.get(entry.id):
            view.setFocus()

    def _filter_changed(self) -> None:
        self._most = _PAGE
        self._arrange()

    def _scrolled(self, position: int) -> None:
        if position and position == self._scroll.verticalScrollBar().maximum():
            self._show_earlier()

    def _show_earlier(self) -> None:
        if not self._earlier.isHidden():
            self._most += _PAGE
            self._arrange()

    def _show_change(self, changes: Mapping[str, Change]) -> None:
        """Bring the entry that Undo or Redo has changed into view."""
        before, after = changes.get(self._handle.who, (None, None))
        if not (isinstance(before, Sheet) and isinstance(after, Sheet)):
            return
        changed = {entry.id for entry in set(after.journal) - set(before.journal)}
        if changed - {self._open_id}:
            self._filter.clear()
            for position, entry in enumerate(self._matching()):
                if entry.id in changed:
                    self._most = max(self._most, position + 1)
                    self._arrange()
                    reveal(self._views.get(entry.id) or self)
                    break
