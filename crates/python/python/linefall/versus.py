"""A PettingZoo environment, in which two agents take turns. It needs `linefall[versus]`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from linefall import _shared
from linefall._linefall import Duel, Rules
from linefall._shared import RulesName

AGENTS = ["player_0", "player_1"]
# "human" prints the boards after each step.
RENDER_MODES = ["human", *_shared.RENDER_MODES]


class DuelEnv(AECEnv[str, dict[str, Any], int | None]):
    """A duel by placements. A win is worth 1, and a loss -1. `duel` is the duel in play."""

    metadata = {  # noqa: RUF012
        "name": "linefall_versus_v0",
        "render_modes": RENDER_MODES,
        "render_fps": _shared.PLACEMENT_FPS,
        "is_parallelizable": False,
    }

    def __init__(self, rules: RulesName = "modern", render_mode: str | None = None) -> None:
        self.rules = Rules(rules)
        self.duel = Duel(self.rules)
        self.render_mode = _shared.checked_render_mode(render_mode, RENDER_MODES)
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: self._new_observation_space() for agent in AGENTS}
        self.action_spaces = {
            agent: _shared.action_space(self.rules, "placements") for agent in AGENTS
        }
        self._rng, _ = seeding.np_random()

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (self.rules.placement_actions,), np.int8)
        seen = _shared.observation_space(self.rules, opponent=True)
        return spaces.Dict(observation=seen, action_mask=mask)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng, _ = seeding.np_random(seed)
        self.duel = Duel(self.rules, _shared.seed_or_random(seed, self._rng))
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[self.duel.turn]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {"illegal": False} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        side = AGENTS.index(agent)
        mask = self.duel.game(side).action_mask()
        if side != self.duel.turn or self.duel.over:
            mask[:] = 0
        return {"observation": _shared.observe_duel(self.duel, side), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game has ended may give no action")
        self.infos[agent] = {"illegal": not self.duel.place_action(int(action))}
        self._cumulative_rewards[agent] = 0.0
        for side, name in enumerate(AGENTS):
            self.rewards[name] = _shared.reward_of(self.duel, side)
            self.terminations[name] = self.duel.winner is not None
            self.truncations[name] = self.duel.over and self.duel.winner is None
        self._accumulate_rewards()
        self.agent_selection = AGENTS[self.duel.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        games = [self.duel.game(0), self.duel.game(1)]
        if self.render_mode == "human":
            print(_shared.render(games, "ansi"))
            return None
        return _shared.render(games, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(
    rules: RulesName = "modern", render_mode: str | None = None
) -> AECEnv[str, dict[str, Any], int | None]:
    """The environment, wrapped so that a call out of order gets a clear error."""
    return OrderEnforcingWrapper(DuelEnv(rules, render_mode))
