import copy
import pickle
import random

import numpy as np
import pytest

from engine import HOUSE_BOTS, Match, Rules
from hitfire import rl, sdk
from tests.engine.tables import OWN

TABLES = [
    {"edition": "attack", "players": 2},
    {"edition": "attack-original", "players": 5, "reward": "points"},
    {"edition": "blast", "players": 3},
    {"edition": "attack-hit4", "players": 10, "stacking": True},
    {"edition": "mega-hit", "players": 3},
    {"edition": "classic", "players": 2, "reward": "points"},
    {"edition": "classic-112", "players": 4, "seven_zero": True, "stacking": True},
    *({"edition": own, "players": 3} for own in OWN),
]


def at_random(masks, luck):
    return (masks * (1 + luck.random(masks.shape))).argmax(axis=1)


@pytest.mark.parametrize("options", TABLES)
def test_each_row_plays_as_the_single_environment_does_and_as_a_bot_sees_it(options):
    batch, luck = rl.batch(2, seed=5, **options), np.random.default_rng(1)
    singles = [rl.raw_env(**options) for _ in range(2)]
    for row, env in enumerate(singles):
        env.reset(seed=5 * 2 + row)
    plain = sdk.Encoding(batch.rules, batch.players)
    observations, masks, seats = batch.reset()
    ended = 0
    while ended < 2:
        for row, env in enumerate(singles):
            seen, game = env.last()[0], env.game
            assert seats[row] == game.seat
            view = game.view(game.seat)
            assert observations[row].tolist() == seen["observation"].tolist()
            assert observations[row].tolist() == plain.observation(view)
            assert masks[row].tolist() == seen["action_mask"].tolist()
            assert masks[row].tolist() == plain.mask(view, game.legal_moves())
        # Nobody hits by choice, which would make the games long.
        actions = at_random(masks * np.r_[0.1, np.ones(masks.shape[1] - 1)], luck)
        observations, masks, seats, rewards, done = batch.step(actions)
        for row, env in enumerate(singles):
            env.step(actions[row])
            assert done[row] == env.game.over
            assert rewards[row].tolist() == pytest.approx(list(env.rewards.values()))
            if done[row]:
                env.reset()
                ended += 1


@pytest.mark.parametrize(
    "options",
    [
        {"opponents": "offensive", "players": 3},
        {"opponents": ["shark"], "players": 2, "reward": "points"},
        {"opponents": ["random", "defensive"], "players": 4, "scoring": "elimination"},
    ],
)
def test_a_match_against_house_bots_is_the_engines_own_match(options):
    batch, luck = rl.batch(1, seed=3, matches=True, target=400, **options), np.random.default_rng(1)
    players, bots = options["players"], options["opponents"]
    bots = [bots] * (players - 1) if isinstance(bots, str) else bots
    bots = [None] * (players - len(bots)) + bots
    match = Match(batch.rules, [""] * players, str(random.Random(3).getrandbits(128)))
    observations, masks, seats = batch.reset()
    got, done = np.zeros(players), [False]
    while not match.over:
        seat, legal = match.seat, match.legal_moves()
        view = match.view(seat)
        if bots[seat]:
            match.apply(HOUSE_BOTS[bots[seat]](view, legal, match.bot_seed(seat)))
            continue
        assert (seats[0], done[0]) == (seat, False)
        assert observations[0].tolist() == batch.encoding.observation(view).tolist()
        totals = observations[0, batch.encoding.fields["totals"]].tolist()
        assert totals == view["totals"][seat:] + view["totals"][:seat]
        actions = at_random(masks, luck)
        match.apply(batch.encoding.move(view, legal, actions[0]))
        observations, masks, seats, rewards, done = batch.step(actions)
        got += rewards[0]
    board = match.scoreboard
    assert done[0] and board.games > 1
    assert not observations[0, batch.encoding.fields["totals"]].any()
    if "reward" in options:
        assert got[0] == -got[1] == board.totals[0] - board.totals[1]
    else:
        shares = [1 if place == 1 else -1 / (players - 1) for place in board.places()]
        assert got.tolist() == pytest.approx(shares)


def test_a_seed_repeats_and_no_two_rows_seeds_or_resets_share_a_deal():
    first, second = rl.batch(4, seed=1), rl.batch(4, seed=np.int64(2))
    deals = [first.reset()[0], first.reset()[0], second.reset()[0]]
    assert len(np.unique(np.concatenate(deals), axis=0)) == 12
    np.testing.assert_equal(second.reset(seed=1)[0], deals[0])


def test_the_arrays_of_one_step_outlast_the_next():
    batch = rl.batch(3, seed=1)
    shown = batch.reset()
    kept = [array.copy() for array in shown]
    batch.step(shown[1].argmax(axis=1))
    np.testing.assert_equal(list(shown), kept)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda good, masks: [good[0], masks[1].argmin()], "Row 1: Action .* the action mask"),
        (lambda good, masks: [good[0], -1], "Row 1: Action -1 is not legal"),
        (lambda good, masks: [good[0], 9999], "Row 1: Action 9999 is not legal"),
        (lambda good, masks: good[:1], "takes 2 whole numbers"),
        (lambda good, masks: good + 0.5, "not an array of float64"),
    ],
)
def test_a_refused_step_changes_no_game(spoil, said):
    batch, twin = rl.batch(2, seed=1), rl.batch(2, seed=1)
    masks = batch.reset()[1]
    twin.reset()
    good = masks.argmax(axis=1)
    with pytest.raises(ValueError, match=said):
        batch.step(spoil(good, masks))
    np.testing.assert_equal(batch.step(good), twin.step(good))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"size": 0}, "1 to 100,000 games"),
        ({"size": 10**9}, "1 to 100,000 games"),
        ({"size": 2.5}, "size must be a whole number"),
        ({"size": 1, "players": 11}, "11"),
        ({"size": 1, "seed": -1}, "seed must be 0 or more"),
        ({"size": 1, "opponents": "sharq"}, "shark"),
        ({"size": 1, "opponents": ["shark", "shark"]}, "leave no seat"),
        ({"size": 1, "reward": "glory"}, "reward"),
        ({"size": 1, "edition": "clasic"}, "classic"),
    ],
)
def test_a_batch_that_cannot_be_is_refused_with_the_cause(options, said):
    with pytest.raises(ValueError, match=said):
        rl.batch(**options)


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_batch_refuses_to_be_copied(copier):
    with pytest.raises(TypeError, match="cannot be copied"):
        copier(rl.batch(1))


def test_options_may_be_numpys_numbers():
    options = {"players": np.int64(3), "target": np.int64(200), "must_play": np.False_}
    for made in (rl.batch(1, opponents=None, **options), rl.raw_env(**options)):
        made.reset()
        assert (made.rules.target, made.rules.must_play) == (200, False)


@pytest.mark.parametrize(("reward", "aim"), [("win", {"max_games": 1}), ("points", {})])
def test_shark_plays_for_what_the_episode_pays(reward, aim):
    batch, env = rl.batch(1, seed=2, reward=reward, opponents="shark"), rl.raw_env(reward=reward)
    observations = batch.reset()[0]
    env.reset(seed=2)
    for _ in range(300):
        action = env.house_action("shark" if env.game.seat else "offensive")
        if env.game.seat:
            view, legal = env.game.view(1), env.game.legal_moves()
            move = HOUSE_BOTS["shark"](view | {"rules": Rules(aim).to_dict()}, legal, 0)
            assert action == env.encoding.action(view, move)
        else:
            assert observations[0].tolist() == env.last()[0]["observation"].tolist()
            observations = batch.step([action])[0]
        env.step(action)
        if env.game.over:
            env.reset()


def test_a_step_needs_a_reset_first():
    with pytest.raises(ValueError, match="reset"):
        rl.batch(1).step([0])


def test_totals_come_after_the_usual_observation():
    usual, scored = rl.Encoding(Rules(), 3), rl.Encoding(Rules(), 3, totals=True)
    assert scored.fields == usual.fields | {"totals": slice(172, 175)}
