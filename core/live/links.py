"""A seat's link. Its token comes after the #, which a browser never sends or logs."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from woundbox.core.errors import Refusal
from woundbox.core.text import tr

SOCKET_PATH = "/play"


class Link(NamedTuple):
    """Where a table is hosted, and the token of one seat there."""

    address: str
    port: int
    token: str

    @property
    def authority(self) -> str:
        host = f"[{self.address}]" if ":" in self.address else self.address
        return f"{host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.authority}/#{self.token}"

    @property
    def socket_url(self) -> str:
        return f"ws://{self.authority}{SOCKET_PATH}"


def read_link(text: str) -> Link:
    """It may stand in a message, or lack its “http://”."""
    found = re.search(
        r"(?:[-\w.]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}/?#[-\w]{16,100}", text[:2000], re.A
    )
    try:
        parts = urlsplit(f"//{found[0]}") if found else None
        if parts and parts.hostname and parts.port:
            return Link(parts.hostname, parts.port, parts.fragment)
    except ValueError:
        pass
    raise Refusal(
        tr(
            "That is not a whole link to a table."
            " It looks like {example}, and the GM has it under Host.",
            example="http://192.168.1.20:47615/#…",
        )
    )
