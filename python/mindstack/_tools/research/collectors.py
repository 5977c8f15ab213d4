"""Time series of a World and of its agents."""

import copy
import math
import numbers
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._runtime.world import World
from ..._values.errors import ArgumentError
from ..._values.rows import Ids
from ..._values.tables import data_frame, import_pandas
from ..plots import Plot
from .runs import noting, plain

AgentMeasure: TypeAlias = str | Callable[[World, Ids], ArrayLike]

_AXES = ("x", "y", "z")
_STATE_FIELDS = {"state": "name", "activity": "activity"}
# Sums of tick lengths fall short of a round time in their last digits.
_SLACK = 1e-6


class _Census(NamedTuple):
    """Some agents at one time, in the order of their ids. `tags` has a row for each, and a column for each tag."""

    time: float
    ids: Ids
    tags: NDArray[np.bool_]

    def without(self, other: "_Census", time: float) -> "_Census":
        rows = ~np.isin(self.ids, other.ids, assume_unique=True)
        return _Census(time, self.ids[rows], self.tags[rows])


class Collector:
    """Collects time series from one run of a World, and returns them as pandas DataFrames. Collecting does not change
    what the agents do. Only one thread may use a Collector at a time.
    """

    def __init__(
        self,
        *,
        world: Mapping[str, Callable[[World], Any]] | None = None,
        agents: Mapping[str, AgentMeasure] | Iterable[str] = (),
        tags: Iterable[str] = (),
        interval: float = 0,
        agent_interval: float | None = None,
    ) -> None:
        """Creates a Collector, whose arguments say what to measure and how often.

        The arguments are:

            world: Columns about the whole World, as a dict of functions that take the World.
            agents: Columns about each agent, as a list, or as a dict if you want to name them. Each is a value's name,
                an expression, or one of "x", "y", "z", "key", "faction", "state" and "activity". In a dict, it may also
                be a `function(world, ids)` that returns an item for each id.
            tags: The tags for which agents, births and deaths are counted separately.
            interval: The seconds between rows, or 0 for a row at every sample.
            agent_interval: The seconds between the agents' rows, which are all kept in memory. The default is
                `interval`.
        """
        if world is not None and not (isinstance(world, Mapping) and all(map(callable, world.values()))):
            raise TypeError(f"world must be a dict of functions by column, not {world!r:.80}; `sample` takes the World")
        self._world_measures = dict(world or {})
        listed = [agents] if isinstance(agents, str) else agents
        self._agent_measures = dict(listed) if isinstance(listed, Mapping) else {name: name for name in listed}
        for name, measure in self._agent_measures.items():
            if not isinstance(name, str) or not (isinstance(measure, str) or callable(measure)):
                raise TypeError(
                    f"agents must be a list of texts, or a dict of texts or functions; one is {measure!r:.80}"
                )
        self._tags = [tags] if isinstance(tags, str) else list(tags)
        self._counted = ["agents", "births", "deaths"]
        self._counted += [f"{prefix}{tag}" for tag in self._tags for prefix in ("", "births.", "deaths.")]
        _require_distinct(["time", *self._counted, *self._world_measures])
        _require_distinct(["time", "agent", "born", "died", *self._tags])
        _require_distinct(["time", "agent", *self._tags, *self._agent_measures])
        self._intervals = interval, interval if agent_interval is None else agent_interval
        if not all(0 <= seconds < math.inf for seconds in self._intervals):
            raise ArgumentError("a collector's intervals must be finite, and at least 0")
        self._first: _Census | None = None
        self._latest: _Census | None = None
        self._births: list[_Census] = []
        self._deaths: list[_Census] = []
        self._changes_reported = 0
        self._world_rows: list[dict[str, Any]] = []
        self._agent_rows: list[tuple[_Census, dict[str, NDArray[Any]]]] = []

    def sample(self, world: World) -> None:
        """Measures the World as it is now. Call it once at the start, and again after each tick.

        Births and deaths are found at every call, so an agent that is born and dies between two calls is not counted.
        If one of your functions raises an exception, nothing from that sample is kept.
        """
        if not isinstance(world, World):
            raise TypeError(f"sample takes a World, not {world!r:.80}; that of a Sandbox is its `world`")
        now = self._census(world)
        before = self._latest or now
        if now.time < before.time:
            raise ArgumentError(
                f"the time went back from {before.time:g} to {now.time:g}; make a Collector for each run"
            )
        row = columns = None
        if self._is_due(now.time, before.time, self._intervals[0]):
            row = {f"world.{name}": value for name, value in world.world_values.items()}
            for name, measure in self._world_measures.items():
                with noting(f"in the Collector's column '{name}', at {now.time:g} s"):
                    row[name] = plain(copy.copy(measure(world)))  # The host may write to its array again.
        if self._agent_measures and self._is_due(now.time, before.time, self._intervals[1]):
            columns = {}
            for name, column in self._agent_measures.items():
                with noting(f"in the Collector's column '{name}', at {now.time:g} s"):
                    columns[name] = _read(world, now.ids, column)

        if not np.array_equal(now.ids, before.ids):
            self._births.append(now.without(before, now.time))
            self._deaths.append(before.without(now, now.time))
        self._first, self._latest = self._first or now, now
        if row is not None:
            self._world_rows.append({"time": now.time, **self._counts(now), **row})
            self._changes_reported = len(self._births)
        if columns is not None:
            self._agent_rows.append((now, columns))

    def world_frame(self) -> Any:
        """Returns a pandas DataFrame with a row for each time. Its first columns are `time`, `agents`, and the `births`
        and `deaths` since the previous row.

        Then come "TAG", "births.TAG" and "deaths.TAG" for each tag, "world.NAME" for each world value, and your `world`
        columns.
        """
        return data_frame(self._world_rows, self._world_columns())

    def agent_frame(self) -> Any:
        """Returns a pandas DataFrame with a row for each time and living agent. The columns are `time`, `agent`, one
        for each tag, and your `agents` columns.
        """
        if not self._agent_measures:
            raise ArgumentError(
                "no columns of agents were collected; name them, as in Collector(agents=['x', 'state'])"
            )
        pandas = import_pandas()
        frame = self._frame_of([census for census, _ in self._agent_rows], "time")
        for name in self._agent_measures:
            # The type of an empty column says nothing.
            column = np.concatenate([columns[name] for it, columns in self._agent_rows if len(it.ids)] or [np.empty(0)])
            frame[name] = pandas.Categorical(column) if column.dtype.kind == "U" else column
        return frame

    def life_frame(self) -> Any:
        """Returns a pandas DataFrame with a row for each agent. The columns are `agent`, `born`, `died`, and whether it
        had each tag when it was first seen.

        The times are those of the samples that saw the change. A time before the first sample or after the last is NaN.
        """
        founders = [] if self._first is None else [self._first._replace(time=math.nan)]
        lives = self._frame_of([*founders, *self._births], "born")
        deaths = self._frame_of(self._deaths, "died")[["agent", "died"]]
        # A rollback may bring an agent back, for another life.
        for frame in (lives, deaths):
            frame["time"] = frame.groupby("agent").cumcount()
        return lives.merge(deaths, how="left", on=["agent", "time"])[["agent", "born", "died", *self._tags]]

    def plot(self, *names: str) -> Plot:
        """Returns a Plot of columns of `world_frame` over time. By default, it plots the count of each tag, or of all
        agents if there are no tags.
        """
        if not self._world_rows:
            raise ArgumentError("there is nothing to plot before the first sample")
        known, lines = self._world_columns(), {}
        times = np.array([row["time"] for row in self._world_rows])
        for name in names or self._tags or ["agents"]:
            if name not in known:
                raise ArgumentError(f"there is no column '{name}'; there are {', '.join(known)}")
            column = [row.get(name) for row in self._world_rows]
            if not all(it is None or isinstance(it, numbers.Real) for it in column):
                raise ArgumentError(f"the column '{name}' does not hold numbers, so it cannot be plotted")
            values = np.array(column, float)
            lines[name] = times[np.isfinite(values)], values[np.isfinite(values)]
        return Plot(lines, "seconds")

    def __repr__(self) -> str:
        return f"<Collector of {len(self._world_rows):,} times>"

    def _census(self, world: World) -> _Census:
        ids = np.sort(world.ids())
        ids.flags.writeable = False  # The user's measures are given it.
        tags = np.empty((len(ids), len(self._tags)), np.bool_)
        for column, tag in enumerate(self._tags):
            tags[:, column] = world.have_tag(ids, tag)
        return _Census(world.time, ids, tags)

    def _is_due(self, time: float, before: float, interval: float) -> bool:
        if self._first is None or interval == 0:
            return True
        start = self._first.time - _SLACK
        return (time - start) // interval > (before - start) // interval

    def _counts(self, now: _Census) -> dict[str, int]:
        groups = [now], self._births[self._changes_reported :], self._deaths[self._changes_reported :]
        counts = [sum(len(it.ids) for it in group) for group in groups]
        for column in range(len(self._tags)):
            counts += [sum(int(np.count_nonzero(it.tags[:, column])) for it in group) for group in groups]
        return dict(zip(self._counted, counts, strict=True))

    def _world_columns(self) -> list[str]:
        found = dict.fromkeys(name for row in self._world_rows for name in row)
        return list(found) or ["time", *self._counted, *self._world_measures]

    def _frame_of(self, censuses: list[_Census], time: str) -> Any:
        parts = [_Census(0.0, np.empty(0, np.uint64), np.empty((0, len(self._tags)), np.bool_)), *censuses]
        times = np.repeat([it.time for it in parts], [len(it.ids) for it in parts])
        tags = dict(zip(self._tags, np.concatenate([it.tags for it in parts]).T, strict=True))
        return import_pandas().DataFrame({time: times, "agent": np.concatenate([it.ids for it in parts]), **tags})


def _require_distinct(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ArgumentError(f"two of the Collector's columns would be called '{name}'")


def _read(world: World, ids: Ids, measure: AgentMeasure) -> NDArray[Any]:
    if callable(measure):
        column = np.array(measure(world, ids))  # A copy, since the host may write to its array again.
        if column.shape != ids.shape:
            raise ArgumentError(f"there are {len(ids)} agents, but the function returned the shape {column.shape}")
        return column
    if measure in world.value_names:
        return world.values(ids, measure)
    if measure in _AXES:
        return world.positions(ids)[:, _AXES.index(measure)].copy()
    if measure in _STATE_FIELDS:
        return world.text(world.top_states(ids)[_STATE_FIELDS[measure]])
    if measure == "faction":
        return world.text(world.factions(ids))
    return world.keys(ids) if measure == "key" else world.evaluate(ids, measure)
