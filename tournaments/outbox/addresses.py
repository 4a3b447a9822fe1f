"""Decides which addresses a webhook may be posted to. Nothing here connects."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.errors import Refused

_UNICAST_V6 = ip_network("2000::/3")
# Python's `is_global` lets some of these pass: protocols' own blocks, and tunnels to IPv4.
_SPECIAL = [ip_network(net) for net in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]


def is_allowed(address: IPv4Address | IPv6Address) -> bool:
    """Whether an address is public, or in a network that the host has allowed."""
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if any(address in network for network in settings.WEBHOOK_NETWORKS):
        return True
    if address.version == 6 and address not in _UNICAST_V6:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def destinations(host: str, port: int, *, flags: int = 0) -> list[tuple[int, Any]]:
    """Each allowed family and socket address. Connect to these, as a name can change its answer."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=flags)
    allowed = [(int(one[0]), one[4]) for one in found if is_allowed(ip_address(one[4][0]))]
    if not allowed:
        message = _(
            "%(host)s is not a public address. Whoever hosts this service can allow it with "
            "HITFIRE_WEBHOOK_NETWORKS."
        )
        raise Refused(message % {"host": host}, key="url")
    return allowed


def check_url(url: str) -> None:
    """Refuse what can be seen to be wrong without asking a name server, which may hang."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host, port = "", None
    if not re.fullmatch(r"[\w.:-]+", host) or port == 0 or " " in url:
        raise Refused(_("Give a whole address, such as https://example.org/hook."), key="url")
    if parts.scheme not in ("http", "https"):
        raise Refused(_("The address must start with https:// or http://."), key="url")
    if "@" in parts.netloc:
        raise Refused(_("Leave out the name and password. Posts are signed instead."), key="url")
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        host = "127.0.0.1"
    with suppress(socket.gaierror):
        destinations(host, port or 443, flags=socket.AI_NUMERICHOST)
