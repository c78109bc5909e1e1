"""Icons, presets and examples that ship with the program."""

from pathlib import Path

FOLDER = Path(__file__).parent
