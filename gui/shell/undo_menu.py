"""Undo and Redo in the Edit menu, named after the step that they would take."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from woundbox.core.history import Step
from woundbox.core.text import listed, tr
from woundbox.gui import spans
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.widgets.commands import add_item
from woundbox.gui.widgets.controls import REDO_KEYS


class UndoMenu(QObject):
    def __init__(self, menu: QMenu, runner: ActionRunner, undo: Callable[[], None]) -> None:
        super().__init__(menu)
        self._runner = runner
        self._undo = add_item(menu, tr("&Undo"), undo, QKeySequence.StandardKey.Undo, name="undo")
        self._redo = add_item(menu, tr("&Redo"), runner.redo, REDO_KEYS, name="redo")
        menu.aboutToShow.connect(self._name_steps)
        menu.aboutToHide.connect(self._enable_steps)

    def _name_steps(self) -> None:
        game, document_id = self._runner.game, self._runner.document_id
        self._name_step(self._undo, tr("&Undo"), game.to_undo(document_id))
        self._name_step(self._redo, tr("&Redo"), game.to_redo(document_id))

    def _name_step(self, item: QAction, verb: str, step: Step | None) -> None:
        name = step.name if step else ""
        if step and (others := self._runner.others_in(step)):
            name = tr("{step}, with {names}", step=name, names=listed(others, 3))
        item.setText(f"{verb} {spans.no_mnemonic(name)}".strip())
        item.setEnabled(step is not None)

    def _enable_steps(self) -> None:
        """With the menu shut the shortcuts always answer, if only to say that there is nothing."""
        self._undo.setEnabled(True)
        self._redo.setEnabled(True)
