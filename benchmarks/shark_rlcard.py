"""shark in RLCard's own UNO, against RLCard's random agent. It needs `pip install rlcard`.

RLCard's game is not quite `classic`. A reverse skips nobody, a card that fits must be played, and
nobody is challenged; the adapter tells shark these. It cannot tell it that a drawn card of the
current colour plays itself, or that a Wild Draw 4 is legal only when nothing else is.
"""

import argparse
import importlib
import math
from typing import Any

from engine import HOUSE_BOTS, Rules

EDITION = {"name": "rlcard", "base": "classic", "cards": {"reverse": {"effect": "none"}}}
RULES = Rules({"edition": EDITION, "must_play": True, "bluffing": False, "max_games": 1}).to_dict()
COLORS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
WILDS = {"wild": "wild", "wild_draw_4": "wild-draw4"}


def card(name: str) -> str:
    color, trait = name.split("-")
    return WILDS.get(trait) or f"{COLORS[color]}-{trait.replace('_', '')}"


def move(action: str) -> dict[str, str]:
    if action == "draw":
        return {"do": "hit"}
    named = {"color": COLORS[action[0]]} if card(action) in WILDS.values() else {}
    return {"do": "play", "card": card(action), **named}


class Shark:
    use_raw = True

    def __init__(self, env: Any) -> None:
        self._env = env

    def eval_step(self, state: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        seen, actions = state["raw_obs"], state["raw_legal_actions"]
        view = {
            "rules": RULES,
            "seat": seen["current_player"],
            "hand": [card(name) for name in seen["hand"]],
            "counts": seen["num_cards"],
            "totals": [0, 0],
            "discards": [card(name) for name in seen["played_cards"] or [seen["target"]]],
            # The observation gives a wild the colour that it was made with, not the one named.
            "color": COLORS[self._env.game.round.target.color],
            "direction": 1,
        }
        legal = [move(action) for action in actions]
        return actions[legal.index(HOUSE_BOTS["shark"](view, legal, 0))], {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="half of them in each seat")
    games = parser.parse_args().games
    importlib.import_module("numpy").random.seed(1)
    env = importlib.import_module("rlcard").make("uno", {"seed": 1})
    rival = importlib.import_module("rlcard.agents.random_agent").RandomAgent(env.num_actions)
    shark, wins = Shark(env), 0
    for number in range(games):
        seat = number % 2
        env.set_agents([rival, shark] if seat else [shark, rival])
        wins += env.run(is_training=False)[1][seat] > 0
    rate = wins / games
    print(f"{rate:.1%} ± {196 * math.sqrt(rate * (1 - rate) / games):.1f} of {games:,} games")


if __name__ == "__main__":
    main()
