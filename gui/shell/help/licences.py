"""The licences of what Woundbox is made with. An installer's copy adds what it bundles."""

from importlib import metadata

from woundbox import resources

FILE_NAME = "NOTICES.txt"
_PACKAGES = (
    "woundbox",
    "msgspec",
    "platformdirs",
    "openpyxl",
    "et_xmlfile",
    "defusedxml",
    "charset-normalizer",
    "websockets",
    "segno",
)
_QT = """\
Copyright The Qt Company Ltd. and other contributors. Qt, PySide6 and Shiboken are used unchanged,
as shared libraries, under the GNU Lesser General Public License, version 3. You may replace them
with versions of your own; in an installed Woundbox they are in its PySide6 and shiboken6 folders.

Their source: https://download.qt.io/official_releases/
What Qt itself contains from others: https://doc.qt.io/qt-6/licenses-used-in-qt.html"""


def text() -> str:
    bundled = resources.FOLDER / FILE_NAME
    return bundled.read_text(encoding="utf-8") if bundled.exists() else of_packages()


def of_packages() -> str:
    own, *others = map(of_package, _PACKAGES)
    return "".join(
        (own, section(f"Qt and PySide6 {metadata.version('PySide6-Essentials')}", _QT), *others)
    )


def of_package(name: str) -> str:
    # In a source folder, the first found is a build's egg-info, which holds no licence.
    found = max(metadata.distributions(name=name), key=lambda each: bool(each.read_text("RECORD")))
    files = [
        f
        for f in found.files or ()
        if f.name.upper().startswith(("LICEN", "COPYING")) and ".dist-info" in f.parts[0]
    ]
    return section(
        f"{found.name} {found.version}", "\n".join(f.read_text(encoding="utf-8") for f in files)
    )


def section(title: str, body: str) -> str:
    return f"{title}\n{'=' * len(title)}\n\n{body.strip()}\n\n\n"
