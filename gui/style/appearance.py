"""Theme, zoom and animations, from the user's choices and the system's preferences."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFont, QStyleHints
from PySide6.QtWidgets import QApplication, QToolTip

from woundbox.core.text import tr
from woundbox.gui.style import motion, theme
from woundbox.gui.style.proxy_style import Style
from woundbox.gui.style.settings import SettingsStore

ZOOMS = (75, 90, 100, 110, 125, 150, 175, 200)
THEME_NAMES = {
    "system": tr("As the system"),
    "light": tr("Light"),
    "dark": tr("Dark"),
    "contrast_light": tr("High contrast, light"),
    "contrast_dark": tr("High contrast, dark"),
}


class Appearance(QObject):
    """Applies the chosen theme, zoom and animations to every window."""

    def __init__(self, app: QApplication, store: SettingsStore, parent: QObject) -> None:
        super().__init__(parent)
        self._app, self._store = app, store
        self._settings = settings = store.current
        self._hints: QStyleHints = app.styleHints()
        settings.zoom = min(ZOOMS, key=lambda step: abs(step - settings.zoom))
        self._hints.colorSchemeChanged.connect(self._apply)
        self._hints.accessibility().contrastPreferenceChanged.connect(self._apply)
        self._hints.accessibility().motionPreferenceChanged.connect(self._apply)
        self._apply()

    def set_theme(self, name: str) -> None:
        self._settings.theme = name
        self._keep()

    def set_zoom(self, percent: int) -> None:
        self._settings.zoom = percent
        self._keep()

    def zoom_by(self, steps: int) -> None:
        index = ZOOMS.index(self._settings.zoom) + steps
        self.set_zoom(ZOOMS[max(0, min(len(ZOOMS) - 1, index))])

    def toggle_animations(self) -> None:
        self._settings.animations = not self._settings.animations
        self._keep()

    def _keep(self) -> None:
        self._apply()
        self._store.save()

    def _apply(self) -> None:
        self._apply_theme(theme.THEMES.get(self._settings.theme) or self._system_theme())
        self._apply_zoom()
        calm = self._hints.accessibility().motionPreference() == Qt.MotionPreference.ReducedMotion
        motion.allow(self._settings.animations and not calm)

    def _system_theme(self) -> theme.Theme:
        hints = self._hints
        name = "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"
        stark = hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast
        return theme.THEMES[f"contrast_{name}" if stark else name]

    def _apply_theme(self, chosen: theme.Theme) -> None:
        styled = isinstance(self._app.style(), Style)
        if styled and chosen is theme.current():
            return
        theme.choose(chosen)
        if not styled:
            self._app.setStyle(Style())
        self._app.setPalette(chosen.palette())
        QToolTip.setPalette(chosen.palette())

    def _apply_zoom(self) -> None:
        """Set the size of the font, since everything is measured in lines of text."""
        font, wanted = self._app.font(), _usual_points() * self._settings.zoom / 100
        ratio = wanted / font.pointSizeF()
        if abs(ratio - 1) < 0.001:
            return
        sized = QFont()
        sized.setPointSizeF(wanted)
        own_sizes = [
            (widget, widget.font())
            for widget in self._app.allWidgets()
            if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont)
            and widget.font().resolveMask() & sized.resolveMask()
        ]
        font.setPointSizeF(wanted)
        self._app.setFont(font)
        QToolTip.setFont(font)
        for widget, own in own_sizes:
            own.setPointSizeF(own.pointSizeF() * ratio)
            widget.setFont(own)


@cache
def _usual_points() -> float:
    """The system's own size, read before any zoom."""
    return QApplication.font().pointSizeF()
