"""Running a scene or a model for many variants and seeds."""

import math
import numbers
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from ..._runtime.library import Library
from ..._values.arrays import whole_number
from ..._values.definitions import StrPath
from ..._values.errors import AgentWarning, ArgumentError, LimitError, warn
from ..._values.tables import data_frame, html_table
from ..plots import Plot
from ..sandbox import Sandbox, scene_library
from .grids import Grid
from .runs import Measure, Model, Outcome, Setup, noting, run_batch
from .workers import local_workers, pack, submit

Variant: TypeAlias = Mapping[str, Any] | Library
Progress: TypeAlias = Callable[[float], object]

MAX_RUNS = 1_000_000
# A batch pays once for sending and linking its Library. Many of them keep all workers busy, and the bar moving.
_BATCHES = 64
_LARGEST_BATCH = 100
_NOT_OUTCOMES = ("variant", "seed", "hash")
_BAR_LETTERS = 30
_MOST_TABLE_ROWS = 60


class Sweep(list[dict[str, Any]]):
    """The list that `mindstack.sweep` returns, with a dict for each run. All the dicts have the same keys. A notebook
    shows each variant's means.
    """

    _axes: Sequence[str] = ()  # The columns that tell the points of a grid apart.

    def column(self, name: str) -> dict[str, list[Any]]:
        """Returns a dict that maps each variant's name to its values in one column, in the order of the seeds."""
        if self and name not in self[0]:
            raise ArgumentError(f"there is no column '{name}'; there are {', '.join(self[0])}")
        values: dict[str, list[Any]] = {}
        for row in self:
            values.setdefault(row["variant"], []).append(row[name])
        return values

    def plot(self, name: str) -> Plot:
        """Returns a Plot of one column's cumulative distribution, with a line for each variant."""
        if not self._is_numeric(name):
            raise ArgumentError(f"the column '{name}' does not hold numbers, so it cannot be plotted")
        known = {variant: _finite(values) for variant, values in self.column(name).items()}
        columns = {variant: np.sort(values) for variant, values in known.items() if values}
        low, high = (
            min((it[0] for it in columns.values()), default=0),
            max((it[-1] for it in columns.values()), default=0),
        )
        lines = {}
        for variant, values in columns.items():
            steps, counts = np.unique(values, return_counts=True)
            shares = np.concatenate([[0], np.cumsum(counts) / len(values)])
            lines[variant] = (np.concatenate([[low], steps.repeat(2), [high]]), shares.repeat(2))
        return Plot(lines, name, "share of runs at or below")

    def to_frame(self) -> Any:
        """Returns the rows as a pandas DataFrame."""
        return data_frame(self, list(self[0]) if self else _NOT_OUTCOMES)

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        outcomes = [name for name in self[0] if name not in (*_NOT_OUTCOMES, *self._axes) and self._is_numeric(name)]
        names = [name for name in outcomes if any(row[name] for row in self)]
        means = [list(map(_mean_and_error, self.column(name).values())) for name in names]
        caption = f"Mean ± standard error, from {len(self):,} runs"
        if not self._axes:
            rows = [[name, *cells] for name, cells in zip(names, means, strict=True)]
            return html_table(["", *self.column("seed")], rows, caption)
        # A grid has many variants with long names, so each gets a row.
        labels = [[str(_rounded(values[0])) for values in self.column(name).values()] for name in self._axes]
        if len(labels[0]) > _MOST_TABLE_ROWS:
            caption += f"; the first {_MOST_TABLE_ROWS} of {len(labels[0]):,} variants"
        return html_table([*self._axes, *names], islice(zip(*labels, *means, strict=True), _MOST_TABLE_ROWS), caption)

    def _is_numeric(self, name: str) -> bool:
        return all(it is None or isinstance(it, numbers.Real) for part in self.column(name).values() for it in part)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Otherwise a notebook would store the text of every row beside the table."""
        printer.text(f"<Sweep of {len(self):,} runs>")


def _finite(values: Iterable[float | None]) -> list[float]:
    return [float(value) for value in values if value is not None and math.isfinite(value)]


def _mean_and_error(column: Sequence[float | None]) -> str:
    if not (values := _finite(column)):
        return ""
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0
    mean = statistics.fmean(values)
    # Sums of tick lengths differ in their last digits.
    spread = f" ± {_digits(error, 2)}" if error > abs(mean) * 1e-6 else ""
    return _digits(mean, 4) + spread + (f" ({len(values)} of {len(column)} runs)" if len(values) < len(column) else "")


def _digits(number: float, count: int) -> str:
    """So that a head count reads 120, and not 1.2e+02."""
    return f"{float(f'{number:.{count}g}'):g}"


def sweep(
    scene: StrPath | Library,
    variants: Mapping[str, Variant] | Iterable[Mapping[str, Any]] | None = None,
    seeds: SupportsIndex | Iterable[int] = 1,
    executor: Executor | None = None,
    *,
    grid: Mapping[str, Iterable[Any]] | None = None,
    model: Model | None = None,
    measure: Measure | None = None,
    seconds: float | None = None,
    name: str = "",
    progress: bool | Progress | None = None,
) -> Sweep:
    """Runs a scene once for each variant and seed, in parallel. A variant is one tuning of the definitions. Returns a
    Sweep with a row for each run, ordered by variant and then by seed.

    The arguments are:

        scene, name: As for a Sandbox. With a `model`, the definitions do not need a scene.
        variants: A dict that maps each variant's name to its overrides for `Library.variant`, or to a whole Library. It
            may also be a list of overrides, and each variant is then named after its overrides.
        seeds: The seeds, or a number of seeds counted from 0. A sweep can have up to 1,000,000 runs.
        executor: A `concurrent.futures` executor, which the sweep leaves open. The default is a process for each core,
            or threads inside a daemonic process. The results do not depend on the executor.
        grid: The values to try for each key, as a list or as a dict by label. Every variant is run with every
            combination. A key with a dot is the path of an override, and any other is a keyword argument of the model.
        model: A function `model(library, seed)` that does one run with its own World and loop, instead of a Sandbox.
            Without a `measure`, it must return the columns.
        measure: A function that takes the finished Sandbox, or the model's result. It returns a dict of columns, or a
            number for the column "measure". It may also be a dict with a function for each column.
        seconds: The length of each run of a scene. The default is the scene's length.
        progress: Whether to draw a progress bar, or a function that receives the fraction done. By default, a terminal
            or a notebook gets a bar.

    Each row has `variant`, each key of the grid, `seed`, and the measured columns. The row of a scene also has the
    run's Summary: `seconds`, `hash`, each count, "state.NAME" and "activity.NAME".
    """
    _check_arguments(executor, model, measure, seconds is not None or bool(name))
    bases = _libraries(scene if isinstance(scene, Library) else scene_library(scene), variants)
    points = Grid({} if grid is None else grid, model, MAX_RUNS)
    chosen = _seeds(seeds, MAX_RUNS // (len(bases) * points.size))
    setups = [
        Setup(labels, library, parameters, model, measure, name, seconds)
        for labels, library, parameters in _crossed(bases, points, variants is not None)
    ]
    if model is None:
        # A mistake is told before any worker starts. A model may yet add to its Library, so only it can link that.
        for setup in setups:
            with noting(f"in variant '{setup.labels['variant']}'"):
                Sandbox(setup.library, name=name, narrate=False)
    rows = _rows(setups, chosen, _run_all(setups, chosen, executor, progress))
    if model is None and (faulty := [row for row in rows if row["faults"]]):
        first = f"seed {faulty[0]['seed']} of variant '{faulty[0]['variant']}'"
        count = f"{len(faulty)} of {len(rows)} runs"
        warn(f"agents had faults in {count}; a Sandbox's story tells those of {first}", AgentWarning)
    return rows


def _check_arguments(executor: object, model: object, measure: object, has_scene_options: bool) -> None:
    if executor is not None and not isinstance(executor, Executor):
        advice = "for Dask, pass client.get_executor()"
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.80}; {advice}")
    if model is not None and not callable(model):
        raise TypeError(f"model must be a function of a Library and a seed, not {model!r:.80}")
    if measure is not None and not all(map(callable, measure.values() if isinstance(measure, Mapping) else [measure])):
        raise TypeError(f"measure must be a function, or a dict of functions by column, not {measure!r:.80}")
    if model is not None and has_scene_options:
        raise ArgumentError(
            "`seconds` and `name` are for a scene; a model decides for itself what it runs, and how long"
        )


def _run_all(
    setups: Sequence[Setup], seeds: Sequence[int], executor: Executor | None, progress: bool | Progress | None
) -> list[Outcome]:
    runs = len(setups) * len(seeds)
    size = min(math.ceil(runs / _BATCHES), _LARGEST_BATCH)
    parts = [seeds[at : at + size] for at in range(0, len(seeds), size)]
    with ExitStack() as stack:
        is_ours, has_code = executor is None, any(setup.has_code for setup in setups)
        is_linked = setups[0].model is None
        executor = executor or stack.enter_context(local_workers(len(setups) * len(parts), has_code, is_linked))
        parcels = [pack(setup, executor, is_ours) for setup in setups]
        tell = progress if callable(progress) else stack.enter_context(_bar(runs, progress))
        futures = []
        for parcel in parcels:
            for part in parts:
                futures.append(submit(executor, run_batch, parcel, part))
                # After an error or Ctrl-C, what has not started never does.
                stack.callback(futures[-1].cancel)
        done = 0
        for future in as_completed(futures):
            done += len(future.result())
            tell(done / runs)
    return [outcome for future in futures for outcome in future.result()]


def _libraries(base: Library, variants: Any) -> dict[str, Library]:
    libraries = {}
    variants = [{}] if variants is None else variants
    for key, variant in variants.items() if isinstance(variants, Mapping) else ((None, it) for it in variants):
        if not isinstance(variant, Mapping) and (key is None or not isinstance(variant, Library)):
            example = "{'keen': {'archetypes.guard.sight.range': 30}}"
            advice = (
                "; for lists of values, pass grid=" if isinstance(variant, list | tuple | range | np.ndarray) else ""
            )
            raise ArgumentError(f"variants are dicts of overrides, as in {example}, but one is {variant!r:.80}{advice}")
        title = _title(variant) if key is None and isinstance(variant, Mapping) else str(key)
        if title in libraries:
            raise ArgumentError(f"two variants are called '{title}'")
        with noting(f"in variant '{title}'"):
            libraries[title] = variant if isinstance(variant, Library) else base.variant(variant)
    if not libraries:
        raise ArgumentError("a sweep needs a variant; [{}] is the scene as it is")
    return libraries


def _crossed(
    bases: Mapping[str, Library], grid: Grid, names_base: bool
) -> Iterator[tuple[dict[str, Any], Library, dict[str, Any]]]:
    """The labels, the Library and the model's parameters of each variant at each point."""
    titles = set()
    for base, library in bases.items():
        for labels, overrides, parameters in grid:
            title = base
            if labels:
                title = f"{base}, {_title(labels)}" if names_base else _title(labels)
                labels = {"base": base, **labels} if names_base else labels
            if title in titles:
                raise ArgumentError(f"two variants are called '{title}'; to name a grid's values, give a dict of them")
            titles.add(title)
            with noting(f"in variant '{title}'"):
                changed = library.variant(overrides) if overrides else library
            yield {"variant": title, **labels}, changed, parameters


def _title(overrides: Mapping[str, Any]) -> str:
    return ", ".join(f"{path}={_rounded(value)}" for path, value in overrides.items()) or "unchanged"


def _rounded(value: Any) -> Any:
    """A step of `np.linspace` is called 0.6, and not 0.6000000000000001."""
    return float(f"{value:.14g}") if isinstance(value, float) else value


def _seeds(seeds: Any, most: int) -> list[int]:
    given = seeds if np.iterable(seeds) else range(min(whole_number(seeds, "seeds"), most + 1))
    chosen = list(islice(given, most + 1))
    if len(chosen) > most:
        raise LimitError(f"a sweep has at most {MAX_RUNS:,} runs; split the seeds or the grid among several")
    if not chosen:
        raise ArgumentError("a sweep needs at least one seed")
    return [whole_number(seed, "a seed") for seed in chosen]


def _rows(setups: Sequence[Setup], seeds: Sequence[int], outcomes: Sequence[Outcome]) -> Sweep:
    """A State that a run never reached had 0 seconds of it, but what a run did not measure is not known."""
    names = dict.fromkeys(name for outcome in outcomes for name in outcome.summary)
    timed = [name for kind in ("state.", "activity.") for name in sorted(names) if name.startswith(kind)]
    blank: dict[str, Any] = dict.fromkeys(name for outcome in outcomes for name in outcome.measured)
    blank |= dict.fromkeys([*(name for name in names if name not in timed), *timed], 0.0)
    heads = ({**setup.labels, "seed": seed} for setup in setups for seed in seeds)
    rows = Sweep(head | blank | it.summary | it.measured for head, it in zip(heads, outcomes, strict=True))
    rows._axes = [name for name in setups[0].labels if name != "variant"]
    return rows


@contextmanager
def _bar(runs: int, wanted: bool | None) -> Iterator[Progress]:
    # Having imported ipykernel is not the same as running in it.
    ipython = sys.modules.get("IPython")
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    # A notebook shows standard error as a problem.
    stream = sys.stdout if in_notebook else sys.stderr
    if not (in_notebook or (stream is not None and stream.isatty()) if wanted is None else wanted):
        yield lambda _: None
        return
    start = time.monotonic()

    def draw(fraction: float) -> None:
        bar = "#" * int(fraction * _BAR_LETTERS)
        count = f"{round(fraction * runs):,} of {runs:,} runs, {time.monotonic() - start:.0f} s"
        print(f"\r[{bar:.<{_BAR_LETTERS}}] {count}", end="", file=stream, flush=True)

    draw(0)
    try:
        yield draw
    finally:
        print(file=stream)
