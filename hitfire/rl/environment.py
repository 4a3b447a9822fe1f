"""One game as a PettingZoo AEC environment."""

import random
from operator import attrgetter
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from engine import HOUSE_BOTS, Game
from engine.encoding import not_legal
from engine.episodes import game_payoffs
from engine.house import check_house_bot
from engine.legality import legal_moves
from engine.spelling import unknown
from engine.turns import make_move

from .encoding import CELL, Encoding
from .options import ONE_GAME, pays_points, read_rules


def env(**options: Any) -> AECEnv:
    """`raw_env`, with PettingZoo's check that it is reset before it is used."""
    return _Ordered(raw_env(**options))


class _Ordered(OrderEnforcingWrapper):
    """PettingZoo's wrapper finds an attribute only after a failed lookup, which costs more than a
    move. These are the ones that each step reads. Before a reset they fail, and it says why."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class raw_env(AECEnv):
    """An episode is one game. Further keywords are rule options, such as `edition="blast"`."""

    metadata = {"name": "hitfire_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self, players: int = 2, reward: str = "win", render_mode: str | None = None, **rules: Any
    ) -> None:
        super().__init__()
        self._points = pays_points(reward)
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(unknown("render mode", render_mode, ["ansi", "human"]))
        self.rules = read_rules(rules)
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
        self._layout = self.encoding._layout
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
        state, layout = self.game.state, self._layout
        observation = np.frombuffer(layout.observation(state, seat, []), CELL).astype(np.float32)
        mask = np.zeros(len(layout.actions), np.int8)
        if seat == state.turn:
            for action in layout.numbers(legal_moves(state), seat):
                mask[action] = 1
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state = self.game.state
        moves = legal_moves(state)
        allowed = self._layout.numbers(moves, state.turn)
        try:
            move = moves[allowed.index(action)]
        except ValueError:
            raise ValueError(not_legal(action, allowed)) from None
        make_move(state, move)
        if state.over:
            self.rewards = dict(zip(self.agents, game_payoffs(state, self._points), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._pass_turn()

    def house_action(self, bot: str) -> int:
        """The action that a house bot would take for the agent on turn."""
        check_house_bot(bot)
        if self.game.over:
            raise ValueError("The game is over: step with None, or reset.")
        view, legal = self.game.view(self.game.seat), self.game.legal_moves()
        # Not from the stream of deals, which asking a bot must not change.
        seed = random.Random(repr(view)).getrandbits(32)
        if not self._points:
            view["rules"] = view["rules"] | ONE_GAME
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
