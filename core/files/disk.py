"""Bytes on disk: read within a limit, and written whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.text import tr

MOST_BYTES = 64 * 1024 * 1024


def read_bytes(path: Path) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise Refusal(tr("it is a folder or a device, not a file"))
        if found.st_size > MOST_BYTES:
            raise Refusal(tr("it is larger than the limit of {n} MiB", n=MOST_BYTES // 2**20))
        return path.read_bytes()
    except FileNotFoundError:
        raise Refusal(tr("there is no such file")) from None
    except OSError as error:
        raise Refusal(cause_of(error)) from None
    except ValueError:
        raise Refusal(tr("no file can have that name")) from None


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the file and rename over it, keeping its permissions and any link to it."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".woundbox-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
        scratch.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure into a sentence that names the file."""
    try:
        yield
    except OSError as error:
        template = "{file} cannot be saved: {cause}."
        raise Refusal(tr(template, file=path.name, cause=cause_of(error))) from None


def cause_of(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
