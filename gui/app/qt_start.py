"""Starting Qt, or saying what it lacks. Left to itself, Qt aborts the process."""

import builtins
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from woundbox.core import languages
from woundbox.core.errors import Refusal
from woundbox.core.text import LOCALE_FOLDER, language, tr, use_catalog

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_USUAL_IMPORT = builtins.__import__
APP_ID = "app.woundbox.Woundbox"
# Debian's and Ubuntu's package for each library.
ALWAYS_NEEDED = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
NEEDED_FOR_X = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def missing_packages(needed: Mapping[str, str]) -> list[str]:
    import ctypes

    missing = []
    for library, package in needed.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install_advice(needed: Mapping[str, str]) -> str:
    if not (missing := missing_packages(needed)):
        return ""
    return tr(
        "Qt lacks system libraries; on Debian or Ubuntu run: sudo apt install {packages}",
        packages=" ".join(missing),
    )


def _quiet(_kind: object, _context: object, message: str) -> None:
    """Print Qt's messages, apart from those about features that an off-screen platform lacks."""
    if not message.startswith("This plugin does not support "):
        print(message, file=sys.stderr)


def start_qt(display_optional: bool = False, off_screen: bool = False) -> "QApplication":
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    arguments = ["woundbox"]
    if sys.platform == "linux" and off_screen:  # Off Linux, offscreen finds no fonts.
        arguments += ["-platform", "offscreen"]
    elif sys.platform == "linux" and not any(map(os.environ.get, variables)):
        if not display_optional:
            problem = tr(
                "There is no display (neither DISPLAY nor WAYLAND_DISPLAY is set). Start Woundbox"
                " from a desktop, or under xvfb-run (packages: xvfb xauth)."
            )
            raise Refusal(f"{problem} {install_advice(ALWAYS_NEEDED | NEEDED_FOR_X)}")
        arguments += ["-platform", "offscreen"]
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        fallback = tr("Qt cannot be loaded: {cause}", cause=error)
        raise Refusal(install_advice(ALWAYS_NEEDED | NEEDED_FOR_X) or fallback) from None

    # PySide's hook reads the source of every module imported, for `__feature__`, which is unused.
    builtins.__import__ = _USUAL_IMPORT
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    heard: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            cause = tr("The display cannot be opened ({cause}).", cause=heard[0].split("\n")[0])
            advice = install_advice(ALWAYS_NEEDED | NEEDED_FOR_X)
            print("woundbox:", advice or cause, file=sys.stderr, flush=True)
            os._exit(2)  # On return, Qt would abort.

    qInstallMessageHandler(listen)
    app = QApplication(arguments)
    qInstallMessageHandler(_quiet if app.platformName() == "offscreen" else None)
    for message in heard:
        print(message, file=sys.stderr)
    app.setApplicationName("Woundbox")
    app.setDesktopFileName(APP_ID)
    if LOCALE_FOLDER.is_dir():
        use_system_language(LOCALE_FOLDER)
    if language():
        _translate_qt(app)
    return app


def use_system_language(folder: Path) -> None:
    """Windows and macOS tell Qt the user's languages, and set nothing in the environment."""
    from PySide6.QtCore import QLocale

    if not os.environ.get("LANGUAGE"):
        use_catalog(folder, languages.preferred(QLocale.system().uiLanguages()))


def _translate_qt(app: "QApplication") -> None:
    """Load the translation of Qt's own words, as in the file dialog."""
    from PySide6.QtCore import QLibraryInfo, QTranslator

    translator = QTranslator(app)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{language()}", folder):
        app.installTranslator(translator)
