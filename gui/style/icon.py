"""The program's icon."""

from PySide6.QtGui import QIcon

from woundbox import resources


def program_icon() -> QIcon:
    return QIcon(str(resources.FOLDER / "icons" / "woundbox.svg"))
