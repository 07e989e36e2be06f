"""A falling-block game for bots.

Importing this package registers a Gymnasium environment for each ruleset, such as
``linefall/Modern-v0``. ``linefall.versus`` has the PettingZoo environment.
"""

from linefall._linefall import (
    Duel,
    Game,
    IllegalMove,
    Placement,
    Rules,
    __version__,
    analyse,
    choose,
    rulesets,
    search,
    solve,
    solve_pattern,
)
from linefall.envs import LinefallEnv, LinefallVectorEnv, VersusEnv, register_envs
from linefall.protocol import run_bot

__all__ = [
    "Duel",
    "Game",
    "IllegalMove",
    "LinefallEnv",
    "LinefallVectorEnv",
    "Placement",
    "Rules",
    "VersusEnv",
    "__version__",
    "analyse",
    "choose",
    "rulesets",
    "run_bot",
    "search",
    "solve",
    "solve_pattern",
]

register_envs()
