"""What Finder is told of the program and its documents."""

import platform
from typing import Any

from tools import APP_ID
from woundbox.core.text import LOCALE_FOLDER

OLDEST_MACOS = "14.4"
"""What Qt's libraries are built for, although their wheel is tagged 14.0."""
_DOCUMENTS = {
    "wbsheet": "Woundbox character sheet",
    "wbtable": "Woundbox table",
    "wbrules": "Woundbox rules",
}


def _languages() -> list[str]:
    catalogs = LOCALE_FOLDER.glob("*/LC_MESSAGES/*.mo")
    return sorted(path.parents[1].name.replace("_", "-") for path in catalogs)


def info_plist() -> dict[str, Any]:
    return {
        # Without it, macOS offers no choice of language for this program, and its own dialogs
        # stay English.
        "CFBundleLocalizations": ["en", *_languages()],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        # PyInstaller keeps only the code for the processor that it runs on.
        "LSArchitecturePriority": [platform.machine()],
        "NSHighResolutionCapable": True,
        # macOS shows it when it asks whether the program may reach the room's other devices.
        "NSLocalNetworkUsageDescription": (
            "Woundbox uses the local network only when you host a table or join one."
        ),
        "NSPrincipalClass": "NSApplication",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": title,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "woundbox.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{APP_ID}.{ending}"],
            }
            for ending, title in _DOCUMENTS.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{APP_ID}.{ending}",
                "UTTypeDescription": title,
                "UTTypeConformsTo": ["public.plain-text" if ending == "wbrules" else "public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": [ending]},
            }
            for ending, title in _DOCUMENTS.items()
        ],
    }
