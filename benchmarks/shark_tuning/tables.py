"""The tables that shark is trained at: rules, rivals, and a moment in a match."""

import random
from dataclasses import dataclass
from typing import Any

from engine import Rules, Scoreboard, bots
from engine.editions import BUILT_IN
from engine.shark_box import box_of
from engine.shark_stakes import Stakes, stakes_of

ITSELF = -1
#: How often each comes up.
EDITIONS = {"attack": 28, "attack-original": 20, "blast": 20, "classic": 14}
EDITIONS |= {"classic-112": 4, "attack-hit4": 7, "mega-hit": 7}
PLAYERS = {"duel": {2: 1}, "group": {3: 30, 4: 55, 5: 8, 6: 5, 8: 1.5, 10: 0.5}}
SCORINGS = {"winner": 8, "tally": 1, "elimination": 1}
TARGETS = {500: 8, 200: 1, 100: 0.5, 2000: 0.5}
#: How often a table leaves its edition's defaults.
HOUSE_RULES = {"pile": 0.5, "launcher": 0.12, "blaster": 0.12}
PROFILES = ["original", "modern"]
#: Changes that an edition of one's own might make.
OWN_CARDS: list[dict[str, Any]] = [
    {"reverse": {"effect": "none"}},
    {"skip": {"copies": 12, "points": 40}},
    {"sweep": {"copies": 4, "points": 30, "effect": "discard-all"}},
    {"swap": {"copies": 4, "points": 30, "effect": "trade"}},
    *(
        {"wild-own": {"copies": 4, "points": 60, "effect": effect}}
        for effect in ("attack", "all-hit", "hit-fire", "hit2", "skip", "shuffle", "trade")
    ),
]


@dataclass
class Table:
    rules: Rules
    totals: list[int]
    #: Who plays the seats after the first: shark itself, or one of the yardsticks.
    rivals: int
    stakes: list[Stakes]


def draw_table(dice: random.Random, size: str) -> Table:
    players, options = _pick(dice, PLAYERS[size]), _options(dice)
    rivals = ITSELF
    if dice.random() < (0.25 if size == "duel" else 0.15):
        options["max_games"] = 1
        if size == "duel":
            rivals = _pick(dice, {ITSELF: 6, bots.OFFENSIVE: 3, bots.RANDOM: 1})
    else:
        options |= {"scoring": _pick(dice, SCORINGS), "target": _pick(dice, TARGETS)}
    rules = Rules(options)
    players = min(players, rules.max_players)
    totals, playing = _totals(dice, rules, players), (True,) * players
    stakes = [stakes_of(rules, tuple(totals), playing, seat) for seat in range(players)]
    if min(each.swing for each in stakes) < 1e-4:  # The match is as good as over.
        return draw_table(dice, size)
    return Table(rules, totals, rivals, stakes)


def _options(dice: random.Random) -> dict[str, Any]:
    edition = _pick(dice, EDITIONS)
    options: dict[str, Any] = {"edition": edition}
    dispenser = BUILT_IN[edition].dispenser
    if dice.random() > HOUSE_RULES[dispenser]:
        return options
    if dice.random() < 0.4:
        options["edition"] = {"name": "own", "base": edition, "cards": dice.choice(OWN_CARDS)}
    options["must_play"] = dice.random() < 0.5
    options["after_attack"] = dice.choice(["attacker", "target"])
    options["stacking"] = dispenser != "blaster" and dice.random() < 0.5
    if dispenser == "pile":
        options |= {"seven_zero": dice.random() < 0.3, "bluffing": dice.random() < 0.6}
    elif dispenser == "launcher":
        options["profile"] = dice.choice(PROFILES)
    return options


def _totals(dice: random.Random, rules: Rules, players: int) -> list[int]:
    """Those before some game of a match in which winners and points come by chance."""
    board, usual = Scoreboard(rules, players), box_of(rules).usual_points
    seen = []
    while not board.over and not board.absent:
        seen.append(board.totals)
        winner = dice.randrange(players)
        left = [1 + int(dice.expovariate(1 / usual)) for _ in range(players)]
        left[winner] = 0
        board.add_game(winner, left)
    return dice.choice(seen)


def _pick(dice: random.Random, weights: dict[Any, Any]) -> Any:
    return dice.choices(list(weights), list(weights.values()))[0]
