import pickle

import amazon_chess as ac
import chess
import pytest

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"


def test_any_kind_of_board_is_solved_with_white_to_move():
    for board in [
        MORPHY,
        MORPHY + " ; Morphy",
        ac.Board(MORPHY + " w"),
        chess.Board(MORPHY + " w"),
    ]:
        solution = ac.solve(board, moves=3)
        assert (solution.moves, [str(key) for key in solution.keys]) == (2, ["a1a6"])


def test_each_limit_ends_the_search():
    short, stopped = ac.solve(MORPHY, 1), ac.solve(ac.Board(), seconds=0.01)
    assert (short.moves, short.keys, short.searched, short.is_stopped) == (None, [], 1, False)
    assert (stopped.moves, stopped.is_stopped) == (None, True)
    for limits in [{"moves": 0}, {"moves": -1}, {"moves": 61}, {"seconds": float("nan")}]:
        with pytest.raises(ValueError, match="must be"):
            ac.solve(MORPHY, **limits)


def test_a_solution_can_be_returned_by_a_worker():
    solution = pickle.loads(pickle.dumps(ac.solve("kbK5/pp6/1P6/8/8/8/8/R7")))
    assert (solution.moves, solution.keys, solution.searched) == (2, ["a1a6"], 2)


def test_a_key_has_its_threats_and_variations():
    (play,) = ac.variations("8/8/8/8/5R2/6k1/8/4K2R")
    assert (play.key, play.variations[0]) == ("O-O", (["Kh3"], ["R1f3#"], []))
    assert ac.variations(chess.Board(), 2) == []


def test_a_review_heeds_the_clock_and_names_its_gaps():
    def review(clock):
        board = ac.Board(f"k7/8/2K5/8/p7/P7/8/7R w - - {clock} 120")
        board.push_san("Rh2")
        return ac.review(ac.Game(board), moves=2)

    (blunder,), gaps = pickle.loads(pickle.dumps(review(0)))
    assert (blunder.ply, blunder.played, blunder.mate, gaps) == (1, "h1h2", 2, [(1, "KRPKP")])
    assert review(99).blunders == []
