"""The C program that trains shark has the rules and the features again. These hold it to them."""

import ctypes
import json
import random
import sys

import pytest

from engine import Game, Rules, bots, legality, turns
from engine.cards import SHUFFLE
from engine.moves import PASS, UNO, card_of
from engine.shark_choices import considered
from engine.shark_features import FEATURES, SHARED_FEATURES, describe_decision, describe_moves
from engine.shark_network import Network
from engine.shark_sight import from_state
from engine.shark_stakes import chances_after
from engine.state import NONE
from tests.support.service import ROOT

sys.path.append(str(ROOT / "benchmarks"))
import tune_shark
from shark_tuning import simulator, tables

LEVELS = len(SHARED_FEATURES) + len(FEATURES)
# The two draw their luck differently, so this launcher leaves nothing to it.
CLOCKWORK = {"name": "clockwork", "fire": [0, 0, 1], "weights": [0, 0, 1] + [0] * 9}


@pytest.fixture(scope="module")
def library():
    return simulator.build("-O0")


def mirrored(state):
    slots = [card for card in state.slots if card != NONE]
    game = simulator.CGame(
        **{name: getattr(state, name) for name in ("top", "color", "turn", "direction", "drawn")},
        winner=state.winner,
        primed=min(state.presses, 3) + len(slots),
        live=state.live,
        piled=len(state.pile),
        discarded=len(state.discards),
        counts=tuple(state.counts()),
        pile=tuple(state.pile),
        discards=tuple(state.discards),
        slots=tuple(slots),
    )
    for seat, hand in enumerate(state.hands):
        for card in hand.cards():
            game.hands[simulator.CARDS * seat + card] += 1
    if stack := state.stack:
        game.owed, game.bluff = stack.hits, stack.bluff
        for name in ("effect", "first", "last", "cards", "color"):
            setattr(game, f"stack_{name}", getattr(stack, name))
    return game


def seen(game):
    names = ["top", "color", "turn", "direction", "drawn", "winner", "primed", "piled", "owed"]
    if game.owed:
        names += ["bluff", "stack_first", "stack_last", "stack_cards", "stack_color"]
    cards = [bytes(game.hands), game.counts[:], game.discards[: game.discarded]]
    return {name: getattr(game, name) for name in names}, cards


@pytest.mark.parametrize("size", ["duel", "group"])
@pytest.mark.parametrize("edition", tables.EDITIONS)
def test_it_plays_sees_and_scores_as_the_engine_does(library, monkeypatch, edition, size):
    monkeypatch.setattr(tables, "EDITIONS", {edition: 1})
    monkeypatch.setattr(tables, "HOUSE_RULES", {"pile": 0.8, "launcher": 0.7, "blaster": 0.7})
    monkeypatch.setattr(tables, "PROFILES", [CLOCKWORK])
    dice = random.Random(edition + size)
    moves, levels = (ctypes.c_int * 512)(), ctypes.create_string_buffer(512 * LEVELS)
    for number in range(6):
        table = tables.draw_table(dice, size)
        table.rivals = bots.OFFENSIVE
        rules, packed = table.rules, ctypes.byref(simulator.packed(table))
        state = Game.deal(rules, len(table.totals), number).state
        while not state.over and state.turns < 120:
            game, sight = mirrored(state), from_state(state, table.stakes[state.turn])
            twin, legal = ctypes.byref(game), legality.legal_moves(state)
            offered, shared = considered(sight, legal), describe_decision(sight)
            count = library.describe(packed, twin, moves, levels)
            assert moves[:count] == [move & ~UNO for move in offered]
            rows = [list(levels[LEVELS * at : LEVELS * (at + 1)]) for at in range(count)]
            assert rows == [shared + own for own in describe_moves(sight, offered)]
            moves[: len(legal)] = legal
            usual = legal[library.yardstick(packed, twin, moves, len(legal))]
            assert usual == bots.choose(state, bots.OFFENSIVE, 0)

            move, discards = dice.choice([usual, dice.choice(legal)]), state.discards
            turns.make_move(state, move)
            library.make_move(packed, twin, move)
            shuffled = card_of(move) < PASS and rules.effects[card_of(move)] == SHUFFLE
            pressed = rules.odds is not None and rules.profile != CLOCKWORK
            if state.discards is discards and not shuffled and not pressed:
                assert seen(game) == seen(mirrored(state))
        for seat, stakes in enumerate(table.stakes if state.over else []):
            playing = (True,) * len(table.totals)
            after = chances_after(stakes.box, table.totals, playing, state.winner, state.left())
            gain = library.gain(packed, ctypes.byref(mirrored(state)), seat)
            assert gain == pytest.approx(stakes.gain(after[seat]), abs=1e-6)


def test_tuning_writes_a_network_that_has_learned_to_want_few_cards(library, monkeypatch, tmp_path):
    monkeypatch.setattr(simulator, "build", lambda: library)
    monkeypatch.setattr(tune_shark, "SAMPLES", 2000)
    monkeypatch.setattr(tune_shark, "GAMES_A_STEP", {"duel": 2})
    ticks = iter(range(10**6))
    monkeypatch.setattr(tune_shark, "process_time", lambda: next(ticks))
    path = tmp_path / "weights.json"
    line = ["duel", "--minutes", "5", "--tables", "30", "--weights", str(path)]
    tune_shark.main(line, standalone_mode=False)
    stored = json.loads(path.read_text())["duel"]
    assert stored["games"] == 600

    def rating(mine, theirs):
        rules = Rules({"max_games": 1})
        game = Game.deal(rules, 2, 1)
        view = game.view(game.seat)
        counts = [mine if seat == game.seat else theirs for seat in range(2)]
        state = Game.sample(view | {"hand": view["hand"][:mine], "counts": counts}, 1).state
        sight = from_state(state, tables.stakes_of(rules, (0, 0), (True, True), state.turn))
        positions = describe_moves(sight, legality.legal_moves(state))
        return max(Network(stored["layers"]).rate(describe_decision(sight), positions))

    assert rating(2, 15) > rating(7, 1)
