"""One game as a PettingZoo AEC environment."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from engine import HOUSE_BOTS, Game, Rules
from engine.spelling import unknown

from .encoding import Encoding

_REWARDS = ("win", "points")


def env(**options: Any) -> AECEnv:
    """`raw_env`, with PettingZoo's check that it is reset before it is used."""
    return OrderEnforcingWrapper(raw_env(**options))


class raw_env(AECEnv):
    """An episode is one game. Further keywords are rule options, such as `edition="blast"`."""

    metadata = {"name": "hitfire_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self, players: int = 2, reward: str = "win", render_mode: str | None = None, **rules: Any
    ) -> None:
        super().__init__()
        if reward not in _REWARDS:
            raise ValueError(unknown("reward", reward, _REWARDS))
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(unknown("render mode", render_mode, ["ansi", "human"]))
        self.rules = Rules.from_dict(rules)
        self.encoding = Encoding(self.rules, players)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        actions = len(self.encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self.encoding.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._reward = reward
        self._seeds = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this deal and those of the resets without a seed that follow it."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self.agents = self.possible_agents.copy()
        self.game = Game.deal(self.rules, len(self.agents), self._seeds.getrandbits(128))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        view = self.game.view(seat)
        legal = self.game.legal_moves() if seat == self.game.seat else []
        return {
            "observation": self.encoding.observation(view),
            "action_mask": self.encoding.mask(view, legal),
        }

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        view = self.game.view(self.game.seat)
        self.game.apply(self.encoding.move(view, self.game.legal_moves(), action))
        if self.game.winner is not None:
            self.rewards = dict(zip(self.agents, self._payoffs(self.game.winner), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._pass_turn()

    def house_action(self, bot: str) -> int:
        """The action that a house bot would take for the agent on turn."""
        if bot not in HOUSE_BOTS:
            raise ValueError(unknown("house bot", bot, HOUSE_BOTS))
        if self.game.over:
            raise ValueError("The game is over: step with None, or reset.")
        view, legal = self.game.view(self.game.seat), self.game.legal_moves()
        # Not from the stream of deals, which asking a bot must not change.
        seed = random.Random(repr(view)).getrandbits(32)
        return self.encoding.action(view, HOUSE_BOTS[bot](view, legal, seed))

    def render(self) -> str | None:
        table = self.game.view(None)
        lines = [f"top: {table['top']}, colour: {table['color']}"]
        for seat, agent in enumerate(self.possible_agents):
            mark = ">" if seat == self.game.seat else " "
            lines.append(f"{mark} {agent}: {' '.join(self.game.view(seat)['hand'])}")
        if self.render_mode == "human":
            print(*lines, sep="\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def _pass_turn(self) -> None:
        if self.game.seat is not None:
            self.agent_selection = self.possible_agents[self.game.seat]
        if self.render_mode == "human":
            self.render()

    def _payoffs(self, winner: int) -> list[float]:
        left = self.game.left
        losses = left if self._reward == "points" else [1 / (len(left) - 1)] * len(left)
        payoffs = [0.0 if seat == winner else -float(loss) for seat, loss in enumerate(losses)]
        payoffs[winner] = -sum(payoffs)
        return payoffs
