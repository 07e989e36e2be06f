"""Steps a second with random actions, on one core, by turns with a peer.

    python crates/python/benches/speed.py [--peer PROGRAM]

The peer is run with a number of games, and prints its steps and its pieces a second.
"""

import argparse
import subprocess
import time

import numpy as np
from numpy.typing import NDArray

from linefall import LinefallVectorEnv

Script = list[NDArray[np.int64]]

ROUNDS = 5
# A round has about this many steps over all its games, and no fewer in each than a game lasts.
KEY_STEPS = 4_000_000
KEYS_A_GAME = 500
PLACEMENT_STEPS = 500_000
PLACEMENTS_A_GAME = 60
MOST_CALLS = 100_000


def random_keys(envs: LinefallVectorEnv) -> Script:
    calls = min(max(KEY_STEPS // envs.num_envs, KEYS_A_GAME), MOST_CALLS)
    rng = np.random.default_rng(0)
    return list(rng.integers(0, len(envs.rules.keys), (calls, envs.num_envs)))


def random_placements(envs: LinefallVectorEnv) -> Script:
    """Legal placements, which are found by playing the games."""
    calls = min(max(PLACEMENT_STEPS // envs.num_envs, PLACEMENTS_A_GAME), MOST_CALLS)
    rng = np.random.default_rng(0)
    _, infos = envs.reset(seed=0)
    script = []
    for _ in range(calls):
        mask = infos["action_mask"].view(np.bool_)
        legal = np.flatnonzero(mask) % mask.shape[1]
        counts = np.count_nonzero(mask, axis=1)
        picks = counts.cumsum() - counts + rng.integers(0, np.maximum(counts, 1))
        # A game that has ended has no legal action, and ignores the one that it is given.
        script.append(np.append(legal, 0)[picks])
        *_, infos = envs.step(script[-1])
    return script


def steps_a_second(envs: LinefallVectorEnv, script: Script) -> float:
    envs.reset(seed=0)
    start = time.thread_time()
    ends = [envs.step(action)[2] for action in script]
    spent = time.thread_time() - start
    # The step after a game's end only begins the next.
    return (len(script) * envs.num_envs - int(np.sum(ends))) / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer")
    parser.add_argument("--games", type=int, nargs="+", default=[1, 1024, 16_384])
    arguments = parser.parse_args()
    print("games; millions a second: steps by keys, pieces by placements, the peer's two")
    for games in arguments.games:
        by_keys = LinefallVectorEnv(games, actions="keys")
        by_placements = LinefallVectorEnv(games, actions="placements")
        keys = random_keys(by_keys)
        placements = random_placements(by_placements)
        rounds = []
        for _ in range(ROUNDS):
            rates = [steps_a_second(by_keys, keys), steps_a_second(by_placements, placements)]
            if arguments.peer:
                printed = subprocess.check_output([arguments.peer, str(games)], text=True)
                rates += map(float, printed.split())
            rounds.append(rates)
        print(f"{games:6}", *(f"{rate / 1e6:7.2f}" for rate in np.max(rounds, axis=0)))


if __name__ == "__main__":
    main()
