"""A game that is stepped from Python is the game that `linefall simulate` plays."""

import json
import random

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linefall

SEEDS = st.integers(0, 2**64 - 2)
QUICK = settings(max_examples=15, deadline=None, derandomize=True, database=None)


def picture(board):
    rows = ["".join("#" if cell == 1 else "." for cell in row) for row in board]
    while rows and "#" not in rows[0]:
        rows.pop(0)
    return rows


def assert_same(game, report):
    assert picture(game.board) == report["board"][-game.rules.shape[0] :]
    assert (game.score, game.lines, game.level) == (
        report["score"],
        report["lines"],
        report["level"],
    )
    assert (game.over, game.pieces) == (report["over"], len(report["locks"]))


@pytest.mark.parametrize("rules", linefall.rulesets())
@QUICK
@given(seed=SEEDS, steps=st.integers(1, 3000))
def test_by_keys(simulate, rules, seed, steps):
    env = linefall.LinefallEnv(rules, reward="score")
    many = linefall.LinefallVectorEnv(2, rules, reward="score")
    env.reset(seed=seed)
    many.reset(seed=seed)
    keys = env.rules.keys
    has_frames = not rules.startswith("modern")
    rng = random.Random(seed)
    inputs, total, action = [], 0, 0
    for step in range(1, steps + 1):
        # Runs of one key, since some rulesets act only on a key that is held.
        action = rng.randrange(len(keys)) if rng.random() < 0.4 else action
        if action:
            inputs.append([step if has_frames else 20 * (step - 1), keys[action]])
        seen, reward, terminated, _, _ = env.step(action)
        all_seen, rewards, all_terminated, _, _ = many.step([action, 0])
        assert all(np.array_equal(seen[part], all_seen[part][0]) for part in seen)
        assert (reward, terminated) == (rewards[0], all_terminated[0])
        total += reward
        if terminated:
            break
    until = step if has_frames else 20 * step
    report = simulate({"rules": rules, "seed": seed, "inputs": inputs, "until": until})
    assert_same(env.game, report)
    assert total == report["score"]


@pytest.mark.parametrize("rules", [*linefall.rulesets(), "pentominoes"])
@QUICK
@given(seed=SEEDS, pieces=st.integers(1, 120))
def test_by_placements(simulate, rules, seed, pieces):
    env = linefall.LinefallEnv(rules, actions="placements")
    many = linefall.LinefallVectorEnv(1, rules, actions="placements")
    _, info = env.reset(seed=seed)
    _, infos = many.reset(seed=seed)
    rng = random.Random(seed)
    for _ in range(pieces):
        assert np.array_equal(info["action_mask"], infos["action_mask"][0])
        # Low places clear lines, and the others leave overhangs to tuck and spin under.
        placements = sorted(env.game.placements(), key=lambda it: sum(y for _, y in it.cells))
        action = rng.choice(placements[: rng.choice([1, 1, 1, 2, 99])]).action
        seen, reward, terminated, _, info = env.step(action or 0)
        all_seen, rewards, _, _, infos = many.step([action or 0])
        assert all(np.array_equal(seen[part], all_seen[part][0]) for part in seen)
        assert reward == rewards[0]
        if terminated:
            break
    assert_same(env.game, simulate(json.loads(env.game.scenario())))


def test_the_comparison_can_fail(simulate):
    env = gymnasium.make("linefall/Modern-v0")
    env.reset(seed=1)
    env.step(env.unwrapped.keys.index("hard_drop"))
    other = {"rules": "modern", "seed": 1, "inputs": [[0, "left"], [0, "hard_drop"]], "until": 20}
    with pytest.raises(AssertionError):
        assert_same(env.unwrapped.game, simulate(other))
