import random

import pytest

from engine import HOUSE_BOTS, Game, Match, Rules, deck, make_record, play_house, shark
from engine.editions import BUILT_IN
from engine.moves import read_move, write_move
from engine.shark_box import box_of
from engine.shark_features import FEATURES, SHARED_FEATURES, describe_decision, describe_moves
from engine.shark_sight import from_view
from engine.shark_stakes import chances_after
from engine.win_chances import win_chances

# Effects on the sorts of card that no box gives them, and points at their limits.
ODD = {
    "name": "odd",
    "base": "classic",
    "cards": {
        "aim": {"copies": 8, "points": 500, "effect": "attack"},
        "mix": {"copies": 4, "points": 0, "effect": "shuffle"},
        "wild-back": {"copies": 4, "points": 0, "effect": "reverse"},
        "wild-swap": {"copies": 4, "points": 500, "effect": "trade"},
    },
}
TABLES = [
    *[({"edition": edition}, players) for edition in BUILT_IN for players in (2, 4)],
    ({"edition": "attack", "stacking": True, "must_play": False, "scoring": "tally"}, 10),
    ({"edition": "classic", "stacking": True, "seven_zero": True}, 3),
    ({"edition": "classic-112", "bluffing": False, "scoring": "elimination", "target": 30}, 6),
    ({"edition": ODD, "stacking": True}, 2),
    ({"edition": ODD, "seven_zero": True}, 5),
]


def position(hand, top, counts=(5,), totals=None, **rules):
    players = len(counts) + 1
    view = Game.deal(Rules(rules), players, 1).view(0)
    view |= {"hand": hand, "discards": [top], "color": top.split("-")[0], "turn": 0}
    view |= {"counts": [len(hand), *counts], "totals": totals or [0] * players, "direction": 1}
    game = Game.sample(view, 1)
    return game.view(0), game.legal_moves()


def choice(*given, **named):
    return HOUSE_BOTS["shark"](*position(*given, **named), 0)


def chance(*given, **named):
    return max(shark.move_values(*position(*given, **named)))


@pytest.mark.parametrize(("options", "players"), TABLES)
def test_the_fast_path_the_view_and_the_values_agree_on_the_move(options, players):
    rules, dice = Rules({"target": 9999} | options), random.Random(players)
    match = Match(rules, [str(seat) for seat in range(players)], "winter")
    while not match.over and match.decisions < 90:
        if players > 2 and match.decisions == 30 and not match.scoreboard.absent:
            match.forfeit(1)
            continue
        view, legal = match.view(match.seat), match.legal_moves()
        move = HOUSE_BOTS["shark"](view, legal, 0)
        assert move == write_move(shark.choose(match.state, match.scoreboard.totals), rules)
        values = shark.move_values(view, legal)
        assert legal[values.index(max(values))] == move and 0 < min(values) <= max(values) < 1
        sight = from_view(view)
        for own in describe_moves(sight, [read_move(each, rules) for each in legal]):
            assert len(bytes(describe_decision(sight) + own)) == len(SHARED_FEATURES) + len(
                FEATURES
            )
        match.apply(dice.choice([move, move, dice.choice(legal)]))


def test_it_finds_the_one_run_that_goes_out():
    hand = ["red-skip", "red-hit2", "blue-hit2", "blue-4"]
    assert choice(hand, "red-1", max_games=1)["card"] == "red-skip"


def test_it_goes_out_when_it_can():
    assert choice(["red-4", "red-discard-color"], "red-1", edition="blast")["card"].endswith(
        "color"
    )


def test_it_does_not_hoard_at_a_launcher_even_where_it_may():
    assert choice(["wild", "blue-4", "green-5"], "red-1", must_play=False)["card"] == "wild"


def test_it_attacks_the_seat_that_is_about_to_go_out():
    hand = ["wild-attack", "blue-4", "blue-5", "green-5"]
    assert choice(hand, "red-1", counts=(9, 1, 9), max_games=1)["target"] == 2


def test_it_swaps_with_the_smallest_hand():
    hand = ["red-7", "blue-4", "blue-5", "green-5", "green-2", "yellow-8", "yellow-9"]
    rules = {"edition": "classic", "seven_zero": True}
    assert choice(hand, "red-1", counts=(9, 2, 9), **rules)["target"] == 2


def test_its_chance_follows_the_totals_and_the_kind_of_scoring():
    hand = ["red-4", "blue-4", "blue-5", "green-5", "green-2"]
    assert chance(hand, "red-1", totals=[450, 50]) > 0.8
    assert chance(hand, "red-1", totals=[50, 450]) < 0.2
    assert chance(hand, "red-1", totals=[450, 50], scoring="tally") < 0.2
    assert chance(hand, "red-1", totals=[450, 50], scoring="elimination") < 0.2


def test_a_target_out_of_reach_makes_it_play_for_the_game():
    hand = ["red-4", "wild", "blue-5"]
    endless = position(hand, "red-1", totals=[0, 900], target=100_000, max_games=25)
    assert shark.move_values(*endless) == shark.move_values(*position(hand, "red-1", max_games=1))


def test_it_still_plays_well_in_a_match_that_is_as_good_as_lost():
    hand = ["red-skip", "red-hit2", "blue-hit2", "blue-4"]
    assert choice(hand, "red-1", totals=[0, 49_990], target=50_000)["card"] == "red-skip"


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [("winner", [1, 0, 0]), ("tally", [0, 0, 1]), ("elimination", [0, 0, 1])],
)
def test_a_game_that_ends_the_match_leaves_no_doubt(scoring, expected):
    box, playing = box_of(Rules({"scoring": scoring})), (True,) * 3
    winner = expected.index(1)
    left = [0.0 if seat == winner else 60.0 for seat in range(3)]
    chances = chances_after(box, [480.0, 470.0, 100.0], playing, winner, left)
    assert chances == pytest.approx(expected, abs=1e-9)


def test_it_plays_from_the_view_of_a_real_table_with_unknown_and_miscounted_cards():
    game = Game.deal(Rules.from_dict({}), 2, 1)
    view, legal = game.view(game.seat), game.legal_moves()
    view["discards"] = ["?", *deck("attack"), *deck("attack"), *["wild"] * 9, *view["discards"]]
    view["hand"] = [*view["hand"], "?"]
    assert HOUSE_BOTS["shark"](view, legal * 2, 0) in legal


@pytest.mark.parametrize("rival", ["offensive", "defensive"])
def test_it_beats_the_yardsticks(rival):
    match = Match(Rules({"target": 10**6}), ["a", "b"], "test", events=False)
    assert play_house(match, ["shark", rival], games=300).count(0) > 0.6 * 300


def test_the_spectators_chances_favour_those_who_go_on_to_win():
    given = []
    for edition in BUILT_IN:
        for seed in "abc":
            match = Match(Rules({"edition": edition, "max_games": 1}), ["a", "b"], seed)
            winner = play_house(match, ["shark", "shark"])[0]
            record = make_record(match.rules, match.names, seed, match.take_events())
            found = win_chances(record, 1, positions=6, rollouts=1)
            given.append(found[-3][1][winner])
    assert sum(given) / len(given) > 0.6
