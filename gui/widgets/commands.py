"""Buttons and menus made from commands. One that would be refused is disabled, and says why."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from woundbox.core.play import Action
from woundbox.gui import spans
from woundbox.gui.session.handles import Command, DocumentHandle
from woundbox.gui.widgets.controls import Button, explain

Keys = str | QKeySequence.StandardKey | list[QKeySequence] | None


class MenuItem(QAction):
    """It owns what it runs, so nothing fires once the menu has gone."""

    def __init__(
        self,
        parent: QObject,
        text: str,
        run: Callable[[], object],
        keys: Keys = None,
        *,
        name: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(text, parent)
        self._run = run
        self.setObjectName(name)
        # macOS would move an item to its application menu if the label looked right.
        self.setMenuRole(QAction.MenuRole.NoRole)
        self.triggered.connect(self._fire)
        if isinstance(keys, str):
            self.setShortcut(QKeySequence(keys))
        elif keys is not None:
            self.setShortcuts(keys)
        if tip:
            self.setToolTip(spans.tooltip(tip))
            self.setStatusTip(spans.one_line(tip))

    @Slot()
    def _fire(self) -> None:
        self._run()


def add_item(
    menu: QMenu,
    text: str,
    run: Callable[[], object],
    keys: Keys = None,
    *,
    name: str = "",
    tip: str = "",
) -> MenuItem:
    item = MenuItem(menu, text, run, keys, name=name, tip=tip)
    menu.addAction(item)
    return item


def add_choice(
    menu: QMenu,
    text: str,
    run: Callable[[], object],
    name: str,
    checked: bool = False,
    keys: Keys = None,
) -> MenuItem:
    item = add_item(menu, text, run, keys, name=name)
    item.setCheckable(True)
    item.setChecked(checked)
    return item


def passing_menu(parent: QWidget) -> QMenu:
    """A menu that is freed when it closes."""
    menu = QMenu(parent, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def pop_up_under(button: QWidget, menu: QMenu) -> None:
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))


def refusal_of(handle: DocumentHandle, command: Command) -> str:
    return handle.runner.refusal_of(command.run) if isinstance(command.run, Action) else ""


def add_commands(menu: QMenu, handle: DocumentHandle, commands: Iterable[Command]) -> None:
    for command in commands:
        refusal = refusal_of(handle, command)
        label, tip = spans.no_mnemonic(command.label), refusal or command.tip
        if command.keys:  # Only shown here: the window binds it, since this item soon goes.
            label += "\t" + QKeySequence(command.keys).toString(
                QKeySequence.SequenceFormat.NativeText
            )
        item = add_item(menu, label, partial(handle.run, command), name=command.key, tip=tip)
        item.setEnabled(not refusal)


def pop_up_commands(
    parent: QWidget, handle: DocumentHandle, commands: Iterable[Command], point: QPoint
) -> None:
    if commands := list(commands):
        menu = passing_menu(parent)
        add_commands(menu, handle, commands)
        menu.popup(point)


class CommandButton(Button):
    def __init__(self, handle: DocumentHandle, command: Command) -> None:
        super().__init__(
            command.label, self._run, "primary" if command.primary else "", name=command.key
        )
        self._handle, self._command = handle, command

    def set_command(self, command: Command) -> None:
        self._command = command
        refusal = refusal_of(self._handle, command)
        self.setText(spans.no_mnemonic(command.label))
        self.setEnabled(not refusal)
        explain(self, refusal or command.tip)

    def _run(self) -> None:
        self._handle.run(self._command)


class CommandButtons:
    """A card's buttons for the commands that have their place there."""

    def __init__(self, handle: DocumentHandle) -> None:
        self._handle = handle
        self._buttons: dict[str, CommandButton] = {}

    def make(self, commands: Iterable[Command], place: str) -> list[CommandButton]:
        made = {c.key: CommandButton(self._handle, c) for c in commands if c.place == place}
        self._buttons |= made
        return list(made.values())

    def update(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if button := self._buttons.get(command.key):
                button.set_command(command)
