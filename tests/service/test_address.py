import socket

import click
import pytest

from hitfire.service import address


def test_links_use_the_halls_network_and_not_a_containers():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
    assert address.hall_address([("eth0", "169.254.3.4"), *adapters]) == "192.168.1.20"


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
