import io
import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Match, Rules, verify


@pytest.mark.parametrize("edition", ["attack", "Extreme-Original", "blast"])
def test_the_record_verifies_and_repeats_from_its_seed(hitfire, edition):
    line = f"play shark Random defensive --edition {edition} --target 100 --json"
    record = hitfire(line).json()
    assert verify(record).ok
    assert record["rules"]["edition"] == edition.lower().replace("extreme", "attack")
    assert hitfire(f"{line} --seed {record['seed']}").json() == record


def test_several_matches_are_one_record_a_line_each_with_its_own_seed(hitfire):
    line = "play random random --max-games 1 --json"
    records = [json.loads(text) for text in hitfire(f"{line} --matches 3").out.splitlines()]
    assert len({record["seed"] for record in records}) == 3
    assert hitfire(f"{line} --seed {records[2]['seed']}").json() == records[2]


def test_rule_options_reach_the_record(hitfire):
    options = "--scoring tally --target 50 --max-games 2 --profile original"
    rules = hitfire(f"play random random {options} --rule must-play=False --json").json()["rules"]
    assert rules == rules | {
        "scoring": "tally",
        "target": 50,
        "max_games": 2,
        "profile": "original",
        "must_play": False,
    }


@pytest.mark.parametrize("edition", ["attack", "attack-original", "blast"])
def test_the_narration_tells_the_match_that_the_record_holds(hitfire, edition):
    line = f"play offensive defensive random --edition {edition} --seed s --max-games 3"
    events, told = hitfire(f"{line} --json").json()["events"], hitfire(line).out
    assert told.count(" plays ") == [event["type"] for event in events].count("play")
    assert f"{line.split()[1 + events[-1]['places'].index(1)]} wins the match" in told


def test_the_replay_file_holds_the_record(hitfire):
    record = hitfire("play random random --max-games 1 --html replay.html --json").json()
    page = Path("replay.html").read_text(encoding="utf-8")
    assert json.loads(page.split('id="replay-data">')[1].split("</")[0])["record"] == record


def test_a_bots_print_is_shown_without_control_characters_and_spares_the_json(hitfire):
    Path("bot.py").write_text("def choose(view, legal):\n print('\\x1b[2Jhm')\n return legal[0]")
    done = hitfire("play bot.py random --max-games 1 --ms 60000 --json")
    assert verify(done.json()).ok
    assert re.search(r"bot.py \| \[game 1, move \d+\] \[2Jhm", done.err)


class Typist(io.StringIO):
    """Types the given lines, and after them the first choice for ever."""

    def __init__(self, *lines, then="1 uno"):
        super().__init__()
        self._lines = itertools.chain(lines, itertools.repeat(then))

    def readline(self):
        return next(self._lines) + "\n"


def test_a_person_plays_a_match_and_sees_no_other_hand(hitfire):
    done = hitfire("play me offensive --seed s --max-games 1 --json", typed=Typist("zz", "", "99"))
    record = done.json()
    assert verify(record).ok
    assert "catch" not in [event["type"] for event in record["events"]]
    assert '"zz" is not one of the choices' in done.err
    mine, theirs = record["events"][0]["hands"]
    first_screen = done.err.split("Your move")[0].split("Game 1")[1]
    played = {record["events"][0]["top"], *(e.get("card") for e in record["events"][:4])}
    assert set(mine) <= set(first_screen.split())
    assert not (set(theirs) - set(mine) - played) & set(first_screen.split())


def test_a_person_who_does_not_call_is_caught(hitfire):
    done = hitfire("play me random --seed s --max-games 3 --json", typed=Typist(then="1"))
    assert {"type": "catch", "seat": 1, "target": 0} in done.json()["events"]


@pytest.mark.parametrize("spacing", ["-", " ", ""])
@pytest.mark.parametrize("choices", ["blue def", "blue 2", "b d"])
def test_a_person_may_name_a_card_and_its_choices_on_one_line(hitfire, spacing, choices):
    for seed in map(str, itertools.count()):
        match = Match(Rules.from_dict({}), ["a", "b", "c"], seed)
        wanted = {"card": "wild-attack", "color": "blue", "target": 2}
        if match.seat == 0 and {"do": "play"} | wanted in match.legal_moves():
            break
    typed = Typist(f"Wild{spacing}Attack {choices}")
    done = hitfire(f"play me random defensive --seed {seed} --max-games 1 --json", typed=typed)
    first = next(event for event in done.json()["events"] if event["type"] == "play")
    assert first == {"type": "play", "seat": 0} | wanted


def test_a_person_can_quit_and_input_that_ends_is_said_so(hitfire):
    assert "wins the match" not in hitfire("play me random", typed="q\n").out
    assert "input ended" in hitfire("play me random", code=1).err


@pytest.mark.parametrize("command", ["play", "arena"])
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("random", "2 to 10 players"),
        ("random ofensive", '"offensive"'),
        ("random gone.py", "gone.py cannot be read"),
        ("random bot.js", "cmd:node bot.js"),
        ("random cmd:", "needs a command"),
        ("random 'cmd:no-such-program x'", "was not found"),
        ("random 'cmd:node \"x'", "cannot be split"),
        ("random random --edition blats", '"blast"'),
        ("random random --target 0", "whole number"),
        ("random random --rule nonsense", "KEY=VALUE"),
        ("random random --rule target=5 --target 6", "set twice"),
        ("random random --matches 0", "--matches"),
        ("random random --edition blast --profile modern", "has none"),
        ("me me", '"me"'),
    ],
)
def test_bad_input_exits_2_with_one_sentence(hitfire, command, arguments, said):
    done = hitfire(f"{command} {arguments}", code=2)
    assert said in done.err
    assert (done.out, len(done.err.splitlines())) == ("", 1)


@pytest.mark.parametrize(
    ("source", "said"),
    [(b"def choose(:", "SyntaxError on line 1"), (b"x = 1", "no function"), (b"\0\1", "binary")],
)
def test_a_broken_file_is_refused_before_play(hitfire, source, said):
    Path("bot.py").write_bytes(source)
    assert said in hitfire("play bot.py random", code=2).err


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a file's name must be text.")
def test_a_bot_plays_from_a_folder_whose_name_is_not_utf8(hitfire):
    folder = Path(os.fsdecode(b"caf\xe9"))
    folder.mkdir()
    source = "open(__file__).close()\ndef choose(view, legal): return legal[0]"
    (folder / "bot.py").write_text(source)
    record = hitfire(f"play {folder}/bot.py random --max-games 1 --ms 60000 --json").json()
    assert "fault" not in [event["type"] for event in record["events"]]


def test_a_seed_that_is_not_utf8_still_gives_a_seating(hitfire):
    plan = hitfire("seating --players 5 --table 2 --rounds 2 --seed caf\udce9 --json").json()
    assert (len(plan["rounds"]), plan["repeats"]) == (2, 0)


def test_local_commands_never_import_django_nor_a_file_in_the_working_folder(tmp_path):
    for name in ("engine", "workers", "tournaments", "random", "signal"):
        (tmp_path / f"{name}.py").write_text("MINE = 0")
    (tmp_path / "bot.py").write_text(
        "import engine, hitfire.sdk\ndef choose(view, legal): return legal[engine.MINE]"
    )
    script = """
import sys
del sys.path[0]  # The `hitfire` script does not look in the working folder either.
from hitfire.cli import hitfire
for line in sys.argv[1:]:
    hitfire.main(line.split(), standalone_mode=False)
print({"django", "celery"} & set(sys.modules))
"""
    lines = [
        "bot new",
        "bot --help",
        "play bot.py shark --max-games 1 --html replay.html --ms 60000",
        "arena bot.py random --games 2 --jobs 2 --ms 60000 --json",
    ]
    command = [sys.executable, "-c", script, *lines]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    *_, result, loaded = done.stdout.splitlines()
    assert loaded == "set()"
    assert [bot["faults"] for bot in json.loads(result)["bots"]] == [0, 0]
