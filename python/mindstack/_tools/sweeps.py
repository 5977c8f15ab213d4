"""Running a scene for many variants and seeds."""

import math
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from .._runtime.library import Library
from .._values.arrays import whole_number
from .._values.definitions import StrPath
from .._values.errors import AgentWarning, ArgumentError, LimitError, warn
from .._values.tables import data_frame, html_table
from .plots import Plot
from .sandbox import Sandbox, Summary, scene_library
from .workers import call_with, local_workers, pack

Variant: TypeAlias = Mapping[str, Any] | Library
Progress: TypeAlias = Callable[[float], object]

MAX_RUNS = 1_000_000
# A batch pays once for sending and linking its Library. Many of them keep all workers busy, and the bar moving.
_BATCHES = 64
_LARGEST_BATCH = 100
_NOT_OUTCOMES = ("variant", "seed", "hash")
_BAR_LETTERS = 30


class Sweep(list[dict[str, Any]]):
    """The rows of `mindstack.sweep`, which all have the same keys. A notebook shows each variant's means."""

    def column(self, name: str) -> dict[str, list[Any]]:
        """By variant, in the order of the seeds."""
        if self and name not in self[0]:
            raise ArgumentError(f"there is no column '{name}'; there are {', '.join(self[0])}")
        values: dict[str, list[Any]] = {}
        for row in self:
            values.setdefault(row["variant"], []).append(row[name])
        return values

    def plot(self, name: str) -> Plot:
        """For each variant, the share of its runs in which the column is at most so much."""
        columns = {variant: np.sort(values) for variant, values in self.column(name).items()}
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
        """As a pandas DataFrame."""
        return data_frame(self, list(self[0]) if self else _NOT_OUTCOMES)

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        names = [name for name in self[0] if name not in _NOT_OUTCOMES and any(row[name] for row in self)]
        rows = [[name, *map(_mean_and_error, self.column(name).values())] for name in names]
        caption = f"Mean ± standard error, from {len(self):,} runs"
        return html_table(["", *self.column("seed")], rows, caption)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Otherwise a notebook would store the text of every row beside the table."""
        printer.text(f"<Sweep of {len(self):,} runs>")


def _mean_and_error(values: Sequence[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0
    mean = statistics.fmean(values)
    # Sums of tick lengths differ in their last digits.
    return f"{mean:.4g}" + (f" ± {error:.2g}" if error > abs(mean) * 1e-6 else "")


def sweep(
    scene: StrPath | Library,
    variants: Mapping[str, Variant] | Iterable[Mapping[str, Any]],
    seeds: SupportsIndex | Iterable[int],
    executor: Executor | None = None,
    *,
    seconds: float | None = None,
    name: str = "",
    progress: bool | Progress | None = None,
) -> Sweep:
    """Runs the scene once for each variant and seed, and gives a row for each run, by variant and then by seed.

    scene, name: as for a Sandbox.
    variants: by name, the overrides for `Library.variant`, or a whole Library. A list of overrides names itself.
    seeds: the seeds, or how many, from 0. There may be 1,000,000 runs.
    executor: by default, a process for each core, or threads in a daemonic process. Another is left open. It changes
        no result.
    seconds: of each run; by default, the scene's length.
    progress: whether to draw a bar, by default in a terminal or a notebook; or a function of the fraction done.

    A row has `variant`, `seed`, and the Summary: `seconds`, `hash`, each count, "state.NAME" and "activity.NAME".
    """
    if executor is not None and not isinstance(executor, Executor):
        advice = "for Dask, pass client.get_executor()"
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.80}; {advice}")
    libraries = _libraries(scene if isinstance(scene, Library) else scene_library(scene), variants, name)
    numbers = _seeds(seeds, MAX_RUNS // len(libraries))
    runs = len(libraries) * len(numbers)
    size = min(math.ceil(runs / _BATCHES), _LARGEST_BATCH)
    batches = [(variant, numbers[at : at + size]) for variant in libraries for at in range(0, len(numbers), size)]
    with ExitStack() as stack:
        is_ours, has_hooks = executor is None, any(library._hooks for library in libraries.values())
        executor = executor or stack.enter_context(local_workers(len(batches), has_hooks))
        parcels = {variant: pack(library, executor, is_ours) for variant, library in libraries.items()}
        tell = progress if callable(progress) else stack.enter_context(_bar(runs, progress))
        futures = []
        for variant, part in batches:
            futures.append(executor.submit(call_with, _run_batch, parcels[variant], variant, part, name, seconds))
            # After an error or Ctrl-C, what has not started never does.
            stack.callback(futures[-1].cancel)
        done = 0
        for future in as_completed(futures):
            done += len(future.result())
            tell(done / runs)
    rows = _with_all_columns([row for future in futures for row in future.result()])
    if faulty := [row for row in rows if row["faults"]]:
        first = f"seed {faulty[0]['seed']} of variant '{faulty[0]['variant']}'"
        warn(
            f"agents had faults in {len(faulty)} of {runs} runs; a Sandbox's story tells those of {first}", AgentWarning
        )
    return rows


def _libraries(base: Library, variants: Any, scene: str) -> dict[str, Library]:
    """Each is tried here, so that a mistake is told before any worker starts."""
    libraries = {}
    for key, variant in variants.items() if isinstance(variants, Mapping) else ((None, it) for it in variants):
        if not isinstance(variant, Mapping) and (key is None or not isinstance(variant, Library)):
            example = "{'keen': {'archetypes.guard.sight.range': 30}}"
            raise ArgumentError(f"variants are dicts of overrides, as in {example}, but one is {variant!r:.80}")
        title = _title(variant) if key is None and isinstance(variant, Mapping) else str(key)
        if title in libraries:
            raise ArgumentError(f"two variants are called '{title}'")
        with _noting(f"in variant '{title}'"):
            libraries[title] = variant if isinstance(variant, Library) else base.variant(variant)
            Sandbox(libraries[title], name=scene, narrate=False)
    if not libraries:
        raise ArgumentError("a sweep needs a variant; [{}] is the scene as it is")
    return libraries


def _title(overrides: Mapping[str, Any]) -> str:
    return ", ".join(f"{path}={_rounded(value)}" for path, value in overrides.items()) or "unchanged"


def _rounded(value: Any) -> Any:
    """A step of `np.linspace` is called 0.6, and not 0.6000000000000001."""
    return float(f"{value:.14g}") if isinstance(value, float) else value


def _seeds(seeds: Any, most: int) -> list[int]:
    given = seeds if np.iterable(seeds) else range(min(whole_number(seeds, "seeds"), most + 1))
    numbers = list(islice(given, most + 1))
    if len(numbers) > most:
        raise LimitError(f"a sweep has at most {MAX_RUNS:,} runs; split the seeds among several")
    if not numbers:
        raise ArgumentError("a sweep needs at least one seed")
    return [whole_number(seed, "a seed") for seed in numbers]


@contextmanager
def _noting(note: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise


def _run_batch(
    library: Library, variant: str, seeds: Iterable[int], scene: str, seconds: float | None
) -> list[dict[str, Any]]:
    rows = []
    for seed in seeds:
        with _noting(f"in variant '{variant}', with seed {seed}"):
            summary = Sandbox(library, name=scene, seed=seed, narrate=False).run(seconds)
        rows.append({"variant": variant, "seed": seed, **_columns(summary)})
    return rows


def _columns(summary: Summary) -> dict[str, Any]:
    states = {f"state.{name}": seconds for name, seconds in summary.states.items()}
    activities = {f"activity.{name}": seconds for name, seconds in summary.activities.items()}
    return {"seconds": summary.seconds, "hash": summary.hash, **summary.counts, **states, **activities}


def _with_all_columns(rows: Sequence[dict[str, Any]]) -> Sweep:
    """A State that a run never reached had 0 seconds of it."""
    names = dict.fromkeys(name for row in rows for name in row)
    timed = [name for kind in ("state.", "activity.") for name in sorted(names) if name.startswith(kind)]
    blank = dict.fromkeys([*(name for name in names if name not in timed), *timed], 0.0)
    return Sweep(blank | row for row in rows)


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
