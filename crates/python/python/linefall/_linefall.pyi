from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Rules: TypeAlias = Rules | _Path
_Board: TypeAlias = str | Sequence[str] | NDArray[np.uint8]
_Goal: TypeAlias = str | dict[str, int]
_Observation: TypeAlias = dict[str, NDArray[np.uint8]]
_Answer: TypeAlias = tuple[
    _Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
]

__all__ = [
    "Batch",
    "Duel",
    "Follower",
    "Game",
    "IllegalMove",
    "Placement",
    "Rules",
    "__version__",
    "_restore",
    "_restore_placement",
    "analyse",
    "choose",
    "rulesets",
    "search",
    "solve",
    "solve_pattern",
]

__version__: str

class IllegalMove(ValueError):
    """A move that cannot be made now. The game is as it was."""

@final
class Rules:
    """A ruleset: a built-in name, the title of an example, or the path of a rules file."""

    def __new__(cls, rules: _Rules = ...) -> Rules: ...
    @staticmethod
    def parse(text: str) -> Rules:
        """The rules of a file's text."""
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str:
        """The rules as a file."""
    @property
    def pieces(self) -> str:
        """The letters of the pieces. An observation numbers them in this order, from 1."""
    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of a board, with any hidden rows in which pieces appear."""
    @property
    def keys(self) -> list[str]:
        """The keys, in the order of their actions. The first is "none"."""
    @property
    def placement_actions(self) -> int:
        """How many numbers placements have."""
    @property
    def observed_pieces(self) -> int:
        """How many pieces an observation has: the falling one, the held one and the previews."""
    @property
    def frames_a_second(self) -> float:
        """How many steps by keys make a second."""

@final
class Placement:
    """A place where a piece can lock."""

    @property
    def piece(self) -> str:
        """The letter of the piece."""
    @property
    def hold(self) -> bool:
        """Whether hold is pressed first."""
    @property
    def rotation(self) -> int:
        """Clockwise rotations from the way in which the piece appears."""
    @property
    def cells(self) -> list[tuple[int, int]]:
        """Each cell's column from the left and row from the floor, both from 0."""
    @property
    def spin(self) -> Literal["none", "mini", "full"]: ...
    @property
    def tuck(self) -> bool:
        """Whether it lies under a block, where a straight drop would not take it."""
    @property
    def lines(self) -> int:
        """The lines that it clears."""
    @property
    def board(self) -> NDArray[np.uint8]:
        """The board that it leaves, once those lines have gone."""
    @property
    def action(self) -> int | None:
        """Its number in the environments, unless it lies wholly above the board."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Placement: ...
    def __deepcopy__(self, _memo: Any) -> Placement: ...

@final
class Game:
    """One game. By placements, nothing falls and each piece waits to be placed."""

    def __new__(
        cls,
        rules: _Rules = ...,
        seed: int = 0,
        *,
        actions: str = "placements",
        level: int | None = None,
        goal: _Goal | None = None,
        board: _Board | None = None,
        queue: str = "",
        hold: str | None = None,
    ) -> Game: ...
    def placements(self) -> list[Placement]:
        """Every legal placement, with tucks and spins. Those without hold come first."""
    def boards(self) -> NDArray[np.uint8]:
        """The board that each of `placements()` leaves, as one array."""
    def place(self, placement: Placement) -> int:
        """Plays `placement`, and returns the lines that it cleared. May raise `IllegalMove`."""
    def place_action(self, action: int) -> bool:
        """Plays the placement of that number, or else drops the piece. Says if it was legal."""
    def action_mask(self) -> NDArray[np.int8]:
        """1 for the number of each legal placement."""
    def tap(self, key: str) -> None:
        """In a game by keys: taps one of `rules.keys`, and lets one frame pass."""
    def observe(self) -> _Observation:
        """What the environments show of it."""
    def image(self) -> NDArray[np.uint8]:
        """A picture, as rows of red, green and blue."""
    def fumen(self, *, whole: bool = False) -> str:
        """The board as a fumen. With `whole`, there is a page for each piece of the game."""
    def scenario(self) -> str:
        """The JSON with which `linefall simulate` plays this game again."""
    def save(self, path: _Path, name: str = "Python") -> None:
        """Writes a replay, whose player has this `name`."""
    def copy(self) -> Game:
        """A game that goes on alike, with the same pieces to come."""
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, _memo: Any) -> Game: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def actions(self) -> Literal["keys", "placements"]: ...
    @property
    def board(self) -> NDArray[np.uint8]:
        """1 for each block, top row first. The falling piece is left out."""
    @property
    def piece(self) -> str | None:
        """The letter of the falling piece."""
    @property
    def hold(self) -> str | None: ...
    @property
    def queue(self) -> str:
        """The letters of the previews."""
    @property
    def over(self) -> bool: ...
    @property
    def outcome(self) -> Literal["won", "lost", "limit"] | None: ...
    @property
    def lines(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def pieces(self) -> int:
        """How many pieces have locked."""
    @property
    def attack(self) -> int:
        """The rows of all its attacks, before any cancelled garbage."""
    @property
    def combo(self) -> int:
        """How many pieces in a row have just cleared lines."""
    @property
    def back_to_back(self) -> int:
        """How many clears in a row have been quads or spins."""
    @property
    def incoming(self) -> int:
        """The rows of garbage that wait to rise."""

@final
class Duel:
    """Two games that take turns and send each other garbage, as in `linefall match`."""

    def __new__(cls, rules: _Rules = ..., seed: int = 0) -> Duel: ...
    def game(self, side: int) -> Game:
        """A copy of the game of side 0 or 1."""
    def place(self, placement: Placement) -> None:
        """Plays for the side whose turn it is. May raise `IllegalMove`."""
    def place_action(self, action: int) -> bool:
        """As `Game.place_action`, for the side whose turn it is."""
    def save(self, path: _Path, names: Sequence[str] = ...) -> None:
        """Writes a replay of both boards."""
    def copy(self) -> Duel: ...
    def __deepcopy__(self, _memo: Any) -> Duel: ...
    def __setstate__(self, moves: str) -> None: ...
    @property
    def turn(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> int | None:
        """The side that has won. There is none before the end, or in a draw."""

def rulesets() -> list[str]:
    """The names of the built-in rulesets."""

def search(game: Game, aim: str | None = None, nodes: int = 8000) -> list[tuple[Placement, float]]:
    """Every placement with its value, best first, under the modern rulesets."""

def choose(game: Game, strength: str = "full", aim: str | None = None, seed: int = 0) -> Placement:
    """The placement that a built-in strength makes, under any rules. `seed` decides its slips."""

def solve(
    board: _Board,
    queue: str,
    lines: int = 4,
    *,
    hold: str | None = None,
    rules: _Rules = ...,
    seconds: float = 30.0,
) -> list[Placement] | None:
    """The placements of a perfect clear, or None if there is none. May raise `TimeoutError`."""

def solve_pattern(
    board: _Board, pattern: str, lines: int = 4, *, rules: _Rules = ..., seconds: float = 30.0
) -> tuple[int, int]:
    """How many queues of a pattern have a perfect clear, and how many queues there are."""

def analyse(game: Game | _Path, aim: str | None = None, side: int = 0) -> dict[str, Any]:
    """What `linefall review --json` gives for a game, or for a replay file."""

def _restore(replay: Sequence[int] | bytes, extras: str) -> Game: ...
def _restore_placement(rules: Rules, rows: Sequence[int], choice: str) -> Placement: ...

@final
class Batch:
    def __new__(
        cls,
        rules: _Rules,
        actions: str,
        reward: str,
        level: int | None,
        goal: _Goal | None,
        most_steps: int | None,
        threads: int,
    ) -> Batch: ...
    def reset(self, seeds: Sequence[int]) -> _Answer: ...
    def step(self, actions: NDArray[np.int64]) -> _Answer: ...
    def texts(self) -> list[str]: ...
    def images(self) -> list[NDArray[np.uint8]]: ...

@final
class Follower:
    def __new__(cls) -> Follower: ...
    def hear(self, line: str) -> Literal["rules", "suggest", "quit"] | None: ...
    def game(self) -> Game | None: ...
    def info(self, name: str, version: str, author: str) -> str: ...
    def ready(self) -> str: ...
    def suggestion(self, placement: Placement | None) -> str: ...
