"""Running a Python function as a program that speaks the bot protocol."""

import contextlib
import sys
from collections.abc import Callable

from linefall._linefall import Follower, Game, Placement


def run_bot(
    choose: Callable[[Game], Placement | None],
    name: str = "Python bot",
    version: str = "",
    author: str = "",
) -> None:
    """Answers a front end, such as `linefall match`, on standard input and output.

    For each piece, `choose` is given the position and returns one of its placements, or None to
    give up. Whatever it prints goes to standard error, so that it cannot be taken for a message.
    """
    follower = Follower()
    print(follower.info(name, version, author), flush=True)
    for line in sys.stdin:
        text = line.lstrip("\ufeff").strip()
        try:
            request = follower.hear(text) if text else None
        except ValueError as error:
            print(f"{name}: skipped a message: {str(error)!r}", file=sys.stderr)
            continue
        if request == "quit":
            return
        if request == "rules":
            print(follower.ready(), flush=True)
        elif request == "suggest":
            game = follower.game()
            with contextlib.redirect_stdout(sys.stderr):
                placement = None if game is None else choose(game)
            print(follower.suggestion(placement), flush=True)
