import subprocess
import sys
from itertools import permutations

import amazon_chess as ac
import numpy as np
import pytest
from amazon_chess import batch


def test_batches_equal_single_calls():
    pairs = list(permutations(range(64), 2)) * 5
    kings, amazons = np.array(pairs).T
    counts = batch.counts(kings, amazons)
    assert counts.tolist() == [ac.amazon_checkmate(*pair) for pair in pairs]
    assert (np.bitwise_count(batch.classify(kings, amazons)) == counts).all()
    masks = np.random.default_rng(1).integers(0, 2**64, len(pairs), np.uint64)
    assert batch.amazon_attacks(kings, masks).tolist() == list(map(ac.amazon_attacks, kings, masks))


def test_arguments_broadcast_and_may_be_lists():
    assert batch.counts("d3", ["e4"]).tolist() == [[5, 21, 0, 29]]
    assert batch.counts([], []).shape == (0, 4)
    assert batch.amazon_attacks(np.arange(64).reshape(8, 8)).shape == (8, 8)
    masks = [2**63 + 2, 2, ac.SquareSet(4)]
    assert batch.amazon_attacks(0, masks).tolist() == [ac.amazon_attacks(0, m) for m in masks]


def test_no_number_wraps_or_is_rounded():
    for squares in ([256], np.array([256]), np.array([-1])):
        with pytest.raises(ValueError, match="not a square"):
            batch.counts(squares, 1)
    with pytest.raises(ValueError, match="not a mask"):
        batch.amazon_attacks(0, np.array([-1]))
    with pytest.raises(TypeError, match="not float"):
        batch.counts(np.array([0.5]), 1)


def test_the_rest_needs_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; import amazon_chess as ac; "
    script += "print(ac.Board().perft(2))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"400"
