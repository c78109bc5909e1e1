"""Menus made from rows of commands. One that would be refused is disabled, and says why."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.spans import one_line
from woundbox.gui import spans
from woundbox.gui.session.handles import DocumentHandle

Key = QKeySequence.StandardKey
Keys = str | QKeySequence.StandardKey | list[QKeySequence]


class MenuCommand(Struct, frozen=True):
    """One row of a window's table of commands, or of a context menu."""

    key: str
    """Empty for a row that only names a window or a file."""
    title: str
    """With & before its mnemonic."""
    run: Callable[[], object]
    keys: Keys = ""
    tip: str = ""
    refusal: str = ""
    """Why it cannot be run now."""
    checked: bool | None = None
    role: Literal["NoRole", "QuitRole", "AboutRole"] = "NoRole"
    """On macOS, a role moves it to the application's menu."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        if isinstance(self.keys, str):
            return [QKeySequence(self.keys)] if self.keys else []
        return self.keys if isinstance(self.keys, list) else QKeySequence.keyBindings(self.keys)

    @property
    def keys_text(self) -> str:
        native = QKeySequence.SequenceFormat.NativeText
        return "".join(keys.toString(native) for keys in self.shortcuts[:1])


class Menu(Struct, frozen=True):
    """A menu or submenu. Its rows are asked for whenever they are wanted, so none is stale."""

    title: str
    fixed: "Rows" = tuple
    """Always the same commands, whose shortcuts work while the menu is closed."""
    live: "Rows" = tuple
    """Commands that come and go, after the fixed ones. Their shortcuts are only shown."""


MenuRow = MenuCommand | Menu | None
"""None is a separator."""
Rows = Callable[[], Iterable[MenuRow]]


def standard_keys(key: QKeySequence.StandardKey, *also: str) -> list[QKeySequence]:
    """The usual keys first, then whatever else this platform has for the command."""
    usual = [QKeySequence(each) for each in also]
    return usual + [each for each in QKeySequence.keyBindings(key) if each not in usual]


def row_for(handle: DocumentHandle, command: Command, refusal: str = "") -> MenuCommand:
    title, run = spans.no_mnemonic(command.label), partial(handle.run, command)
    return MenuCommand(command.key, title, run, command.keys, command.tip, refusal)


def rows_for(handle: DocumentHandle, commands: Iterable[Command]) -> list[MenuCommand]:
    """A row for each command, disabled if the command would be refused."""
    return [row_for(handle, each, handle.refusal_of(each)) for each in commands]


class MenuItem(QAction):
    """A Qt action that owns what it runs, so that nothing fires once its menu has gone."""

    def __init__(self, parent: QObject, run: Callable[[], object]) -> None:
        super().__init__(parent)
        self._run = run
        self.triggered.connect(self._fire)

    @Slot()
    def _fire(self) -> None:
        self._run()


class CommandMenu(QMenu):
    """Shows a `Menu`, and brings its items up to date each time it opens."""

    def __init__(self, menu: Menu, parent: QWidget) -> None:
        super().__init__(menu.title, parent, toolTipsVisible=True)
        self._menu = menu
        self._fixed: dict[str, QAction] = {}
        self._live: list[QAction] = []
        for row in menu.fixed():
            if isinstance(row, MenuCommand):
                item = self._fixed[row.key] = self._add_item(row, partial(self._run_fixed, row.key))
                item.setShortcuts(row.shortcuts)
            else:
                self._add_other(row)
        self.aboutToShow.connect(self._refresh)
        self.aboutToHide.connect(self._enable_fixed)

    def _run_fixed(self, key: str) -> None:
        next(row for row in self._fixed_rows() if row.key == key).run()

    def _fixed_rows(self) -> Iterator[MenuCommand]:
        return (row for row in self._menu.fixed() if isinstance(row, MenuCommand))

    def _add_item(self, row: MenuCommand, run: Callable[[], object]) -> QAction:
        item = MenuItem(self, run)
        item.setObjectName(row.key)
        item.setText(row.title)
        item.setMenuRole(QAction.MenuRole[row.role])
        self.addAction(item)
        return item

    def _add_other(self, row: Menu | None) -> QAction:
        return self.addMenu(CommandMenu(row, self)) if row else self.addSeparator()

    @Slot()
    def _refresh(self) -> None:
        for command in self._fixed_rows():
            _show_state(self._fixed[command.key], command, command.title)
        for item in self._live:
            self.removeAction(item)
            (item.menu() or item).deleteLater()
        self._live = []
        for row in self._menu.live():
            if isinstance(row, MenuCommand):
                title = "\t".join(filter(None, (row.title, row.keys_text)))
                _show_state(item := self._add_item(row, row.run), row, title)
            else:
                item = self._add_other(row)
            self._live.append(item)

    @Slot()
    def _enable_fixed(self) -> None:
        """With the menu closed a shortcut always answers, if only to say why it cannot run."""
        for item in self._fixed.values():
            item.setEnabled(True)


def _show_state(item: QAction, row: MenuCommand, title: str) -> None:
    item.setText(title)
    item.setEnabled(not row.refusal)
    item.setCheckable(row.checked is not None)
    item.setChecked(bool(row.checked))
    item.setToolTip(spans.tooltip(row.refusal or row.tip))
    item.setStatusTip(one_line(row.refusal or row.tip))


def pop_up(parent: QWidget, rows: Iterable[MenuRow], point: QPoint) -> None:
    """Show a context menu, which is freed when it closes."""
    if found := list(rows):
        menu = CommandMenu(Menu("", live=found.copy), parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(point)


def pop_up_under(button: QWidget, rows: Iterable[MenuRow]) -> None:
    pop_up(button, rows, button.mapToGlobal(button.rect().bottomLeft()))
