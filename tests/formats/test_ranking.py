"""The format `ranking`, with made-up results."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.formats.playing import result, stage, with_round
from tests.formats.rankings import final, judge, play_stage
from tournaments.formats import PlanError, StagePlan, check_plan, draw_round, expected_tables
from tournaments.formats.rated import matches_played
from tournaments.formats.ratings import head_to_head, rate
from tournaments.standings import standings


def places(state):
    return [
        (row.player, row.estimate.best_place, row.estimate.worst_place)
        for row in standings([state])
    ]


@pytest.mark.parametrize("table", [2, 3, 4, 10])
def test_it_stops_early_once_the_order_is_clear(table):
    state = final([0, 600, 200, 400, -3000], table, 5000, seed=1)
    assert places(state) == [(1, 1, 1), (3, 2, 2), (2, 3, 3), (0, 4, 4), (4, 5, 5)]
    assert matches_played(state) < 1500


@pytest.mark.parametrize(
    ("bots", "table", "most"), [(2, 2, 101), (7, 2, 333), (9, 4, 250), (5, 4, 8)]
)
def test_equal_bots_use_the_budget_up_and_never_pass_it(bots, table, most):
    state = final([0] * bots, table, most, seed=2)
    assert most - table < matches_played(state) <= most
    assert all(
        row.played and (row.estimate.best_place, row.estimate.worst_place) == (1, bots)
        for row in standings([state])
    )
    assert expected_tables(state.plan, bots) == [[table] * len(r.tables) for r in state.rounds]


def test_matches_go_to_the_places_that_are_open():
    rows = standings([final([900, 600, 300, 300, 0, -300], 2, 3000, seed=3)])
    played = Counter({row.player: row.played for row in rows})
    assert min(played[2], played[3]) > 4 * max(played[0], played[5])


@pytest.mark.parametrize("table", [2, 4])
@pytest.mark.parametrize(("truth", "luck"), [([0] * 4, "bot"), ([0, 15, 30, 45], "seat")])
def test_the_95_percent_holds_although_it_may_stop_after_any_round(truth, luck, table):
    verdicts = [judge(final(truth, table, 160, seed, luck), truth) for seed in range(25)]
    assert sum(verdict.places_hold for verdict in verdicts) >= 24
    assert sum(verdict.intervals_held for verdict in verdicts) >= 0.95 * 25


def test_copies_that_always_agree_count_as_one_piece_of_evidence():
    def width(luck):
        estimate = rate(final([0] * 4, 4, 1200, 4, luck)).estimates[0]
        return estimate.high - estimate.low

    assert width("bot") > 1.7 * width("copy")


@pytest.mark.parametrize("table", [2, 4])
def test_ratings_are_on_elos_scale_at_any_table(table):
    estimates = rate(final([0, 0, 400, 400, 200, 200], table, 6000, seed=5)).estimates
    gap = sum(estimates[bot].rating for bot in (2, 3)) - sum(estimates[b].rating for b in (0, 1))
    assert gap / 2 == pytest.approx(400, abs=70)


def test_a_bot_that_never_wins_does_not_blur_the_others():
    truth = [0, 0, 50, 50, -5000]
    state = final(truth, 2, 1500, seed=6)
    assert judge(state, truth).intervals_held == 4 / 5
    assert places(state)[-1] == (4, 5, 5)


def test_the_withdrawn_are_not_drawn_and_the_disqualified_come_last():
    state = next(state for state in play_stage([800, 0, 0, 0], 2, 900, 7) if len(state.rounds) > 12)
    state = replace(state, absent=frozenset({0, 1}), disqualified=frozenset({0}))
    assert draw_round(state, "seed").players == {2, 3}
    assert [line[1:] for line in places(state)] == [(1, 3)] * 3 + [(4, 4)]


def test_head_to_head_counts_each_pair_at_a_table():
    state = with_round(with_round(stage("ranking", 3, 3), result(1, 2, 3)), result(2, 1, 3))
    met = head_to_head(state)
    assert (met[1, 2], met[1, 3], met[3, 2]) == ((1, 2), (2, 2), (0, 2))


@pytest.mark.parametrize(
    ("plan", "players", "key"),
    [
        (StagePlan("ranking", 4, matches=7), 5, "matches"),
        (StagePlan("ranking", 2, rounds=3), 5, "rounds"),
        (StagePlan("ranking", 4, advance=1), 5, "advance"),
        (StagePlan("ranking", 2, points=(1,)), 5, "points"),
        (StagePlan("ranking", 2, tiebreaks=("wins",)), 5, "tiebreaks"),
        (StagePlan("ranking", 2), 501, "format"),
        (StagePlan("swiss", 2, matches=100), 5, "matches"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(plan, players, key):
    with pytest.raises(PlanError) as caught:
        check_plan([plan], players, 10)
    assert caught.value.key == key
