"""How a game has ended."""

from dataclasses import dataclass
from enum import Enum


class Termination(Enum):
    """The rule that ends a game. The last two draws must be claimed."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient-material"
    SEVENTYFIVE_MOVES = "seventy-five-moves"
    FIVEFOLD_REPETITION = "fivefold-repetition"
    FIFTY_MOVES = "fifty-moves"
    THREEFOLD_REPETITION = "threefold-repetition"


@dataclass(frozen=True)
class Outcome:
    """The end of a game. The winner is WHITE or BLACK, or None in a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """The score, as PGN writes it."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]
