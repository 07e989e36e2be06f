import copy
import json
import pickle

import numpy as np
import pytest

import linefall
from linefall import Game, IllegalMove

SLOT = ["##........", "#...######", "##.#######"]


def played(rules, pieces, **options):
    game = Game(rules, seed=3, **options)
    for _ in range(pieces):
        game.place(linefall.choose(game, "expert"))
    return game


def test_placements_have_tucks_and_spins_and_their_boards():
    game = Game(board=SLOT, queue="TO")
    [spin] = [it for it in game.placements() if it.spin == "full" and it.lines == 2]
    assert (spin.piece, spin.hold, spin.tuck, spin.rotation) == ("T", False, True, 2)
    assert sorted(spin.cells) == [(1, 1), (2, 0), (2, 1), (3, 1)]
    assert {it.piece for it in game.placements() if it.hold} == {"O"}
    assert np.array_equal(game.boards(), [it.board for it in game.placements()])

    assert game.place(spin) == 2
    assert np.array_equal(game.board, spin.board)
    assert (game.attack, game.score, game.combo, game.back_to_back) == (4, 1200, 1, 1)


def test_an_illegal_move_is_an_exception_and_changes_nothing():
    [spin, *_] = [it for it in Game(board=SLOT, queue="T").placements() if it.spin == "full"]
    # The same cells are empty here, but there is no way in.
    game = Game(board=["####.#####", "#####.####", *SLOT[1:]], queue="T")
    before = str(game)
    with pytest.raises(IllegalMove, match="not legal"):
        game.place(spin)
    with pytest.raises(IllegalMove, match="played by placements"):
        game.tap("left")
    assert str(game) == before

    while not game.over:
        last = game.placements()[0]
        game.place(last)
    assert (game.outcome, game.placements()) == ("lost", [])
    with pytest.raises(IllegalMove, match="over"):
        game.place(last)


@pytest.mark.parametrize("rules", linefall.rulesets())
def test_a_saved_game_verifies_and_can_be_analysed(command, tmp_path, rules):
    game = played(rules, 30)
    assert game.lines > 0
    path = tmp_path / "game.linefall"
    game.save(path)
    command("replay", "verify", path)
    analysis = linefall.analyse(game)
    assert analysis == json.loads(command("review", "--json", path)) == linefall.analyse(path)
    assert len(analysis["placements"]) == 30


@pytest.mark.parametrize("rules", [*linefall.rulesets(), "pentominoes"])
@pytest.mark.parametrize(
    "clone", [Game.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_goes_on_alike_and_apart(rules, clone):
    game = played(rules, 5)
    other = clone(game)
    for _ in range(4):
        game.place(game.placements()[0])
    assert other.pieces == 5
    for _ in range(4):
        other.place(other.placements()[0])
    assert (str(other), other.scenario()) == (str(game), game.scenario())


def test_a_game_by_keys_is_pickled_in_mid_air():
    game = Game("nes", actions="keys", level=18)
    for key in ["soft_drop", "left", "none", "cw"] * 10:
        game.tap(key)
    other = pickle.loads(pickle.dumps(game))
    for _ in range(200):
        game.tap("right")
        other.tap("right")
    assert game.pieces > 1
    assert str(other) == str(game)


def test_a_board_goes_through_a_fumen():
    game = played("modern", 8)
    assert np.array_equal(Game(board=game.fumen()).board, game.board)
    assert len(game.fumen(whole=True)) > len(played("modern", 4).fumen(whole=True))


def test_a_rules_file_is_read_as_people_save_it(tmp_path):
    text = linefall.Rules("modern").text.replace("columns = 10", "columns = 7")
    path = tmp_path / "narrow.toml"
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert played(path, 10).board.shape == (22, 7)
    path.write_text(text, encoding="utf-16")
    with pytest.raises(ValueError, match="UTF-8"):
        Game(path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "classic"}, "modern"),
        ({"queue": "TQ"}, "'Q' is not a piece"),
        ({"board": "###"}, "10"),
        ({"goal": "forever"}, "goal"),
        ({"actions": "clicks"}, "keys, placements"),
        ({"level": 9999}, "level"),
    ],
)
def test_bad_arguments_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**options)


def test_a_goal_is_won():
    game = Game(goal={"lines": 4})
    while not game.over:
        game.place(linefall.search(game, nodes=500)[0][0])
    assert game.outcome == "won"


def test_the_solver_gives_placements_that_clear_the_board():
    board = "###.....##/###....###/###...####/###....###"
    assert linefall.solve_pattern(board, "I,*p4") == (711, 840)
    game = Game(board=board, queue="ITSZL")
    for placement in linefall.solve(board, "ITSZL"):
        game.place(placement)
    assert not game.board.any()
    assert linefall.solve(board, "OOOOO") is None
    with pytest.raises(TimeoutError):
        linefall.solve_pattern("", "*p7,*p4", seconds=0)


def test_rows_that_are_already_full_are_foreseen():
    game = Game(board=["#" * 10] * 2 + ["#########."], queue="OI")
    first = game.placements()[0]
    assert game.place(first) == first.lines == 2
    assert np.array_equal(game.board, first.board)
    assert not linefall.solve("######..../######..../##########", "OO", 3)[-1].board.any()


def test_a_duel_is_pickled_with_its_garbage():
    duel = linefall.Duel(seed=2)
    while not duel.game(0).incoming and not duel.game(1).incoming:
        duel.place(linefall.choose(duel.game(duel.turn), ["expert", "casual"][duel.turn], "attack"))
    other = pickle.loads(pickle.dumps(duel))
    for side in (0, 1):
        assert other.game(side).scenario() == duel.game(side).scenario()


def test_a_copy_of_a_long_game_keeps_its_own_record(simulate):
    game = Game()
    copies = []
    for _ in range(600):
        copies.append(game.copy())
        game.place(linefall.search(game, "survive", nodes=200)[0][0])
    for pieces in (255, 256, 300, 599):
        assert len(simulate(json.loads(copies[pieces].scenario()))["locks"]) == pieces


def test_a_placement_is_pickled_with_its_board():
    game = played("modern", 8)
    for placement in game.placements():
        other = pickle.loads(pickle.dumps(placement))
        assert other == placement
        assert np.array_equal(other.board, placement.board)


def test_a_games_own_board_starts_another():
    game = played("modern", 8)
    assert np.array_equal(Game(board=game.board).board, game.board)
    with pytest.raises(TypeError, match="a board is rows"):
        Game(board=3)
    with pytest.raises(TypeError, match="rules are a ruleset's name"):
        Game(1)
