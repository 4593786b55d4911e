import multiprocessing
import signal
import threading

import amazon_chess as ac
import chess
import pytest

UNDERPROMOTION = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"


def test_a_question_makes_its_tables():
    tables, board = ac.Tablebase(), chess.Board(UNDERPROMOTION)
    assert (tables.probe(board).plies, tables.probe(board).winner) == (3, chess.WHITE)
    assert tables.best_move(board) == "f7f8r"
    assert tables.moves(board)[0][1] == tables.king_squares(board)[chess.H7] == tables.probe(board)
    for move in tables.line(board):
        board.push_uci(move.uci())
    assert board.is_checkmate() and tables.best_move(board) is None
    assert tables.probe(ac.Board(UNDERPROMOTION, "amazon")).plies == 1
    assert tables.probe("k7/8/8/8/8/8/8/K7 w").plies is None
    assert tables.probe(tables.longest("KRK")).plies == 31


def test_files_are_saved_read_and_checked(tmp_path):
    ac.Tablebase(tmp_path).save("KPK")
    made = []
    tables = ac.Tablebase(tmp_path, progress=lambda ending, _: made.append(ending))
    assert (tables.probe(UNDERPROMOTION).plies, made) == (3, [])
    file = max(tmp_path.iterdir(), key=lambda path: path.stat().st_size)
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(ValueError, match="is damaged"):
        ac.Tablebase(tmp_path).probe(UNDERPROMOTION)
    with pytest.raises(OSError, match="cannot use"):
        ac.Tablebase(file).save("KRK")


def test_what_is_too_large_is_refused(tmp_path):
    pawns = "k7/p7/8/8/8/8/PP6/K7 w"
    with pytest.raises(ValueError, match="at most five"):
        ac.Tablebase().probe(ac.Board())
    with pytest.raises(ValueError, match="give the tablebase a directory"):
        ac.Tablebase().probe(pawns)
    with pytest.raises(ValueError, match="call generate"):
        ac.Tablebase(tmp_path).probe(pawns)


def test_progress_can_stop_the_work_and_cannot_deadlock():
    tables = ac.Tablebase(progress=lambda *_: tables.probe(UNDERPROMOTION))
    with pytest.raises(RuntimeError, match="busy"):
        tables.generate("KQKR")


@pytest.mark.parametrize(
    "call", [lambda: ac.Board().perft(12), lambda: ac.Tablebase().generate("KBBKN")]
)
def test_long_calls_let_other_threads_run_and_end_on_ctrl_c(call):
    # A background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send the signal.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def longest(ending):
    tables = ac.Tablebase()
    return tables.probe(tables.longest(ending)).plies


def test_a_forked_process_makes_tables_too():
    plies = longest("KQKR")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(longest, ["KQKR"]).get(60) == plies == 69
