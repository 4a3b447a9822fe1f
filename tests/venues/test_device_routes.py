import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from launcher import commands, enrolment, protocol
from launcher.protocol import ENROL_PATH, SYNC_PATH
from tests.support.service import ROOT
from tests.support.tables import next_tables
from tests.support.tournaments import api_client
from tests.support.venues import Wire, hosted, press


@pytest.fixture
def wire(venue):
    return Wire(venue.units.first())


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_code_works_once(wire):
    body = {"code": enrolment.issue_code(unit=wire.unit).lower()}
    assert wire.post(ENROL_PATH, body)["unit"] == {
        "id": wire.unit.pk,
        "label": "1",
        "model": "modern",
    }
    assert refusal(wire.send(ENROL_PATH, body)) == (400, "used_code")
    assert refusal(wire.send(ENROL_PATH, {"code": "\0"})) == (400, "unknown_code")


def test_a_units_token_opens_only_the_device_route_and_no_other_token_opens_that(wire, staff):
    assert wire.send("/api/v1/venues/", {"name": "Mine"}).status_code == 401
    assert refusal(api_client(staff).post(SYNC_PATH, {"boot": "a"})) == (401, "unknown_token")
    assert refusal(api_client().post(SYNC_PATH, {"boot": "a"})) == (401, "unknown_token")
    api_client(staff).post(f"/api/v1/units/{wire.unit.pk}/revoke/")
    assert refusal(wire.send(SYNC_PATH, {"boot": "a"})) == (401, "revoked_token")


@pytest.mark.parametrize(
    "message", [{"reports": [{}] * 101}, {"padding": "x" * protocol.MAX_BYTES}], ids=["many", "big"]
)
def test_an_oversized_batch_is_refused_and_blocks_nothing(wire, message):
    assert refusal(wire.send(SYNC_PATH, {"boot": "a", **message})) == (413, "too_large")
    assert wire.sync(press(1))["results"][0]["status"] == "stored"


@pytest.mark.parametrize("kind", ["", "text/plain", "application/x-www-form-urlencoded"])
def test_json_is_read_whatever_type_the_firmware_declares(wire, client, kind):
    headers = {"Authorization": f"bearer {wire.token}"}
    response = client.generic("POST", SYNC_PATH, '{"boot": 7}', kind, headers=headers)
    assert response.json()["state"] == "ready"


@pytest.mark.parametrize("path", [SYNC_PATH, ENROL_PATH])
def test_a_missing_last_slash_is_named_and_the_token_is_not_blamed(wire, path):
    response = wire.send(path.rstrip("/"), {"boot": "a"})
    assert response.status_code == 404
    assert "end with a slash" in response.json()["detail"]


def test_an_answer_is_never_larger_than_the_manual_says(wire):
    wire.unit.refresh_from_db()
    for _ in range(30):
        commands.identify(unit=wire.unit)
    sound = [{"seq": 2**31 - 1 - seq, "kind": "clear"} for seq in range(100)]
    bad = [one | {key: "\x7f\\é" * 99} for one in sound[:9] for key in ("kind", "boot", "seq")]
    bad += [sound[0] | {"kind": "press", "cards": 1, "hit": '"' * 99}]
    for reports, each in (([], 0), (sound, 100), *(([one] * 100, 400) for one in bad[-4:])):
        body = json.dumps({"boot": "b" * 40, "clock": 1e14, "reports": reports}, ensure_ascii=False)
        response = wire.send(SYNC_PATH, body)
        assert response.status_code == 200
        assert len(response.content) <= 1024 + each * len(reports)


def test_a_units_quick_polls_only_read(wire, time, django_assert_num_queries):
    time.passes(3)
    with django_assert_num_queries(7):
        wire.sync()
    time.passes(0.4)
    with django_assert_num_queries(6) as made:
        wire.sync()
    assert all(query["sql"].startswith("SELECT") for query in made)


def test_the_manuals_example_gets_an_answer_of_the_shape_that_it_shows(wire):
    page = (ROOT / "docs" / "device-protocol.md").read_text()
    blocks = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", page, re.DOTALL)]
    asked, shown = (next(b for b in blocks if key in b) for key in ("reports", "results"))
    answer = wire.post(SYNC_PATH, asked)
    assert (answer.keys(), answer["results"]) == (shown.keys(), shown["results"])
    after_restart = wire.post(SYNC_PATH, [b for b in blocks if "reports" in b][1])["results"]
    assert [one["status"] for one in after_restart] == ["duplicate", "stored", "stored"]


text = st.text(st.characters(), max_size=6) | st.sampled_from(["\0", "\ud800", "(staff)", "x" * 99])
scalar = st.none() | st.booleans() | st.integers() | st.floats() | text | st.just(10**400)
junk = st.recursive(
    scalar, lambda inner: st.lists(inner) | st.dictionaries(text, inner), max_leaves=3
)
small = st.integers(-1, 14)
likely = {
    "boot": st.sampled_from("ab"),
    "seq": small,
    "kind": st.sampled_from(protocol.KINDS),
    "outcome": st.sampled_from(protocol.OUTCOMES),
    "hit": st.just("abc-1"),
    **dict.fromkeys(("cards", "percent", "command", "at"), small),
}
report = (
    st.fixed_dictionaries(likely)
    | st.builds(
        lambda one, key, value: one | {key: value},
        st.fixed_dictionaries(likely),
        st.sampled_from(list(likely)),
        junk,
    )
    | junk
)
message = st.fixed_dictionaries(
    {"boot": st.just("a"), "reports": st.lists(report, max_size=6)},
    optional={"clock": junk, "more": junk},
) | st.fixed_dictionaries({"boot": junk, "reports": junk})


def test_junk_gets_a_clear_answer_and_never_blocks_later_reports(wire, venue):
    next_tables(hosted(venue, 1, stage={"real_cards": False}))

    @settings(max_examples=30)
    @given(message.map(lambda one: json.dumps(one).encode()) | st.binary(max_size=20))
    def check(body):
        response = wire.send(SYNC_PATH, body)
        answer = response.json()
        if response.status_code == 200:
            assert len(answer["results"]) == len(json.loads(body).get("reports") or [])
            assert all(
                ("error" in one) == (one["status"] == "rejected") for one in answer["results"]
            )
        else:
            assert (response.status_code, answer["detail"][-1]) == (400, ".")
        assert wire.sync(press(2), boot="sound")["results"][0]["status"] == "stored"

    check()
    wire.unit.refresh_from_db()
    presses = wire.unit.reports.filter(kind="press")
    assert wire.unit.presses == presses.count() == presses.filter(cards__range=(0, 12)).count()
    assert wire.unit.presses > wire.seq
