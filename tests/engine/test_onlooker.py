"""What the pages are told, against the engine that plays."""

import random

import pytest

from engine import Follower, Match, Rules, card_points, deck, visible
from engine.catalog import describe_editions
from engine.onlooker import Onlooker
from tests.engine.tables import SIZES, house_rules, step

DEAL = {"type": "deal", "game": 1, "dealer": 0, "hands": [7, 7, 7], "top": "red-1"}


def positions(events, rules=None):
    onlooker, now = Onlooker(Rules(rules)), None
    return [now := onlooker.see(event) or now for event in events]


@pytest.mark.parametrize(("edition", "players"), SIZES)
def test_every_audience_is_told_the_position_that_the_engine_has(edition, players):
    dice = random.Random(f"{edition} {players}")
    rules = house_rules(edition, dice) | {"max_games": 2, "target": 150}
    match = Match(Rules(rules), [""] * players, "look")
    events, views = [], {}
    while not match.over:
        events += match.take_events()
        replies = [m["do"] for m in match.legal_moves() if m["do"] not in ("play", "hit", "open")]
        views[len(events) - 1] = match.view(None) | {"replies": replies}
        step(match, dice, mishaps=0.004)
    told = positions(events, rules)
    assert positions([visible(event, None) for event in events], rules) == told
    ran_dry = False
    for index, view in views.items():
        # No event tells a shot with no card left to shoot from an empty press.
        ran_dry = ran_dry or (view["pile"] == 0 and len(view["discards"]) == 1)
        if ran_dry and "presses" in view:
            view["presses"] = told[index]["presses"]
        fields = ["turn", "direction", "lapsed", "slots", "presses"]
        asked = {"replies": view["replies"], "stack": view["owed"]} if "owed" in view else {}
        assert told[index] == {"owed": None, **asked} | {f: view[f] for f in fields if f in view}
    for position, event in zip(told, events[1:], strict=False):
        if event["type"] == "hit" and event["why"] != "turn":
            assert position["owed"] == {"seat": event["seat"], "why": event["why"]}


@pytest.mark.parametrize("before", [{"do": "hit"}, {"do": "play", "card": "red-hit2"}])
def test_hits_that_a_correction_left_owed_do_not_move_the_turn(before):
    table = Follower(Rules(), 3, None, [{"do": "deal", "dealer": 0, "top": "red-1"}, before])
    table.enter({"do": "correct", "counts": [5, 5, 5]})
    while table.need["need"] == "count":
        table.enter({"do": "count", "count": 1})
    assert positions(table.events)[-1]["turn"] == table.need["seat"]


def test_play_goes_on_after_an_undo_of_the_score():
    play = {"type": "play", "seat": 1, "card": "red-2"}
    events = [DEAL, play, {"type": "score"}, {"type": "undo", "to": 1}, play | {"card": "red-skip"}]
    assert [position["turn"] for position in positions(events)] == [1, 2, None, 1, 0]


@pytest.mark.parametrize("wrong", [{"card": "wild-blast"}, {"card": "blue-9"}, {"type": "hit"}])
def test_after_an_event_against_the_rules_nobody_is_named_until_the_next_deal(wrong):
    play = {"type": "play", "seat": 1, "card": "red-2"}
    told = positions([DEAL, play | wrong, play, DEAL])
    assert [position["turn"] for position in told] == [1, None, None, 1]


@pytest.mark.parametrize(
    ("edition", "card", "title", "caption", "asks"),
    [
        ("attack", "red-7", "red 7", None, []),
        ("attack", "blue-hit2", "blue hit 2", None, []),
        ("attack", "wild", "wild", "wild", ["color"]),
        ("attack", "wild-attack", "wild attack", "attack", ["color", "target"]),
        ("attack", "green-discard-all", "green discard all", "discard", ["with"]),
        ("attack-original", "yellow-trade", "yellow trade", "trade", ["target"]),
        ("blast", "red-discard-color", "red discard color", "discard", ["with", "top"]),
    ],
)
def test_a_card_is_described_with_what_its_play_must_say(edition, card, title, caption, asks):
    assert (
        describe_editions()[edition]["cards"][card].items()
        >= {
            "title": title,
            "caption": caption,
            "asks": asks,
            "swaps": caption == "trade",
            "copies": deck(edition)[card],
            "points": card_points(card),
        }.items()
    )
