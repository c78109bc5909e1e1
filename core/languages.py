"""The languages that the user reads, best first."""

import os
from collections.abc import Sequence

_SCRIPTS = {"zh_Hans": "zh_CN", "zh_Hant": "zh_TW"}


def preferred(system: Sequence[str] = ()) -> list[str]:
    """In gettext's spelling. `LANGUAGE` overrides the `system`'s list, and that the locale.

    The list ends at English, which needs no catalog.
    """
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    found = []
    for name in os.environ.get("LANGUAGE", "").replace(":", " ").split() or system or [locale]:
        language, *rest = name.partition(".")[0].replace("-", "_").split("_")
        regions = [part for part in rest if len(part) != 4]
        found.append(_SCRIPTS.get("_".join([language, *rest[:1]]), "_".join([language, *regions])))
        if language in ("en", "C", "POSIX"):
            break
    return found
