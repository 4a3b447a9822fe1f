import json
import re
import socket
from dataclasses import replace

import pytest

from engine import visible
from workers.bots import BotSpec


@pytest.fixture
def heard(tmp_path):
    return lambda: [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]


@pytest.fixture
def hurried(patient):
    """The first move of the first process has time enough; later ones have to be quick."""
    return replace(patient, ms=300, faults_to_forfeit=1)


def test_a_bot_hears_start_then_turns_then_end_and_only_what_its_seat_may_see(
    play, command_bot, heard
):
    events, _ = play(command_bot(), max_games=2, target=9999)
    start, *turns, end = heard()
    assert (start["type"], start["protocol"], start["seat"], start["players"]) == ("start", 1, 0, 2)
    assert start["rules"]["edition"] == "attack"
    assert {turn["type"] for turn in turns} == {"turn"}
    assert [turn["id"] for turn in turns] == list(range(1, len(turns) + 1))
    assert end["type"] == "end"
    told = [event for message in [*turns, end] for event in message["events"]]
    assert told == [visible(event, 0) for event in events]
    assert told[0]["hands"][1] == 7


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        ("sys.exit(3)", "crash"),
        ("print('{\"id\": 1, \"mo', end='', flush=True); sys.exit()", "crash"),
        ("print('thinking...', flush=True)", "illegal"),
        ("print('[' * 5000, flush=True)", "illegal"),
        ("sys.stdout.buffer.write(b'\\xff\\0\\n'); sys.stdout.flush()", "illegal"),
        ("answer(m['id'], {'do': 'play', 'card': 'red-0'}); continue", "illegal"),
        ("answer(m['id'], {'do': 'catch', 'target': 1}); continue", "illegal"),
        ("answer(m['id'] + 1, m['legal'][0]); continue", "illegal"),
        ("answer(m['id'], None); continue", "illegal"),
    ],
)
def test_one_misdeed_is_one_fault_and_the_last_legal_move_is_played(
    play, command_bot, heard, causes, misdeed, cause
):
    events, log = play(command_bot(f"if once(): {misdeed}"), edition="blast")
    assert causes(events) == [cause]
    following = events[[event["type"] for event in events].index("fault") + 1]
    assert len(heard()[1]["legal"]) > 1
    assert (following["type"], following["seat"]) == ("hit", 0)
    assert f"] [{cause}] " in log


def test_a_restarted_bot_gets_start_and_the_whole_game(play, command_bot, heard):
    play(command_bot("if m['id'] == 3: sys.exit()"))
    messages = heard()
    assert [m["type"] for m in messages[:6]] == ["start", "turn", "turn", "turn", "start", "turn"]
    earlier = [event for message in messages[1:4] for event in message["events"]]
    assert messages[5]["events"][: len(earlier)] == earlier


def test_an_answer_with_an_old_id_is_skipped(play, command_bot, causes):
    events, _ = play(command_bot("answer(m['id'] - 1, {'do': 'nonsense'})"))
    assert causes(events) == []
    assert events == play(command_bot())[0]


@pytest.mark.parametrize(
    "hang",
    [
        "time.sleep(600)",
        "print('{\"id\": 2', end='', flush=True); time.sleep(600)",
        "[answer(0, None) for _ in iter(int, 1)]",
    ],
    ids=["silent", "half a line", "old answers without end"],
)
def test_a_bot_that_does_not_answer_times_out(play, command_bot, causes, hurried, hang):
    events, _ = play(command_bot(f"if m['id'] == 2: {hang}"), hurried)
    assert causes(events) == ["timeout"]


def test_a_hung_bot_is_restarted(play, command_bot, heard, causes, hurried):
    limits = replace(hurried, faults_to_forfeit=None)
    events, _ = play(command_bot("if m['id'] == 2: time.sleep(600)"), limits)
    assert causes(events)[0] == "timeout"
    assert [m["type"] for m in heard()[:5]] == ["start", "turn", "turn", "start", "turn"]


def test_a_late_answer_never_counts_for_the_next_turn(play, command_bot, causes, hurried):
    late = "if m['id'] == 2: time.sleep(0.4); answer(2, {'do': 'nonsense'}); continue"
    events, _ = play(command_bot(late), replace(hurried, faults_to_forfeit=None))
    assert set(causes(events)) == {"timeout"}


def test_a_bot_that_floods_its_output_forfeits_at_the_third_fault(play, command_bot, causes):
    events, _ = play(command_bot("[sys.stdout.write('x' * 65536) for _ in iter(int, 1)]"))
    assert causes(events) == ["illegal"] * 3
    assert [event["type"] for event in events[-3:]] == ["fault", "forfeit", "match_end"]
    assert events[-1]["places"] == [2, 1]


def test_standard_error_is_the_log_and_is_capped(play, command_bot, causes, patient):
    events, log = play(command_bot("sys.stderr.write('hmm\\0' * 100_000)"))
    assert causes(events) == []
    assert re.match(r"\[game 1, move \d+\] hmm\?hmm\?", log)
    assert "The log is full" in log
    assert len(log) <= patient.log_size


def test_what_a_bot_started_ends_with_it(play, command_bot):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        connect = f"__import__('socket').create_connection({server.getsockname()!r})"
        spawn = (
            "__import__('subprocess').Popen([sys.executable, '-c', 'import time; time.sleep(600)']"
        )
        play(command_bot(f"if once(): s = {connect}; {spawn}, stdin=s); s.close()"))
        connection, _ = server.accept()
        with connection:
            connection.settimeout(120)
            assert connection.recv(1) == b""


def test_a_program_that_is_missing_is_the_bots_fault(play, causes, tmp_path):
    events, log = play(BotSpec.command([str(tmp_path / "gone")]))
    assert causes(events) == ["crash"] * 3
    assert "could not be started" in log
