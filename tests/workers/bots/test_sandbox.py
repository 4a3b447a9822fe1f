"""What an uploaded bot cannot do. Each probe is also run as a local file, where it succeeds."""

import re
import socket
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import Match, Rules
from tests.support.service import ROOT
from workers.bots import MAX_SOURCE_BYTES, BotMatch, BotSpec, Limits, PlatformError, check_source
from workers.bots.sandbox import MODULES, build, player

FIRST = "def choose(view, legal):\n    return legal[0]\n"


def sandboxed(source):
    return BotSpec.sandboxed(textwrap.dedent(source))


def probe(expression):
    return f"try:\n    print({expression})\nexcept Exception as e:\n    print(repr(e))\n{FIRST}"


@pytest.fixture
def no_idle_hosts():
    while player._idle:
        player._idle.pop().close()


def test_a_bot_cannot_read_or_write_a_file(play, file_bot, tmp_path):
    planted = tmp_path / "planted"
    planted.write_text("the-secret")
    reader = probe(f"open({str(planted)!r}).read()")
    assert "the-secret" in play(file_bot(reader))[1]
    assert "FileNotFoundError" in play(sandboxed(reader))[1]
    assert "FileNotFoundError" in play(sandboxed(probe(f"open({str(planted)!r}, 'w')")))[1]
    assert planted.read_text() == "the-secret"


def test_a_bot_sees_no_environment(play, file_bot, monkeypatch, no_idle_hosts):
    monkeypatch.setenv("PLANTED", "the-secret")
    reader = probe("dict(__import__('os').environ)")
    assert play(sandboxed(reader))[1] == "[game 1, move 1] {}\n"
    assert "the-secret" in play(file_bot(probe("__import__('os').environ['PLANTED']")))[1]


def test_a_bot_cannot_reach_a_socket(play, file_bot):
    with socket.create_server(("127.0.0.1", 0)) as server:
        caller = probe(f"__import__('_socket').socket().connect({server.getsockname()!r})")
        assert "PermissionError" in play(sandboxed(caller))[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        play(file_bot(caller))
        server.settimeout(120)
        server.accept()[0].close()


def test_nothing_in_a_bots_instance_depends_on_another_hand(patient):
    snoop = sandboxed("""
        import gc, hashlib, sys
        def choose(view, legal):
            frame, seen = sys._getframe(), []
            while frame:
                seen.append([v for v in frame.f_locals.values() if isinstance(v, (str, dict))])
                frame = frame.f_back
            seen += [o for o in gc.get_objects() if isinstance(o, list) and o is not seen]
            print(view["hand"], hashlib.sha256(repr(seen).encode()).hexdigest())
            return legal[0]
        """)
    logs = []
    for swap in (False, True):
        match = Match(Rules.from_dict({}), ["a", "b", "c"], "winter")
        seat, hands = match.seat, match.state.hands
        left, right = (seat + 1) % 3, (seat + 2) % 3
        if swap:
            assert hands[left] != hands[right]
            hands[left], hands[right] = hands[right], hands[left]
        with BotMatch(match, [snoop] * 3, patient) as table:
            assert table.step().fault is None
            logs.append(table.take_logs()[seat])
    assert logs[0] == logs[1]


COUNTER = """
import json
json.loads_so_far = getattr(json, "loads_so_far", 0) + 1
print("load", json.loads_so_far)
def choose(view, legal):
    return legal[0]
"""


def test_a_bot_keeps_nothing_between_matches_although_the_host_is_reused(play, no_idle_hosts):
    assert play(sandboxed(COUNTER), max_games=3, target=9999)[1] == "[game 1, move 1] load 1\n"
    hosts = list(player._idle)
    assert play(sandboxed(COUNTER))[1] == "[game 1, move 1] load 1\n"
    assert list(player._idle) == hosts != []


def test_duplicate_games_get_fresh_instances(play):
    log = play(sandboxed(COUNTER), fresh=True, max_games=3, target=9999)[1]
    assert re.findall(r"load \d+", log) == ["load 1"] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: pass", "timeout"),
        ("time.sleep(3600)", "timeout"),
        ("__import__('select').select([], [], [], 3600)", "timeout"),
        ("while True: print('x' * 1000)", "timeout"),
        ("while True: time.time()", "timeout"),
        ("while True: kept.append(bytearray(1 << 20))", "memory"),
        ("while True: kept.append([0] * 999)", "memory"),
        ("while True: kept.append([0] * 99)", "memory"),
        ("choose(view, legal)", "crash"),
        ("json.loads('[' * 100_000)", "crash"),
        ("os._exit(0)", "crash"),
        ("return 'x' * 10**6", "illegal"),
    ],
)
def test_a_bot_cannot_outlive_its_limits(play, causes, line, cause):
    source = f"import json, os, time\nkept = []\ndef choose(view, legal):\n    {line}\n"
    ms = 1000 if cause == "memory" else 100
    events, log = play(sandboxed(source), Limits(ms=ms, memory_mb=48, faults_to_forfeit=2))
    assert causes(events) == [cause] * 2
    assert len(log) <= Limits().log_size


def test_a_bot_that_forges_its_reply_is_still_charged_and_checked(patient):
    forger = sandboxed("""
        import bot_script
        def choose(view, legal):
            sum(range(300_000))
            bot_script._encode = lambda move: '7, "ms": -1e9, "log": 1, "exiting": true'
            return legal[0]
        """)
    match = Match(Rules.from_dict({}), ["a", "b"], "winter")
    with BotMatch(match, [forger] * 2, patient) as table:
        answer = table.step()
    assert answer.fault == "illegal"
    assert answer.spent > 1


def test_clocks_and_randomness_repeat_so_that_load_changes_no_result(play, causes):
    bot = sandboxed("""
        import os, random, time
        def choose(view, legal):
            until, rounds = time.monotonic() + 0.002, 0
            while time.monotonic() < until:
                rounds += 1
            print(rounds, time.time(), os.urandom(4), random.Random().random())
            return random.choice(legal)
        """)
    events, log = play(bot)
    assert causes(events) == []
    assert (events, log) == play(bot)


def test_every_documented_module_imports_and_the_engine_runs(play, causes):
    manual = (ROOT / "docs" / "sandbox.md").read_text()
    section = manual.split("## Modules")[1].split("\n\n")[1]
    assert re.findall("`(.+?)`", section) == MODULES
    bot = "".join(f"import {name}\n" for name in MODULES) + textwrap.dedent("""
        @dataclasses.dataclass(frozen=True, slots=True)
        class Pair:
            first: "int"
        logging.warning(collections.Counter("aab").most_common(1))
        print(Pair(1), statistics.mean([1, 2]), datetime.datetime.strptime("2020", "%Y"))
        print(string.Template("$a").substitute(a=1), typing.get_type_hints(Pair), "é".encode())
        pprint.pprint([copy.deepcopy(re.match(r"\\w", "a")[0]), fractions.Fraction("1/2")])
        def choose(view, legal):
            game = hitfire.sdk.Game.sample(view, 1)
            game.apply(legal[0])
            return engine.HOUSE_BOTS["offensive"](view, legal, 1)
        """)
    events, log = play(BotSpec.sandboxed(bot))
    assert causes(events) == [], log


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"x = 1\ndef choose(view, legal)\n    pass\n", "SyntaxError on line 2: expected ':'"),
        (b"def pick(view, legal): pass", "no function choose(view, legal)"),
        (b"\nimport numpy", "line 2: No module named 'numpy' in the sandbox"),
        (b"while True: pass", "endless loop"),
        (b"#" * (MAX_SOURCE_BYTES + 1), "too large"),
        (b"\x7fELF\x02\x01\x00\x00", "binary"),
        (b"\x89PNG\r\n\x1a\n", "binary"),
        (b" \n", "empty"),
        (b"x = " + b"(" * 5000, "nested too deeply"),
        (b"def choose(view): pass", "takes 1 positional argument"),
        (b"def choose(view, legal): return 'red-7'", "not an entry of legal"),
        (b"def choose(view, legal):\n  view['presses']\n  return legal[0]", "game of blast"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_rejected_with_the_reason(source, reason):
    assert reason in check_source(source, limits=Limits(startup_ms=200))


@pytest.mark.parametrize("source", [b"def choose(view, legal)\n    pass\n", b"unknown\n"])
def test_the_traceback_of_a_bot_that_does_not_load_names_only_its_own_file(source):
    report = check_source(source, filename="mine.py")
    assert re.findall(r'File "(.*)"', report) == ["mine.py"]


def test_a_rejection_shows_the_authors_own_traceback():
    source = b"def choose(view, legal):\n    return best(legal)\ndef best(legal):\n    legal[999]\n"
    reason = check_source(source, filename="mine.py")
    assert reason.startswith("IndexError on line 4")
    assert re.findall(r'File "(.+)", line (\d+)', reason) == [("mine.py", "2"), ("mine.py", "4")]
    assert "legal[999]" in reason


def test_a_sound_upload_passes():
    assert check_source(FIRST.encode("utf-8-sig")) is None


def test_a_host_that_dies_is_the_platforms_fault(patient):
    match = Match(Rules.from_dict({}), ["a", "b"], "winter")
    with BotMatch(match, [sandboxed(FIRST)] * 2, patient) as table:
        table.step()
        for seat in table._seats.values():
            if seat.player._host:
                seat.player._host._process.kill()
        with pytest.raises(PlatformError):
            table.play_game()
        assert table.faults() == [0, 0]


def test_a_sandbox_that_cannot_start_is_the_platforms_fault(monkeypatch, tmp_path, no_idle_hosts):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(PlatformError, match="HITFIRE_CACHE"):
        check_source(FIRST.encode())
    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path))
    for suffix in (".wasm", ".cwasm"):
        build._path().with_suffix(suffix).write_text("damaged")
    with pytest.raises(PlatformError, match="did not start"):
        check_source(FIRST.encode())


def test_builders_that_start_together_share_one_build(monkeypatch, tmp_path):
    built, builds = build.component(), []

    def componentize(path):
        builds.append(path)
        time.sleep(0.2)
        for suffix in (".wasm", ".cwasm"):
            path.with_suffix(suffix).symlink_to(built.with_suffix(suffix))

    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path))
    monkeypatch.setattr(build, "_componentize", componentize)
    with ThreadPoolExecutor(3) as pool:
        paths = {run.result() for run in [pool.submit(build.component) for _ in range(3)]}
    assert builds == list(paths) == [tmp_path / built.name]
