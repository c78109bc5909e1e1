"""The .deb, and a .tar.xz that runs where it is unpacked."""

import datetime
import os
import platform
import shutil
from pathlib import Path
from string import Template

import icons
from linux import libraries

from tools import APP_ID, DIST, PACKAGING, SUMMARY, VERSION, WORK, emptied, freeze, need, run, say


def build() -> list[Path]:
    need({"dpkg-deb": "dpkg", "objdump": "binutils", "strip": "binutils", "xz": "xz-utils"})
    os.umask(0o022)
    work = emptied(WORK / "linux")
    program = freeze("linux", work) / "woundbox"
    # Qt's libraries come stripped, and stripping them again can break them.
    run(
        "strip", *program.glob("_internal/libpython*"), *program.glob("_internal/**/*.cpython-*.so")
    )
    say("Packing the .deb")
    deb = _deb(program, work / "root")
    say("Packing the .tar.xz")
    archive = DIST / f"woundbox-{VERSION}-linux-{platform.machine()}.tar.xz"
    run(
        "tar",
        "-cJf",
        archive,
        "--owner=0",
        "--group=0",
        "-C",
        program.parent,
        program.name,
        XZ_OPT="-T0",
    )
    return [deb, archive]


def _deb(program: Path, root: Path) -> Path:
    shutil.copytree(program, root / "usr/lib/woundbox", symlinks=True)
    share = root / "usr/share"
    files = {
        share / f"applications/{APP_ID}.desktop": _filled("app.desktop"),
        share / f"metainfo/{APP_ID}.metainfo.xml": _filled("metainfo.xml"),
        share / f"mime/packages/{APP_ID}.xml": _filled("mime.xml"),
        share / "doc/woundbox/copyright": next(program.rglob("NOTICES.txt")).read_bytes(),
        share / f"icons/hicolor/scalable/apps/{APP_ID}.svg": icons.SVG.read_bytes(),
        **{
            share / f"icons/hicolor/{n}x{n}/apps/{APP_ID}.png": icons.png(n) for n in (48, 128, 256)
        },
    }
    depends, recommends = libraries.dependencies(program)
    architecture = run("dpkg", "--print-architecture").strip()
    control = {
        "Package": "woundbox",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The Woundbox contributors",
        "Installed-Size": run("du", "-sk", root).split()[0],
        "Depends": ", ".join(depends),
        # Their triggers register the file types and the icon; the package needs no scripts.
        "Recommends": ", ".join(
            [*recommends, "shared-mime-info", "desktop-file-utils", "hicolor-icon-theme"]
        ),
        "Section": "games",
        "Priority": "optional",
        "Description": f"{SUMMARY}\n An unofficial tool for the Iapheia and Mettle rules.",
    }
    files[root / "DEBIAN/control"] = "".join(
        f"{key}: {value}\n" for key, value in control.items()
    ).encode()
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/woundbox").symlink_to("../lib/woundbox/woundbox")
    deb = DIST / f"woundbox_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb)
    return deb


def _filled(name: str) -> bytes:
    text = Template((PACKAGING / "linux" / name).read_text(encoding="utf-8"))
    return text.substitute(
        app_id=APP_ID, version=VERSION, summary=SUMMARY, date=datetime.date.today()
    ).encode()
