"""Many answers at once, as NumPy arrays. Only these functions need NumPy.

The two arguments broadcast against each other. Squares are numbers or names.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["amazon_attacks", "classify", "counts"]

# A part stays in the cache, and Python looks for Ctrl-C between two.
_PART = 1 << 14


def amazon_attacks(squares: ArrayLike, occupied: ArrayLike = 0) -> NDArray[np.uint64]:
    """An amazon's attacks, for each square and mask of blockers."""
    return _run(_native.batch_amazon_attacks, _squares(squares), _masks(occupied), "uint64", ())


def counts(kings: ArrayLike, amazons: ArrayLike) -> NDArray[np.uint8]:
    """The numbers of checkmate, check, stalemate and safe squares, along a last axis of four."""
    return _run(_native.batch_counts, _squares(kings), _squares(amazons), "uint8", (4,))


def classify(kings: ArrayLike, amazons: ArrayLike) -> NDArray[np.uint64]:
    """The masks of checkmate, check, stalemate and safe squares, along a last axis of four."""
    return _run(_native.batch_classify, _squares(kings), _squares(amazons), "uint64", (4,))


def _squares(values: ArrayLike) -> NDArray[Any]:
    return _numbers(values, _native.parse_square, "uint8")


def _masks(values: ArrayLike) -> NDArray[Any]:
    return _numbers(values, _mask, "uint64")


def _mask(value: Any) -> int:
    # Unlike a SquareSet, a single lookup refuses a negative number.
    _native.amazon_attacks(0, value)
    return int(_native.SquareSet(value))


def _numbers(values: ArrayLike, read: Callable[[Any], int], dtype: str) -> NDArray[Any]:
    import numpy as np

    if isinstance(values, np.ndarray) and values.dtype.kind in "iu":
        if values.size:
            read(values.min())
            read(values.max())
        return values.astype(dtype, copy=False)
    # NumPy would take a set for a sequence, and round a list of large masks to floats.
    if hasattr(values, "__index__") and not isinstance(values, np.ndarray):
        return np.array(read(values), dtype)
    if isinstance(values, (list, tuple)) and all(hasattr(item, "__index__") for item in values):
        return np.array([_numbers(item, read, dtype) for item in values], dtype)
    items = np.array(values, dtype=object)
    return np.fromiter(map(read, items.flat), dtype).reshape(items.shape)


def _run(
    work: Callable[[bytes, bytes], bytes],
    first: NDArray[Any],
    second: NDArray[Any],
    dtype: str,
    axis: tuple[int, ...],
) -> NDArray[Any]:
    import numpy as np

    first, second = np.broadcast_arrays(first, second)
    shape = first.shape + axis
    first, second = first.ravel(), second.ravel()
    out = np.empty((first.size, *axis), dtype)
    for start in range(0, first.size, _PART):
        part = slice(start, start + _PART)
        answers = work(first[part].tobytes(), second[part].tobytes())
        out[part] = np.frombuffer(answers, dtype).reshape(-1, *axis)
    return out.reshape(shape)
