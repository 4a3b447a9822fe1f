from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.playing import (
    FOR_PEOPLE,
    check_draw,
    groups,
    play_out,
    play_round,
    result,
    stage,
    with_round,
)
from tournaments.formats import FORMATS, draw_round, extend_draw, mend_draw
from tournaments.formats.types import ELIMINATIONS, Draw


def by_hand(*tables, byes=()):
    return Draw("Round 1", tables, ("",) * len(tables), byes)


def without(state, *players):
    return replace(state, absent=frozenset(players))


def test_a_latecomer_takes_a_free_seat_and_the_rest_stays():
    draw = by_hand((1, 2, 3, 4), (5, 6, 7), (8, 9, 10), (11, 12, 13))
    mended = mend_draw(stage("swiss", 14, 4), draw, "seed")
    assert mended.tables == ((1, 2, 3, 4), (5, 6, 7, 14), (8, 9, 10), (11, 12, 13))


def test_a_latecomer_avoids_somebody_whom_they_have_met():
    state = with_round(stage("swiss", 7, 4), result(7, 1))
    assert groups(mend_draw(state, by_hand((1, 2, 3), (4, 5, 6)), "seed"))[1] == [4, 5, 6, 7]


def test_a_latecomer_meets_the_player_with_the_bye():
    mended = mend_draw(stage("swiss", 6, 2), by_hand((2, 1), (4, 3), byes=(5,)), "seed")
    assert (mended.tables[:2], groups(mended)[2], mended.byes) == (((2, 1), (4, 3)), [5, 6], ())


def test_one_more_table_is_opened_to_save_a_rematch():
    state = with_round(stage("swiss", 7, 2), result(1, 7), result(2, 3), result(4, 5), byes=[6])
    mended = mend_draw(without(state, 2), by_hand((1, 2), (3, 4), (5, 6), byes=(7,)), "seed")
    assert [1, 7] not in groups(mended)
    assert ((3, 4) in mended.tables, mended.byes) == (True, ())


def test_the_opponent_of_somebody_who_leaves_a_bracket_goes_on():
    state = stage("knockout", 8, 2)
    state = play_round(state, draw_round(state, "seed"))
    mended = mend_draw(without(state, 1), by_hand((1, 2), (4, 3)), "seed")
    assert (mended.tables, mended.byes) == (((4, 3),), (2,))


def test_a_latecomer_to_a_knockout_meets_the_worst_seed_with_a_bye():
    mended = mend_draw(stage("knockout", 7, 2), by_hand((4, 6), (3, 5), byes=(1, 2)), "seed")
    assert (mended.tables, mended.byes) == (((4, 6), (3, 5), (2, 7)), (1,))


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_is_left_to_play_for_one(format):
    assert mend_draw(without(stage(format, 2, 2), 2), by_hand((1, 2)), "seed") is None


@settings(max_examples=300, derandomize=True)
@given(
    format=st.sampled_from(FOR_PEOPLE),
    field=st.integers(4, 20),
    table=st.integers(2, 5),
    played=st.integers(0, 2),
    late=st.booleans(),
    seed=st.integers(0, 999),
)
def test_one_player_more_or_less_moves_few_others(format, field, table, played, late, seed):
    rng = Random(seed)
    state = stage(format, field, table, rounds=None if format in ELIMINATIONS else 4)
    changing = rng.choice(state.players)
    state = without(state, changing) if late else state
    for _ in range(played):
        if draw := draw_round(state, "seed"):
            state = play_round(state, draw, rng)
    if not (draw := draw_round(state, "seed")):
        return
    assert mend_draw(state, draw, "another seed") == draw
    state = without(state) if late else without(state, changing)
    if not (mended := mend_draw(state, draw, "seed")):
        assert draw_round(state, "seed") is None
        return
    check_draw(state, mended)
    assert mended.players == draw_round(state, "seed").players
    assert mend_draw(state, mended, "seed") == mended
    stayed = sum(
        max(len({*before} & {*after}) for after in mended.tables) for before in draw.tables
    )
    moved = sum(player != changing for seats in draw.tables for player in seats) - stayed
    # A bracket's first round takes its shape from the size of the field.
    if format not in ELIMINATIONS or played:
        assert moved <= (3 if table == 2 else table - 1)
    play_out(play_round(state, mended, rng), rng)


@pytest.mark.parametrize("format", FOR_PEOPLE)
@pytest.mark.parametrize("seed", range(8))
def test_a_published_draw_is_filled_up_and_nobody_moves(format, seed):
    dice = Random(seed)
    early, table = dice.randint(5, 9), 2 + seed % 3
    draw = draw_round(stage(format, early, table), "seed")
    state = stage(format, early + dice.randint(1, 3), table)
    filled = extend_draw(state, draw, closed={0})
    assert filled.tables[0] == draw.tables[0]
    assert all(new[: len(old)] == old for old, new in zip(draw.tables, filled.tables, strict=False))
    assert all(2 <= len(seated) <= table for seated in filled.tables)
    assert sum(map(len, filled.tables)) + len(filled.byes) == len(filled.players)
    assert set(filled.byes) <= set(draw.byes)
    if filled.players != set(state.players):
        assert not filled.byes
        assert all(len(seated) == table for seated in filled.tables[1:])
