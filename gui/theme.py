"""Colours named by meaning, and fonts."""

from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from woundbox.core.events import Tone

Ink = Tone | Literal["muted", "accent"]


class Theme(Struct, frozen=True, kw_only=True, eq=False):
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
        muted="#675f53",
        faint="#9a9284",
        accent="#25556b",
        accent_hover="#1b4254",
        on_accent="#fffdf9",
        good="#256b45",
        minor="#875f00",
        serious="#b04410",
        grave="#a61e2c",
        fatal="#25211c",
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
        faint="#75746f",
        accent="#80b8d2",
        accent_hover="#9ccbe0",
        on_accent="#14222a",
        good="#77cc9b",
        minor="#e6b84a",
        serious="#f5945a",
        grave="#ff8590",
        fatal="#ece9e2",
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


def font(scale: float = 1, *, bold: bool = False, serif: bool = False) -> QFont:
    made = QApplication.font()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(bold)
    if serif:
        made.setFamilies(["Georgia", "Noto Serif", "DejaVu Serif"])
        made.setStyleHint(QFont.StyleHint.Serif)
    return made
