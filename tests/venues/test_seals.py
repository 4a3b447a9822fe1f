"""Sealed requests and signed answers, made here from the manual's words alone."""

import hashlib
import hmac
import re

import pytest

from launcher import enrolment
from launcher.device import seals
from launcher.protocol import SYNC_PATH
from tests.support.service import ROOT
from tests.support.venues import Wire

BODY, NONCE = b'{"boot": "a"}', "00112233"


@pytest.fixture
def wire(venue):
    return Wire(venue.units.first())


def key_of(token):
    return hashlib.sha256(token.encode()).hexdigest()


def mac(key, text, body):
    return hmac.digest(key.encode(), text.encode() + body, "sha256")


def seal(unit, token, key=None):
    pad = b"".join(mac(key or key_of(token), f"{half} {NONCE} ", BODY) for half in (1, 2))
    masked = bytes(one ^ other for one, other in zip(token.encode(), pad, strict=False))
    return f"Sealed {unit}.{NONCE}.{masked.hex()}"


def send(client, header, body=BODY):
    return client.post(SYNC_PATH, body, "application/json", headers={"Authorization": header})


def is_signed(response, token):
    due = mac(key_of(token), f"answer {NONCE} {response.status_code} ", response.content)
    return response.get("Hitfire-Signature") == due.hex()


def test_the_answer_to_a_sealed_request_is_signed_also_once_the_token_is_replaced(client, wire):
    response = send(client, seal(wire.unit.pk, wire.token))
    assert (response.json()["state"], is_signed(response, wire.token)) == ("ready", True)
    enrolment.enrol(code=enrolment.issue_code(unit=wire.unit))
    response = send(client, seal(wire.unit.pk, wire.token))
    assert (response.json()["code"], is_signed(response, wire.token)) == ("revoked_token", True)


def test_a_seal_opens_no_other_body_or_unit_and_the_stored_hash_cannot_make_one(
    client, wire, venue
):
    other, key = Wire(venue.units.last()), key_of(wire.token)
    responses = [
        send(client, seal(wire.unit.pk, wire.token), b'{"boot": "b"}'),
        send(client, seal(other.unit.pk, wire.token)),
        send(client, seal(wire.unit.pk, key, key)),
        *(send(client, f"Sealed {junk}") for junk in ("", "1.2.3", f"{'9' * 30}.{NONCE}.00")),
    ]
    found = {(one.json()["code"], one.get("Hitfire-Signature")) for one in responses}
    assert found == {("unknown_token", None)}


def test_the_manuals_figures_are_what_both_ends_compute():
    page = (ROOT / "docs" / "device-protocol.md").read_text()
    header, signature = re.search(r"Authorization: (Sealed 7.*)\n.*Signature: (\w+)", page).groups()
    assert header == seal(7, "hfd_example") == seals.authorization("7", "hfd_example", NONCE, BODY)
    assert signature == seals.signature(key_of("hfd_example"), NONCE, 200, b"{}")
