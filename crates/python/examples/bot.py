"""A whole bot. Run it to see it play, or give it to `linefall match "python bot.py --serve" ...`."""

import sys

import numpy as np

import linefall


def choose(game: linefall.Game) -> linefall.Placement:
    boards = game.boards()  # the board that each placement leaves, top row first
    covered = np.maximum.accumulate(boards, axis=1)
    heights = covered.sum(axis=1, dtype=int)
    holes = (covered - boards).sum(axis=(1, 2))
    bumps = np.abs(np.diff(heights)).sum(axis=1)
    untidiness = 8 * holes + bumps + heights.sum(axis=1)
    return game.placements()[int(untidiness.argmin())]


if __name__ == "__main__":
    if "--serve" in sys.argv:
        linefall.run_bot(choose, name="Tidy")
    else:
        game = linefall.Game("modern", seed=1)
        while not game.over and game.pieces < 1000:
            game.place(choose(game))
        print(game)
        game.save("tidy.linefall", name="Tidy")
        print("Watch it with: linefall replay watch tidy.linefall")
