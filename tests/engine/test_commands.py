"""`hitfire verify` and `hitfire score`."""

import json
import subprocess
import sys

import pytest

from engine import Match, Rules, play_house
from hitfire.cli import main, record_file
from tests.engine.tables import record_of


@pytest.fixture
def hitfire(capfd):
    def run(*args):
        with pytest.raises(SystemExit) as end:
            main([str(arg) for arg in args])
        return (end.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def verify(hitfire, tmp_path):
    def run(content, *options):
        path = tmp_path / "match.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return hitfire("verify", path, *options)

    return run


def record(seed="Zoë"):
    match = Match(Rules({"max_games": 1}), ["Zoë", "Line\u2028break"], seed)
    play_house(match, ["random"] * 2)
    return record_of(match)


ONE = json.dumps(record(), ensure_ascii=False)
PRETTY = json.dumps(record(), ensure_ascii=False, indent=2)
SAVED = {
    "plain": (ONE, 1),
    "indented": (PRETTY, 1),
    "Notepad": ("\ufeff" + PRETTY.replace("\n", "\r\n"), 1),
    "PowerShell": ((ONE + "\r\n").encode("utf-16"), 1),
    "one a line": (f"\n{ONE}\n\n{ONE}\r\n\ufeff{ONE}", 3),
    "a list": (f"[{PRETTY},\n{ONE}]", 2),
}


@pytest.mark.parametrize("way", SAVED)
def test_verify_reads_records_however_they_were_saved(verify, way):
    content, records = SAVED[way]
    code, out, _ = verify(content, "--json")
    assert (code, json.loads(out)["ok"], json.loads(out)["records"]) == (0, True, records)


def test_verify_names_the_first_wrong_event_and_exits_1(verify):
    wrong = record("other")
    wrong["events"][-1]["totals"][0] += 1
    last, lines = len(wrong["events"]) - 1, f"{ONE}\n{json.dumps(wrong)}\n{ONE}"
    code, out, _ = verify(lines, "--json")
    assert code == 1
    assert json.loads(out).items() >= {"ok": False, "event": last, "record": 1}.items()
    assert verify(lines)[1].startswith(f'Record 2 fails at event {last}: "totals"')


def test_verify_says_what_it_could_not_check(verify):
    assert "the luck was not checked" in verify(json.dumps(record() | {"seed": None}))[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "The file is empty"),
        ("[]", "not a record"),
        (ONE[:-9], "Line 1 is not JSON"),
        (f"{ONE}\n\noops", "Line 3 is not JSON"),
        (f"{ONE}\n{{}}", "Record 2: This is not a record"),
        ("[" * 100_000, "not JSON"),
        (bytes(range(256)), "not JSON"),
        (ONE.replace('"attack"', '"atack"'), 'did you mean "attack"'),
    ],
    ids=range(8),
)
def test_verify_refuses_what_is_no_record_in_one_line(verify, content, message):
    code, out, err = verify(content, "--json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("content", [ONE, PRETTY], ids=["line", "indented"])
def test_verify_refuses_a_record_past_the_limit(verify, content, monkeypatch):
    monkeypatch.setattr(record_file, "MAX_CHARACTERS", 1000)
    code, _, err = verify(content)
    assert code == 2 and "A record may have" in err


def test_score_values_a_hand_in_one_argument_or_many(hitfire):
    code, out, _ = hitfire("score", "--edition", "Extreme", "R7, b-skip wild", "--json")
    assert (code, json.loads(out)["points"]) == (0, 77)
    assert hitfire("score", "--edition", "blast", "r-dc", "wb")[1].endswith("70 points\n")


@pytest.mark.parametrize("args", [["--edition", "blast", "r-hit2"], ["--edition", "uno", "r1"]])
def test_score_refuses_in_one_line(hitfire, args):
    code, out, err = hitfire("score", *args)
    assert (code, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("args", [["verify", "-"], ["score", "r7"]])
def test_the_commands_run_without_django(args):
    code = "import sys; sys.modules['django'] = None; from hitfire.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, *args], input=ONE.encode(), timeout=120)
    assert done.returncode == 0
