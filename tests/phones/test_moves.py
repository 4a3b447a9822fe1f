"""A person's moves through the API: what is applied, what is refused, and UNO."""

import pytest

import engine
from tests.support import officials
from tests.support.tournaments import api_client
from tournaments.phones.models import LAPSE_GRACE

HANDS = ["red-1 red-2 blue-9 wild", "red-7 green-8 blue-7", "yellow-1 yellow-2 red-3"]


def address(table, seat, route=""):
    return f"/api/v1/matches/{table.id}/seat/{route}?key={table.match.seats.all()[seat].key}"


def post(table, seat, **move):
    move.setdefault("id", table.live.wait.id)
    return api_client().post(address(table, seat, "moves/"), move)


def hits(table, why):
    return [event["seat"] for event in table.events("hit") if event["why"] == why]


@pytest.fixture
def table(sit):
    table = sit("", "", "")
    table.arrange(HANDS)
    return table


def test_a_move_is_applied_and_answered_with_no_worker(table):
    turn = api_client().get(address(table, 0)).json()["turn"]
    answer = post(table, 0, id=turn["id"], **turn["legal"][0]).json()
    assert [event["type"] for event in answer["events"]] == ["play", "prompt"]
    assert answer["seq"] == len(table.events())
    assert table.state(1)["turn"]["id"] == turn["id"] + 1


def test_a_prompt_tells_the_legal_moves_to_its_own_seat_alone(table):
    told = post(table, 0, id=table.live.wait.id, do="play", card="red-1").json()["events"][-1]
    own, other = (table.live.history(seat, told["seq"] - 1)[0] for seat in (1, 2))
    assert {"id": own["id"], "legal": own["legal"]} == table.state(1)["turn"]
    assert not any("legal" in event for event in (told, other, engine.visible(own, None)))


def test_a_retry_gets_the_first_answer_also_after_later_moves(table):
    move = {"id": table.live.wait.id, "do": "play", "card": "red-1"}
    first = post(table, 0, **move)
    table.move(1, do="play", card="red-7")
    again = post(table, 0, **move)
    assert (again.status_code, again.json()) == (200, first.json())
    assert len(table.events("play")) == 2


def test_another_move_for_the_same_turn_gets_409_and_the_current_state(table):
    turn = table.live.wait.id
    post(table, 0, do="play", card="red-1")
    second = post(table, 0, id=turn, do="play", card="red-2")
    assert second.status_code == 409
    assert second.json()["state"] == table.state(0)
    assert second.json()["state"]["view"]["top"] == "red-1"


@pytest.mark.parametrize(
    ("seat", "move", "status", "words"),
    [
        (1, {"do": "play", "card": "red-7"}, 409, "not your turn"),
        (0, {"do": "play", "card": "red-1", "id": 77}, 409, "a turn that is over"),
        (0, {"do": "play", "card": "blue-9"}, 409, "does not fit"),
        (0, {"do": "play", "card": "red-7"}, 409, "no red-7 in the hand"),
        (0, {"do": "play", "card": "wild"}, 409, "color"),
        (0, {"do": "hit"}, 409, "must be played"),
        (1, {"do": "catch", "target": 0}, 409, "no missed UNO"),
        (0, {"do": "uno"}, 409, "no missed UNO"),
        (0, {"do": "play", "card": "pink-1"}, 400, "must name a card"),
        (0, {"do": "dance"}, 400, "do:"),
        (0, {"do": "hit", "id": 10**18}, 400, "id:"),
        (0, {"do": "hit", "slot": [1]}, 400, "slot:"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(table, seat, move, status, words):
    before = table.live.row.version
    answer = post(table, seat, **move)
    assert answer.status_code == status
    assert words in answer.json()["detail"]
    assert ("state" in answer.json()) == (status == 409)
    assert table.live.row.version == before


@pytest.mark.parametrize("key", ["", "wrong", "%00", "é"])
def test_only_a_seats_key_opens_it(sit, client, key):
    table = sit("", "random")
    for start in ("/api/v1", ""):
        assert client.get(f"{start}/matches/{table.id}/seat/?key={key}").status_code == 404


def test_a_named_colour_holds_after_a_reload_from_the_database(table):
    table.move(0, do="play", card="wild", color="blue")
    assert table.state(1)["turn"]["legal"] == [{"do": "play", "card": "blue-7"}]


def test_a_player_whose_only_card_is_a_trade_can_hit(sit):
    table = sit("", "", rules={"edition": "attack-original"})
    table.arrange(["red-trade", "blue-1"])
    assert post(table, 0, do="hit").status_code == 200


def test_a_seats_state_is_the_same_whatever_the_others_hold(table):
    seen = table.state(0)
    table.arrange([HANDS[0], "wild wild blue-1", "green-1 green-2 green-3"])
    assert {**table.state(0), "seq": 0} == {**seen, "seq": 0}


def test_catching_over_and_over_costs_one_penalty(table):
    table.arrange(["red-1 red-2", *HANDS[1:]])
    table.move(0, do="play", card="red-1")
    catch = {"id": table.state(1)["lapse"]["id"], "do": "catch", "target": 0}
    assert [post(table, seat, **catch).status_code for seat in (1, 1, 2)] == [200, 200, 409]
    assert hits(table, "uno") == [0, 0]


def test_the_next_bot_catches_after_two_seconds_and_only_then_moves(sit):
    table = sit("", "offensive", "random")
    table.arrange(["red-1 red-2", *HANDS[1:]])
    table.move(0, do="play", card="red-1")
    table.wait(LAPSE_GRACE - 0.1)
    assert (table.events("catch"), len(table.events("play"))) == ([], 1)
    table.wait(0.1)
    assert table.events("catch") == [{"type": "catch", "seat": 1, "target": 0}]


def test_a_late_call_within_the_two_seconds_is_safe(sit):
    table = sit("", "offensive")
    table.arrange(["red-1 red-2", HANDS[1]])
    table.move(0, do="play", card="red-1")
    table.wait(1.9)
    table.move(0, do="uno")
    table.wait(5)
    assert (table.events("catch"), table.events("play")[-1]["seat"]) == ([], 1)


def test_a_lapsed_player_who_moves_again_waits_two_seconds(sit):
    table = sit("", "")
    table.arrange(["red-skip red-2", HANDS[1]])
    table.move(0, do="play", card="red-skip")
    last = {"id": table.live.play.decisions + 1, "do": "play", "card": "red-2"}
    assert "wait two seconds" in post(table, 0, **last).json()["detail"]
    table.wait(LAPSE_GRACE)
    assert post(table, 0, **last).status_code == 200


def test_the_next_person_ends_a_lapse_by_moving(sit):
    table = sit("", "", "offensive")
    table.arrange(["red-1 red-2", *HANDS[1:]])
    table.move(0, do="play", card="red-1")
    table.move(1, do="play", card="red-7")
    table.wait(5)
    assert table.events("catch") == []


def test_a_paused_table_takes_no_move(table):
    officials.pause(match=table.match, reason="organizer")
    assert post(table, 0, do="play", card="red-1").json()["detail"] == "The table is paused."


def test_resigning_twice_takes_the_last_place_once(table):
    for _ in range(2):
        assert api_client().post(address(table, 0, "resign/")).status_code == 200
    table.work()
    assert table.match.result["forfeited"] == [0]
    assert table.state(1)["turn"] is not None
