"""A sweep's grid: every combination of some overrides and some parameters of a model."""

import inspect
import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from ..._values.errors import ArgumentError
from .runs import Model, plain


class Point(NamedTuple):
    """`labels` is what its rows say of it."""

    labels: dict[str, Any]
    overrides: dict[str, Any]
    parameters: dict[str, Any]


class Grid:
    """Reads no more of an axis than it takes to see that it has over `most` values."""

    def __init__(self, axes: Mapping[str, Iterable[Any]], model: Model | None, most: int) -> None:
        if not isinstance(axes, Mapping) or not all(isinstance(name, str) for name in axes):
            example = "{'archetypes.guard.sight.range': [10, 20]}"
            raise TypeError(f"a grid is a dict of lists by name, as in {example}, not {axes!r:.80}")
        self._axes = {name: _steps(name, values, most) for name, values in axes.items()}
        _check_parameters([name for name in axes if "." not in name], model)
        self.size = math.prod(map(len, self._axes.values()))

    def __iter__(self) -> Iterator[Point]:
        for steps in product(*self._axes.values()):
            point = Point({}, {}, {})
            for name, (label, value) in zip(self._axes, steps, strict=True):
                point.labels[name] = label
                (point.overrides if "." in name else point.parameters)[name] = value
            yield point


def _steps(name: str, values: Any, most: int) -> list[tuple[Any, Any]]:
    """Each value after its label."""
    if isinstance(values, Mapping):
        steps = [(plain(label), value) for label, value in values.items()]
    elif isinstance(values, str | bytes) or not np.iterable(values):
        raise ArgumentError(f"the grid needs a list of values for '{name}', as in [{values!r:.80}]")
    else:
        # The order of a set of names changes from one process to the next.
        ordered = sorted(values) if isinstance(values, set | frozenset) else values
        steps = [(_label(value), value) for value in map(plain, islice(ordered, most + 1))]
    if not steps:
        raise ArgumentError(f"the grid has no values for '{name}'")
    return steps


def _label(value: Any) -> Any:
    """Something that a table can be grouped by."""
    if value is None or np.isscalar(value):
        return value
    return getattr(value, "__name__", None) or str(value)


def _check_parameters(names: list[str], model: Model | None) -> None:
    if taken := {"variant", "base", "seed"}.intersection(names):
        raise ArgumentError(f"a grid cannot have '{min(taken)}', which is a column of the sweep's own")
    if model is None:
        if names:
            advice = "an override is a dotted path, as in 'archetypes.guard.sight.range'"
            raise ArgumentError(f"the grid's '{names[0]}' would be a parameter of a model, but there is none; {advice}")
        return
    try:
        signature = inspect.signature(model)
    except ValueError:  # Compiled code may have none.
        return
    try:
        signature.bind(None, 0, **dict.fromkeys(names))
    except TypeError as error:
        call = ", ".join(["library", "seed", *(f"{name}=..." for name in names)])
        raise TypeError(f"the model is called as model({call}), but takes {signature}: {error}") from None
