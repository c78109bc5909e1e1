"""Colours named by meaning, and fonts."""

from msgspec import Struct
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from woundbox.core.presentation.spans import Ink


class Theme(Struct, frozen=True, kw_only=True, eq=False):
    """The colours of one look, such as light or dark."""

    window: str
    card: str
    field: str
    hover: str
    selected: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    good: str
    minor: str
    serious: str
    grave: str
    fatal: str
    veil: str = "#000000"
    """Laid thinly over a window, behind the palette."""
    outline: float = 1
    """How much of its ink the edge of an empty box has."""
    stark: bool = False

    @property
    def pressed(self) -> str:
        """A pressed control's colour. In high contrast, `line` is too strong to carry text."""
        return self.selected if self.stark else self.line

    def ink(self, name: Ink) -> QColor:
        return QColor(self.text if name == "plain" else getattr(self, name))

    def wash(self, name: Ink, strength: float = 0.09) -> QColor:
        """The card's colour with a little of that ink in it."""
        ink, card = self.ink(name), QColor(self.card)
        pairs = zip(
            (ink.red(), ink.green(), ink.blue()),
            (card.red(), card.green(), card.blue()),
            strict=True,
        )
        return QColor(*(round(a * strength + b * (1 - strength)) for a, b in pairs))

    def palette(self) -> QPalette:
        palette, role = QPalette(QColor(self.card), QColor(self.window)), QPalette.ColorRole
        for colour, roles in (
            (self.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
            (self.card, (role.Base, role.ToolTipBase)),
            (self.field, (role.AlternateBase,)),
            (self.accent, (role.Highlight, role.Link, role.Accent)),
            (self.on_accent, (role.HighlightedText,)),
            (self.muted, (role.PlaceholderText,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(self.faint))
        return palette


THEMES = {
    "light": Theme(
        window="#f2eee6",
        card="#fffdf9",
        field="#f6f2eb",
        hover="#f2eee6",
        selected="#e4edf0",
        line="#e0d8c9",
        edge="#cdc3b0",
        text="#25211c",
        muted="#615a4e",
        faint="#726a5e",
        accent="#25556b",
        accent_hover="#1b4254",
        on_accent="#fffdf9",
        good="#256b45",
        minor="#875f00",
        serious="#aa410e",
        grave="#a61e2c",
        fatal="#25211c",
        outline=0.76,
    ),
    "dark": Theme(
        window="#1a1b1e",
        card="#26272b",
        field="#1a1b1e",
        hover="#313338",
        selected="#2b3b45",
        line="#3a3c42",
        edge="#4d5057",
        text="#ece9e2",
        muted="#adaaa2",
        faint="#908e88",
        accent="#80b8d2",
        accent_hover="#9ccbe0",
        on_accent="#14222a",
        good="#77cc9b",
        minor="#e6b84a",
        serious="#f5945a",
        grave="#ff8590",
        fatal="#ece9e2",
        outline=0.58,
    ),
    "contrast_light": Theme(
        window="#ffffff",
        card="#ffffff",
        field="#ffffff",
        hover="#ebebeb",
        selected="#d6e8ff",
        line="#5c5c5c",
        edge="#000000",
        text="#000000",
        muted="#2b2b2b",
        faint="#555555",
        accent="#00357a",
        accent_hover="#001f4a",
        on_accent="#ffffff",
        good="#004d22",
        minor="#574000",
        serious="#7a2a00",
        grave="#8c0012",
        fatal="#000000",
        stark=True,
    ),
    "contrast_dark": Theme(
        window="#000000",
        card="#000000",
        field="#000000",
        hover="#1f1f1f",
        selected="#0c2740",
        line="#a8a8a8",
        edge="#ffffff",
        text="#ffffff",
        muted="#e0e0e0",
        faint="#a8a8a8",
        accent="#7fdcff",
        accent_hover="#c2efff",
        on_accent="#000000",
        good="#7dffb0",
        minor="#ffe14d",
        serious="#ffb570",
        grave="#ffa3ab",
        fatal="#ffffff",
        stark=True,
    ),
}
_current = THEMES["light"]


def current() -> Theme:
    return _current


def choose(theme: Theme) -> None:
    global _current
    _current = theme


def line(widget: QWidget) -> int:
    """A line of text, as a unit for widths too. Some wide fonts have very tight lines."""
    return max(widget.fontMetrics().height(), round(widget.fontInfo().pixelSize() * 1.4))


def fit(window: QWidget, across: int, down: int) -> None:
    """Give it this size, in lines of text, or as much of that as the screen has."""
    em, room = line(window), window.screen().availableSize()
    window.resize(min(across * em, room.width() - 20), min(down * em, room.height() - 36))


def font(scale: float = 1, *, bold: bool = False, serif: bool = False) -> QFont:
    made = QApplication.font()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(bold)
    if serif:
        made.setFamilies(["Georgia", "Noto Serif", "DejaVu Serif"])
        made.setStyleHint(QFont.StyleHint.Serif)
    return made
