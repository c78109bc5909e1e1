"""When things have gone wrong: saves left unfinished, damaged files, and errors of our own."""

import contextlib
import platform
import time
import traceback
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, recovery
from woundbox.core.files.home import Home
from woundbox.core.text import shortened, tr
from woundbox.gui.launch import version
from woundbox.gui.session.files.open_files import OpenFiles, real
from woundbox.gui.session.notice import Reply

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager

_MOST_LOGS = 20


def finish_earlier_saves(library: OpenFiles, home: Home) -> tuple[dict[Path, Path], str]:
    """The recovered copies, by the file that each stands for, and what to tell the user of them."""
    library.saver.worker.wait()
    library.left_unsaved.clear()
    moved = recovery.finish_earlier_saves(home.recovery, home.sheets, library.saver.journal.current)
    return dict(moved), "\n\n".join(
        tr(
            "Changes that could not be saved to {old} have been recovered as {new}.",
            old=old,
            new=new,
        )
        for old, new in moved
    )


def last_good_copy(library: OpenFiles, home: Home, path: Path) -> Path:
    """The damaged file is left as it is."""
    found = library.saver.versions.last_good(real(path))
    if found is None:
        raise Refusal(tr("No earlier version of {file} has been kept.", file=path.name))
    return contents.write_copy(found[1], home.sheets, tr("{name} (recovered)", name=path.stem))


def offer_last_good(desk: "WindowManager", path: Path) -> Reply | None:
    from woundbox.gui.shell.versions_dialog import when

    found = desk.library.saver.versions.last_good(real(path))
    if found is None:
        return None
    label = tr("Open {name} as of {time}", name=shortened(path.stem, 24), time=when(found[0]))
    return Reply(label, partial(_open_last_good, desk, path))


def _open_last_good(desk: "WindowManager", path: Path) -> None:
    try:
        desk.open([last_good_copy(desk.library, desk.session.home, path)])
    except Refusal as refusal:
        desk.tell(tr("Cannot open"), str(refusal))


def write_error_log(home: Home, error: BaseException) -> str:
    """Returns a sentence that says where the details are."""
    path = home.logs / time.strftime("error-%Y-%m-%d-%H%M%S.txt")
    heading = f"Woundbox {version()}, Python {platform.python_version()}, {platform.platform()}\n\n"
    try:
        home.logs.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(heading + "".join(traceback.format_exception(error)))
    except OSError:
        return tr("The details could not be written to {path}.", path=path)
    with contextlib.suppress(OSError):
        for old in sorted(home.logs.glob("error-*.txt"))[:-_MOST_LOGS]:
            old.unlink()
    return tr("The details are in {path}.", path=path)
