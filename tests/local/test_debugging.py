"""`hitfire review` and `hitfire bot debug`, on records of real matches."""

import json
import runpy
import subprocess
import sys

import pytest
from click.testing import CliRunner

from engine import Match, Rules, make_record
from engine.shark import move_values
from hitfire.cli import hitfire
from tournaments.bots.log_lines import by_move
from tournaments.errors import Refused
from tournaments.review import decisions, events_before, review
from workers.bots import BotMatch, BotSpec
from workers.bots.log import Log

BOT = """
import random

def choose(view, legal):
    held = len(view["hand"])
    print("holding", held, random.random())
    if held == 5 and len(legal) > 1:
        return legal[99]
    return random.choice(legal[:-1] or legal)
"""


def run(*args, **more):
    return CliRunner().invoke(hitfire, list(map(str, args)), **more)


def play(rules, specs):
    match, events = Match(Rules(rules), [f"P{n}" for n in range(len(specs))], "debug"), []
    with BotMatch(match, specs) as table:
        while not match.over:
            events += table.play_game()
        return make_record(match.rules, match.names, match.seed, events), table.take_logs(), match


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("debugging")
    bot, file = folder / "mine.py", folder / "match.json"
    bot.write_text(BOT)
    record, logs, _ = play({"target": 2000}, [BotSpec.house("random"), BotSpec.file(bot)])
    file.write_text(json.dumps(record))
    return bot, file, record, by_move(logs[1])


@pytest.mark.parametrize("seeded", [True, False])
@pytest.mark.parametrize(
    "rules",
    [{"edition": name} for name in ("attack", "attack-original", "blast")]
    + [{"edition": "classic", "stacking": True, "bluffing": True, "seven_zero": True}],
)
def test_every_decision_of_a_record_is_found_with_its_move(rules, seeded):
    record, _, match = play(rules | {"max_games": 3}, [BotSpec.house("random")] * 3)
    found = list(decisions(record if seeded else record | {"seed": None}))
    assert len(found) == match.decisions
    assert all(each.made in each.legal for each in found)
    assert [each.move for each in decisions(record, 2)] == list(
        range(1, sum(d.game == 2 for d in found) + 1)
    )
    again = Match(match.rules, match.names, match.seed)
    if rules["edition"] != "blast":
        for each in found:
            assert again.legal_moves() == each.legal
            again.apply(each.made)


def test_each_line_of_a_log_is_at_the_move_that_printed_it(played):
    *_, record, lines = played
    own = [each for each in decisions(record) if each.seat == 1]
    assert list(lines) == [(each.game, each.move) for each in own]
    for each in own:
        text = lines[each.game, each.move]
        assert text.startswith(f"holding {len(each.view['hand'])} ")
        assert ("[crash] IndexError" in text) == (each.fault == "crash")
    assert own[-1].made is None
    assert [type(hand) for hand in events_before(record, own[-1])[0]["hands"]] == [int, list]


def test_a_log_starts_a_line_at_each_move_and_keeps_to_its_size():
    log = Log(600)
    for log.at, text in [((1, 1), "a"), ((1, 1), "b\nc"), ((1, 3), "d\n"), ((2, 1), "\n" * 999)]:
        log.write(text)
    log.write("dropped")
    log.note("[crash] Why.\nHow.")
    text = log.take()
    lines = by_move(text)
    assert (lines[1, 1], lines[1, 3]) == ("ab\nc", "d")
    assert lines[2, 1].endswith("further output is dropped.]\n[crash] Why.\nHow.")
    assert len(text) <= 600


def test_debug_gives_a_bot_the_position_and_the_randomness_that_it_had(played):
    bot, file, record, lines = played
    turn = next(d for d in decisions(record) if d.seat == 1 and len(d.legal) > 2 and not d.fault)
    done = run("bot", "debug", bot, file, "--game", turn.game, "--move", turn.move, "--json")
    said = json.loads(done.stdout)
    assert said["chosen"] == said["made"] == turn.made
    assert said["log"] == lines[turn.game, turn.move] + "\n"


def test_a_saved_test_fails_at_the_first_fault_until_the_bot_is_mended(played, tmp_path):
    bot, test = tmp_path / "mine.py", tmp_path / "tests" / "test_crash.py"
    bot.write_text(BOT)
    done = run("bot", "debug", bot, played[1], "--save-test", test)
    assert done.exit_code == 1
    assert "P1 in seat 2" in done.stdout
    assert "IndexError on line 8" in done.stdout
    (saved,) = [
        value for name, value in runpy.run_path(str(test)).items() if name.startswith("test_")
    ]
    with pytest.raises(AssertionError, match="crash: IndexError"):
        saved()
    bot.write_text(BOT.replace("99", "0"))
    saved()
    assert "there already" in run("bot", "debug", bot, played[1], "--save-test", test).stderr

    other = tmp_path / "test_other.py"
    run("bot", "debug", bot, played[1], "--save-test", other, "--expect", 2)
    (saved,) = [
        value for name, value in runpy.run_path(str(other)).items() if name.startswith("test_")
    ]
    with pytest.raises(AssertionError):
        saved()


def test_pdb_stops_in_choose_and_again_where_it_raises(played):
    command = [sys.executable, "-m", "hitfire", "bot", "debug", *map(str, played[:2]), "--pdb"]
    typed = "p 'cards', len(view['hand'])\nc\np 'held', held\nq\n"
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
    assert "('cards', 5)" in done.stdout
    assert "('held', 5)" in done.stdout


def test_the_input_of_a_program_is_saved(played, tmp_path):
    run("bot", "debug", "random", played[1], "--input", tmp_path / "turn.jsonl")
    start, turn, end = map(json.loads, (tmp_path / "turn.jsonl").read_text().splitlines())
    assert (start["seat"], len(turn["view"]["hand"]), end["type"]) == (1, 5, "end")
    assert turn["events"][0]["type"] == "deal"
    assert "fault" not in [event["type"] for event in turn["events"]]


def test_review_lists_what_differs_from_shark_and_its_cost(tmp_path):
    record, *_ = play({"max_games": 2}, [BotSpec.house("shark"), BotSpec.house("random")])
    found, turns = review(record), {each.event: each for each in decisions(record)}
    assert {each.seat for each in found.differences} == {1}
    for each in found.differences:
        turn = turns[each.event]
        values = move_values(turn.view, turn.legal)
        assert each.cost == pytest.approx(
            max(values) - values[turn.legal.index(turn.made)], abs=1e-5
        )
    said = json.loads(run("review", "-", "--json", "--seat", "p1", input=json.dumps(record)).stdout)
    assert [each["event"] for each in said["differences"]] == [d.event for d in found.differences]
    assert [seat["choices"] for seat in said["seats"]] == [found.choices[1]]
    assert "Shark would" in run("review", "-", input=json.dumps(record)).stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["review", "FILE", "--game", 99], "no game 99"),
        (["review", "FILE", "--seat", 0], "1 (P0), 2 (P1)"),
        (["review", "FILE", "--record", 2], "no record 2"),
        (["bot", "debug", "random", "FILE", "--game", 1, "--move", 9999], "no move 9999"),
        (["bot", "debug", "random", "FILE", "--pdb"], "--input"),
    ],
)
def test_a_position_that_is_not_there_is_refused(played, args, words):
    done = run(*(played[1] if arg == "FILE" else arg for arg in args))
    assert (done.exit_code, words in done.stderr) == (2, True)


def test_an_unfinished_match_is_not_reviewed(played):
    cut = played[2] | {"events": played[2]["events"][:9]}
    error = run("review", "-", input=json.dumps(cut)).exception
    assert isinstance(error, Refused)
    assert "stops before the match ends" in str(error)
