"""The server's socket, and the names and addresses by which it is reached."""

from __future__ import annotations

import ipaddress
import socket

import psutil

from .. import PinochleError
from .._support.errors import quote

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, ValueError, TypeError) as cause:
        cause_in_words = str(getattr(cause, "strerror", None) or cause).partition(" (")[0]
        raise PinochleError(
            f"cannot listen on {quote(host)}, port {port}: {cause_in_words}; try another --host or --port"
        ) from None
    # Connections inherit this. Without it, the body of each answer waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def addresses_of(bound: str) -> list[str]:
    """As they stand in a link, with the likeliest for a phone first. `bound` is the socket's own address."""
    address = ipaddress.ip_address(bound)
    found = [address]
    if address.is_unspecified:
        family, states = socket.AF_INET6 if address.version == 6 else socket.AF_INET, psutil.net_if_stats()
        found = [
            ipaddress.ip_address(each.address)
            for name, interface in psutil.net_if_addrs().items()
            for each in interface
            if each.family == family and name in states and states[name].isup
        ]
        # A home network is nearly always 192.168, and a container's bridge 172.
        found.sort(key=lambda each: (each.is_loopback, not str(each).startswith("192.168."), str(each)))
    return [f"[{each}]" if each.version == 6 else str(each) for each in found if not each.is_link_local]
