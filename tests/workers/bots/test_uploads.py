"""Zips and WebAssembly programs in the sandbox, and what all Python bots may ask of it."""

import json
import os
import subprocess
import sys

import pytest

from engine import Game, Rules, visible
from hitfire.sdk import IllegalMove, playouts
from tests.support.bots import FIRST
from tests.support.programs import HELLO, module, program, zipped
from tests.support.service import ROOT, wait_for
from tournaments.bots.programs import read_program
from workers.bots import BotSpec, Limits, check_source, uploaded
from workers.bots.sandbox import ahead, build, shelf


def spec(data):
    return uploaded(read_program(data, "bot"))


def test_a_module_plays_as_the_same_python_bot_does_and_hears_of_the_end(play):
    events, log = play(spec(program(at_end=HELLO.format(2))), max_games=2)
    assert events == play(BotSpec.sandboxed(FIRST), max_games=2)[0]
    assert log.count("hello") == 1
    assert check_source(program()) is None


def test_a_modules_clock_and_randomness_repeat_and_it_has_no_files(play, causes):
    zeros = " ".join(f"(i{bits}.const 0)" for bits in (32, 32, 32, 32, 64, 64, 32, 32))
    bot = spec(
        program(f"""
        (if (i32.eqz (call $path_open (i32.const 3) {zeros})) (then unreachable))
        (drop (call $random_get (i32.const 200) (i32.const 8)))
        (drop (call $clock_time_get (i32.const 0) (i64.const 1) (i32.const 208)))
        (i64.store (i32.const 200) (i64.and (i64.load (i32.const 200)) (i64.const 0x7f7f7f7f)))
        (call $write (i32.const 2) (i32.const 200) (i32.const 216))
        (call $answer)""")
    )
    events, log = play(bot)
    assert causes(events) == []
    assert len(set(log)) > 30
    assert (events, log) == play(bot)


@pytest.mark.parametrize(
    ("on_turn", "cause", "words"),
    [
        ("(loop $l (br $l))", "timeout", "No answer within 50 ms"),
        (f"(loop $l {HELLO.format(2)} (br $l))", "timeout", "hello"),
        ("", "timeout", "flushed"),
        (HELLO.format(1), "illegal", "standard error"),
        ("unreachable", "crash", "unreachable"),
        ("return", "crash", "exited with code 0"),
        ("(loop $l (br_if $l (i32.gt_s (memory.grow (i32.const 9)) (i32.const 0)))) unreachable",
         "memory", "out of memory"),
        ("(call $write (i32.const 1) (i32.const -9) (i32.const 99))", "timeout", "flushed"),
    ],
)  # fmt: skip
def test_a_module_cannot_outlive_its_limits(play, causes, on_turn, cause, words):
    events, log = play(spec(program(on_turn)), Limits(ms=50))
    assert causes(events) == [cause] * 3
    assert words in log


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (module("(loop $l (br $l))"), "to start"),
        (module("i32.add"), "not WebAssembly that the sandbox can run"),
        (module(pages=2000), "out of memory"),
        (module(imports='(import "wasi_snapshot_preview1" "fd_read" (func))'), "fd_read"),
        (zipped({"bot.py": FIRST, "a": "abcdef"}, 0).replace(b"abcdef", b"abcdeg"), "damaged"),
        (zipped({"bot.py": "import aid", "aid.py": "\n1 / 0"}), "on line 2 of aid.py"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_trial_names_the_cause(data, words):
    assert words in check_source(data, limits=Limits(startup_ms=500))


def test_a_module_that_compiles_too_slowly_is_stopped_and_not_tried_again(monkeypatch, tmp_path):
    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path))
    slow = module(rest=("(func " + "(loop (br_if 0 (i32.load (i32.const 0))))" * 2000 + ")") * 40)
    for _ in range(2):
        reason = check_source(slow, limits=Limits(compile_seconds=0.3))
        assert "more than 0.3 s to compile" in reason
        monkeypatch.setattr(shelf, "_compile", None)


def test_damaged_machine_code_is_compiled_again_and_old_uploads_go(monkeypatch, tmp_path):
    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path))
    old = shelf.unpacked(spec(zipped({"bot.py": FIRST})).digest).parent
    os.utime(old, (0, 0))
    code = shelf.compiled(spec(program()).digest, 120)
    code.write_bytes(b"damaged")
    assert check_source(program()) is None
    assert list(old.parent.iterdir()) == [code.parent]


def test_a_zip_reads_its_own_files_and_no_others_and_writes_none(play, causes):
    bot = """
import os, pathlib, engine
from hitfire.sdk import Game
from aid.pick import choose
print(engine.NAME, open("data/a.txt").read(), sorted(os.listdir(pathlib.Path(__file__).parent)))
Game.deal(__import__("hitfire.sdk").sdk.Rules(), 2, 1)
for path, mode in [("data/a.txt", "a"), ("new", "w"), ("../upload", "r"), ("/bot/../upload", "r")]:
    try:
        open(path, mode)
    except OSError:
        print("refused")
"""
    files = {"bot.py": bot, "engine.py": "NAME = 'own'", "aid/pick.py": FIRST, "data/a.txt": "é"}
    events, log = play(spec(zipped({f"My bot/{name}": text for name, text in files.items()})))
    assert causes(events) == [], log
    assert "own é ['aid', 'bot.py', 'data', 'engine.py']" in log
    assert log.count("refused") == 4


def test_an_authors_engine_py_leaves_the_sdk_working_in_a_plain_script(tmp_path):
    (tmp_path / "engine.py").write_text("NAME = 'own'")
    sdk = "from hitfire.sdk import Game, Rules"
    for first, second in ((sdk, "import engine"), ("import engine", sdk)):
        script = f"{first}\n{second}\nprint(engine.NAME, Game.deal(Rules(), 2, 1).over)"
        (tmp_path / "train.py").write_text(script)
        env = os.environ | {"PYTHONPATH": str(ROOT)}
        done = subprocess.run([sys.executable, tmp_path / "train.py"], capture_output=True, env=env)
        assert done.stdout.split() == [b"own", b"False"], done.stderr


@pytest.mark.parametrize("boxed", [True, False])
def test_a_python_bot_gets_whole_views_and_the_events_that_it_asks_for(play, file_bot, boxed):
    source = """import json
def choose(view, legal, events):
    print(json.dumps([events, view["discards"][-1] == view["top"], view["rules"]["edition"],
        len(view["discards"]) + sum(view["counts"]) + view["pile"]]))
    view["discards"].clear(), view["rules"].clear()
    return legal[0]
"""
    events, log = play(BotSpec.sandboxed(source) if boxed else file_bot(source), max_games=2)
    turns = [json.loads(line[line.index("[[") :]) for line in log.splitlines() if "[[" in line]
    heard = [event for turn in turns for event in turn[0]]
    assert [event["type"] for event in heard].count("deal") == 2
    assert heard == [visible(event, 0) for event in events][: len(heard)]
    assert {tuple(turn[1:]) for turn in turns} == {(True, "attack", 112)}


SEARCHER = """from hitfire.sdk import playouts
def choose(view, legal):
    wins = playouts(view, legal, 2, bot="defensive")
    print(wins)
    return legal[wins.index(max(wins))]
"""


@pytest.mark.parametrize("rules", [{"edition": "blast"}, {"edition": "classic", "stacking": True}])
def test_playouts_are_the_same_in_and_outside_the_sandbox(play, file_bot, causes, rules):
    events, log = play(BotSpec.sandboxed(SEARCHER), **rules)
    assert causes(events) == [], log
    assert (events, log) == play(file_bot(SEARCHER), **rules)


def test_playouts_are_paid_in_fuel(play, causes):
    endless = BotSpec.sandboxed(SEARCHER.replace("legal, 2", "legal, 10**9"))
    assert causes(play(endless, Limits(ms=20))[0]) == ["timeout"] * 3


def test_playouts_count_wins_and_refuse_what_is_no_position():
    game = Game.deal(Rules(), 2, 1)
    view = game.view(game.seat) | {"hand": ["wild"], "counts": [1, 1], "color": "red"}
    last = {"do": "play", "card": "wild", "color": "red"}
    assert playouts(view, [last], 7) == [7]
    with pytest.raises(IllegalMove):
        playouts(view, [{"do": "play", "card": "red-1"}])
    for change in ({"counts": [0, 0]}, {"direction": 0}, {"turn": 5}, {"pile": 10**9}):
        with pytest.raises(ValueError, match="not the view"):
            playouts(view | change, [last])


@pytest.mark.parametrize(
    "call",
    [
        "HOUSE_BOTS['shark'](view, legal, 0)",
        "HOUSE_BOTS['defensive'](view, legal, 0)",
        "playouts(view, legal, 1, bot='offensive')",
        "engine.playouts.count_wins(view, legal, 9, 1, 'offensive', 9999)",
        "engine.play_house(engine.Match(Rules(), 'ab', 's'), ['shark'] * 2, games=1)",
    ],
)
def test_the_house_bots_can_be_barred_for_one_match(play, causes, call):
    source = "import engine\nfrom hitfire.sdk import *\ndef choose(view, legal):\n"
    bot = BotSpec.sandboxed(f"{source}    if not view['discards'][2:]: {call}\n    return legal[0]")
    assert "barred" in play(bot, Limits(house_bots=False))[1]
    assert causes(play(bot)[0]) == []


def test_barring_leaves_none_of_their_code_or_weights_and_all_of_random(play, causes):
    bot = BotSpec.sandboxed("""import gc, sys, types
from hitfire.sdk import HOUSE_BOTS, playouts
gc.unfreeze()
functions = [f for f in gc.get_objects() if isinstance(f, types.FunctionType)]
sharks = [m for name, m in sys.modules.items() if name.startswith("engine.shark")]
left = [f.__name__ for f in functions if "shark" in f.__code__.co_filename]
print("code", bool(set(left) - {"__annotate__"}), left[:20])
print("data", any(n[0:2] != "__" and not callable(v) for m in sharks for n, v in vars(m).items()))
def choose(view, legal):
    playouts(view, legal, 1)
    return HOUSE_BOTS["random"](view, legal, 1)
""")
    events, log = play(bot, Limits(house_bots=False))
    assert (causes(events), log.count("False")) == ([], 2), log
    assert play(bot)[1].count("True") == 2


def test_a_service_starts_the_build_unasked_and_ends_it_when_it_stops(monkeypatch, tmp_path):
    monkeypatch.setenv("HITFIRE_CACHE", str(tmp_path))
    with ahead.building_ahead():
        (lock,) = wait_for(lambda: list(tmp_path.glob("build-*")) and list(tmp_path.glob("*.lock")))
    with build.lock(lock):
        assert not build.is_built()
