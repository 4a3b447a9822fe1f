"""Opens the port, and finds the address at which a phone in the hall reaches it."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Interface
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import ifaddr

# Adapters that lead to containers, virtual machines or tunnels, and not to the hall. Linux and
# macOS give an adapter a short name, and Windows its maker's description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|cscotun|docker|feth|flannel|gpd|incusbr|ipsec|lx[cd]br|mpqemubr|nordlynx"
    r"|podman|ppp|proton|tap|tun|utun|vbox|veth|virbr|vmenet|vmnet|vnic|wg|zt)"
    r"|anyconnect|hamachi|hyper-v|loopback|tailscale|tunnel|virtual|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|802\.11|wi-?fi|wireless|wlan", re.IGNORECASE)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise click.UsageError(
            f"Cannot listen on {host} port {port} ({cause}): choose another --port or --host."
        ) from error


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        parts = urlsplit("")
    bare = parts.hostname and not (parts.path.strip("/") or parts.query or parts.fragment)
    if parts.scheme not in ("http", "https") or not bare:
        raise click.UsageError("--url must be an address with no path, like http://hall.lan:8000.")
    return f"{parts.scheme}://{parts.netloc}"


def public_url(host: str, port: int) -> str:
    """The address that is likeliest to work in the hall. Any others are printed."""
    hosts = hall_addresses(ifaddr.get_adapters()) if host in ("0.0.0.0", "::", "") else [host]
    url, *others = (f"http://[{h}]:{port}" if ":" in h else f"http://{h}:{port}" for h in hosts)
    if others:
        click.echo(
            "This machine is on several networks. If phones cannot open the address below, start "
            "again with " + " or ".join(f"--url {other}" for other in others),
            err=True,
        )
    return url


def hall_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that may be on the hall's network, likeliest first. It sends nothing.

    The route to the internet says nothing about that: a hall may have none, and a VPN takes it.
    """
    doubts = {
        address.ip: _doubts(adapter.nice_name, IPv4Interface((address.ip, address.network_prefix)))
        for adapter in adapters
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    ranked = sorted(doubts, key=doubts.__getitem__) or ["127.0.0.1"]
    return ranked[:1] + [one for one in ranked[1:] if not doubts[one].leads_nowhere]


class _Doubts(NamedTuple):
    """The reasons against an address, from the strongest down."""

    loopback: bool
    # The adapter has given it to itself, as no router has answered.
    self_assigned: bool
    virtual: bool
    public: bool
    wired: bool

    @property
    def leads_nowhere(self) -> bool:
        return self.loopback or self.self_assigned


def _doubts(adapter: str, address: IPv4Interface) -> _Doubts:
    # A network with no room for a phone is a tunnel, whatever its name.
    virtual = bool(_VIRTUAL.search(adapter)) or address.network.prefixlen > 30
    return _Doubts(
        loopback=address.is_loopback,
        self_assigned=address.is_link_local,
        virtual=virtual,
        public=not address.ip.is_private,
        wired=not _WIRELESS.search(adapter),
    )
