import socket

import click
import ifaddr
import pytest

from hitfire.service import address


def adapter(name, interface):
    ip, prefix = interface.split("/")
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), name)])


@pytest.mark.parametrize("hall", ["wlan0", "en0", "Realtek PCIe GbE Family Controller"])
@pytest.mark.parametrize(
    ("name", "interface"),
    [
        ("lo", "127.0.0.1/8"),
        ("eth0", "169.254.3.4/16"),
        ("docker0", "172.17.0.1/16"),
        ("wg0", "10.8.0.2/24"),
        ("tailscale0", "100.101.5.9/32"),
        ("office", "10.8.0.2/32"),
        ("utun4", "10.2.0.2/24"),
        ("bridge100", "192.168.64.1/24"),
        ("Hyper-V Virtual Ethernet Adapter", "172.29.16.1/20"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1/24"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("Wintun Userspace Tunnel", "10.5.0.2/16"),
        ("OpenVPN Data Channel Offload", "10.8.0.6/24"),
        ("PANGP Virtual Ethernet Adapter Secure", "10.40.2.7/22"),
        ("Cisco AnyConnect Secure Mobility Client Miniport Adapter", "10.40.2.7/22"),
    ],
)
def test_links_use_the_halls_network_and_not_a_tunnel_or_a_container(hall, name, interface):
    adapters = [adapter(name, interface), adapter(hall, "192.168.1.20/24")]
    assert address.hall_addresses(adapters)[0] == "192.168.1.20"


def test_wifi_comes_first_and_the_other_networks_are_offered(monkeypatch, capsys):
    adapters = [
        adapter("Software Loopback Interface 1", "127.0.0.1/8"),
        adapter("WireGuard Tunnel", "10.8.0.2/24"),
        adapter("Intel(R) Ethernet Connection I219-LM", "10.0.0.5/24"),
        adapter("Bluetooth Device (Personal Area Network)", "169.254.7.7/16"),
        adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20/24"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert address.public_url("0.0.0.0", 80) == "http://192.168.1.20:80"
    assert capsys.readouterr().err.endswith(
        "--url http://10.0.0.5:80 or --url http://10.8.0.2:80\n"
    )


def test_a_machine_on_no_network_links_to_itself():
    assert address.hall_addresses([adapter("lo", "127.0.0.1/8")]) == ["127.0.0.1"]


def test_a_busy_port_says_what_to_do():
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        pytest.raises(click.UsageError, match="choose another --port"),
    ):
        address.listen("127.0.0.1", busy.getsockname()[1])


@pytest.mark.parametrize("url", ["hall.lan", "http://hall.lan/cup", "http://hall:port"])
def test_a_url_must_be_a_bare_address(url):
    with pytest.raises(click.UsageError, match="--url"):
        address.checked_url(url)
