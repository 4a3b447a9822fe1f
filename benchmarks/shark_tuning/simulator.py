"""Builds and calls the C program that plays training games, far quicker than the engine can.

It has the rules and shark's features a second time. tests/engine/test_shark_tuning.py holds both
equal to the engine's, move by move.
"""

import ctypes
import os
import subprocess
import tempfile
from ctypes import Structure, c_double, c_float, c_int, c_uint8, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from engine.rules import CHOICES
from engine.shark_box import MOST_PRIMED, UNTIL_FIRED

from .tables import Table

CARDS, SEATS, DECK = 72, 10, 256


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class CStakes(Structure):
    _fields_ = [
        *_fields(c_double, "chance swing"),
        *_fields(c_int * 5, "wins losses"),
        ("outcomes", c_int * SEATS),
    ]


class CTable(Structure):
    _fields_ = [
        *_fields(c_int, "players rivals blaster pile mega must_play stacking bluffing answered"),
        *_fields(c_int, "after_target dealer_starts scoring target one_game usual"),
        *_fields(c_int * CARDS, "effects roles points copies put_back"),
        ("fires", c_int * 4),
        ("costs", c_int * (4 * 14)),
        ("fire_limits", c_int * 4),
        ("shot_limits", c_int * 12),
        ("totals", c_int * SEATS),
        ("stakes", CStakes * SEATS),
    ]


class CGame(Structure):
    _fields_ = [
        ("dice", c_uint64),
        *_fields(c_int, "top color turn direction drawn winner primed live piled discarded"),
        *_fields(c_int, "owed stack_effect stack_first stack_last stack_cards stack_color bluff"),
        ("counts", c_int * SEATS),
        ("hands", c_uint8 * (SEATS * CARDS)),
        *_fields(c_uint8 * DECK, "pile discards"),
        ("slots", c_uint8 * 4),
    ]


class Course(Structure):
    _fields_ = [
        *_fields(c_void_p, "weights slopes feature low high samples"),
        ("dice", c_uint64),
        ("room", c_int),
        *_fields(c_float, "heat blind decay contrast stalling forced"),
        *_fields(c_double, "decisions squares"),
    ]


def build(flags: str = "-O3 -march=native -fassociative-math -fno-signed-zeros") -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("self_play.c"), Path(folder, "self_play.so")
        fixed = ["-fno-trapping-math", "-fno-strict-aliasing", "-shared", "-fPIC"]
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, *flags.split(), *fixed, source, "-o", built, "-lm"], check=True)
        library = ctypes.CDLL(str(built))
    library.gain.restype = c_double
    return library


def packed(table: Table) -> CTable:
    rules, box = table.rules, table.stakes[0].box
    odds, primed = rules.odds, range(MOST_PRIMED + 1)
    return CTable(
        players=len(table.totals),
        rivals=table.rivals,
        blaster=rules.has_blaster,
        pile=rules.has_pile,
        mega=rules.box.mega,
        must_play=rules.must_play,
        stacking=rules.stacking,
        bluffing=rules.bluffing,
        answered=rules.answered,
        after_target=rules.after_attack == "target",
        dealer_starts=rules.opening_reverse == "dealer",
        scoring=CHOICES["scoring"].index(rules.scoring),
        target=rules.target,
        one_game=rules.max_games == 1,
        usual=box.usual_points,
        effects=tuple(rules.effects),
        roles=tuple(box.roles),
        points=tuple(rules.box.points),
        copies=tuple(box.copies),
        put_back=tuple(card in rules.box.put_back for card in range(CARDS)),
        fires=tuple(box.fires),
        costs=tuple(box.cost(step, hits) for step in primed for hits in range(UNTIL_FIRED + 1)),
        fire_limits=tuple((odds.fire_limits + odds.fire_limits[-1:] * 3)[:4]) if odds else (),
        shot_limits=tuple(odds.shot_limits) if odds else (),
        totals=tuple(table.totals),
        stakes=tuple(
            (each.chance, each.swing, tuple(each.wins), tuple(each.losses), tuple(each.outcomes))
            for each in table.stakes
        ),
    )
