"""What Finder is told of the program and its documents."""

from typing import Any

from tools import APP_ID

_DOCUMENTS = {"wbsheet": "Woundbox character sheet", "wbtable": "Woundbox table"}


def info_plist() -> dict[str, Any]:
    return {
        "NSHighResolutionCapable": True,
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
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": [ending]},
            }
            for ending, title in _DOCUMENTS.items()
        ],
    }
