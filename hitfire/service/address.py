"""Opens the port, and finds the address at which a phone in the hall reaches it."""

import ipaddress
import socket
from urllib.parse import urlsplit

import click
import ifaddr

# Adapters that lead to containers, virtual machines or tunnels, and not to the hall.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
)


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
    if host in ("0.0.0.0", "::", ""):
        adapters = [
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]
        host = hall_address(adapters)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def hall_address(adapters: list[tuple[str, str]]) -> str:
    """The likeliest of (adapter, IPv4 address) to be on the hall's network. It sends nothing."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        virtual = name.startswith(_VIRTUAL)
        return address.is_loopback, address.is_link_local, virtual, not address.is_private

    return min(adapters, key=unlikeliness, default=("", "127.0.0.1"))[1]
