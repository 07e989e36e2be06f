import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import linefall
from linefall import versus

IDS = [name for name in gymnasium.registry if name.startswith("linefall/")]
SOLO = [name for name in IDS if name != "linefall/Versus-v0"]


def test_every_ruleset_is_registered():
    assert len(SOLO) == len(linefall.rulesets())
    assert "linefall/Modern-v0" in SOLO


@pytest.mark.parametrize("name", SOLO)
@pytest.mark.parametrize("actions", ["keys", "placements"])
def test_gymnasiums_checker(name, actions):
    check_env(gymnasium.make(name, actions=actions).unwrapped)


def test_gymnasiums_checker_on_versus():
    check_env(gymnasium.make("linefall/Versus-v0").unwrapped)


# PettingZoo advises against dictionaries, though its own games with masks use them.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)")
def test_pettingzoos_checkers():
    api_test(versus.env(), num_cycles=300)
    seed_test(versus.env)
    render_test(versus.env)


@pytest.mark.parametrize("actions", ["keys", "placements"])
def test_a_vector_is_the_same_on_any_number_of_threads(actions):
    def run(threads):
        envs = gymnasium.make_vec("linefall/Modern-v0", 700, actions=actions, threads=threads)
        envs.reset(seed=1)
        envs.action_space.seed(1)
        steps = [envs.step(envs.action_space.sample()) for _ in range(100)]
        assert all(seen in envs.observation_space for seen, *_ in steps[::20])
        assert any(terminated.any() for _, _, terminated, _, _ in steps)
        return np.array([seen["board"] for seen, *_ in steps])

    assert np.array_equal(run(1), run(3))


def test_a_game_begins_again_on_the_step_after_its_end():
    envs = gymnasium.make_vec("linefall/Modern-v0", 1, actions="placements", max_episode_steps=3)
    first, infos = envs.reset(seed=0)
    ends, blocks = [], []
    for _ in range(5):
        seen, _, _, truncated, infos = envs.step(infos["action_mask"].argmax(axis=1))
        ends.append(truncated[0])
        blocks.append((seen["board"] == 1).sum())
    assert (ends, blocks) == ([False, False, True, False, False], [4, 8, 12, 0, 4])
    assert not (first["board"] == 1).any(), "a later step wrote over an observation"
    assert not first["board"].flags.owndata, "it was copied"


def test_a_vector_step_lets_other_threads_run():
    envs = gymnasium.make_vec("linefall/Flash-v0", 20_000, actions="placements")
    envs.reset(seed=0)
    stepper = threading.Thread(target=envs.step, args=[np.zeros(20_000, dtype=int)])
    stepper.start()
    # The games can be found in use only by a thread that runs in the middle of their step.
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepper.is_alive():
            with pytest.raises(ValueError, match="one action for each"):
                envs.step([0])
    stepper.join()


def test_an_illegal_action_drops_the_piece_and_one_out_of_range_is_refused():
    env = gymnasium.make("linefall/Modern-v0", actions="placements")
    _, info = env.reset(seed=0)
    seen, _, _, _, info = env.step(int(info["action_mask"].argmin()))
    assert info["illegal"]
    assert (seen["board"][-2:, 3:7] == 1).sum() == 4
    envs = gymnasium.make_vec("linefall/Modern-v0", 2)
    envs.reset()
    for step, action in [
        (env.step, 1760),
        (env.step, -1),
        (envs.step, [0, 8]),
        (envs.step, [0.5, 1]),
    ]:
        with pytest.raises(ValueError, match=r"from 0 to|whole number"):
            step(action)


def test_pictures():
    envs = gymnasium.make_vec("linefall/Modern-v0", 2, render_mode="rgb_array")
    envs.reset(seed=0)
    assert [image.shape for image in envs.render()] == [(352, 160, 3)] * 2
    env = gymnasium.make("linefall/Modern-v0", render_mode="ansi")
    env.reset(seed=0)
    assert env.render().count(env.unwrapped.game.piece) == 4


def test_the_search_beats_a_weak_opponent_and_the_duel_verifies(command, tmp_path):
    env = linefall.VersusEnv("beginner")
    env.reset(seed=0)
    terminated = False
    while not terminated:
        best, _ = linefall.search(env.duel.game(0), "attack", nodes=2000)[0]
        _, reward, terminated, _, _ = env.step(best.action)
    assert reward == 1
    env.duel.save(tmp_path / "duel.linefall")
    command("replay", "verify", tmp_path / "duel.linefall")
