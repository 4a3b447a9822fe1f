import subprocess
import sys

import pytest

from hitfire import cli
from tests.support.service import ROOT

MANAGE = ROOT / "manage.py"


def manage(*args):
    done = subprocess.run([sys.executable, MANAGE, *args], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_manage_py_lists_and_runs_the_same_commands():
    assert manage("score", "r7", "--json") == (0, '{"points":7,"cards":["red-7"]}\n')
    assert "Run the whole service" in manage("--help")[1]


def test_runserver_points_to_the_command_that_runs_everything():
    assert manage("runserver", "127.0.0.1:0") == (
        2,
        "runserver has no workers and no feeds: use serve.\n",
    )


def test_a_misspelt_command_gets_the_nearest(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["plai"])
    assert 'did you mean "play"' in capsys.readouterr().err
