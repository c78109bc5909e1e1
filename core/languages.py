"""The languages that the user reads, best first."""

import os
import sys

_UTF8 = 0x08000100
_BY_NAME = 8
_SCRIPTS = {"zh_Hans": "zh_CN", "zh_Hant": "zh_TW"}


def preferred() -> list[str]:
    """As gettext takes them. The list ends at English, which needs no catalog."""
    found = []
    for name in os.environ.get("LANGUAGE", "").replace(":", " ").split() or _system():
        language, *rest = name.partition(".")[0].replace("-", "_").split("_")
        regions = [part for part in rest if len(part) != 4]
        found.append(_SCRIPTS.get("_".join([language, *rest[:1]]), "_".join([language, *regions])))
        if language in ("en", "C", "POSIX"):
            break
    return found


def _system() -> list[str]:
    try:
        if sys.platform == "win32":
            return _of_windows()
        if sys.platform == "darwin":
            return _of_macos()
    except (OSError, AttributeError):
        pass
    return [
        os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "C")
    ]


def _of_windows() -> list[str]:
    import ctypes

    names = ctypes.create_unicode_buffer(2048)
    count, size = ctypes.c_ulong(), ctypes.c_ulong(len(names))
    ask = vars(ctypes)["windll"].kernel32.GetUserPreferredUILanguages
    if not ask(_BY_NAME, ctypes.byref(count), names, ctypes.byref(size)):
        return []
    return "".join(names[: size.value]).split("\0")[: count.value]


def _of_macos() -> list[str]:
    """Finder sets no LANG. This also heeds a language chosen for Woundbox alone."""
    from ctypes import CDLL, c_long, c_void_p, create_string_buffer

    core = CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
    core.CFLocaleCopyPreferredLanguages.restype = core.CFArrayGetValueAtIndex.restype = c_void_p
    names = c_void_p(core.CFLocaleCopyPreferredLanguages())
    name, found = create_string_buffer(64), []
    for index in range(core.CFArrayGetCount(names)):
        each = c_void_p(core.CFArrayGetValueAtIndex(names, c_long(index)))
        core.CFStringGetCString(each, name, c_long(len(name)), _UTF8)
        found.append(name.value.decode())
    core.CFRelease(names)
    return found
