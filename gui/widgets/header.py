"""The top of a window: who or what it shows, the game's clock, and the buttons that move it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from woundbox.core.display.time import time_commands
from woundbox.core.text import tr
from woundbox.gui.style import theme
from woundbox.gui.widgets.command_table import CommandTable
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import MARGIN, Flow, column, row, stack
from woundbox.gui.widgets.menus import pop_up_under

_SHORT_WINDOW = 27
"""In lines of text. Under this the header gives up all the height that it can."""


class Header(QWidget):
    """A window's picture, name, subtitle, clock and time buttons."""

    def __init__(
        self,
        badge: QWidget,
        name: QLineEdit,
        commands: CommandTable,
        buttons: Sequence[QWidget] = (),
        first: QWidget | None = None,
        usual_times: Collection[str] = (),
        moves_clock: bool = True,
    ) -> None:
        """With `usual_times`, only those time commands have buttons; the rest are under +Time."""
        super().__init__()
        self.setObjectName("header")
        self._badge, self._name, self._commands = badge, name, commands
        name.setProperty("role", "title")
        name.setFont(theme.font(1.65, bold=True, serif=True))
        self.subtitle = ElidedLabel("subtitle")
        self.subtitle.setIndent(7)
        self.clock: Button | Label = (
            commands.button("set_date", "", "bare", tr("Set the date")) if moves_clock else Label()
        )
        self.clock.setObjectName("clock")
        self.clock.setFont(theme.font(1.15, bold=True))
        times, self._has_more = [], bool(usual_times)
        for command in time_commands(None) if moves_clock else ():
            if command.key in usual_times or not usual_times:
                times.append(commands.button(command.key, command.short, tip=command.label))
                times[-1].setAccessibleName(command.label)
        self._folding = times[1:]
        self._menu = Button(tr("+Time"), self._offer_times, name="times", tip=tr("Pass time"))
        self._menu.hide()
        self._always = [self.clock, *([first] if first else []), *times[:1]]
        self._name_row = row(name, stretch=name, spacing=0)
        self._tag: QWidget | None = None
        titles = column(self._name_row, self.subtitle, spacing=0)
        identity = row(badge, titles, stretch=titles, spacing=8)
        flow = Flow(*self._always, *self._folding, self._menu, *buttons)
        self._always += buttons
        self._layout = row(identity, flow, stretch=identity, spacing=8)
        self._layout.setContentsMargins(MARGIN, 6, MARGIN, 2)
        self.setLayout(self._layout)

    def add_tag(self, tag: QWidget) -> None:
        """Put a small widget before the name."""
        self._tag = tag
        self._name_row.insertWidget(0, tag)

    def arrange(self) -> None:
        """Put the time buttons beside the name, under it, or behind one button, as room allows."""
        em, room = theme.line(self), self.window().width() - 2 * MARGIN
        short = self.window().height() < _SHORT_WINDOW * em
        name = self._name.fontMetrics().horizontalAdvance(self._name.text()[:24])
        beside = room - (9 * em if short else max(name, 7 * em) + 5 * em)
        if self._tag and not self._tag.isHidden():
            beside -= _width(self._tag)
        whole = _width(*self._always, *self._folding, *[self._menu] * self._has_more)
        folded = whole > (beside if short else room) and bool(self._folding or self._has_more)
        stacked = (_width(*self._always, self._menu) if folded else whole) > beside
        for button in self._folding:
            button.setHidden(folded)
        self._menu.setHidden(not (folded or self._has_more))
        for part in (self._badge, self.subtitle):
            part.setHidden(short)
        stack(self._layout, stacked)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self.arrange)  # Once the buttons have their new font.

    def _offer_times(self) -> None:
        pop_up_under(self._menu, (self._commands.find(each.key) for each in time_commands(None)))


def _width(*buttons: QWidget) -> int:
    return sum(button.sizeHint().width() + 6 for button in buttons)
