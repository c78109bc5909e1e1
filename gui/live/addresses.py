"""This computer's addresses, with the one that phones in the room can most likely reach first."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

LOOPBACK = "127.0.0.1"
_NOT_THE_ROOM = re.compile(
    r"docker|veth|vmnet|vmware|virbr|vbox|virtual|hyper-v|wsl|lxc|lxd|podman|cni|^br-|^bridge"
    r"|vpn|^u?tun|^tap|^wg|wireguard|tailscale|zerotier|^zt|hamachi|nordlynx|^ppp|bluetooth",
    re.IGNORECASE,
)
_HOME_NETWORKS = ("192.168.", "10.")


class Address(NamedTuple):
    """One IPv4 address of one network adapter."""

    ip: str
    adapter: str
    is_wireless: bool = False
    is_tunnel: bool = False

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.ip).is_loopback

    @property
    def is_unlikely(self) -> bool:
        """A VPN's, a virtual machine's, or that of an adapter which found no network."""
        is_odd = self.is_tunnel or _NOT_THE_ROOM.search(self.adapter)
        return bool(is_odd or IPv4Address(self.ip).is_link_local)


def ranked(addresses: Iterable[Address]) -> list[Address]:
    def rank(each: Address) -> tuple[bool, ...]:
        at_home = (not each.ip.startswith(prefix) for prefix in _HOME_NETWORKS)
        is_public = not IPv4Address(each.ip).is_private
        return each.is_loopback, each.is_unlikely, is_public, not each.is_wireless, *at_home

    return sorted(addresses, key=rank)


def own_addresses() -> list[Address]:
    """It asks the system for its adapters, and looks nothing up."""
    flags, kinds = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    found = [
        Address(
            entry.ip().toString(),
            each.humanReadableName(),
            each.type() == kinds.Wifi,
            bool(each.flags() & flags.IsPointToPoint) or each.type() == kinds.Virtual,
        )
        for each in QNetworkInterface.allInterfaces()
        if each.flags() & flags.IsUp and each.flags() & flags.IsRunning
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
    return ranked([*(each for each in found if not each.is_loopback), Address(LOOPBACK, "")])
