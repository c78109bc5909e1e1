"""Where Woundbox keeps things for this user."""

import os
import re
import zlib
from pathlib import Path

import platformdirs
from msgspec import Struct

from woundbox.core.files.paths import real


class Home(Struct, frozen=True):
    """The folders that hold this user's sheets, templates, versions, logs and settings."""

    data: Path
    config: Path
    is_shared: bool = False
    """Whether another running program may be using these folders too."""
    is_hidden: bool = False
    """Whether they are where the system keeps programs' data, which people do not look in."""

    @classmethod
    def find(cls) -> "Home":
        if portable := os.environ.get("WOUNDBOX_HOME"):
            return cls.under(Path(portable).expanduser())
        folders = platformdirs.PlatformDirs("Woundbox", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path, is_hidden=True)

    @classmethod
    def under(cls, folder: Path) -> "Home":
        return cls(real(folder), real(folder))

    @property
    def sheets(self) -> Path:
        return self.data / "sheets"

    @property
    def templates(self) -> Path:
        return self.data / "templates"

    @property
    def rules(self) -> Path:
        return self.data / "rules"

    @property
    def versions(self) -> Path:
        return self.data / "versions"

    @property
    def recovery(self) -> Path:
        return self.data / "recovery"

    @property
    def hosting(self) -> Path:
        return self.data / "hosting"

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    def exports_beside(self, path: Path) -> Path:
        """The folder to suggest for an export of that file."""
        if not (self.is_hidden and path.is_relative_to(real(self.data))):
            return path.parent
        documents = platformdirs.user_documents_path()
        return documents if documents.is_dir() else Path.home()

    def identity(self, machine: str) -> str:
        """Return this installation's name, which files record to show who saved them.

        Two writers with one name would take each other's saves for their own. So the stored random
        name is mixed with what a copy of the folder does not share: its place, and its age.
        """
        path, name = self.data / "identity", os.urandom(4).hex()
        if self.is_shared:
            return name
        try:
            if not (path.exists() and re.fullmatch(rb"[0-9a-f]{8}\s*", path.read_bytes())):
                self.data.mkdir(parents=True, exist_ok=True)
                path.write_text(name, encoding="ascii")
            marks = (path.read_bytes(), machine, str(path), path.stat().st_ctime_ns)
        except OSError:
            return name
        return f"{zlib.crc32(ascii(marks).encode()):08x}"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"
