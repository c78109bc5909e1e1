"""Builds this system's installers into dist/: uv run packaging/build.py [--target windows]"""

import argparse
import hashlib
import importlib
import sys

from tools import DIST, HOST, Failure, say

MOST_MIB = {".deb": 40, ".exe": 35}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=("linux", "windows", "macos"), default=HOST)
    target = parser.parse_args().target
    if target != HOST and (HOST, target) != ("linux", "windows"):
        raise Failure(f"The {target} installers cannot be built on {HOST}.")
    DIST.mkdir(exist_ok=True)
    made = importlib.import_module(f"{target}.installers").build()

    lines = []
    for path in made:
        size = path.stat().st_size / 2**20
        say(f"{path.name}: {size:.1f} MiB")
        if size > MOST_MIB.get(path.suffix, size):
            raise Failure(f"{path.name} is larger than {MOST_MIB[path.suffix]} MiB.")
        lines.append(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n")
    (DIST / f"SHA256SUMS-{target}.txt").write_text("".join(lines), newline="\n")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"build: {failure}")
