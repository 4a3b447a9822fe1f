"""The guard on webhooks' addresses. No test here opens a socket or asks a name server."""

import socket
from ipaddress import ip_address, ip_network

import pytest

from tests.support.messages import NOWHERE, deliver_everything
from tests.support.tournaments import make_tournament
from tournaments.errors import Refused
from tournaments.outbox import addresses, webhooks


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
        *("100.64.0.1", "192.0.0.9", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::", "::1"),
        *("fe80::1", "fec0::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::", "2001::1"),
    ],
)
def test_an_address_that_is_not_public_is_not_allowed(address):
    assert not addresses.is_allowed(ip_address(address))


def test_public_addresses_are_allowed_and_so_are_those_that_the_host_names(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("192.168.1.0/24")]
    for address in ("11.22.33.44", "2a00::1", "192.168.1.20", "::ffff:192.168.1.20"):
        assert addresses.is_allowed(ip_address(address))
    assert not addresses.is_allowed(ip_address("192.168.2.20"))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        *((f"http://{host}/x", "not a public") for host in ("127.0.0.1:80", "[::1]", "LocalHost.")),
        *((f"http://{host}/x", "not a public") for host in ("2130706433", "0x7f.1", "１０.0.0.1")),
        ("ftp://receiver.invalid/", "must start with"),
        ("https://a:b@receiver.invalid/", "name and password"),
        *((url, "whole address") for url in ("receiver.invalid", "http://[", "http://a..b/")),
        ("https://receiver.invalid:99999/", "whole address"),
    ],
)
def test_a_wrong_address_is_refused_as_it_is_typed(url, words):
    with pytest.raises(Refused, match=words):
        addresses.check_url(url)


def test_a_name_is_looked_up_once_and_only_its_allowed_answers_are_tried(olga, monkeypatch):
    cup, answers, tried = make_tournament(olga), [["10.0.0.7"], ["10.0.0.7", "11.22.33.44"]], []
    webhook = webhooks.add(owner=cup, url=NOWHERE, by=olga)

    class Unplugged(socket.socket):
        def connect(self, address):
            tried.append(address)
            raise ConnectionRefusedError

    def look_up(host, port, **_):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in answers.pop(0)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket, "socket", Unplugged)
    first, second = (webhooks.send_test(owner=cup, webhook_id=webhook.id, by=olga) for _ in "ab")
    deliver_everything()
    first.refresh_from_db()
    assert (first.state, tried) == ("failed", [("11.22.33.44", 443)])
    assert "not a public address" in first.reason
    second.refresh_from_db()
    assert second.reason.startswith("The connection failed")
