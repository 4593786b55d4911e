"""Answers `amazon verify` from Fairy-Stockfish's legal moves, over UCI.

amazon verify --timeout 300 -- python3 examples/fairy_stockfish.py [PATH_TO_ENGINE]
"""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor


def index(square: str) -> int:
    return ord(square[0]) - ord("a") + 8 * (int(square[1]) - 1)


def black_squares(king: int, amazon: int) -> list[int]:
    """Every vacant square that is not next to the white king."""
    return [
        s
        for s in range(64)
        if s != amazon and max(abs(s % 8 - king % 8), abs(s // 8 - king // 8)) > 1
    ]


def fen(pieces: dict[int, str]) -> str:
    ranks = [
        "".join(pieces.get(8 * rank + file, "1") for file in range(8)) for rank in range(7, -1, -1)
    ]
    return re.sub("1+", lambda run: str(len(run[0])), "/".join(ranks)) + " b - - 0 1"


def replies(engine: str, queries: list[str]) -> Iterator[str]:
    """Has one run of the engine show each position's checkers and count its moves."""
    pairs = [(index(query[:2]), index(query[3:])) for query in queries]
    commands = ["uci", "setoption name UCI_Variant value amazon"]
    for king, amazon in pairs:
        for square in black_squares(king, amazon):
            commands += [
                f"position fen {fen({king: 'K', amazon: 'A', square: 'k'})}",
                "d",
                "go perft 1",
            ]
    script = "\n".join([*commands, "quit"]) + "\n"
    output = subprocess.run(
        [engine], input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    checkers = iter(re.findall(r"^Checkers:(.*)$", output, re.MULTILINE))
    moves = iter(re.findall(r"^Nodes searched: (\d+)", output, re.MULTILINE))

    for query, (king, amazon) in zip(queries, pairs):
        sets = [0, 0, 0, 0]
        for square in black_squares(king, amazon):
            attacked, can_move = bool(next(checkers).strip()), int(next(moves)) > 0
            sets[(0 if attacked else 2) + can_move] |= 1 << square
        yield " ".join([query, *(str(bin(s).count("1")) for s in sets), *map(hex, sets)])


def main() -> None:
    # Debian installs the engine in /usr/games, which is not always on the PATH.
    found = shutil.which("fairy-stockfish") or shutil.which("/usr/games/fairy-stockfish")
    engine = sys.argv[1] if len(sys.argv) > 1 else found
    if engine is None:
        sys.exit("fairy-stockfish is not installed; give its path as an argument")
    queries = sys.stdin.read().splitlines()
    groups = [queries[start : start + 126] for start in range(0, len(queries), 126)]
    with ThreadPoolExecutor(2) as pool:
        for lines in pool.map(lambda group: list(replies(engine, group)), groups):
            print("\n".join(lines), flush=True)


if __name__ == "__main__":
    main()
