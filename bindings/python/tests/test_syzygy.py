from pathlib import Path

import amazon_chess as ac
import pytest

TABLES = Path(__file__).parents[3] / "tests" / "tables"
WON = "8/8/8/4k3/8/8/8/KA6 w - - {} 1"


def test_a_probe_heeds_the_clock(tmp_path):
    tables, board = ac.Syzygy(tmp_path, str(TABLES)), ac.Board(WON.format(0))
    plies = ac.Tablebase().probe(board).plies
    assert (tables.max_men, tables.probe_wdl(board), tables.probe_dtz(board)) == (3, 2, plies)
    results = [tables.probe_result(WON.format(clock - plies)) for clock in (100, 101)]
    assert results == ["win", "draw"]
    assert tables.moves(board)[0] == (tables.best_move(board), plies, "win")


def test_each_refusal_names_its_cause(tmp_path):
    with pytest.raises(ValueError, match="KQvK.rtbw"):
        ac.Syzygy(TABLES).probe_wdl("7k/8/8/8/8/8/8/KQ6 b")
    with pytest.raises(OSError, match="none"):
        ac.Syzygy(tmp_path / "none")
    (tmp_path / "KQvK.rtbw").write_text("not a table")
    with pytest.raises(ac.TableFileError, match="damaged"):
        ac.Syzygy(tmp_path).probe_wdl("7k/8/8/8/8/8/8/KQ6 b")
