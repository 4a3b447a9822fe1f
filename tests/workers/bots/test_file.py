from dataclasses import replace

import pytest

from workers.bots import BotSpec, SourceError, check_loads, decode_source

FIRST = "def choose(view, legal):\n    return legal[0]\n"


def test_print_goes_to_the_log_and_does_not_break_the_protocol(play, file_bot, causes):
    events, log = play(
        file_bot("""
        import os, sys
        print("loading")
        def choose(view, legal):
            print('{"id": 1, "move": null}', "♥")
            os.write(1, b"raw\\n")
            assert sys.stdin.read() == ""
            return legal[0]
        """)
    )
    assert causes(events) == []
    assert "loading" in log
    assert "♥" in log
    assert "raw" in log


def test_a_crash_logs_the_authors_traceback_even_when_the_log_is_full(play, file_bot, causes):
    events, log = play(file_bot("def choose(view, legal):\n    print('x' * 10**6)\n    1 / 0\n"))
    assert causes(events) == ["crash"] * 3
    assert "ZeroDivisionError on line 3" in log
    assert "    1 / 0" in log
    assert "script.py" not in log


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return None", "illegal"),
        ("return {1, 2}", "illegal"),
        ("return {'do': float('nan')}", "illegal"),
        ("return {'do': '\\ud800'}", "illegal"),
        ("raise SystemExit", "crash"),
        ("__import__('os')._exit(1)", "crash"),
        ("raise MemoryError", "memory"),
    ],
)
def test_each_failure_has_its_cause(play, file_bot, causes, patient, line, cause):
    limits = replace(patient, faults_to_forfeit=1)
    events, _ = play(file_bot(f"def choose(view, legal):\n    {line}\n"), limits)
    assert causes(events) == [cause]


def test_an_endless_loop_times_out(play, file_bot, causes, patient):
    bot = file_bot("def choose(view, legal):\n    while True: pass\n")
    assert causes(play(bot, replace(patient, ms=20))[0]) == ["timeout"] * 3


def test_a_bots_own_engine_module_and_the_sdk_live_side_by_side(play, file_bot, causes):
    file_bot("MINE = True", "engine.py")
    file_bot("MINE = True", "workers.py")
    file_bot("raise RuntimeError('this is not the standard one')", "json.py")
    bot = file_bot("""
        import engine, json, workers
        from hitfire.sdk import HOUSE_BOTS, Game
        def choose(view, legal):
            assert engine.MINE and workers.MINE
            Game.sample(view, 1).copy().apply(legal[0])
            return HOUSE_BOTS["defensive"](view, legal, 1)
        """)
    events, log = play(bot)
    assert (causes(events), log) == ([], "")


def test_a_bot_that_is_itself_named_engine_imports_ours(play, file_bot, causes):
    assert causes(play(file_bot("from engine import Game\n" + FIRST, "engine.py"))[0]) == []


def test_a_bots_randomness_and_set_order_repeat(play, file_bot):
    bot = file_bot("""
        import random
        def choose(view, legal):
            print(set(view["hand"]))
            return random.choice(legal)
        """)
    assert play(bot) == play(bot)


@pytest.mark.parametrize(
    "saved",
    [
        ("# café\n" + FIRST).encode("utf-8-sig"),
        ("# café\n" + FIRST).encode("utf-16"),
        ("# café\n" + FIRST).replace("\n", "\r\n").encode(),
        ("# café\n" + FIRST).replace("\n", "\r").encode(),
    ],
)
def test_source_reads_the_same_however_an_editor_saved_it(saved):
    assert decode_source(saved) == "# café\n" + FIRST


def test_a_declared_encoding_is_honoured_and_an_undeclared_one_is_named_by_line():
    assert decode_source(b"# coding: latin-1\n# caf\xe9\n").endswith("café\n")
    with pytest.raises(SourceError, match="Line 3 is not UTF-8"):
        decode_source(b"x = 1\ny = 2\n# caf\xe9\n")


def test_loading_names_a_missing_file(tmp_path, patient):
    assert "cannot be read" in check_loads(BotSpec.file(tmp_path / "gone.py"), patient).reason
