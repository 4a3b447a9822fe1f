import os
import subprocess
import sys

from tests.support.service import ROOT

SCRIPT = """
from hitfire.sdk import Game, Rules
import engine
from hitfire import rl

table = rl.env()
table.reset(seed=1)
game = Game.deal(Rules(), 2, 1)
mask = rl.Encoding(Rules(), 2).mask(game.view(game.seat), game.legal_moves())
print(engine.NAME, mask.sum() == len(game.legal_moves()), type(table.rules) is Rules)
"""


def test_an_authors_engine_py_beside_a_training_script_stays_theirs(tmp_path):
    (tmp_path / "engine.py").write_text("NAME = 'own'")
    (tmp_path / "train.py").write_text(SCRIPT)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, tmp_path / "train.py"], capture_output=True, env=env)
    assert done.stdout.split() == [b"own", b"True", b"True"], done.stderr
