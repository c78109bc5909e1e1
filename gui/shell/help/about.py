"""Help → About."""

from PySide6.QtWidgets import QWidget

from woundbox.core.files import games
from woundbox.core.text import tr
from woundbox.gui.shell.help import licences
from woundbox.gui.version import version
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.inputs import TextEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import row


class AboutDialog(Dialog):
    """Shows the version and the licences."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About Woundbox"), 42, 30)
        text = tr(
            "Woundbox {version}\n\nCharacter sheets for games in which injuries are more than a"
            " number. An unofficial tool: the games’ authors have no part in it.\n\nFree software"
            " under the MIT licence. It uses Qt, through PySide6, under the LGPL.",
            version=version(),
        )
        page = TextEdit(tr("Licences"), name="licences")
        page.setReadOnly(True)
        systems = (game.system for game in games.shelf().games.values())
        credited = (f"{each.title}\n{each.credit}" for each in systems if each.credit)
        page.setPlainText("\n\n".join((*credited, licences.text())))
        close = row(None, Button(tr("Close"), self.accept, "primary"))
        self.lay_out(Label(text, wrap=True), page, close, stretch=page)
