"""Any event ends with one winner, whoever leaves and whatever is corrected."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.playing import FOR_PEOPLE, check_draw, deserted, outcome, play_round, with_round
from tournaments.formats import PlanError, StagePlan, check_plan, draw_round, qualifiers
from tournaments.formats.types import ELIMINATIONS, StageState
from tournaments.standings import Standings, standings


@st.composite
def plans(draw, is_last):
    format, table = draw(st.sampled_from(FOR_PEOPLE)), draw(st.integers(2, 10))
    cut = None if is_last else draw(st.none() | st.integers(2, 16))
    if format in ELIMINATIONS:
        return StagePlan(format, table, advance=draw(st.none() | st.integers(1, table)), cut=cut)
    # Full round-robins have tests of their own, as large ones take long.
    points = draw(st.sampled_from(["shares", "cards", (5, 3, 2, 1), (1,)]))
    return StagePlan(format, table, rounds=draw(st.integers(1, 5)), cut=cut, points=points)


def correct_a_table(state, rng):
    index = rng.randrange(len(state.rounds))
    first, *others = state.rounds[index].tables
    tables = (outcome([seat.player for seat in first.seats], rng), *others)
    rounds = list(state.rounds)
    rounds[index] = replace(rounds[index], tables=tables)
    return replace(state, rounds=tuple(rounds))


def run_event(stages, field, rng, trouble):
    states, players = [], tuple(range(1, field + 1))
    for plan in stages:
        state = StageState(plan, players)
        while draw := draw_round(state, "seed"):
            check_draw(state, draw)
            state = play_round(state, draw, rng)
            assert len(state.rounds) <= 3 * field + 5
            if rng.random() < trouble:
                state = replace(state, absent=state.absent ^ {rng.choice(players)})
            if rng.random() < trouble:
                state = correct_a_table(state, rng)
        players = qualifiers(state)
        states.append(state)
    rows = standings(states)
    assert [row.place for row in rows] == list(range(1, field + 1))
    assert {row.player for row in rows} == set(range(1, field + 1))
    assert all(row.reason for row in rows[:-1])
    if stages[-1].format in ELIMINATIONS:
        left_in = [row.place for row in rows if not row.out]
        assert left_in == [1] or (trouble and not left_in)
    return states


@settings(max_examples=80)
@given(
    earlier=st.lists(plans(is_last=False), max_size=2),
    last=plans(is_last=True),
    field=st.integers(2, 70),
    seed=st.integers(0, 999),
    trouble=st.sampled_from([0, 0.3, 0.9]),
)
def test_an_event_ends_with_one_winner_or_is_refused_before_the_start(
    earlier, last, field, seed, trouble
):
    stages = [*earlier, last]
    try:
        check_plan(stages, field, 10)
    except PlanError as error:
        assert error.key in ("cut", "advance")
        return
    run_event(stages, field, Random(seed), trouble)


@pytest.mark.parametrize("format", ELIMINATIONS)
def test_every_field_to_70_plays_a_bracket_through(format):
    for field in range(2, 71):
        run_event([StagePlan(format, 2 + field % 9)], field, Random(field), trouble=0)


@settings(max_examples=15)
@given(field=st.integers(2, 14), table=st.integers(2, 10), seed=st.integers(0, 999))
def test_a_full_round_robin_ends_although_players_come_and_go(field, table, seed):
    run_event([StagePlan("round-robin", table)], field, Random(seed), trouble=0.3)


@settings(max_examples=80, derandomize=True)
@given(plan=plans(is_last=False), field=st.integers(2, 24), seed=st.integers(0, 999))
def test_nobody_gains_from_a_deserted_table(plan, field, seed):
    if plan.advance and plan.advance >= plan.table:
        return
    rng, state = Random(seed), StageState(plan, tuple(range(1, field + 1)))
    came, gone = set(), set()
    while draw := draw_round(state, "seed"):
        check_draw(state, draw)
        empty = [table for table in draw.tables if rng.random() < 0.3]
        before = {row.player: (row.points, row.wins, row.draws) for row in standings([state])}
        tables = (deserted(*t) if t in empty else outcome(t, rng) for t in draw.tables)
        state = with_round(state, *tables, byes=draw.byes)
        after = {row.player: (row.points, row.wins, row.draws) for row in standings([state])}
        assert all(before[player] == after[player] for table in empty for player in table)
        if plan.format in ELIMINATIONS:
            assert gone.isdisjoint(draw.players)
        gone.update(*empty)
        came.update(*(table for table in draw.tables if table not in empty))
    barred = gone if plan.format in ELIMINATIONS else gone - came
    assert barred.isdisjoint([*qualifiers(state), Standings([state]).winner])
