"""A sheet to try rules on. It plays as any other does, and is never saved."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from woundbox.core.actions.hazards import EndScene
from woundbox.core.display.banner import remedies, sheet_banner
from woundbox.core.display.time import time_commands
from woundbox.core.presentation.commands import NEXT_CHARACTER, EditRecord, OpenPanel, OpenTab
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.files.worker import Worker
from woundbox.gui.session.game_session import GameSession
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.session.notice import Reply
from woundbox.gui.style import theme
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.controls import REDO_KEYS, Button
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import MARGIN, Flow, column
from woundbox.gui.widgets.menus import pop_up_under, row_for, rows_for
from woundbox.gui.windows.panels import character_panel
from woundbox.gui.windows.sheet.tabs import CHARACTER, HOUSE_RULES, SheetTabs


class TrialSheet(QWidget):
    """A clock, a banner and the tabs of one character, in a session of their own."""

    start_over = Signal()

    def __init__(self, sheet: Sheet, reader: Worker) -> None:
        super().__init__()
        self.setObjectName("trial_sheet")
        self.runner = runner = ActionRunner(GameSession(self, sheet), sheet.id, self)
        self.handle: SheetHandle[Any] = SheetHandle(runner, sheet.id, self)
        runner.remedies = self._remedies
        self.banner, self.tabs = Banner("banner"), SheetTabs(self.handle, reader)
        self._clock = Label(name="clock")
        self._clock.setFont(theme.font(bold=True))
        self._play = Button(f"{tr('Play')} ▾", self._offer_commands, name="play")
        times = (c for c in time_commands(sheet.id) if c.key in ("next_round", "one_hour"))
        buttons = Flow(
            self._clock,
            *(Button(c.short, partial(self.handle.run, c), name=c.key) for c in times),
            Button(tr("End Scene"), partial(self.handle.run, EndScene(sheet.id)), name="end_scene"),
            self._play,
            Button(tr("Undo"), runner.undo, "quiet", name="undo"),
            Button(tr("Start over"), self.start_over.emit, "quiet", name="start_over"),
        )
        top = column(buttons, self.banner)
        top.setContentsMargins(MARGIN, 6, MARGIN, 2)
        self.setLayout(column(top, self.tabs, stretch=self.tabs, spacing=0))
        self.banner.dismissed.connect(runner.cancel)
        runner.notice_changed.connect(self._refresh)
        self.handle.view_wanted.connect(self._open_view)
        self.handle.follow(self._refresh)

    def _refresh(self) -> None:
        self._clock.setText(self.handle.display.clock)
        self.banner.show_notice(
            self.runner.notice or self.handle.notice(sheet_banner(self.handle.sheet))
        )

    def _remedies(self) -> tuple[Reply, ...]:
        return self.handle.replies(remedies(self.handle.sheet))

    def _offer_commands(self) -> None:
        handle = self.handle
        times = (row_for(handle, replace(each, keys="")) for each in time_commands(handle.who))
        own = rows_for(handle, (replace(each, keys="") for each in handle.display.commands))
        pop_up_under(self._play, (*times, None, *own))

    def _open_view(
        self, handle: SheetHandle[Any], wanted: OpenPanel | OpenTab | EditRecord
    ) -> None:
        if isinstance(wanted, EditRecord):
            self.tabs.edit(wanted)
        elif isinstance(wanted, OpenTab):
            self.tabs.setCurrentIndex(CHARACTER if wanted.name == "character" else HOUSE_RULES)
        elif wanted == NEXT_CHARACTER:
            self.start_over.emit()
        else:
            self.runner.dismiss()
            self.tabs.open_panel(character_panel(handle, wanted))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.runner.undo()
        elif QKeySequence(event.keyCombination()) in REDO_KEYS:
            self.runner.redo()
        else:
            event.ignore()
