"""Chess with the amazon (queen + knight) and other compound pieces.

>>> amazon_checkmate("d3", "e4")
[5, 21, 0, 29]

As in python-chess, a square is a number from 0 for a1 to 63 for h8, and a colour is WHITE or BLACK.
Their names are taken too.
"""

from typing import Final

from . import batch
from ._native import (
    Board,
    Classification,
    Explanation,
    LegalMoves,
    Move,
    SquareSet,
    Tablebase,
    Value,
    amazon_attacks,
    amazon_checkmate,
    attacks,
    classify,
    parse_square,
    pawn_attacks,
    same_color,
    square_is_white,
    square_name,
)
from .errors import TableFileError

WHITE: Final = True
BLACK: Final = False

__all__ = [
    "BLACK",
    "WHITE",
    "Board",
    "Classification",
    "Explanation",
    "LegalMoves",
    "Move",
    "SquareSet",
    "TableFileError",
    "Tablebase",
    "Value",
    "amazon_attacks",
    "amazon_checkmate",
    "attacks",
    "batch",
    "classify",
    "parse_square",
    "pawn_attacks",
    "same_color",
    "square_is_white",
    "square_name",
]
