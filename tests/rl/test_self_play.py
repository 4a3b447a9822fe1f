import runpy
import zipfile

import numpy as np
import pytest

from engine import Game, Rules
from hitfire import rl
from tests.support.service import ROOT
from workers.bots import check_source

EXAMPLE = runpy.run_path(str(ROOT / "examples/self_play/train.py"))
ENCODING = rl.Encoding(Rules(), 2)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    luck, upload = np.random.default_rng(1), tmp_path_factory.mktemp("policy") / "policy.zip"
    network = EXAMPLE["Network"](ENCODING, luck)
    list(EXAMPLE["train"](network, "attack", 15, luck))
    EXAMPLE["pack"](network, "attack", upload)
    return network, upload


def test_self_play_soon_learns_that_fewer_cards_are_better(trained):
    batch = rl.batch(300, seed=1)
    observations, masks, _ = batch.reset()
    for _ in range(10):
        observations, masks, *_ = batch.step(masks.argmax(axis=1))
    own, other = observations[:, ENCODING.fields["counts"]].T
    assert np.corrcoef(other - own, trained[0].look(observations, masks)[3])[0, 1] > 0.7


def test_the_packed_bot_makes_the_networks_moves(trained):
    network, upload = trained
    with zipfile.ZipFile(upload) as packed:
        packed.extractall(upload.parent)
    choose = runpy.run_path(str(upload.with_name("bot.py")))["choose"]
    game = Game.deal(Rules(), 2, 1)
    while not game.over:
        view, legal = game.view(game.seat), game.legal_moves()
        observation, mask = ENCODING.observation(view), ENCODING.mask(view, legal)
        chances = network.look(observation[None], mask[None])[2]
        move = choose(view, legal)
        assert chances[0, ENCODING.action(view, move)] == pytest.approx(chances.max(), rel=0.01)
        game.apply(move)


def test_the_packed_bot_passes_its_trial_in_the_sandbox(trained):
    upload = trained[1]
    assert check_source(upload.read_bytes(), filename=upload.name) is None
