"""The fixed list of files that a host serves, and the headers that go with them."""

import json
from collections.abc import Mapping

from woundbox import resources
from woundbox.core.live.page_words import page_words
from woundbox.core.text import language

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_files() -> Mapping[str, tuple[str, bytes]]:
    """The type and the contents of each, by its path in a request."""
    folder = resources.FOLDER / "page"
    paths = [*folder.iterdir(), resources.FOLDER / "icons" / "woundbox.svg"]
    files = {
        f"/{path.name}": (_TYPES[path.suffix], path.read_bytes())
        for path in paths
        if path.suffix in _TYPES
    }
    words = json.dumps(page_words()).replace("<", "\\u003c")
    page = (folder / "index.html").read_text(encoding="utf-8").replace("{words}", words)
    page = page.replace('lang="en"', f'lang="{(language() or "en").replace("_", "-")}"')
    return {**files, "/": ("text/html", page.encode())}


def page_headers(kind: str, authority: str) -> Mapping[str, str]:
    """Safari does not count a page's own socket as 'self', so that is named."""
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        f" connect-src ws://{authority}; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'; require-trusted-types-for 'script'"
    )
    return {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
