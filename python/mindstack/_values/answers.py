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
    """The host's full answer to a query, in the host's units. `fraction` is from 0 for blocked to 1 for clear, and for
    a path 0 means that its end cannot be reached. `length` is a path's walking length, or 0 for a straight line.
    `position` is where a sound seemed to come from, or the reachable point nearest to a path's end.
    """

    fraction: float = 1
    length: float = 0
    position: VectorLike | None = None

    @staticmethod
    def rows(count: int) -> Rows:
        """Returns a structured array of `count` clear answers, for you to change with NumPy. The columns are fraction,
        length, position and has_position.
        """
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
