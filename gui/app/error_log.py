"""Writing down an error of our own, for a bug report."""

import contextlib
import platform
import time
import traceback

from woundbox.core.files.home import Home
from woundbox.core.text import tr
from woundbox.gui.version import version

_MOST_LOGS = 20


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
