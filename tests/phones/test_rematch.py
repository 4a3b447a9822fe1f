"""Another match with the same friends."""

import pytest

from tests.support.tournaments import api_client
from tournaments.matches.models import Match
from tournaments.phones import casual, moves
from tournaments.phones.models import HOST_GRACE


@pytest.fixture
def friends(time):
    """Sam and Kim, whose match against a bot is over."""
    rules = {"edition": "classic", "stacking": True}
    sam = casual.set_up(name="Sam", rules=rules, bots=["hard"], friends=1, address="")
    kim = casual.join(match=sam.match, invite=sam.match.casual.invite, name="Kim")
    for seat in (0, 1):
        moves.resign(match=sam.match, seat=seat)
    return sam, kim


def ask(seat):
    return api_client().post(f"/api/v1/matches/{seat.match_id}/seat/rematch/?key={seat.key}")


def test_two_taps_and_two_friends_give_one_match_with_the_same_rules_and_seats(friends):
    sam, kim = friends
    first = ask(kim).json()
    assert ask(kim).json() == first
    seen = api_client().get(f"/api/v1/matches/{sam.match_id}/seat/?key={sam.key}").json()
    assert seen["rematch"] == ["Kim"]
    second = ask(sam).json()
    new = Match.objects.exclude(id=sam.match_id).get()
    assert (first["match"], first["seat"], second["match"], second["seat"]) == (
        new.id,
        1,
        new.id,
        0,
    )
    assert (new.state, new.rules) == ("running", sam.match.rules)
    assert [(s.name, s.bot) for s in new.seats.all()] == [
        ("Sam", ""),
        ("Kim", ""),
        ("Shark", "shark"),
    ]
    assert new.secret != sam.match.secret
    assert ask(kim).json() == first


def test_a_friend_who_comes_after_the_start_is_told_so(friends):
    sam, kim = friends
    casual.start(match=Match.objects.get(id=ask(kim).json()["match"]), seat=1)
    late = ask(sam)
    assert (late.status_code, late.json()["detail"]) == (
        409,
        "The rematch has started without you.",
    )


def test_a_rematch_that_everybody_left_can_be_asked_for_again(friends, time):
    sam, _ = friends
    first = ask(sam).json()
    time.passes(HOST_GRACE)
    left = api_client().post(f"/api/v1/matches/{first['match']}/seat/leave/?key={first['key']}")
    assert left.status_code == 204
    assert ask(sam).json()["match"] != first["match"]


def test_an_old_key_does_not_lead_to_a_seat_whose_key_was_replaced(friends):
    sam, kim = friends
    new = Match.objects.get(id=ask(sam).json()["match"])
    ask(kim)
    casual.replace_key(match=new, seat=0, kind="seat")
    assert ask(sam).status_code == 409


def test_a_running_match_and_a_tournament_have_no_rematch(time, sit):
    assert ask(casual.set_up(name="", rules={}, bots=["easy"], address="")).status_code == 409
    assert ask(sit("", "random").match.seats.first()).status_code == 403
