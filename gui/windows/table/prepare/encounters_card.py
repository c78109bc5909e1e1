"""The list of a table's encounters, or the one that is open."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from woundbox.core.actions.encounters import AddEncounter
from woundbox.core.display.encounters import encounter_lines
from woundbox.core.errors import Refusal
from woundbox.core.forecast.lineup import lineup_at
from woundbox.core.forecast.report import Report
from woundbox.core.forecast.sampler import Forecast
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, Scroller, column, holding
from woundbox.gui.windows.table.command_lines import CommandLines
from woundbox.gui.windows.table.forecast_runner import ForecastRunner
from woundbox.gui.windows.table.forecast_view import ForecastView
from woundbox.gui.windows.table.prepare.encounter_editor import EncounterEditor

_MOST_FORECAST = 12
"""The encounters after these get a forecast only when they are opened."""


class EncountersCard(Card):
    """The forecast for those seated, then each encounter. An open one takes their place."""

    wave_chosen = Signal(str, str)
    """The ids of the open encounter and of its wave to add to; both empty if none is open."""
    named = Signal()
    opened = Signal(bool)

    def __init__(self, handle: TableHandle) -> None:
        super().__init__(tr("Encounters"), name="encounters_card")
        self._handle, self._forecasts = handle, ForecastRunner.of(handle)
        self._editor: EncounterEditor | None = None
        self._shown: object = None
        new = Button(tr("+ New"), self.new, "quiet", name="new_encounter", tip=tr("New encounter"))
        new.setAccessibleName(tr("New encounter"))
        self.heading.addWidget(new)
        hint = tr("Prepare a fight here, and see how deadly it will be.")
        self._hint = Label(hint, "muted", wrap=True)
        self._lines = CommandLines(handle, tr("Encounters"), "encounters")
        self._slot = column()
        now = Label(tr("The foes at the table now"), "muted", wrap=True)
        self._seated = holding(column(now, ForecastView(handle, None), spacing=2))
        parts = column(self._seated, self._hint, self._lines, self._slot, None)
        scroller = Scroller(parts, follows_content=True)
        self.add(scroller, stretch=scroller)
        self._forecasts.finished.connect(self._list)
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
        if self._editor:
            self._editor.choose_wave(wave)
        self._refresh()
        self.opened.emit(bool(self._editor))

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def hideEvent(self, event: QHideEvent) -> None:
        self._withdraw_forecasts()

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
        table, reports = self._handle.table, self._reports()
        encounters = () if self._editor else table.encounters
        if self._shown != (shown := (table.encounters, encounters, table.bestiary, reports)):
            self._shown = shown
            self._hint.setHidden(bool(table.encounters))
            self._lines.set_rows(list(encounter_lines(table, encounters, reports)))
            self._lines.setVisible(bool(encounters))

    def _reports(self) -> dict[str, str]:
        """A few words for each encounter that waits. In a fight, every hit would outdate them."""
        table, found = self._handle.table, {}
        is_fighting = table.round or any(each.is_in_play for each in table.encounters)
        waiting = () if is_fighting or self._editor or not self.isVisible() else table.encounters
        for place, encounter in enumerate(waiting[:_MOST_FORECAST]):
            with suppress(Refusal):
                lineup = lineup_at(table, self._handle.state.sheets, encounter)
                known = self._forecasts.ask((id(self), place), lineup)
                if isinstance(known, Forecast):
                    found[encounter.id] = Report(lineup, known).in_brief()
                elif known is None:
                    found[encounter.id] = tr("Sampling fights…")
        self._withdraw_forecasts(len(waiting))
        return found

    def _withdraw_forecasts(self, first: int = 0) -> None:
        for place in range(first, _MOST_FORECAST):
            self._forecasts.ask((id(self), place), None)
