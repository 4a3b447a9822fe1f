"""Tournaments in every edition, with house rules, and in an edition of one's own."""

import json

import pytest

from api.feeds.tail import encode
from engine import verify
from engine.editions import BUILT_IN
from tests.support.specs import DRAGONS, bots, spec
from tests.support.tournaments import api_client, make_tournament, play_everything
from tournaments.access import Audience
from tournaments.core.models import Tournament
from tournaments.feeds import store
from tournaments.matches.models import Match
from tournaments.matches.records import match_record
from tournaments.rounds.course import start_tournament

HOUSE = {"stacking": True, "seven_zero": True, "scoring": "elimination"}
RULES = [
    *({"edition": name} for name in BUILT_IN),
    {"edition": "classic-112", **HOUSE},
    {"edition": DRAGONS, "scoring": "tally"},
]


@pytest.mark.parametrize("rules", RULES)
def test_bots_play_a_tournament_whose_results_are_those_of_its_records(olga, client, rules):
    body = spec(rules=rules | {"target": 150}, entrants=bots(4))
    answer = api_client(olga).post("/api/v1/tournaments/", body)
    assert answer.status_code == 201, answer.json()
    tournament = start_tournament(tournament=Tournament.objects.get())
    play_everything()
    assert Tournament.objects.get().state == Tournament.State.FINISHED
    for match in tournament.matches.all():
        record = match_record(match)
        assert verify(record).ok
        end = record["events"][-1]
        assert (end["totals"], end["places"]) == (match.result["totals"], match.places)
    assert client.get(f"/tournaments/{tournament.id}/").status_code == 200


def test_a_challenged_hand_reaches_only_the_challenger_until_the_record_opens(db):
    entrants = [{"name": f"Bot {n}", "bot": "random"} for n in range(4)]
    rules = {"edition": "classic-112", **HOUSE, "target": 150}
    start_tournament(tournament=make_tournament(rules=rules, entrants=entrants, pace=10))
    play_everything()
    match = Match.objects.get()
    events = store.everything(match.stream)
    assert any(event["type"] == "challenge" for event in events)
    for seat in (None, *range(4)):
        for event, told in zip(events, json.loads(encode(events, Audience(seat))), strict=True):
            if event["type"] == "challenge":
                hand = event["hand"]
                assert told["hand"] == (hand if seat == event["seat"] else len(hand))
            elif event["type"] == "play" and "hands" in event:
                shown = [at for at, hand in enumerate(told["hands"]) if isinstance(hand, list)]
                assert shown == ([] if seat is None else [seat])
    assert api_client().get(f"/api/v1/matches/{match.id}/record/").status_code == 409


def test_the_api_reads_no_file(olga):
    body = spec(rules={"edition": "examples/dragons.toml"})
    answer = api_client(olga).post("/api/v1/tournaments/", body)
    assert (answer.status_code, "Unknown edition" in answer.json()["detail"]) == (400, True)


def test_a_definition_that_cannot_be_played_is_refused_with_its_key(olga):
    wrong = {"base": "classic", "cards": {"wild-x": {"copies": 1, "effect": "explode"}}}
    answer = api_client(olga).post("/api/v1/tournaments/", spec(rules={"edition": wrong}))
    assert answer.json()["detail"].startswith("rules.edition.cards.wild-x.effect: ")


def test_another_box_brings_its_own_rules_and_keeps_those_chosen_that_fit(olga):
    tournament = make_tournament(olga, rules={"edition": "mega-hit", "target": 300})
    path = f"/api/v1/tournaments/{tournament.id}/settings/"

    def changed(**rules):
        answer = api_client(olga).patch(path, {"rules": rules})
        return answer.json()["rules"]

    rules = changed(edition="classic", seven_zero=True)
    assert (rules["stacking"], rules["must_play"], rules["target"]) == (False, False, 300)
    rules = changed(edition=DRAGONS)
    assert (rules["seven_zero"], rules["stacking"]) == (True, True)
    rules = changed(edition="attack")
    assert (rules["after_attack"], rules["opening_reverse"]) == ("attacker", "before-dealer")
    assert not rules.keys() & {"seven_zero", "stacking", "bluffing"}
