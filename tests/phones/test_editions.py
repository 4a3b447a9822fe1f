"""Every edition and house rule at a table on phones."""

import random
import re

import pytest

import engine
from api.feeds.tail import encode
from tests.support.specs import DRAGONS
from tests.support.tournaments import api_client
from tournaments.access import audience
from tournaments.feeds import store
from tournaments.matches.records import match_record
from tournaments.phones import moves

CLASSIC = {"edition": "classic"}


def send(table, seat, **move):
    path = f"/api/v1/matches/{table.id}/seat/moves/?key=key{seat}{table.id}"
    return api_client().post(path, {"id": table.state(seat)["turn"]["id"], **move})


@pytest.mark.parametrize(
    "rules",
    [
        {"edition": "attack-hit4", "stacking": True},
        {"edition": "mega-hit"},
        {"edition": "classic-112", "stacking": True, "seven_zero": True, "bluffing": False},
        {"edition": DRAGONS},
    ],
)
def test_a_person_plays_any_legal_moves_and_the_record_verifies(sit, rules):
    table, dice = sit("", "random", "offensive", rules=rules | {"max_games": 1}), random.Random(1)
    while table.match.state != "finished" and len(table.events("prompt")) < 15:
        if turn := table.state(0)["turn"]:
            assert send(table, 0, **dice.choice(turn["legal"])).status_code == 200
            table.work()
        else:
            table.wait()
    moves.resign(match=table.match, seat=0)
    table.finish()
    assert engine.verify(match_record(table.match)).ok


def test_only_the_challenger_sees_the_hand(sit):
    table = sit("", "", "", rules=CLASSIC)
    table.arrange(["wild-draw4 red-1 blue-2", "green-1 green-2", "green-3 green-4"])
    send(table, 0, do="play", card="wild-draw4", color="blue")
    assert table.state(1)["view"]["owed"] == 4
    told = send(table, 1, do="challenge").json()["events"][0]
    assert (told["won"], told["hand"]) == (True, ["red-1", "blue-2"])
    for key in ("", f"key2{table.id}"):
        sent = encode(store.read(table.match.stream, 0).events, audience(table.match, key))
        assert re.findall(r'"hand":([^,}]+)', sent) == ["2"]


@pytest.mark.parametrize(
    ("edition", "hand", "made"),
    [
        ("attack", "red-1 red-skip wild wild-attack", {"card": "red-1"}),
        ("attack", "red-skip blue-1 wild-attack", {"card": "red-skip"}),
        ("attack", "green-1 green-2 wild wild-attack", {"card": "wild", "color": "green"}),
        ("classic", "red-1 blue-1", {"card": "red-1", "uno": True}),
        ("classic", "wild-draw4", {"card": "wild-draw4"}),
        ("classic", "blue-1 blue-2 wild", {"type": "hit"}),
    ],
)
def test_a_time_out_makes_a_modest_move_and_ends_the_turn(sit, edition, hand, made):
    table = sit("", "", "", rules={"edition": edition})
    table.arrange([hand, "green-3 green-4", "green-5 green-6"])
    table.wait()
    events = table.events()
    assert events[events.index(table.events("fault")[0]) + 1].items() >= made.items()
    assert table.state(0)["turn"] is None


def test_a_time_out_accepts_and_risks_no_challenge(sit):
    table = sit("", "", rules=CLASSIC)
    table.arrange(["wild-draw4 red-1 blue-2", "green-1 green-2"])
    send(table, 0, do="play", card="wild-draw4", color="blue")
    table.wait()
    assert [event["type"] for event in table.events("accept", "challenge")] == ["accept"]


def test_who_sits_out_holds_nobody_up_and_cannot_forfeit(sit):
    table = sit("", "", "", rules=CLASSIC | {"scoring": "elimination", "target": 50})
    table.arrange(["red-1", "wild wild", "green-3"])
    send(table, 0, do="play", card="red-1")
    assert table.events("game_end")[0]["out"] == [1]
    moves.resign(match=table.match, seat=1)
    for seat in (0, 2):
        moves.get_ready(match=table.match, seat=seat)
    assert not table.events("forfeit")
    assert [len(hand) for hand in table.events("deal")[-1]["hands"]] == [7, 0, 7]
