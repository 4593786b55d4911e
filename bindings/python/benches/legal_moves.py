"""Times the way from a FEN to its legal moves in UCI, beside python-chess and pyffish."""

import random
import time
from collections.abc import Callable

import amazon_chess
import chess
import pyffish  # type: ignore[import-not-found, unused-ignore]

CONTENDERS: dict[str, Callable[[str], list[str]]] = {
    "amazon-chess": lambda fen: [move.uci() for move in amazon_chess.Board(fen).legal_moves()],
    "python-chess": lambda fen: [move.uci() for move in chess.Board(fen).legal_moves],
    "pyffish": lambda fen: pyffish.legal_moves("chess", fen, []),
}


def positions() -> list[str]:
    """Those of seeded random games."""
    rng, board = random.Random(1), chess.Board()
    fens: list[str] = []
    while len(fens) < 1000:
        fens.append(board.fen())
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over() or board.ply() == 100:
            board.reset()
    return fens


def main() -> None:
    fens = positions()
    for fen in fens:
        assert len({frozenset(moves(fen)) for moves in CONTENDERS.values()}) == 1, fen
    best = dict.fromkeys(CONTENDERS, float("inf"))
    for _ in range(5):
        for name, moves in CONTENDERS.items():
            start = time.perf_counter()
            for fen in fens:
                moves(fen)
            best[name] = min(best[name], (time.perf_counter() - start) / len(fens))
    for name, seconds in best.items():
        print(f"{name:14}{1e6 * seconds:8.1f} us{seconds / best['amazon-chess']:7.1f}")


if __name__ == "__main__":
    main()
