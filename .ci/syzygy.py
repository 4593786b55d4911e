"""Checks Syzygy files, and the command's reading of them, with programs that are not ours.

  syzygy.py read AMAZON FOLDER       the command and python-chess read the folder alike
  syzygy.py shapes AMAZON FOLDER     the same, for new files of each shape that five men have
  syzygy.py compare FOLDER OTHER     python-chess finds the same values in both folders
  syzygy.py play ENGINE FOLDER FEN   a UCI engine, held to one ply, wins by the folder's files

Positions are seeded. POSITIONS in the environment is their number for each ending.
"""

import csv
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

POSITIONS = int(os.environ.get("POSITIONS", "60"))
# These and the endings that they lead to have every kind of lead and of group.
SHAPES = ["KQRKN", "KPPPK", "KPPKP"]


class QueeningBoard(chess.Board):
    """A board whose pawns become only queens. Its endings lead to few others."""

    def generate_legal_moves(
        self, from_mask: int = chess.BB_ALL, to_mask: int = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        moves = super().generate_legal_moves(from_mask, to_mask)
        return (move for move in moves if move.promotion in (None, chess.QUEEN))


def endings(folder: str) -> set[str]:
    names = {path.stem for path in Path(folder).glob("*.rtbz")}
    assert names, f"{folder} has no tables"
    return names


def boards(ending: str, kind: type[chess.Board] = chess.Board) -> Iterator[chess.Board]:
    """Legal positions in both colours. Where a pawn's double step allows en passant, it is played."""
    white, black = ending.split("v")
    men, dice, count = white + black.lower(), random.Random(ending), 0
    while count < POSITIONS:
        board = kind(None)
        squares = dice.sample(chess.SQUARES, len(men))
        # Twins that mirror each other are where an index goes wrong.
        twin = next((i for i in range(1, len(men)) if men[i] == men[i - 1]), None)
        if twin and dice.random() < 0.5 and squares[twin - 1] ^ 7 not in squares:
            squares[twin] = squares[twin - 1] ^ 7
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        board.turn = dice.choice(chess.COLORS)
        if not board.is_valid():
            continue
        for move in list(board.legal_moves) if "P" in white and "P" in black else []:
            board.push(move)
            if board.has_legal_en_passant():
                break
            board.pop()
        count += 1
        yield board.mirror() if dice.random() < 0.5 else board


def images(board: chess.Board) -> list[chess.Board]:
    """The board in each of its mirror images, with its own colours and with them swapped."""
    every = [board, board.mirror()]
    for flip in [chess.flip_horizontal, chess.flip_vertical, chess.flip_diagonal]:
        if flip is chess.flip_horizontal or not board.pawns:
            every += [image.transform(flip) for image in every]
    return every


def values(tables: chess.syzygy.Tablebase, board: chess.Board) -> tuple[int, int]:
    return tables.probe_wdl(board), tables.probe_dtz(board)


def read(amazon: str, folder: str, *options: str, kind: type[chess.Board] = chess.Board) -> None:
    tables = chess.syzygy.open_tablebase(folder)
    every = [board for ending in sorted(endings(folder)) for board in boards(ending, kind)]
    command = [amazon, "probe", "--input", "-", "--syzygy", folder, *options]
    rows = [(image.fen(), board) for board in every for image in images(board)]
    output = subprocess.check_output(command, input="\n".join(fen for fen, _ in rows), text=True)
    expected = {id(board): values(tables, board) for board in every}
    for (_, board), row in zip(rows, csv.DictReader(output.splitlines()), strict=True):
        assert (int(row["wdl"]), int(row["dtz"])) == expected[id(board)], (row, board)
    print(f"python-chess agrees on {len(every)} positions of {len(endings(folder))} endings")


def shapes(amazon: str, folder: str) -> None:
    options = ["--promotions", "Q"]
    subprocess.run(
        [amazon, "tables", "generate", *SHAPES, "--syzygy", folder, *options], check=True
    )
    # Such a file differs from one of chess only in its name, its magic and its label.
    for suffix, magic in [("w", chess.Board.tbw_magic), ("z", chess.Board.tbz_magic)]:
        for path in Path(folder).glob(f"*.amz{suffix}"):
            name = path.stem.removesuffix("=rb").replace("rb", "q").replace("_", "").upper()
            copy = path.with_name(f"{name.replace('-', 'v')}.rtb{suffix}")
            copy.write_bytes((magic or b"") + path.read_bytes()[4:])
    read(amazon, folder, *options, kind=QueeningBoard)


def compare(folder: str, other: str) -> None:
    ours, theirs = map(chess.syzygy.open_tablebase, [folder, other])
    common = endings(folder) & endings(other)
    assert common, "the folders have no ending in common"
    for board in (board for ending in sorted(common) for board in boards(ending)):
        (wdl, dtz), (their_wdl, their_dtz) = values(ours, board), values(theirs, board)
        # The other files may round a distance down, and any file a cursed one.
        allowed = {-2: [0, 1], -1: [-1, 0, 1], 0: [0], 1: [-1, 0, 1], 2: [0, 1]}[wdl]
        assert wdl == their_wdl and abs(dtz) - abs(their_dtz) in allowed, (board, dtz, their_dtz)
    print(f"both folders have the same values in {len(common)} endings")


def play(command: str, folder: str, fen: str) -> None:
    tables, board = chess.syzygy.open_tablebase(folder), chess.Board(fen)
    winner = board.turn
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        engine.configure({"SyzygyPath": folder})

        def resistance(move: chess.Move) -> int:
            after = board.copy(stack=False)
            after.push(move)
            return tables.probe_dtz(after) if after.halfmove_clock else 0

        while not board.is_game_over() and board.halfmove_clock < 100:
            if board.turn == winner:
                board.push(
                    engine.play(board, chess.engine.Limit(depth=1)).move or chess.Move.null()
                )
            else:
                board.push(max(board.legal_moves, key=resistance))
    assert board.is_checkmate() and board.turn != winner, board.fen()
    print(f"{command} mates in {len(board.move_stack)} plies")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["read", amazon, folder]:
            read(amazon, folder)
        case ["shapes", amazon, folder]:
            shapes(amazon, folder)
        case ["compare", folder, other]:
            compare(folder, other)
        case ["play", engine, folder, fen]:
            play(engine, folder, fen)
        case _:
            sys.exit(__doc__)
