"""One run of a sweep, as a worker does it: the scene or the user's model, and then the user's measure."""

import copy
import os
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..._runtime.library import Library
from ..._values.errors import ArgumentError
from ..sandbox import Sandbox, Summary

Model: TypeAlias = Callable[..., Any]
Measure: TypeAlias = Callable[[Any], Any] | Mapping[str, Callable[[Any], Any]]


class Outcome(NamedTuple):
    """The columns of one run. A model has no summary."""

    summary: dict[str, Any]
    measured: dict[str, Any]


@dataclass(frozen=True)
class Setup:
    """All that the runs of one variant share. `labels` are the columns that say which variant it is."""

    labels: dict[str, Any]
    library: Library
    parameters: dict[str, Any]
    model: Model | None
    measure: Measure | None
    scene: str
    seconds: float | None
    caller: int = field(default_factory=os.getpid)

    @property
    def has_code(self) -> bool:
        return bool(self.library._hooks) or self.model is not None or self.measure is not None


@contextmanager
def noting(note: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise


def run_batch(setup: Setup, seeds: Iterable[int]) -> list[Outcome]:
    outcomes = []
    for seed in seeds:
        with noting(f"in variant '{setup.labels['variant']}', with seed {seed}"):
            outcomes.append(_run(setup, seed))
    return outcomes


def _run(setup: Setup, seed: int) -> Outcome:
    library = setup.library
    if setup.model is not None or setup.measure is not None:
        # Which runs share a worker depends on how many there are, so none may leave anything to the next.
        library = library.variant()
        if os.getpid() != setup.caller:
            random.seed(seed)
            np.random.seed(divmod(seed, 1 << 32))
    if setup.model is None:
        result: Any = Sandbox(library, name=setup.scene, seed=seed, narrate=False)
        summary = _summary_columns(result.run(setup.seconds))
        if setup.measure is None:
            return Outcome(summary, {})
    else:
        result, summary = setup.model(library, seed, **copy.deepcopy(setup.parameters)), {}
    measured = _measured(setup.measure, result)
    if taken := [name for name in measured if name == "seed" or name in setup.labels or name in summary]:
        raise ArgumentError(f"a row has a column '{taken[0]}' already; give the measure another name")
    return Outcome(summary, measured)


def _summary_columns(summary: Summary) -> dict[str, Any]:
    states = {f"state.{name}": seconds for name, seconds in summary.states.items()}
    activities = {f"activity.{name}": seconds for name, seconds in summary.activities.items()}
    return {"seconds": summary.seconds, "hash": summary.hash, **summary.counts, **states, **activities}


def _measured(measure: Measure | None, result: Any) -> dict[str, Any]:
    if isinstance(measure, Mapping):
        found: Any = {name: function(result) for name, function in measure.items()}
    else:
        found = result if measure is None else measure(result)
    if np.isscalar(plain(found)):
        found = {"measure": found}
    source = "a model with no measure" if measure is None else "a measure"
    # A pandas Series has `items`, but is no Mapping. So has a DataFrame, whose columns would each fill one cell.
    if not hasattr(found, "items"):
        raise TypeError(f"{source} must return a number or a dict of columns, not {found!r:.80}")
    if getattr(found, "ndim", 1) > 1:
        raise TypeError(f"{source} must return one row, not a table; reduce it, as with `.mean()` or `.iloc[-1]`")
    return {str(name): plain(value) for name, value in found.items()}


def plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic | np.ndarray) and value.ndim == 0 else value
