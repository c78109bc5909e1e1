"""Where Woundbox keeps things for this user."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct


class Home(Struct, frozen=True):
    data: Path
    config: Path

    @classmethod
    def find(cls) -> "Home":
        if portable := os.environ.get("WOUNDBOX_HOME"):
            return cls.under(Path(portable).expanduser())
        folders = platformdirs.PlatformDirs("Woundbox", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    @classmethod
    def under(cls, folder: Path) -> "Home":
        return cls(folder.resolve(), folder.resolve())

    @property
    def sheets(self) -> Path:
        return self.data / "sheets"

    @property
    def templates(self) -> Path:
        return self.data / "templates"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"
