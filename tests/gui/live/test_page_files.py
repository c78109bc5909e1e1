"""What the page shares with the program, and must keep in step with."""

import re

from woundbox import resources
from woundbox.core.live import messages
from woundbox.core.live.page_words import page_words
from woundbox.gui.live.page_files import page_files
from woundbox.gui.style.theme import THEMES

PAGE = resources.FOLDER / "page"
SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in PAGE.glob("*.js"))


def test_the_page_is_under_100_kib_and_loads_every_module_at_once():
    files = page_files()
    assert sum(len(body) for _, body in files.values()) < 100 * 1024
    named = re.findall(r'(?:href|src)="([^"]+)"', files["/"][1].decode())
    assert sorted(f"/{name}" for name in named) == sorted(files.keys() - {"/"})


def test_each_word_that_the_page_asks_for_is_translated_and_each_translated_one_is_used():
    words = {key for key in page_words() if not key.startswith("mark:")}
    assert set(re.findall(r'word\("(\w+)"', SCRIPTS)) <= words
    assert {key for key in words if f'"{key}"' not in SCRIPTS} == set()


def test_the_page_has_the_desktops_colours():
    light, dark = (PAGE / "page.css").read_text(encoding="utf-8").split("@media", 1)
    for theme, css in ((THEMES["light"], light), (THEMES["dark"], dark)):
        colours = dict(re.findall(r"--([a-z-]+): (#[0-9a-f]{6});", css))
        assert len(colours) == 14
        assert colours == {name: getattr(theme, name.replace("-", "_")) for name in colours}


def test_the_page_speaks_the_hosts_protocol():
    found = dict(re.findall(r"const (VERSION|PING_MS|SILENT_MS) = (\d+);", SCRIPTS))
    assert {name: int(value) for name, value in found.items()} == {
        "VERSION": messages.VERSION,
        "PING_MS": messages.PING_SECONDS * 1000,
        "SILENT_MS": messages.SILENT_SECONDS * 1000,
    }
