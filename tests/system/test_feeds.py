import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine import visible
from hitfire.web.standalone import replay_data
from tests.support.clients import closed_with
from tests.support.service import wait_for
from tests.support.specs import bots, spec


def listen(service, path, **options):
    return connect(f"{service.ws_url}/ws/{path}", proxy=None, **options)


def follow(service, path, last, *, reconnect_every=10**6):
    """A stream's events up to one of type `last`, with a new socket every few frames."""
    events = []
    while not events or events[-1]["type"] != last:
        with listen(service, f"{path}/?after={len(events)}") as socket:
            for _ in range(reconnect_every):
                events += json.loads(socket.recv(60))
                if events[-1]["type"] == last:
                    break
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    return events


def test_a_spectator_who_keeps_reconnecting_gets_each_event_once_and_no_hand(service):
    stages = [{"format": "knockout", "table": 2}]
    cup = service.start_tournament(spec(pace=0.02, entrants=bots(2), stages=stages))
    with service.api() as api:
        match = api.get(f"tournaments/{cup}/matches/").json()["results"][0]["id"]
        seen = follow(service, f"matches/{match}", "match_end", reconnect_every=3)
        news = follow(service, f"tournaments/{cup}", "finished", reconnect_every=1)
        record = api.get(f"matches/{match}/record/").json()
        winner = api.get(f"tournaments/{cup}/standings/").json()["results"][0]["name"]
    assert seen[0]["hands"] == [7, 7]
    assert record["seed"] not in json.dumps(seen + news)
    bare = [
        {k: v for k, v in event.items() if k not in ("seq", "at", "position")} for event in seen
    ]
    assert bare == [visible(event, None) for event in record["events"]]
    assert [e.get("position") for e in seen] == replay_data(record)["positions"]
    assert news[-1]["winner"] == winner
    assert follow(service, f"matches/{match}", "match_end") == seen


def test_a_socket_closes_when_its_token_is_revoked(service):
    with service.api("rita", organizer=True) as api:
        cup = api.post("tournaments/", json=spec(visibility="private")).json()["id"]
        api.post(f"tournaments/{cup}/start/")
        with listen(service, f"tournaments/{cup}/") as socket:
            assert closed_with(socket) == 4404
        headers = {"Authorization": api.headers["Authorization"]}
        with listen(service, f"tournaments/{cup}/", additional_headers=headers) as socket:
            assert json.loads(socket.recv(60))[0]["seq"] == 1
            api.delete(f"account/tokens/{api.get('account/tokens/').json()['results'][0]['id']}/")
            assert closed_with(socket) == 4401


def test_sockets_check_their_origin_size_and_rate(service):
    feed = f"tournaments/{service.start_tournament(spec())}/"
    with pytest.raises(InvalidStatus):
        listen(service, feed, origin="http://elsewhere.test")
    with listen(service, f"{feed}?after=x") as socket:
        assert closed_with(socket) == 4400
    with listen(service, feed, max_queue=None) as socket:
        socket.send("x" * 70_000)
        assert closed_with(socket) == 1009
    with listen(service, feed, max_queue=None) as socket, pytest.raises(ConnectionClosed) as closed:
        wait_for(lambda: [socket.send("x") for _ in range(5)] and False)
    assert closed.value.rcvd.code == 4429


def test_an_oversized_request_is_refused(service):
    body = (b" " * 2**20 for _ in range(21))
    url = f"{service.url}/api/v1/tournaments/"
    assert httpx.post(url, content=body, trust_env=False).status_code == 413
