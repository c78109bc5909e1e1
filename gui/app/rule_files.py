"""The rule files that are being edited, and the offer to install one that has been opened."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.authoring import installing
from woundbox.core.errors import Refusal
from woundbox.core.files import envelope, games
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.text import tr
from woundbox.gui.session.notice import Reply
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.widgets import dialogs
from woundbox.gui.windows.rules.window import RulesWindow


class RuleEditors(QObject):
    """One window for each draft."""

    opened = Signal(object)
    closed = Signal(object)

    def __init__(self, context: WindowContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.windows: list[RulesWindow] = []

    def edit(self, text: str, stem: str, asker: QWidget) -> None:
        for window in self.windows:
            window.save()
        try:
            draft = installing.draft_for(text, stem)
        except Refusal as refusal:
            dialogs.tell(tr("Cannot open"), str(refusal), asker=asker)
            return
        if not (found := next((each for each in self.windows if each.draft == draft), None)):
            self.windows.append(found := RulesWindow(self._context, draft, text))
            found.closed.connect(self._closed)
        self.opened.emit(found)

    def _closed(self, window: BaseWindow) -> None:
        self.windows = [each for each in self.windows if each is not window]
        self.closed.emit(window)


def offer_to_install(context: WindowContext, path: Path, window: QWidget) -> None:
    def read() -> tuple[str, RuleFileSystem | Refusal]:
        with envelope.reading(path):
            text = games.read_text(path)
        games.shelf()
        try:
            return text, SYSTEMS.from_text(text)
        except Refusal as mistake:
            return text, mistake

    def ask(found: tuple[str, RuleFileSystem | Refusal]) -> None:
        text, system = found
        edit = Reply(
            tr("Open in the editor"), partial(context.navigator.edit_rules, text, path.stem, window)
        )
        if isinstance(system, Refusal):
            words = tr("{file} has a mistake. {cause}", file=path.name, cause=system)
            dialogs.tell(tr("Cannot install"), words, [edit], window)
            return
        question, replies = _question(context, system, window)
        about = (
            tr("{game}, version {n}", game=system.title, n=system.version),
            system.presenter.blurb,
        )
        words = "\n\n".join(filter(None, (*about, system.credit, question)))
        dialogs.tell(tr("Install these rules?"), words, [*replies, edit], window)

    def refused(refusal: Refusal) -> None:
        dialogs.tell(tr("Cannot open"), str(refusal), asker=window)

    context.files.reader.fetch(read, ask, window, refused)


def _question(
    context: WindowContext, system: RuleFileSystem, window: QWidget
) -> tuple[str, Sequence[Reply]]:
    old, install = games.shelf().games.get(system.key), partial(_install, context, system, window)
    if old and old.system is system:
        return tr("These rules are installed already."), _new_character(context, system)
    if not old:
        text = tr("A rule file holds only rules. It cannot run programs or touch your files.")
        return text, [Reply(tr("Install"), install)]
    text = tr(
        "This takes the place of {game}, version {n}. No sheet changes by itself: those on an"
        " earlier version offer to upgrade.",
        game=old.system.title,
        n=old.system.version,
    )
    if system.version <= old.system.version:
        text = tr(
            "This is no newer than version {n}, which is installed and differs from it. It would"
            " take that one’s place for new characters, but no sheet would offer to upgrade.",
            n=old.system.version,
        )
        return text, [Reply(tr("Install anyway"), install)]
    return text, [Reply(tr("Install"), install)]


def _install(context: WindowContext, system: RuleFileSystem, window: QWidget) -> None:
    try:
        installing.install(system)
    except Refusal as refusal:
        dialogs.tell(tr("Not installed"), str(refusal), asker=window)
        return
    context.navigator.rules_installed()
    text = tr("{game} is now under File → New, and under More games.", game=system.title)
    dialogs.tell(tr("Installed"), text, _new_character(context, system), window, tr("Close"))


def _new_character(context: WindowContext, system: RuleFileSystem) -> list[Reply]:
    new = partial(context.navigator.new, system.key)
    example = [Reply(tr("Try an example"), partial(new, example=True))]
    return [Reply(tr("New character"), new), *example * bool(system.book.declared.character)]
