import fcntl
import multiprocessing
import pickle
import random
import signal
import threading
import warnings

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
    with pytest.raises(ValueError, match="is damaged") as raised:
        ac.Tablebase(tmp_path).probe(UNDERPROMOTION)
    assert isinstance(raised.value, OSError)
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


def assert_ends_on_ctrl_c(call):
    # A background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send the signal.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_long_calls_let_other_threads_run_and_end_on_ctrl_c():
    assert_ends_on_ctrl_c(lambda: ac.Board().perft(12))
    assert_ends_on_ctrl_c(lambda: ac.Tablebase().generate("KBBKN"))


def test_ctrl_c_ends_a_wait_for_another_process(tmp_path):
    with open(tmp_path / "k_r-k.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert_ends_on_ctrl_c(lambda: ac.Tablebase(tmp_path).generate("KRK"))


def test_a_castling_search_reports_progress_and_can_be_stopped():
    steps = []
    tables = ac.Tablebase(progress=lambda *step: steps.pop())
    steps += range(10_000)
    tables.generate("KRKR")
    steps.clear()
    with pytest.raises(IndexError):
        tables.probe("r3k3/8/8/8/8/8/8/4K2R w K")


def test_a_generated_folder_answers_all_that_can_follow(tmp_path):
    ac.Tablebase(tmp_path).generate("KPK")
    tables = ac.Tablebase(tmp_path, progress=lambda *_: pytest.fail("a table was made"))
    assert "KRK" in tables and "KRKR" not in tables
    assert sorted(tables.open_all()) == ["KBK", "KNK", "KPK", "KQK", "KRK"]
    assert len(tables.line(UNDERPROMOTION)) == 3
    with pytest.raises(ValueError, match="needs 1 five-man"):
        ac.Tablebase(tmp_path, budget=0).probe("k7/r7/8/8/8/8/1QR5/1K6 w")


def random_boards(seed):
    draw = random.Random(seed)
    for _ in range(400):
        board = chess.Board(None)
        board.set_piece_map(
            dict(zip(draw.sample(range(64), 4), map(chess.Piece.from_symbol, "KQkr")))
        )
        if board.is_valid():
            yield board


def probe_shared(seed):
    return [SHARED.probe(board) for board in random_boards(seed)], SHARED.bytes


def test_forked_workers_share_files_and_keep_to_the_cache_limit(tmp_path):
    global SHARED
    fresh = ac.Tablebase(tmp_path)
    fresh.generate("KQKR")
    SHARED = ac.Tablebase(tmp_path, cache_limit=1 << 20)
    SHARED.probe(next(random_boards(9)))
    with multiprocessing.get_context("fork").Pool(4) as pool:
        for seed, (values, size) in enumerate(pool.map(probe_shared, range(4))):
            assert values == [fresh.probe(board) for board in random_boards(seed)]
            assert 0 < size <= 1 << 20


def test_values_pickle():
    for fen in [UNDERPROMOTION, "k7/8/8/8/8/8/8/K7 w"]:
        value = ac.Tablebase().probe(fen)
        assert pickle.loads(pickle.dumps(value)) == value


def test_the_fifty_move_rule_is_warned_of_and_unnamed_promotions_are_refused():
    tables = ac.Tablebase()
    with pytest.warns(UserWarning, match="fifty-move"):
        assert tables.probe("8/8/6k1/3B4/3K4/4N3/8/8 w - - 54 106").plies == 47
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert tables.probe("8/8/6k1/3B4/3K4/4N3/8/8 w - - 53 106").plies == 47
        for position in ["KAPK", "4k3/P7/8/8/8/8/8/A3K3 w"]:
            with pytest.raises(ValueError, match="promotions are not known"):
                tables.generate(position)


def longest(ending):
    tables = ac.Tablebase()
    return tables.probe(tables.longest(ending)).plies


def test_a_forked_process_makes_tables_too():
    plies = longest("KQKR")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(longest, ["KQKR"]).get(60) == plies == 69
