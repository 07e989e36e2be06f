"""Steps a second with random actions, on one core, by turns with a peer.

    python crates/python/benches/speed.py [--peer PROGRAM]

The peer is run with a number of games, and prints its steps and its pieces a second.
"""

import argparse
import subprocess
import time

import gymnasium
import numpy as np

import linefall

ROUNDS = 5
# About how many steps a round has, over all its games.
STEPS = {"keys": 4_000_000, "placements": 500_000}


def steps_a_second(games: int, actions: str) -> float:
    """Only `step` is timed, so the actions are chosen in a run of their own."""
    envs = gymnasium.make_vec("linefall/Modern-v0", games, actions=actions)
    rng = np.random.default_rng(0)
    count = min(max(STEPS[actions] // games, 60 if actions == "placements" else 500), 100_000)
    if actions == "keys":
        script = list(rng.integers(0, len(linefall.Rules().keys), (count, games)))
    else:
        _, infos = envs.reset(seed=0)
        script = []
        for _ in range(count):
            mask = infos["action_mask"]
            _, legal = np.nonzero(mask)
            counts = mask.sum(axis=1)
            picks = counts.cumsum() - counts + rng.integers(0, np.maximum(counts, 1))
            # A game that has ended has no legal action, and ignores the one that it is given.
            script.append(np.append(legal, 0)[picks])
            *_, infos = envs.step(script[-1])
    envs.reset(seed=0)
    start = time.thread_time()
    ends = [envs.step(action)[2] for action in script]
    spent = time.thread_time() - start
    ended = int(np.sum(ends))
    # The step after a game's end only begins the next.
    return (count * games - ended) / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer")
    parser.add_argument("--games", type=int, nargs="+", default=[1, 1024, 16_384])
    arguments = parser.parse_args()
    print("games; millions a second: steps by keys, pieces by placements, the peer's steps and pieces")
    for games in arguments.games:
        rounds = []
        for _ in range(ROUNDS):
            rates = [steps_a_second(games, "keys"), steps_a_second(games, "placements")]
            if arguments.peer:
                printed = subprocess.check_output([arguments.peer, str(games)], text=True)
                rates += map(float, printed.split())
            rounds.append(rates)
        print(f"{games:6}", *(f"{rate / 1e6:7.2f}" for rate in np.max(rounds, axis=0)))


if __name__ == "__main__":
    main()
