"""All that the host can say to a query, and how that becomes rows for the core."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .arrays import numbers, vectors, whole_number
from .errors import ArgumentError
from .rows import ANSWERS, Rows
from .vectors import VectorLike


@dataclass(frozen=True, slots=True)
class Answer:
    """All that the host can say to a query, in its own units.

    fraction: from 0 (blocked) to 1 (clear). For a path, 0 says that its end cannot be reached.
    length: of a path, on foot. With 0, it counts as a straight line.
    position: where a noise seemed to come from; or the nearest point to a path's end that can be reached.
    """

    fraction: float = 1
    length: float = 0
    position: VectorLike | None = None

    @staticmethod
    def rows(count: int) -> Rows:
        """So many default answers to fill in with NumPy, with the columns fraction, length, position, has_position."""
        rows = np.zeros(whole_number(count, "count", 32), ANSWERS.dtype)
        rows["fraction"] = 1
        return rows


# An Answer for each query or one for all; or an array from `Answer.rows`.
Answers: TypeAlias = Answer | Iterable[Answer] | Rows


def answer_rows(answers: Answers, what: str, count: int) -> Rows:
    """A new array, whose flags are 0 or 1 whatever the user's held."""
    columns: Any = answers if _is_rows(answers) else _columns_of(answers, what)
    given = len(columns["fraction"])
    if given != count and not isinstance(answers, Answer):
        raise ArgumentError(f"there are {count} queries, but {what} has {given} rows")
    rows = Answer.rows(count)
    rows["fraction"] = numbers(columns["fraction"], f"the fractions of {what}", given)
    rows["length"] = numbers(columns["length"], f"the lengths of {what}", given)
    rows["position"] = vectors(columns["position"], f"the positions of {what}", given)
    rows["has_position"] = np.asarray(columns["has_position"], np.uint8)
    return rows


def _is_rows(answers: object) -> bool:
    return isinstance(answers, np.ndarray) and answers.ndim == 1 and answers.dtype.names == ANSWERS.dtype.names


def _columns_of(answers: Answers, what: str) -> dict[str, list[Any]]:
    listed: list[Any] = list(answers) if isinstance(answers, Iterable) else [answers]
    for answer in listed:
        if not isinstance(answer, Answer):
            raise TypeError(f"{what} must be Answers, or an array from Answer.rows, not {answer!r:.80}")
    return {
        "fraction": [answer.fraction for answer in listed],
        "length": [answer.length for answer in listed],
        "position": [(0, 0, 0) if answer.position is None else answer.position for answer in listed],
        "has_position": [answer.position is not None for answer in listed],
    }
