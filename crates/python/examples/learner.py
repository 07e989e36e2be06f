"""Learns to play from nothing, by the cross-entropy method, and plots its progress.

A player is a weight for each of 21 plain features of a board. Each generation draws players at
random around a mean, lets them play, and moves the mean to the best of them.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import linefall

Floats = NDArray[np.float64]

FEATURES = 21
PLAYERS = 40
BEST = 6
# A trial is cut short after this many lines, or a good player would take all the time.
TRIAL_LINES = 100
TEST_GAMES = 10
# A test game stops at twice the goal, so that the mean can reach the goal without any luck.
GOAL = 1000


def features(boards: NDArray[np.uint8]) -> Floats:
    """For each board: the 10 heights, the 9 steps between them, the peak, and the holes."""
    covered = np.maximum.accumulate(boards, axis=1)
    heights = covered.sum(axis=1, dtype=int)
    holes = (covered - boards).sum(axis=(1, 2))
    return np.column_stack([heights, np.abs(np.diff(heights)), heights.max(axis=1), holes])


def play(weights: Floats, seed: int, most_lines: int) -> int:
    """The lines that a player clears in one game."""
    game = linefall.Game("modern", seed)
    while not game.over and game.lines < most_lines:
        values = features(game.boards()) @ weights
        game.place(game.placements()[int(values.argmax())])
    return game.lines


def learn(seed: int, seconds: float) -> list[tuple[float, float]]:
    """Returns the time and the mean player's mean lines, at first and after each generation."""
    rng = np.random.default_rng(seed)
    mean = np.zeros(FEATURES)
    spread = np.ones(FEATURES)
    progress: list[tuple[float, float]] = []
    start = time.monotonic()
    with ProcessPoolExecutor() as pool:
        while True:
            seeds = rng.integers(2**32, size=TEST_GAMES).tolist()
            tests = list(pool.map(play, [mean] * TEST_GAMES, seeds, [2 * GOAL] * TEST_GAMES))
            result = float(np.mean(tests))
            spent = time.monotonic() - start
            progress.append((spent, result))
            print(f"{spent:5.1f} s: a mean of {result:.0f} lines", flush=True)
            if result >= GOAL or spent >= seconds:
                break

            players = rng.normal(mean, spread, (PLAYERS, FEATURES))
            seeds = rng.integers(2**32, size=PLAYERS).tolist()
            lines = list(pool.map(play, players, seeds, [TRIAL_LINES] * PLAYERS))
            best = players[np.argsort(lines)[-BEST:]]
            mean = best.mean(axis=0)
            # A little extra spread keeps the search from settling too soon.
            spread = best.std(axis=0) + 0.2
    print("weights:", mean.round(2))
    return progress


def plot(progress: list[tuple[float, float]], path: str) -> None:
    times, lines = zip(*progress, strict=True)
    figure, axes = plt.subplots(layout="constrained")
    axes.plot(times, lines, marker="o")
    axes.axhline(GOAL, color="grey", linestyle=":")
    axes.set(xlabel="Seconds of learning", ylabel=f"Mean lines in {TEST_GAMES} new games")
    axes.set(xlim=(0, None), ylim=(0, None))
    figure.savefig(path)
    print(f"The plot is in {path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=120, help="when to give up")
    parser.add_argument("--plot", default="progress.png", help="where to save the plot")
    arguments = parser.parse_args()
    plot(learn(arguments.seed, arguments.seconds), arguments.plot)
