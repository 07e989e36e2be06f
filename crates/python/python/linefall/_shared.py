"""What the environments have in common: their spaces, seeds and pictures."""

from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from linefall._linefall import Duel, Game, Rules

RulesName: TypeAlias = Rules | str | PathLike[str]
Observation: TypeAlias = dict[str, NDArray[np.uint8]]

RENDER_MODES = ["ansi", "rgb_array"]
# A video of a game by placements shows this many pieces a second.
PLACEMENT_FPS = 4


def checked_render_mode(mode: str | None, modes: list[str] = RENDER_MODES) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode cannot be {mode!r}; it is one of {', '.join(modes)}")
    return mode


def fps(rules: Rules, actions: str) -> int:
    return round(rules.frames_a_second) if actions == "keys" else PLACEMENT_FPS


def seed_or_random(seed: int | None, rng: np.random.Generator) -> int:
    return int(rng.integers(2**63)) if seed is None else seed


def observation_space(rules: Rules, *, opponent: bool = False) -> spaces.Space[Any]:
    parts: dict[str, spaces.Space[Any]] = {
        "board": spaces.Box(0, 2, rules.shape, np.uint8),
        "pieces": spaces.Box(0, len(rules.pieces), (rules.observed_pieces,), np.uint8),
        "state": spaces.Box(0, 255, (5,), np.uint8),
    }
    if opponent:
        parts["opponent"] = spaces.Box(0, 1, rules.shape, np.uint8)
    return spaces.Dict(parts)


def action_space(rules: Rules, actions: str) -> spaces.Space[Any]:
    return spaces.Discrete(len(rules.keys) if actions == "keys" else rules.placement_actions)


def observe_duel(duel: Duel, side: int) -> Observation:
    return {**duel.game(side).observe(), "opponent": duel.game(1 - side).board}


def reward_of(duel: Duel, side: int) -> float:
    if duel.winner is None:
        return 0.0
    return 1.0 if duel.winner == side else -1.0


def render(games: list[Game], mode: str | None) -> Any:
    """The games side by side, as `mode` has them."""
    if mode == "ansi":
        columns = [str(game).splitlines() for game in games]
        width = max(len(line) for column in columns for line in column) + 2
        rows = zip(*columns, strict=False)
        return "\n".join("".join(part.ljust(width) for part in row).rstrip() for row in rows)
    if mode == "rgb_array":
        images = [game.image() for game in games]
        gap = np.zeros_like(images[0][:, :16])
        return np.hstack([part for image in images for part in (gap, image)][1:])
    return None
