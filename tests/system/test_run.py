import json
import sqlite3
import subprocess
from contextlib import closing

from tests.support.service import ROOT, Install

CUP = ROOT / "examples" / "winter-cup.toml"


def test_the_winter_cup_gives_the_same_results_on_any_database_and_any_workers(install, tmp_path):
    """Where the tests run on PostgreSQL, `install` does too."""
    embedded = Install(tmp_path / "embedded", embedded=True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    runs = [
        install.start("run", CUP, "--json", "--jobs", 2, **pipes),
        embedded.start("run", CUP, "--json", **pipes),
    ]
    outputs, errors = zip(*(run.communicate(timeout=300) for run in runs), strict=True)
    assert errors == (b"", b"")
    first, second = ({**json.loads(output), "id": None} for output in outputs)
    assert first == second
    assert len(first["standings"]) == 64
    assert {match["stage"] for match in first["matches"]} == {1, 2}


def test_a_bad_file_is_one_sentence_and_stores_nothing(tmp_path):
    install, file = Install(tmp_path, embedded=True), tmp_path / "cup.toml"
    file.write_text(CUP.read_text().replace('"offensive"', '"cmd:python bot.py"', 1))
    done = install.run("run", file, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "cmd:" in done.stderr
    with closing(sqlite3.connect(tmp_path / "hitfire.sqlite3")) as database:
        assert database.execute("SELECT * FROM events_tournament").fetchall() == []
