"""The editor of a rule file, with a live sheet beside it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent, QStatusTipEvent
from PySide6.QtWidgets import QSplitter

from woundbox.core.authoring import installing
from woundbox.core.authoring.examples import play_examples
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, games, names
from woundbox.core.records import fresh_id
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.mistakes import Mistake
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr, trn
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.base_window import BaseWindow, window_title
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.menus import CommonMenus
from woundbox.gui.style import theme
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import MARGIN, column, holding, row
from woundbox.gui.widgets.menus import Key, Menu, MenuCommand, MenuRow, standard_keys
from woundbox.gui.widgets.status_line import StatusLine
from woundbox.gui.windows.rules.code_edit import CodeEdit
from woundbox.gui.windows.rules.finder import Finder
from woundbox.gui.windows.rules.trial_sheet import TrialSheet

_TYPING_PAUSE_MS = 500
_SIDE_BY_SIDE_LINES = 50


class RulesWindow(BaseWindow):
    """Keeps its text in a draft, and checks it at each pause. The last good version plays on."""

    def __init__(self, context: WindowContext, draft: Path, text: str) -> None:
        super().__init__(context)
        self.draft, self._saved, self._checked = draft, text, ""
        self._system: RuleFileSystem | None = None
        """The last version that had no mistake."""
        self._mistake: Mistake | None = None
        self._is_given_up = False
        self.trial: TrialSheet | None = None
        self.code, self.banner, self.status_line = CodeEdit(text), Banner("check"), StatusLine()
        self._finder = Finder(self.code)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.check)
        self.code.document().contentsChanged.connect(self._typed)
        install = self.commands.button(
            "install", tr("Install"), "primary", tr("Make these rules available for characters.")
        )
        help_button = self.commands.button("format_help", tr("How to write rules"), "quiet")
        tools = row(self._finder, help_button, None, install)
        left = column(tools, self.code, self.banner, stretch=self.code)
        left.setContentsMargins(MARGIN, 6, 4, 2)
        self._waiting = Label(
            tr("A sheet appears here once the rules have no mistake."), "muted", wrap=True
        )
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = column(self._waiting)
        halves = self._halves = QSplitter(childrenCollapsible=False)
        halves.setAccessibleName(tr("The rules and their sheet"))
        for half in (left, self._right):
            halves.addWidget(holding(half))
        halves.handle(1).setAccessibleName(tr("Divider"))
        self.setCentralWidget(holding(column(halves, self.status_line, stretch=halves, spacing=0)))
        self.commands.fill_menu_bar(self.menuBar())
        theme.fit(self, 82, 46)
        halves.setSizes([self.width() * 9 // 20, self.width() * 11 // 20])
        self.setWindowTitle(window_title(draft.name))
        self.check()
        self.code.setFocus()

    def menus(self) -> Sequence[Menu]:
        common = CommonMenus(self)
        return (
            common.file(self._file_rows),
            Menu(tr("&Edit"), self._edit_rows),
            common.view(),
            common.window(),
            common.help(self._help_rows),
        )

    def _file_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("save", tr("&Save now"), self.check, Key.Save)
        yield MenuCommand("install", tr("I&nstall these rules"), self._install, "Ctrl+Return")
        yield MenuCommand(
            "save_copy", tr("Save a copy to sh&are…"), self._ask_for_copy, "Ctrl+Shift+S"
        )

    def _edit_rows(self) -> Iterator[MenuRow]:
        """Their keys are left to whichever half has the focus."""
        yield MenuCommand("undo", tr("&Undo typing"), self.code.undo)
        yield MenuCommand("redo", tr("&Redo typing"), self.code.redo)
        yield MenuCommand("find", tr("&Find"), self._go_to_finder, Key.Find)
        yield MenuCommand("go_to_mistake", tr("Go to the &mistake"), self._go_to_mistake, "F8")

    def _help_rows(self) -> Iterator[MenuRow]:
        keys = standard_keys(Key.HelpContents, "F1")
        yield MenuCommand("format_help", tr("How to &write rules"), self._show_help, keys)
        yield CommonMenus(self).rules_row("")

    def help_subject(self) -> Sheet | None:
        return self.trial.handle.sheet if self.trial else None

    def _typed(self) -> None:
        if self.code.text() != self._saved:  # Colouring the text counts as a change too.
            self.status_line.show_saving("saving", str(self.draft))
        self._pause.start()

    def check(self) -> None:
        """Save the draft, and play by it if it has no mistake."""
        self._pause.stop()
        self.save()
        if (text := self.code.text()) == self._checked and text:
            return
        self._checked = text
        try:
            system = SYSTEMS.from_text(text)
        except Mistake as mistake:
            keeps = tr("The sheet plays on by the last good version.") if self.trial else ""
            self._show_mistake(mistake, "", keeps)
            return
        if system is not self._system:
            self._play_by(system)
        results = list(play_examples(system))
        if failed := next((each for each in results if each.failure), None):
            assert failed.failure
            self._show_mistake(failed.failure, tr("An example fails."), "")
            return
        self._mistake = None
        self.code.mark_line(0)
        passing = trn("Its {n} example passes.", "Its {n} examples pass.", len(results))
        self.banner.show_notice(Notice(tr("No mistakes."), passing if results else "", "good"))

    def _show_mistake(self, mistake: Mistake, before: str, after: str) -> None:
        self._mistake = mistake
        self.code.mark_line(mistake.line)
        title = tr("Line {n}.", n=mistake.line)
        text = " ".join(filter(None, (before, mistake.cause, after)))
        go = Reply(tr("Go there"), self._go_to_mistake)
        self.banner.show_notice(Notice(title, text, "serious" if before else "grave", (go,)))

    def _go_to_mistake(self) -> None:
        self.check()
        if self._mistake:
            self.code.go_to_line(self._mistake.line)
        else:
            self.status_line.show_message(tr("No mistakes."))

    def _go_to_finder(self) -> None:
        self._finder.setFocus()
        self._finder.selectAll()

    def _play_by(self, system: RuleFileSystem) -> None:
        """A sheet that has been played keeps its wounds, unless the character has been changed."""
        old, self._system = self._system, system
        self.setWindowTitle(window_title(tr("{game} · rules", game=system.title)))
        sheet = self.trial.handle.sheet if self.trial else None
        if sheet and sheet.steps and old and _starts_alike(old, system):
            self._show_trial(system.adopted(sheet))
        else:
            self._start_over()

    def _start_over(self) -> None:
        if system := self._system:
            self._show_trial(system.example(fresh_id()) or system.sheet_type(id=fresh_id()))

    def _show_trial(self, sheet: Sheet) -> None:
        old, self.trial = self.trial, TrialSheet(sheet, self.context.files.reader)
        self.trial.start_over.connect(self._start_over)
        self.trial.runner.said.connect(self.status_line.show_message)
        self._waiting.hide()
        self._right.addWidget(self.trial)
        if old:
            self.trial.tabs.setCurrentIndex(old.tabs.currentIndex())
            old.hide()
            old.deleteLater()
        self.trial.show()

    def save(self) -> bool:
        if (text := self.code.text()) != self._saved or not self.draft.exists():
            try:
                with disk.writing(self.draft):
                    self.draft.parent.mkdir(parents=True, exist_ok=True)
                    disk.write_whole(self.draft, text.encode(errors="replace"))
            except Refusal as refusal:
                self.status_line.show_saving("trouble", str(self.draft))
                self.status_line.show_message(str(refusal))
                return False
        self._saved = text
        self.status_line.show_saving("saved", str(self.draft))
        return True

    def _as_next_version(self) -> RuleFileSystem:
        """Sheets offer to upgrade only to a higher version. Raises `Mistake`."""
        system = installing.as_next_version(SYSTEMS.from_text(self.code.text()))
        if system.book.text != self.code.text():
            self.code.replace_text(system.book.text)
            self.check()
        return system

    def _install(self) -> None:
        self.check()
        try:
            installing.install(system := self._as_next_version())
        except Refusal as refusal:
            dialogs.tell(tr("Not installed"), str(refusal), asker=self)
            return
        navigator = self.context.navigator
        navigator.rules_installed()
        title = tr("Version {n} of {game} is installed.", n=system.version, game=system.title)
        text = tr("Sheets on an earlier version offer to upgrade.") if system.version > 1 else ""
        replies = (
            Reply(tr("New character"), partial(navigator.new, system.key), primary=True),
            Reply(tr("Save a copy to share…"), self._ask_for_copy),
        )
        if self._mistake:
            text = f"{text} {tr('An example fails.')}"
        self.banner.show_notice(
            Notice(title, text, "serious" if self._mistake else "good", replies)
        )

    def _ask_for_copy(self) -> None:
        stem = names.safe_stem(self._system.title if self._system else self.draft.stem)
        folder = self.context.files.home.exports_beside(self.draft.parents[1])
        kind, suggestion = tr("Rule files"), folder / f"{stem}{games.SUFFIX}"
        dialogs.choose_target(self, tr("Save a copy"), suggestion, kind, self._save_copy)

    def _save_copy(self, path: Path) -> None:
        with suppress(Mistake):
            self._as_next_version()
        try:
            with disk.writing(path):
                disk.write_whole(path, self.code.text().encode(errors="replace"))
        except Refusal as refusal:
            dialogs.tell(tr("Not saved"), str(refusal), asker=self)
        else:
            self.status_line.show_message(tr("Saved as {path}.", path=path))

    def _show_help(self) -> None:
        from woundbox.gui.windows.rules.format_help import FormatHelp

        dialog = self.findChild(FormatHelp) or FormatHelp(self)
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < min(self.height(), theme.line(self) * _SIDE_BY_SIDE_LINES)
        ways = Qt.Orientation
        self._halves.setOrientation(ways.Vertical if is_narrow else ways.Horizontal)
        super().resizeEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QStatusTipEvent):
            self.status_line.show_message(event.tip())
            return True
        return super().event(event)

    def can_close(self) -> bool:
        """If the draft cannot be saved, the window asks what to do."""
        if self.save():
            return True
        replies = (
            Reply(tr("Save a copy…"), self._ask_for_copy),
            Reply(tr("Close without saving"), self._close_unsaved),
        )
        dialogs.tell(tr("Not saved"), self.status_line.message, replies, self)
        return False

    def _close_unsaved(self) -> None:
        self._is_given_up = True
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._is_given_up or self.can_close()):
            event.ignore()
            return
        self._pause.stop()
        installing.drop_draft_if_installed(self.draft, self._saved)
        super().closeEvent(event)


def _starts_alike(old: RuleFileSystem, new: RuleFileSystem) -> bool:
    def start(system: RuleFileSystem) -> dict[str, int]:
        sheet = system.example("start") or system.sheet_type(id="start")
        return sheet.body().numbers

    before, after = start(old), start(new)
    return all(after.get(name, value) == value for name, value in before.items())
