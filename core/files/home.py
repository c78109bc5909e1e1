"""Where Woundbox keeps things for this user."""

import contextlib
import os
from pathlib import Path

import platformdirs
from msgspec import Struct


class Home(Struct, frozen=True):
    """The folders that hold this user's sheets, templates, versions, logs and settings."""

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
    def versions(self) -> Path:
        return self.data / "versions"

    @property
    def recovery(self) -> Path:
        return self.data / "recovery"

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    def identity(self) -> str:
        """Return this installation's random name, which files record to show who saved them."""
        path, name = self.data / "identity", os.urandom(4).hex()
        with contextlib.suppress(OSError, ValueError):
            return bytes.fromhex(path.read_text(encoding="ascii")[:8]).hex() or name
        with contextlib.suppress(OSError):
            self.data.mkdir(parents=True, exist_ok=True)
            path.write_text(name, encoding="ascii")
        return name

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"
