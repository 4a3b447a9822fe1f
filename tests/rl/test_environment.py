import hashlib
import pickle
import re

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from engine import HOUSE_BOTS, Game, Rules
from hitfire import rl
from tests.engine.tables import OWN
from tests.support.service import ROOT

TABLES = [("attack", 2), ("attack", 10), ("attack-original", 3), ("blast", 2), ("blast", 6)]
LATER = [
    {"edition": "attack", "stacking": True},
    {"edition": "attack-hit4"},
    {"edition": "mega-hit"},
    {"edition": "classic-112", "seven_zero": True, "stacking": True},
    *({"edition": own} for own in OWN),
]


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_pettingzoos_own_tests_pass(edition, players):
    api_test(rl.env(edition=edition, players=players), num_cycles=100)
    seed_test(lambda: rl.env(edition=edition, players=players), num_cycles=100)


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_every_legal_move_has_an_action_of_its_own(edition, players):
    rules = Rules.from_dict({"edition": edition})
    encoding, kinds = rl.Encoding(rules, players), set()
    for seed in range(120):
        game = Game.deal(rules, players, seed)
        for turn in range(60 if seed < 4 else 1):
            view, legal = game.view(game.seat), game.legal_moves()
            actions = encoding.mask(view, legal).nonzero()[0]
            moves = [encoding.move(view, legal, action) for action in actions]
            assert sorted(moves, key=legal.index) == legal
            kinds |= {move["do"] for move in legal}
            game.apply(HOUSE_BOTS["random"](view, legal, turn))
            if game.over:
                break
    assert kinds == {"play", "hit", "open"}


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize("options", LATER)
def test_later_editions_and_house_rules_have_an_action_for_every_move(options):
    api_test(rl.env(players=3, **options), num_cycles=30)
    env = rl.env(players=3, **options)
    for seed in range(3):
        env.reset(seed=seed)
        while not env.game.over:
            seen = env.observe(env.agent_selection)
            assert env.observation_space(env.agent_selection).contains(seen)
            assert seen["action_mask"].sum() == len(env.game.legal_moves())
            if owed := env.game.view(None).get("owed"):
                assert seen["observation"][env.encoding.fields["owed"]] == [owed]
            env.step(env.house_action("random"))


@pytest.mark.parametrize(
    ("edition", "actions", "length"),
    [("attack", 77, 172), ("attack-original", 77, 187), ("blast", 113, 175)],
)
def test_the_first_editions_keep_their_sizes(edition, actions, length):
    encoding = rl.Encoding(Rules({"edition": edition}), 3)
    assert (len(encoding.actions), len(encoding.high)) == (actions, length)


@pytest.mark.parametrize(
    ("edition", "released"),
    [
        ("attack", "7481302cb065aad8"),
        ("attack-original", "2e88be8e761ca218"),
        ("blast", "6fc13e7dcc03aadf"),
    ],
)
def test_a_seeded_game_has_the_observations_and_masks_of_release_0_1_0(edition, released):
    env, seen = rl.env(players=3, edition=edition), hashlib.sha256()
    env.reset(seed=1)
    while not env.game.over:
        for agent in env.agents:
            for part in env.observe(agent).values():
                seen.update(part.tobytes())
        env.step(env.house_action("offensive"))
    assert seen.hexdigest()[:16] == released


def test_an_environment_must_be_reset_first():
    with pytest.raises(AttributeError, match="agent_selection cannot be accessed before reset"):
        rl.env().last()


def test_an_environment_can_be_sent_to_another_process():
    env = rl.raw_env(edition="classic")
    env.reset(seed=1)
    np.testing.assert_equal(pickle.loads(pickle.dumps(env)).last(), env.last())


def test_an_observation_holds_the_view_and_no_other_hand():
    env = rl.env(players=3)
    env.reset(seed=3)
    seat, hands = env.game.seat, env.game.state.hands
    before = env.observe(env.agent_selection)
    hand = before["observation"][env.encoding.fields["hand"]].astype(int)
    assert list(np.repeat(env.encoding.cards, hand)) == env.game.view(seat)["hand"]
    hands[seat - 1], hands[seat - 2] = hands[seat - 2], hands[seat - 1]
    np.testing.assert_equal(env.observe(env.agent_selection), before)
    assert not env.observe(env.agents[seat - 1])["action_mask"].any()


@pytest.mark.parametrize("reward", ["win", "points"])
def test_the_winner_gets_what_the_others_lose(reward):
    env = rl.env(players=3, reward=reward)
    env.reset(seed=1)
    got = {}
    for agent in env.agent_iter():
        _, got[agent], terminated, _, _ = env.last()
        env.step(None if terminated else env.house_action("offensive"))
    left = env.game.left
    expected = [-points if reward == "points" else -0.5 for points in left]
    expected[env.game.winner] = sum(left) if reward == "points" else 1
    assert [got[agent] for agent in env.possible_agents] == expected


def test_resets_after_a_seed_give_new_deals_that_repeat():
    def deals():
        env, seen = rl.env(render_mode="ansi"), []
        for seed in (np.int64(7), None, None):
            env.reset(seed=seed)
            seen.append(env.render())
        return seen

    assert deals() == deals()
    assert len(set(deals())) == 3


def test_a_masked_action_is_refused_and_changes_nothing():
    env = rl.env()
    env.reset(seed=1)
    before = env.game.save()
    with pytest.raises(ValueError, match="the action mask allows"):
        env.step(env.last()[0]["action_mask"].argmin())
    assert env.game.save() == before


@pytest.mark.parametrize(("edition", "players"), [("attack", 4), ("blast", 2)])
def test_an_encoding_refuses_the_view_of_another_kind_of_table(edition, players):
    encoding = rl.Encoding(Rules.from_dict({"edition": "attack"}), 2)
    game = Game.deal(Rules.from_dict({"edition": edition}), players, 1)
    view, said = game.view(game.seat), f"for 2 players of attack, .* has {players} of {edition}"
    with pytest.raises(ValueError, match=said):
        encoding.observation(view)
    with pytest.raises(ValueError, match=said):
        encoding.mask(view, game.legal_moves())


def test_the_manuals_examples_run(capsys):
    manual = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.+?)```", manual, re.S):
        exec(example, names)
    assert sorted(capsys.readouterr().out.split()[1::2]) == ["-1.0", "1.0"]
    game = Game.deal(Rules.from_dict({}), 2, 1)
    assert names["choose"](game.view(game.seat), game.legal_moves()) in game.legal_moves()
