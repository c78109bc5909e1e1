"""The encounter that is open in the list: its name, waves, forecast and notes."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.encounters import AddWave
from woundbox.core.display.encounters import encounter_commands, start_command, wave_lines
from woundbox.core.play import Action
from woundbox.core.table import Encounter
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.bindings import Binding
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import Flow, column, row
from woundbox.gui.widgets.menus import pop_up_under, rows_for
from woundbox.gui.widgets.notes_field import NotesField
from woundbox.gui.windows.table.command_lines import CommandLines
from woundbox.gui.windows.table.forecast_view import ForecastView


class EncounterEditor(QWidget):
    """Edits one encounter. Every change goes to the table at once."""

    finished = Signal()
    wave_added = Signal(str, str)
    named = Signal()

    def __init__(self, handle: TableHandle, key: str) -> None:
        super().__init__()
        self.setObjectName("encounter_editor")
        self._handle, self.key, self._wave = handle, key, ""
        self._shown: object = None
        self.name = LineEdit(tr("Name"), tr("Name the encounter"), name="encounter_name")
        self.name.setFont(theme.font(bold=True))
        self.name.returnPressed.connect(self.named)
        Binding(handle, ("encounters", key, "name"), self.name)
        self.name.setCursorPosition(0)
        self._start = Button("", self._run_start, "primary", name="start_encounter")
        self._waves = CommandLines(handle, tr("Waves"), "waves")
        notes = NotesField(tr("Notes"), tr("Notes"), "encounter_notes")
        Binding(handle, ("encounters", key, "notes"), notes)
        add = partial(handle.runner.perform, AddWave(key), (), self._choose_last_wave)
        self._more = Button(tr("More…"), self._offer_more, "quiet", name="encounter_menu")
        buttons = Flow(
            Button(tr("+ Wave"), add, "quiet", name="add_wave"),
            self._more,
            Button(tr("Close"), self.finished.emit, "quiet", name="close_encounter"),
            spacing=0,
            right=True,
        )
        top = row(self.name, self._start, stretch=self.name, spacing=4)
        layout = column(top, self._waves, ForecastView(handle, key), notes, buttons, spacing=4)
        layout.setContentsMargins(6, 6, 6, 3)
        self.setLayout(layout)
        handle.follow(self._refresh)

    @property
    def encounter(self) -> Encounter | None:
        return next((each for each in self._handle.table.encounters if each.id == self.key), None)

    def choose_wave(self, wave: str) -> None:
        self._wave = wave
        self._refresh()

    def _refresh(self) -> None:
        table, encounter = self._handle.table, self.encounter
        if encounter and self._shown != (shown := (encounter, table.bestiary, self._wave)):
            self._shown, start = shown, start_command(encounter)
            self._start.setText(start.label if start else "")
            self._start.setHidden(start is None)
            self._waves.set_rows(list(wave_lines(table, encounter, self._wave)))

    def _run_start(self) -> None:
        if self.encounter and (start := start_command(self.encounter)):
            assert isinstance(start.run, Action)
            self._handle.runner.perform(start.run, then=lambda *_: self.finished.emit())

    def _choose_last_wave(self, *_: object) -> None:
        if self.encounter:
            self.wave_added.emit(self.key, self.encounter.waves[-1].id)

    def _offer_more(self) -> None:
        if self.encounter:
            commands = encounter_commands(self._handle.table, self.encounter)
            pop_up_under(self._more, rows_for(self._handle, commands))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painting.plate(painter, QRectF(self.rect()), None, theme.current().accent, radius=8)
