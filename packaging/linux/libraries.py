"""Which of the system's libraries are bundled, and which Debian packages give the rest."""

import re
from collections.abc import Iterable
from pathlib import Path

from tools import Failure, run

# Small, and often missing or of another version on other systems.
_BUNDLED = re.compile(
    r"lib(xcb-(cursor|icccm|image|keysyms|render-util|util)|ffi|bz2|lzma|python3)"
)
_ONLY_FOR_PRINTERS = "libcups"


def is_bundled(name: str, source: str) -> bool:
    from_system = source.startswith(("/lib", "/usr/lib")) and "python3" not in source
    return not from_system or bool(_BUNDLED.match(Path(name).name))


def package_of(library: Path) -> str:
    """Whichever of /lib and /usr/lib the package names."""
    owners = run("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
    return owners.partition(":")[0]


def licences(sources: Iterable[str]) -> list[tuple[str, Path]]:
    system = (
        Path(s)
        for s in sources
        if s.startswith(("/lib", "/usr/lib")) and _BUNDLED.match(Path(s).name)
    )
    found = {
        name: Path("/usr/share/doc") / name / "copyright"
        for name in sorted(map(package_of, system))
    }
    # Qt's wheels carry ICU without its licence.
    icu = sorted(Path("/usr/share/doc").glob("libicu[0-9]*/copyright"))[-1:]
    return [*found.items(), *(("ICU", path) for path in icu)]


def dependencies(folder: Path) -> tuple[list[str], list[str]]:
    """Depends and Recommends: the packages of all that the bundle needs and does not hold."""
    binaries = [path for path in folder.rglob("*") if path.is_file() and _is_elf(path)]
    headers = run("objdump", "--private-headers", *binaries, LC_ALL="C")
    needed = set(re.findall(r"NEEDED\s+(\S+)", headers)) - {path.name for path in binaries}
    known = dict(re.findall(r"(\S+) \(libc6,[^)]*\) => (\S+)", run("/sbin/ldconfig", "-p"))[::-1])
    if missing := sorted(needed - known.keys()):
        raise Failure(
            f"Install the packages of {', '.join(missing)}; .ci/system-packages has them."
        )
    packages = {package_of(Path(known[name])) for name in needed} - {"libc6"}
    glibc = max(int(minor) for minor in re.findall(r"GLIBC_2\.([0-9]+)", headers))
    optional = sorted(name for name in packages if name.startswith(_ONLY_FOR_PRINTERS))
    return [
        f"libc6 (>= 2.{glibc})",
        *sorted(packages.difference(optional)),
        "fonts-dejavu-core",
    ], optional


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"
