"""The list of a table's encounters, one of which may be open."""

from PySide6.QtCore import Qt, Signal

from woundbox.core.actions.encounters import AddEncounter
from woundbox.core.display.encounters import encounter_lines
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, Scroller, column, holding, reveal
from woundbox.gui.windows.table.command_lines import CommandLines
from woundbox.gui.windows.table.forecast_view import ForecastView
from woundbox.gui.windows.table.prepare.encounter_editor import EncounterEditor


class EncountersCard(Card):
    """The forecast for those seated, then each encounter. The open one shows its editor."""

    wave_chosen = Signal(str, str)
    """The ids of the open encounter and of its wave to add to; both empty if none is open."""
    named = Signal()

    def __init__(self, handle: TableHandle) -> None:
        super().__init__(tr("Encounters"), name="encounters_card")
        self._handle = handle
        self._editor: EncounterEditor | None = None
        self._shown: object = None
        new = Button(tr("+ New"), self.new, "quiet", name="new_encounter", tip=tr("New encounter"))
        new.setAccessibleName(tr("New encounter"))
        self.heading.addWidget(new)
        hint = tr("Prepare a fight here, and see how deadly it will be.")
        self._hint = Label(hint, "muted", wrap=True)
        self._before = CommandLines(handle, tr("Encounters"), "encounters")
        self._after = CommandLines(handle, tr("Further encounters"), "later_encounters")
        self._slot = column()
        now = Label(tr("The foes at the table now"), "muted", wrap=True)
        self._seated = holding(column(now, ForecastView(handle, None), spacing=2))
        parts = column(self._seated, self._hint, self._before, self._slot, self._after, None)
        scroller = Scroller(parts, follows_content=True)
        self.add(scroller, stretch=scroller)
        handle.follow_late(self._refresh)

    def new(self) -> None:
        self._handle.runner.perform(AddEncounter(), then=self._open_last)

    def _open_last(self, *_: object) -> None:
        self.choose(self._handle.table.encounters[-1].id)
        if self._editor:
            self._editor.name.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def choose(self, key: str, wave: str = "") -> None:
        """Open that encounter, and add to that wave: by default, the first that is not yet in."""
        found = next((each for each in self._handle.table.encounters if each.id == key), None)
        if found and found.waves and not wave:
            wave = min(found.waves, key=lambda each: each.sent).id
        self.show_open(key if found else "", wave)
        self.wave_chosen.emit(key if found else "", wave)

    def show_open(self, key: str, wave: str) -> None:
        if self._editor and self._editor.key != key:
            editor, self._editor = self._editor, None
            if holds_focus(editor):
                self.setFocus()
            editor.hide()
            editor.deleteLater()
        if key and not self._editor:
            self._editor = EncounterEditor(self._handle, key)
            self._editor.finished.connect(self._close)
            self._editor.wave_added.connect(self.choose)
            self._editor.named.connect(self.named)
            self._slot.addWidget(self._editor)
            self._editor.show()
            reveal(self._editor)
        if self._editor:
            self._editor.choose_wave(wave)
        self._list()

    def _close(self) -> None:
        self.choose("")

    def _refresh(self) -> None:
        editor, handle = self._editor, self._handle
        if editor and not editor.encounter:
            self._close()
        sheets = handle.state.sheets
        foes = (sheets.get(m.id) for m in handle.table.members if m.side == "foes" and not m.away)
        self._seated.setVisible(not self._editor and any(s and not s.dead for s in foes))
        self._list()

    def _list(self) -> None:
        table, key = self._handle.table, self._editor.key if self._editor else ""
        if self._editor:
            self._seated.hide()
        if self._shown == (shown := (table.encounters, table.bestiary, key)):
            return
        self._shown, ids = shown, [each.id for each in table.encounters]
        at = ids.index(key) if key in ids else len(ids)
        self._hint.setHidden(bool(ids))
        parts = (self._before, table.encounters[:at]), (self._after, table.encounters[at + 1 :])
        for view, encounters in parts:
            view.set_rows(list(encounter_lines(table, encounters)))
            view.setVisible(bool(encounters))
