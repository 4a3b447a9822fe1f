"""The deal, and the card that is turned up."""

from collections import Counter

import pytest

from engine import Match, Rules, play_house
from tests.engine.tables import HIT, hits, refused, table

FOUR = "r1 r2 | g1 g2 | y1 y2 | b1 b2"
OLD = {"edition": "attack-original"}


def deals(edition, players, number):
    rules = Rules({"edition": edition})
    return [Match(rules, [""] * players, str(seed)).take_events()[0] for seed in range(number)]


@pytest.mark.parametrize(
    ("hands", "top", "options", "hitters", "seat", "direction"),
    [
        (FOUR, "r5", {}, [], 0, 1),
        (FOUR, "r-discard-all", {}, [], 0, 1),
        (FOUR, "r-skip", {}, [], 1, 1),
        (FOUR, "r-reverse", {}, [], 2, -1),
        (FOUR, "r-reverse", {"opening_reverse": "dealer"}, [], 3, -1),
        ("r1 | g1", "r-reverse", {}, [], 1, -1),
        (FOUR, "r-hit2", {}, [0, 0], 1, 1),
    ],
)
def test_a_coloured_card(hands, top, options, hitters, seat, direction):
    match = table(hands, top, **options)
    assert (hits(match), match.seat, match.view(0)["direction"]) == (hitters, seat, direction)
    assert match.view(0)["hand"][0] == "red-1"


@pytest.mark.parametrize(
    ("top", "options", "hitters", "seat"),
    [
        ("wild", {}, [], 0),
        ("wild", {"edition": "blast"}, [], 0),
        ("wild-all-hit", OLD, [0, 1, 2, 3], 0),
        ("wild-hit-fire", OLD, [0, 0], 1),
        ("wild-hit-fire", {**OLD, "opening_hit_fire": "second"}, [1, 1], 2),
        ("wild-attack", {}, [2, 2], 0),
        ("wild-attack", {"after_attack": "target"}, [2, 2], 0),
    ],
)
def test_a_wild_waits_for_first_to_name_the_colour(top, options, hitters, seat):
    match = table(FOUR, top, **options)
    assert (match.seat, match.view(0)["color"]) == (0, None)
    assert "Name a colour first" in refused(match, lambda: match.apply(HIT))
    match.apply({"do": "open", "color": "green", "target": 2})
    aim = {"target": 2} if top == "wild-attack" else {}
    assert match.take_events() == [{"type": "open", "seat": 0, "color": "green", **aim}]
    assert (hits(match, 0, 1), match.seat, match.view(0)["color"]) == (hitters, seat, "green")


@pytest.mark.parametrize("top", ["wild", "wild-attack"])
def test_the_fallback_move_names_a_colour_for_a_turned_up_wild(top):
    match = table(FOUR, top)
    match.fault(0, "timeout")
    match.apply(match.legal_moves()[-1])
    assert match.view(0)["color"] == "blue"


def test_a_trade_goes_back():
    tops = {deal["top"].partition("-")[2] for deal in deals("attack-original", 2, 400)}
    assert "trade" not in tops
    assert {"skip", "discard-all", "hit-fire", "all-hit"} <= tops


def test_in_blast_only_a_number_or_a_plain_wild_stays():
    tops = {deal["top"].partition("-")[2] for deal in deals("blast", 2, 400)}
    assert tops == {"", *"123456789"}


def test_everybody_gets_seven_cards_and_any_seat_may_deal_first():
    dealt = deals("attack", 4, 400)
    assert {len(hand) for deal in dealt for hand in deal["hands"]} == {7}
    dealers = Counter(deal["dealer"] for deal in dealt)
    assert all(70 < dealers[seat] < 130 for seat in range(4))


def test_the_deal_passes_clockwise():
    match = Match(Rules({"target": 10**6}), [""] * 3, "pass")
    play_house(match, ["random"] * 3, games=4)
    dealers = [event["dealer"] for event in match.take_events() if event["type"] == "deal"]
    assert dealers == [(dealers[0] + game) % 3 for game in range(5)]
