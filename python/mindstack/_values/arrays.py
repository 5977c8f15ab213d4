"""Turns what users pass into the contiguous arrays that the core reads."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArgumentError
from .rows import Ids


def whole_number(value: Any, what: str, bits: int = 64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {value!r:.80}") from None
    if not 0 <= number < 1 << bits:
        raise ArgumentError(f"{what} must be from 0 to 2**{bits} - 1, not {number}")
    return number


def whole_numbers(values: Any, what: str) -> Ids:
    """One number or many. It never goes through floats, which cannot hold every id."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "iu":
        if values.ndim > 1:
            raise ArgumentError(f"{what} must have one dimension, not the shape {values.shape}")
        if values.dtype.kind == "i" and (values < 0).any():
            raise ArgumentError(f"{what} must not be negative")
        return np.require(np.atleast_1d(values), np.uint64, ["C", "A"])
    if isinstance(values, str | bytes) or not np.iterable(values):
        values = [values]
    return np.array([whole_number(value, f"each of the {what}") for value in values], np.uint64)


def numbers(values: ArrayLike, what: str, count: int | None, dtype: Any = np.float32, width: int = 1) -> NDArray[Any]:
    """`count` rows of `width` numbers, or any count for None. A single row stands for all."""
    row = (width,) if width > 1 else ()
    with np.errstate(over="ignore"):  # The core refuses an infinity, and names the agent.
        array = np.asarray(values, dtype)
    if array.shape == row:
        array = np.broadcast_to(array, (1 if count is None else count, *row))
    elif array.shape == (0,):
        array = array.reshape(0, *row)
    if array.ndim == 0 or array.shape[1:] != row or count not in (None, len(array)):
        wanted = str(("n" if count is None else count, *row)).replace("'", "")
        raise ArgumentError(f"{what} must have the shape {wanted}, not {array.shape}")
    return np.require(array, requirements=["C", "A"])


def vectors(values: ArrayLike, what: str, count: int | None = None) -> NDArray[np.float32]:
    return numbers(values, what, count, width=3)
