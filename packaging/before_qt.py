"""Runs before PyInstaller's own start-up code, which imports PySide6."""

import woundbox.gui.app.qt_start  # noqa: F401 (it notes Python's own `__import__`)
