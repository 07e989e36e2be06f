"""Gymnasium environments: one game, many games at once, and a duel with a built-in opponent."""

from collections.abc import Sequence
from typing import Any, SupportsInt

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from linefall import _shared
from linefall._linefall import Batch, Duel, Game, Rules, choose, rulesets
from linefall._shared import Observation, RulesName

Goal = str | dict[str, int] | None
Step = tuple[Observation, float, bool, bool, dict[str, Any]]

REWARDS = ("lines", "score", "attack")


class LinefallEnv(gymnasium.Env[Observation, SupportsInt]):
    """One game. `game` is the game in play, which can be searched or saved."""

    metadata = {"render_modes": _shared.RENDER_MODES, "render_fps": 50}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesName = "modern",
        actions: str = "keys",
        reward: str = "lines",
        level: int | None = None,
        goal: Goal = None,
        render_mode: str | None = None,
    ) -> None:
        self.reward = reward.lower()
        if self.reward not in REWARDS:
            raise ValueError(f"reward cannot be {reward!r}; it is one of {', '.join(REWARDS)}")
        self.rules = Rules(rules)
        self.level = level
        self.goal = goal
        self.game = Game(self.rules, actions=actions, level=level, goal=goal)
        self.actions = self.game.actions
        self.keys = self.rules.keys
        self.observation_space = _shared.observation_space(self.rules)
        self.action_space = _shared.action_space(self.rules, self.actions)
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.metadata = {**self.metadata, "render_fps": _shared.fps(self.rules, self.actions)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        seed = _shared.seed_or_random(seed, self.np_random)
        self.game = Game(self.rules, seed, actions=self.actions, level=self.level, goal=self.goal)
        return self.game.observe(), self._info(illegal=False)

    def step(self, action: SupportsInt) -> Step:
        game = self.game
        before = getattr(game, self.reward)
        action = int(action)
        is_legal = True
        if self.actions == "placements":
            is_legal = game.place_action(action)
        elif 0 <= action < len(self.keys):
            game.tap(self.keys[action])
        else:
            raise ValueError(f"an action is from 0 to {len(self.keys) - 1}")
        reward = float(getattr(game, self.reward) - before)
        terminated = game.outcome in ("won", "lost")
        truncated = game.outcome == "limit"
        return game.observe(), reward, terminated, truncated, self._info(illegal=not is_legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        if self.actions == "keys":
            return np.ones(len(self.keys), dtype=np.bool_)
        return self.game.action_mask().view(np.bool_)

    def render(self) -> Any:
        return _shared.render([self.game], self.render_mode)

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        if self.actions == "keys":
            return {}
        return {"action_mask": self.game.action_mask(), "illegal": illegal}


class LinefallVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games, stepped in Rust with the GIL released. `threads=0` uses every core."""

    metadata = {  # noqa: RUF012
        "render_modes": _shared.RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesName = "modern",
        actions: str = "keys",
        reward: str = "lines",
        level: int | None = None,
        goal: Goal = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        threads: int = 1,
    ) -> None:
        self.num_envs = num_envs
        self.rules = Rules(rules)
        if max_episode_steps == -1:
            max_episode_steps = None
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError("max_episode_steps is at least 1, or -1 for no limit")
        self._batch = Batch(self.rules, actions, reward, level, goal, max_episode_steps, threads)
        self.actions = actions.lower()
        self.single_observation_space = _shared.observation_space(self.rules)
        self.single_action_space = _shared.action_space(self.rules, self.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = _shared.checked_render_mode(render_mode)
        self.metadata = {**self.metadata, "render_fps": _shared.fps(self.rules, self.actions)}

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins every game anew. With one `seed`, game number n has the seed `seed + n`."""
        if options:
            raise ValueError("reset() takes no options; a game that ends begins again by itself")
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"give one seed, or one for each of {self.num_envs} games")
            super().reset(seed=next((one for one in seed if one is not None), None))
            seeds = [_shared.seed_or_random(one, self.np_random) for one in seed]
        else:
            super().reset(seed=seed)
            first = _shared.seed_or_random(seed, self.np_random)
            seeds = list(range(first, first + self.num_envs))
        observations, _, _, _, infos = self._batch.reset(seeds)
        return observations, infos

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise ValueError(f"give one whole number for each of {self.num_envs} games")
        return self._batch.step(np.ascontiguousarray(numbers, dtype=np.int64))

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return tuple(self._batch.texts())
        if self.render_mode == "rgb_array":
            return tuple(self._batch.images())
        return None


class VersusEnv(gymnasium.Env[Observation, SupportsInt]):
    """A duel by placements against a built-in strength. A win is worth 1, and a loss -1."""

    metadata = {  # noqa: RUF012
        "render_modes": _shared.RENDER_MODES,
        "render_fps": _shared.PLACEMENT_FPS,
    }

    def __init__(
        self, opponent: str = "casual", rules: RulesName = "modern", render_mode: str | None = None
    ) -> None:
        self.rules = Rules(rules)
        self.opponent = opponent
        self.duel = Duel(self.rules)
        # This fails now, and not at the first step, if there is no such strength.
        self._opponents_move(0)
        self.observation_space = _shared.observation_space(self.rules, opponent=True)
        self.action_space = _shared.action_space(self.rules, "placements")
        self.render_mode = _shared.checked_render_mode(render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.duel = Duel(self.rules, _shared.seed_or_random(seed, self.np_random))
        return _shared.observe_duel(self.duel, 0), self._info(illegal=False)

    def step(self, action: SupportsInt) -> Step:
        duel = self.duel
        is_legal = duel.place_action(int(action))
        if not duel.over:
            self._opponents_move(int(self.np_random.integers(2**63)))
        terminated = duel.winner is not None
        truncated = duel.over and not terminated
        info = self._info(illegal=not is_legal)
        return (
            _shared.observe_duel(duel, 0),
            _shared.reward_of(duel, 0),
            terminated,
            truncated,
            info,
        )

    @property
    def game(self) -> Game:
        """A copy of the agent's game."""
        return self.duel.game(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self.game.action_mask().view(np.bool_)

    def render(self) -> Any:
        return _shared.render([self.duel.game(0), self.duel.game(1)], self.render_mode)

    def _opponents_move(self, seed: int) -> None:
        game = self.duel.game(self.duel.turn)
        self.duel.place(choose(game, self.opponent, "attack", seed))

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self.game.action_mask(), "illegal": illegal}


def register_envs() -> None:
    """Registers `linefall/Modern-v0` and its like for the other rulesets, and `Versus-v0`."""
    for name in rulesets():
        gymnasium.register(
            f"linefall/{name.title().replace('-', '')}-v0",
            entry_point="linefall.envs:LinefallEnv",
            vector_entry_point="linefall.envs:LinefallVectorEnv",
            kwargs={"rules": name},
        )
    gymnasium.register("linefall/Versus-v0", entry_point="linefall.envs:VersusEnv")
