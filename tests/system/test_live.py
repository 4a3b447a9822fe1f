"""Live matches on the real service: what leaves it, and what a restart does."""

import json
import re
import time
from contextlib import ExitStack
from itertools import islice

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import engine
from engine.catalog import describe_edition
from hitfire.web.boxes.words import meanings
from tests.support.seats import MIXED_TABLE, start_table, turns
from tests.support.service import Service, wait_for

CARD = re.compile(r"\b(?:red|yellow|green|blue|wild)-[a-z0-9-]+")


def may_know(events, seat):
    """The cards that a seat has held or seen face up, worked out without the engine's help."""
    known = set()
    for event in events:
        known |= {event.get("card"), event.get("top"), *event.get("with", ())}
        if event["type"] == "game_end":
            known |= {card for hand in event["hands"] for card in hand}
        elif "hands" in event and seat is not None:
            known |= {*event["hands"][seat]}
        elif event["type"] == "hit" and event["seat"] == seat:
            known |= {*event["cards"]}
    return known


def test_no_frame_or_response_holds_a_hidden_card_or_the_seed(service):
    # Each is who got it, the last seq by then, and the text.
    received = []
    with ExitStack() as stack:
        api = stack.enter_context(service.api())
        site = stack.enter_context(httpx.Client(base_url=service.url, timeout=60, trust_env=False))
        cup, players = start_table(service, api, MIXED_TABLE)
        match = f"matches/{players[0].match}"
        queries = {None: ""} | {player.state()["seat"]: player.query for player in players}
        sockets = {
            seat: stack.enter_context(
                connect(f"{service.ws_url}/ws/{match}/?{query}", proxy=None, max_queue=None)
            )
            for seat, query in queries.items()
        }
        pages = [f"/{match}/{page}" for page in ("", "seat/", "replay/", "replay.html")]
        routes = [f"/api/v1/{match}/{route}" for route in ("", "seat/", "record/", "chances/")]
        others = [f"/tournaments/{cup}/{page}" for page in ("", "overlay/", "projector/")]
        others.append(f"/api/v1/tournaments/{cup}/matches/")
        for number, (player, state) in enumerate(turns(players)):
            seat, seq, turn = state["seat"], state["seq"], state["turn"]
            received.append((seat, seq, json.dumps(state)))
            for watcher, query in queries.items() if number == 1 else ():
                for path in pages + routes + others:
                    received.append((watcher, seq, site.get(f"{path}?{query}").text))
            stale = player.move(id=0, **turn["legal"][0])
            answer = player.move(id=turn["id"], **turn["legal"][0])
            assert (stale.status_code, answer.status_code) == (409, 200)
            received += [(seat, seq, stale.text), (seat, answer.json()["seq"], answer.text)]
        for seat, socket in sockets.items():
            event = {"type": None}
            while event["type"] != "match_end":
                for event in json.loads(socket.recv(60)):
                    hidden = [h for s, h in enumerate(event.get("hands", ())) if s != seat]
                    assert event["type"] == "game_end" or all(type(h) is int for h in hidden)
                    received.append((seat, event["seq"], json.dumps(event)))
        wait_for(lambda: api.get(f"{match}/record/").is_success)
        record = api.get(f"{match}/record/").json()

    # Pages list all the cards of the box and explain them, which says nothing about who holds them.
    rules = engine.Rules(record["rules"])
    box, explained = json.dumps(describe_edition(rules)), json.dumps(meanings(rules))
    for seat, seq, text in received:
        named = {*CARD.findall(text.replace(box, "").replace(explained, ""))}
        assert named <= may_know(record["events"][:seq], seat), text
        assert record["seed"] not in text
        assert MIXED_TABLE["seed"] not in text
    assert {*CARD.findall(json.dumps(record["events"][0]))} - may_know(record["events"][:1], 0)
    assert engine.verify(record).ok


def test_a_commentator_gets_the_hands_late_and_until_the_link_is_switched_off(service):
    with service.api() as api, service.api("olga", organizer=True) as organizer:
        cup, players = start_table(service, api, {**MIXED_TABLE, "commentator_delay": 1})
        settings = f"tournaments/{cup}/settings/"
        key = organizer.patch(settings, json={"commentator": True}).json()["commentator_key"]
        feed = f"{service.ws_url}/ws/matches/{players[0].match}/?key={key}"
        with connect(feed, proxy=None, max_queue=None) as socket:
            events = json.loads(socket.recv(60))
            assert [len(hand) for hand in events[0]["hands"]] == [7] * 4
            player, state = next(turns(players))
            moved_at = time.time()
            player.move(id=state["turn"]["id"], **state["turn"]["legal"][0]).raise_for_status()
            while events[-1]["seq"] <= state["seq"]:
                events = json.loads(socket.recv(60))
            assert time.time() >= moved_at + 1
            organizer.patch(settings, json={"commentator": False}).raise_for_status()
            with pytest.raises(ConnectionClosed) as closed:
                while True:
                    socket.recv(60)
    assert closed.value.rcvd.code == 4403


def test_a_match_goes_on_after_the_service_is_restarted(install):
    service = Service(install).start()
    with service.api() as api:
        _, players = start_table(service, api, MIXED_TABLE)
        playing = turns(players)
        player, state = next(playing)
        move = {"id": state["turn"]["id"], **state["turn"]["legal"][0]}
        answer = player.move(**move).json()
    service.stop()
    service.start()
    with service.api() as api:
        for each in players:
            each.api = api
        assert player.move(**move).json() == answer
        # Bots move between these turns, so the workers are back too.
        for player, state in islice(playing, 3):
            assert player.move(id=state["turn"]["id"], **state["turn"]["legal"][0]).is_success
        assert state["turn"]["id"] > move["id"] + 3
