"""Opening files without making a window wait, and saying what could not be opened."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from woundbox.core.errors import Refusal
from woundbox.core.files.contents import Contents, is_packed
from woundbox.core.files.games import is_rule_file
from woundbox.core.files.versions import Version
from woundbox.core.sharing.loading import Loaded, Loader, Unreadable
from woundbox.core.text import shortened, tr
from woundbox.gui.session.files.rescue import copy_last_good, finish_earlier_saves
from woundbox.gui.session.notice import Reply
from woundbox.gui.shell.context import WindowContext

_MOST_REFUSALS = 10
_MOST_OFFERS = 3


class _Attempt(Struct, frozen=True):
    """How reading one file went. An exception is a fault of ours."""

    path: Path
    found: Loaded | Unreadable | Exception
    last_good: Version | None = None
    is_missing: bool = False


class FileOpener(QObject):
    """Reads files on the reading thread, then has each shown, or explains why it cannot be."""

    def __init__(
        self,
        context: WindowContext,
        finished: Callable[[], object],
        window_for_message: Callable[[QWidget | None], QWidget | None],
        parent: QObject,
    ) -> None:
        """`finished` is called after each batch of files, before any message about them."""
        super().__init__(parent)
        self._context, self._files = context, context.files
        self._finished, self._window_for_message = finished, window_for_message

    def open(self, paths: Sequence[Path], asker: QWidget | None = None) -> None:
        if self._files.left_unsaved:
            self.recover_then_open(lambda _: paths, asker=asker)
        else:
            self._read(paths, partial(self._show_all, asker, {}, None), asker)

    def recover_then_open(
        self,
        choose: Callable[[Mapping[Path, Path]], Sequence[Path]],
        then: Callable[[], object] | None = None,
        asker: QWidget | None = None,
    ) -> None:
        """Finish earlier saves first. `choose` gets the recovered copies, and gives the paths."""

        def read(recovered: Mapping[Path, Path]) -> None:
            paths = [*choose(recovered), *recovered.values()]
            self._read(paths, partial(self._show_all, asker, recovered, then), asker)

        finish_earlier_saves(self._files, read)

    def _read(
        self,
        paths: Sequence[Path],
        then: Callable[[Sequence[_Attempt]], object],
        asker: QWidget | None = None,
    ) -> None:
        loader = self._files.loader()

        def read() -> list[_Attempt]:
            documents = (path for path in paths if not (is_packed(path) or is_rule_file(path)))
            return [self._attempt(loader, path) for path in documents]

        def show(attempts: Sequence[_Attempt]) -> None:
            then(attempts)
            if packed := list(filter(is_packed, paths)):
                self._unpack(packed, asker)
            for path in list(filter(is_rule_file, paths))[:_MOST_REFUSALS]:
                self._offer_to_install(path, asker)

        self._files.reader.fetch(read, show, self)

    def _offer_to_install(self, path: Path, asker: QWidget | None) -> None:
        from woundbox.gui.app.rule_files import offer_to_install

        if window := self._window_for_message(asker):
            offer_to_install(self._context, path, window)

    def _unpack(self, packed: Sequence[Path], asker: QWidget | None) -> None:
        from woundbox.gui.app.packed import unpack_and_open

        def open_tables(tables: Sequence[Path], then: Callable[[], object]) -> None:
            self._read(tables, partial(self._show_all, asker, {}, then))

        if window := self._window_for_message(asker):
            unpack_and_open(self._context, packed, window, open_tables)

    def _attempt(self, loader: Loader, path: Path) -> _Attempt:
        """This runs on the reading thread."""
        try:
            found = loader.load(path)
            if isinstance(found, Unreadable):
                good = self._files.saver.versions.last_good(found.path)
                is_missing = not os.path.exists(path)  # noqa: PTH110 (Path's can raise)
                if is_missing and good and (renamed := self._renamed(loader, found.path, good[1])):
                    return _Attempt(path, renamed)
                return _Attempt(path, found, good[0] if good else None, is_missing)
        except Exception as error:  # No file may stop the program, even by a fault of ours.
            return _Attempt(path, error)
        return _Attempt(path, found)

    def _renamed(self, loader: Loader, old: Path, last: Contents) -> Loaded | None:
        from woundbox.core.sharing.whereabouts import Search

        new = Search(self._files.saver.versions).renamed(old, last.main.id)
        found = loader.load(new) if new else None
        return replace(found, has_moved=True) if isinstance(found, Loaded) else None

    def _show_all(
        self,
        asker: QWidget | None,
        recovered: Mapping[Path, Path],
        then: Callable[[], object] | None,
        attempts: Sequence[_Attempt],
    ) -> None:
        refusals, offers, missing = [], [], []
        for attempt in attempts:
            if refusal := self._show_one(attempt):
                refusals.append(refusal)
                if attempt.is_missing:
                    missing.append(attempt.path)
                if attempt.last_good:
                    offers.append(self._offer(attempt.path, attempt.last_good))
        self._finished()
        if then:
            then()
        if refusals:
            text = "\n\n".join([*refusals[:_MOST_REFUSALS], tr("Nothing on disk was changed.")])
            locate = (
                [Reply(tr("Locate…"), partial(self._locate, missing, asker))] if missing else []
            )
            self._tell(tr("Cannot open"), text, [*locate, *offers[:_MOST_OFFERS]], asker)
        if recovered:
            news = (
                tr(
                    "Changes that could not be saved to {old} have been recovered as {new}.",
                    old=old,
                    new=new,
                )
                for old, new in recovered.items()
            )
            self._tell(tr("Recovered"), "\n\n".join(news), asker=asker)

    def _show_one(self, attempt: _Attempt) -> str:
        """Returns why the file cannot be shown; empty if it now is."""
        try:
            if isinstance(attempt.found, Exception):
                raise attempt.found
            if isinstance(attempt.found, Loaded) and attempt.found.has_moved:
                self._context.settings.repoint_recent({attempt.path: attempt.found.path})
            self._context.navigator.show(self._files.adopt(attempt.found))
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:
            from woundbox.gui.app.error_log import write_error_log

            where = write_error_log(self._files.home, error)
            return tr("{file} cannot be shown. {where}", file=attempt.path.name, where=where)
        return ""

    def _offer(self, path: Path, version: Version) -> Reply:
        from woundbox.gui.shell.versions_dialog import when

        label = tr("Open {name} as of {time}", name=shortened(path.stem, 24), time=when(version))
        return Reply(label, partial(self.make_and_open, partial(copy_last_good, self._files, path)))

    def make_and_open(self, make: Callable[[], Path]) -> None:
        """`make` writes a new file, on the reading thread."""
        self._files.reader.fetch(make, lambda path: self.open([path]), self, self._cannot_open)

    def _locate(self, missing: Sequence[Path], asker: QWidget | None) -> None:
        from woundbox.gui.app.locating import ask_to_locate

        if window := self._window_for_message(asker):
            ask_to_locate(self._context, missing, window)

    def _cannot_open(self, refusal: Refusal) -> None:
        self._tell(tr("Cannot open"), str(refusal))

    def _tell(
        self, title: str, text: str, replies: Sequence[Reply] = (), asker: QWidget | None = None
    ) -> None:
        from woundbox.gui.widgets import dialogs

        dialogs.tell(title, text, replies, self._window_for_message(asker))
