import runpy
from pathlib import Path

import pytest

from engine import HOUSE_BOTS, Game, Match, Rules, deck, play_house, shark
from engine.moves import read_move, write_move
from engine.shark_features import FEATURES, describe
from engine.shark_sight import from_view

LEVELS = [major * minor for major, minor in FEATURES.values()]
TABLES = [
    (edition, players)
    for edition in ("attack", "attack-original", "blast")
    for players in (2, 3, 6, 10)
    if (edition, players) != ("blast", 10)
]


def choice(hand, top, edition="attack", **rules):
    view = Game.deal(Rules.from_dict({"edition": edition} | rules), 2, 1).view(0)
    view |= {"hand": hand, "discards": [top], "color": top.split("-")[0], "turn": 0}
    game = Game.sample(view | {"counts": [len(hand), 5]}, 1)
    return HOUSE_BOTS["shark"](game.view(0), game.legal_moves(), 0)


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_the_fast_path_makes_the_move_that_the_view_alone_gives(edition, players):
    rules = Rules.from_dict({"edition": edition, "max_games": 2, "target": 9999})
    match = Match(rules, [str(seat) for seat in range(players)], "winter")
    while not match.over:
        if players > 2 and match.decisions == 30 and not match.scoreboard.forfeited:
            match.forfeit(1)
        view, legal = match.view(match.seat), match.legal_moves()
        move = HOUSE_BOTS["shark"](view, legal, 0)
        assert move == write_move(shark.choose(match.state))
        values = shark.move_values(view, legal)
        assert legal[values.index(max(values))] == move
        for each in legal:
            if levels := describe(from_view(view), read_move(each)):
                assert all(0 <= n < most for n, most in zip(levels, LEVELS, strict=True))
        match.apply(move)


def test_no_sum_of_weights_spills_into_its_neighbour():
    assert len(FEATURES) * 2 * shark.ZERO < 1 << 16


def test_it_finds_the_one_run_that_goes_out():
    hand = ["red-skip", "red-hit2", "blue-hit2", "blue-4"]
    assert choice(hand, "red-1")["card"] == "red-skip"


def test_it_does_not_hoard_at_a_launcher_even_where_it_may():
    assert choice(["wild", "blue-4", "green-5"], "red-1", must_play=False)["card"] == "wild"


def test_it_plays_from_the_view_of_a_real_table_with_unknown_and_miscounted_cards():
    game = Game.deal(Rules.from_dict({}), 2, 1)
    view, legal = game.view(game.seat), game.legal_moves()
    view["discards"] = ["?", *deck("attack"), *deck("attack"), *["wild"] * 9, *view["discards"]]
    assert HOUSE_BOTS["shark"](view, legal * 2, 0) in legal


@pytest.mark.parametrize("rival", ["offensive", "defensive"])
def test_it_beats_the_yardsticks(rival):
    rules = Rules.from_dict({"target": 10**6})
    winners = play_house(
        Match(rules, ["a", "b"], "test", events=False), ["shark", rival], games=300
    )
    assert winners.count(0) > 0.62 * 300


def test_tuning_writes_weights_that_the_bot_can_load(tmp_path):
    tuner = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "tune_shark.py"))
    tuner["main"].callback.__globals__["GAMES_PER_STEP"] = 8
    tuner["main"](
        ["--minutes", "1e-9", "--out", str(tmp_path / "weights.py")], standalone_mode=False
    )
    tuned, shipped = runpy.run_path(str(tmp_path / "weights.py")), shark.shark_weights
    assert len(tuned["ROWS"].split()) == len(shipped.ROWS.split()) == sum(LEVELS)
    assert len(tuned["OUTPUTS"]) == shark.UNITS
