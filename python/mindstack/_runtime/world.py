"""The World: agents and their time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._values.arrays import numbers, vectors, whole_number, whole_numbers
from .._values.definitions import MAX_SAVE_BYTES, StrPath, read_file
from .._values.errors import ArgumentError, DefinitionWarning, Diagnostic, warn
from .._values.records import Axis, Event, LoadReport, Rules, Settings, Stance
from .._values.rows import COMMANDS, QUERIES, TRACE, Ids, NeighborTable, Rows, ids_from
from .._values.tables import data_frame
from .._values.vectors import VectorLike
from .agent import Agent, AgentLike, Agents
from .bulk import Bulk
from .host import OnEvent, QueryCallback
from .library import Library

_ALL = 2**63


class Snapshot:
    """A World at one moment, from `World.snapshot`. It fits only that World, until it reloads or loads a save."""

    def __init__(self) -> None:
        self._native = _core.Snapshot()

    @property
    def size(self) -> int:
        """In bytes."""
        return self._native.size()


class World(Bulk):
    """Agents and their time. Making one links the library, and raises DefinitionError with every unknown name.

    One thread may use it at a time, and its hooks may not call it. It can be pickled and deep-copied.

    These are part of a save:
        seed: of every agent's random stream.
        rules: how Machines run: "standard", or "oolite" for what that game's code does.
        up, units_per_metre: the host's up axis and unit. Definitions are in metres.
        update_interval: seconds between a Machine's updates.
        step_budget: handlers and State changes allowed in one think, spawn or chain of priority messages.
        max_commands, max_events: how many may wait undrained.
        max_neighbor_entries: in all the neighbor lists of one tick.
        buffered_queries: sight and sound queries wait for `drain_queries`.

    These are not:
        threads: from 1 to 256; it changes no result. With Python States, Tasks or commands, agents think on one.
        answer_queries: takes rows as from `drain_queries`, and returns a fraction from 0 to 1 for each.
        on_event: what a fault or a refused request does, beside waiting for `drain_events`. "warn" gives an
            AgentWarning once for each, "raise" an AgentError when the call has finished, and "keep" nothing.
    """

    def __init__(
        self,
        library: Library | None = None,
        *,
        seed: int = 0,
        threads: int = 1,
        rules: Rules = "standard",
        up: Axis = "z",
        units_per_metre: float = 1,
        update_interval: float = 0.125,
        step_budget: int = 10_000,
        max_commands: int = 4_000_000,
        max_events: int = 10_000,
        max_neighbor_entries: int = 200_000_000,
        buffered_queries: bool = False,
        answer_queries: QueryCallback | None = None,
        on_event: OnEvent = "warn",
    ) -> None:
        limits = {
            "step_budget": step_budget,
            "max_commands": max_commands,
            "max_events": max_events,
            "max_neighbor_entries": max_neighbor_entries,
        }
        checked = [whole_number(limit, name, 32) for name, limit in limits.items()]
        settings = (whole_number(seed, "seed"), rules, up, units_per_metre, update_interval, *checked, buffered_queries)
        self._prepare(Library() if library is None else library, threads, answer_queries, on_event)
        with self._library._placing_errors():
            self._native.create(self._library._native, settings, self._threads, answer_queries is not None)
        self._warn_of_linking()

    def close(self) -> None:
        """Ends it now, as losing the last reference would: every State exits, agent by agent, each from the top."""
        self._native.close(self)

    def __del__(self) -> None:
        if hasattr(self, "_native"):
            self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def library(self) -> Library:
        return self._library

    @property
    def settings(self) -> Settings:
        return Settings(*self._native.settings())

    @property
    def warnings(self) -> list[Diagnostic]:
        """From linking. Each has also been given as a DefinitionWarning."""
        return [Diagnostic(*fields) for fields in self._native.warnings()]

    @property
    def time(self) -> float:
        """Seconds."""
        return self._native.time()

    def tick(self, dt: float) -> None:
        """Advances the clock by `dt` seconds, and has every agent that is due think once.

        If hooks raise, the tick finishes and then raises the first exception. Ctrl-C skips the Python thinks that are
        left. If no Python hook can run, other threads run meanwhile.
        """
        self._native.tick(dt)

    # Agents

    def spawn(
        self,
        archetype: str | None = None,
        *,
        position: VectorLike = (0, 0, 0),
        facing: VectorLike | None = None,
        key: int = 0,
        tags: Iterable[str] = (),
        faction: str | None = None,
        values: Mapping[str, float] | None = None,
        route: ArrayLike = (),
    ) -> Agent:
        """Adds an agent, and enters its first State. `archetype` may also name a State, or be None for no Mind.

        `key` is the host's own number for it, which no two live agents share, and seeds its random stream.
        """
        spawn = (position, facing, whole_number(key, "key"), *_traits(tags, faction, values, route))
        return Agent(self, self._native.spawn(archetype, spawn))

    def spawn_many(
        self,
        archetype: str | None = None,
        count: int | None = None,
        *,
        positions: ArrayLike | None = None,
        facings: ArrayLike | None = None,
        keys: Iterable[int] | None = None,
        tags: Iterable[str] = (),
        faction: str | None = None,
        values: Mapping[str, float] | None = None,
        route: ArrayLike = (),
    ) -> Ids:
        """Spawns `count` agents, or one for each position or key, and returns their ids."""
        key_column = None if keys is None else whole_numbers(keys, "keys")
        if count is None and key_column is None and positions is None:
            raise ArgumentError("spawn_many needs a count, positions or keys")
        if count is None:
            count = len(key_column if key_column is not None else vectors(np.asarray(positions), "positions"))
        ids = np.zeros(whole_number(count, "count", 32), np.uint64)
        if key_column is not None and len(key_column) != count:
            raise ArgumentError(f"there are {count} agents, but {len(key_column)} keys")
        self._native.spawn_many(
            archetype,
            ((0, 0, 0), None, 0, *_traits(tags, faction, values, route)),
            ids,
            b"" if positions is None else vectors(positions, "positions", count),
            b"" if facings is None else vectors(facings, "facings", count),
            b"" if key_column is None else key_column,
        )
        return ids

    def agent(self, id: AgentLike) -> Agent:
        """The handle for an id, as from a bulk array."""
        return Agent(self, self._id(id))

    def agents(self) -> list[Agent]:
        """All that are alive."""
        return self._handles(self._native.agents())

    def find(self, key: int) -> Agent | None:
        """The agent with that key."""
        return self._handle(self._native.find(whole_number(key, "key")))

    def __len__(self) -> int:
        return self._native.agent_count()

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Agent]:
        return iter(self.agents())

    def __contains__(self, agent: AgentLike) -> bool:
        is_foreign = isinstance(agent, Agent) and agent.world is not self
        return not is_foreign and self._native.is_alive(self._id(agent))

    @property
    def value_names(self) -> list[str]:
        return [self._text(symbol) for symbol in self._native.value_names()]

    def stance(self, faction: str, towards: str) -> Stance:
        return self._native.stance(faction, towards)

    def set_stance(self, faction: str, towards: str, stance: Stance) -> None:
        """In one direction only."""
        self._native.set_stance(faction, towards, stance)

    def neighbors(self, agent: AgentLike) -> list[Agent]:
        """Its neighbor list, as things stand now."""
        return self.agent(agent).neighbors()

    def all_neighbors(self) -> NeighborTable:
        """Every agent's neighbor list, as things stand now."""
        agents, offsets, neighbors = self._native.all_neighbors()
        return NeighborTable(ids_from(agents), np.frombuffer(offsets, np.uint32), ids_from(neighbors))

    def agents_around(self, position: VectorLike, radius: float, tag: str | None = None) -> Ids:
        """Those nearer to `position` than `radius`, in the host's units; with a `tag`, only those that have it."""
        return ids_from(self._native.agents_around(position, radius, tag))

    # The host's part

    def drain_commands(self, most: int = _ALL) -> Rows:
        """The oldest rows for the host, as a structured array that is the caller's own.

        Its columns are agent, key, name, text, task, subject, subject_key, number, position, kind (a CommandKind) and
        has_position. `text` and `decode` turn its symbols into names.
        """
        return np.frombuffer(self._native.drain_commands(whole_number(most, "most")), COMMANDS.dtype)

    def drain_queries(self, most: int = _ALL) -> Rows:
        """Questions of how much of a sight or a sound gets from one point to another, for `answer_queries`.

        The columns are id, agent, key, subject, subject_key, from, to and kind (a QueryKind).
        """
        return np.frombuffer(self._native.drain_queries(whole_number(most, "most")), QUERIES.dtype)

    def drain_events(self, most: int = _ALL) -> list[Event]:
        """The oldest faults, refusals and other events."""
        kept = self._events[: whole_number(most, "most")]
        fresh = [Event(*fields) for fields in self._native.drain_events(most - len(kept))]
        del self._events[: len(kept)]
        return kept + fresh

    @property
    def waiting_commands(self) -> int:
        return self._native.waiting_commands()

    @property
    def waiting_queries(self) -> int:
        return self._native.waiting_queries()

    @property
    def waiting_events(self) -> int:
        return self._native.waiting_events() + len(self._events)

    def finish_task(self, task: int | Iterable[int], outcome: Literal["succeeded", "failed"] = "succeeded") -> None:
        """Reports how a host task ended, or many. Its State hears at the next think. A late report is ignored."""
        self._native.finish_tasks(whole_numbers(task, "tasks"), outcome)

    def open_host_tasks(self) -> Rows:
        """A TASK_START row for each host task under way, and then TASK_SUSPEND if it is covered: to resume a save."""
        return np.frombuffer(self._native.open_host_tasks(), COMMANDS.dtype)

    def answer_queries(self, ids: Iterable[int], fractions: ArrayLike) -> None:
        """Fractions are from 0 (blocked) to 1 (clear). A late answer is ignored."""
        column = whole_numbers(ids, "ids")
        self._native.answer_queries(column, numbers(fractions, "fractions", len(column)))

    def make_sound(
        self,
        position: VectorLike,
        loudness: float,
        *,
        source: AgentLike | None = None,
        kind: str = "sound",
        incident: int = 0,
    ) -> None:
        """A noise in decibels, heard in the next tick. One with a `source` alerts only those who count it a threat."""
        self._native.make_sound(position, loudness, self._id(source), kind, incident)

    def fix_draws(self, *, roll: int | None = None, fraction: float | None = None) -> None:
        """For tests: `rollD: n` gives 1 + roll mod n, and `randomPauseAI: a b` pauses for a + (b - a) * fraction."""
        self._native.fix_draws((None if roll is None else whole_number(roll, "roll", 32), fraction))

    # Tracing

    def start_tracing(self, *, capacity: int = 100_000, agents: Agents | None = None) -> None:
        """Keeps the latest `capacity` records of `agents`; with None, of all, and of those spawned later."""
        ids = b"" if agents is None else self._ids(agents)
        if agents is not None and len(ids) == 0:
            raise ArgumentError("there are no agents to trace; for all, leave them out")
        self._native.start_tracing(whole_number(capacity, "capacity"), ids)

    def stop_tracing(self) -> None:
        """The records stay."""
        self._native.stop_tracing()

    @property
    def trace_count(self) -> int:
        """How many records there have been, kept or not."""
        return self._native.trace_count()

    def trace(self, skip: int = 0) -> Rows:
        """The kept records that came after the first `skip` of `trace_count`, oldest first.

        The columns are time, agent, key, name, detail, cause, where, subject, number, position and kind (a TraceKind).
        """
        return np.frombuffer(self._native.trace(whole_number(skip, "skip")), TRACE.dtype)

    def trace_frame(self, skip: int = 0) -> Any:
        """`trace` as a pandas DataFrame, with names and kinds as text."""
        columns = dict.fromkeys(["time", "agent", "kind", *(TRACE.dtype.names or ())])
        return data_frame(self.decode(self.trace(skip)), list(columns))

    # Saving. Loading runs no hooks, and one that is refused leaves the World as it was.

    def save(self) -> bytes:
        """All that decides what happens next, and the undrained rows."""
        return self._saving(self._native.save)

    def save_file(self, path: StrPath) -> None:
        """Written whole or not at all."""
        self._saving(self._native.save_file, os.fsencode(path))

    @classmethod
    def load(
        cls,
        library: Library,
        save: bytes | StrPath,
        *,
        threads: int = 1,
        answer_queries: QueryCallback | None = None,
        on_event: OnEvent = "warn",
    ) -> Self:
        """A new World from what `save` returned, or from the path of a file. Its agents keep their ids."""
        world = cls.__new__(cls)
        world._open_save(_save_bytes(save), library, threads, answer_queries, on_event)
        world._warn_of_linking()
        world._warn_of_drops()
        return world

    def load_in_place(self, save: bytes | StrPath) -> LoadReport:
        """Replaces this World's agents, time and settings with a save's, under the library's present definitions."""
        return self._relink(self._native.load_in_place, _save_bytes(save))

    def reload(self) -> LoadReport:
        """Adopts the library's present definitions. Python States and Tasks are made again through save and restore."""
        with self._library._placing_errors():
            return self._saving(self._relink, self._native.reload)

    def reload_from(self, library: Library) -> LoadReport:
        """The same with another Library's definitions, such as a variant's. That is `library` from then on."""
        if not isinstance(library, Library):
            raise TypeError(f"reload_from takes a mindstack.Library, not {library!r:.80}")

        def adopt() -> None:
            adopted: list[bool] = []
            # The States that are made meanwhile are those of the new Library.
            previous, self._library = self._library, library
            self._native.runs_python |= bool(library._hooks)
            try:
                self._native.reload_from(library._native, adopted)
            finally:
                if adopted:
                    self._note_library()
                else:
                    self._library = previous

        with library._placing_errors():
            return self._saving(self._relink, adopt)

    @property
    def load_report(self) -> LoadReport:
        """Of the latest load, reload or import."""
        return LoadReport(*self._native.load_report())

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """For rollback with `restore`. A Snapshot that is used again keeps its memory."""
        into = into or Snapshot()
        self._saving(self._native.snapshot, into._native)
        return into

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes a Snapshot, not {type(snapshot).__name__}; for a save, use load_in_place")
        self._native.restore(snapshot._native)

    def state_hash(self) -> int:
        """Of all that decides what happens next. It can be compared within one release."""
        return self._native.state_hash()

    def first_difference(self, other: "World") -> str | None:
        """The first agent and field in which the Worlds differ, in words; None if their hashes are equal."""
        return self._native.first_difference(other._native)

    def export_agents(self, agents: Agents) -> bytes:
        """Each needs a key, by which references to it and from it survive. They stay in this World."""
        return self._saving(self._native.export_agents, self._ids(agents))

    def import_agents(self, group: bytes) -> Ids:
        """Returns their new ids. Their timers go on from where they were. Refused if one of their keys is in use."""
        ids = ids_from(self._native.import_agents(group))
        self._warn_of_drops()
        return ids

    def __getstate__(self) -> dict[str, Any]:
        linked, present = self._linked_edition, self._library._edition()
        return {
            # One that has changed since linking is built again, so that the copy loads under the old definitions.
            "library": self._library if present.changes == linked.changes else Library(),
            "steps": (linked.state, present.state),
            "save": self.save(),
            "options": (self._threads, self._answer_queries, self._on_event),
            "events": self._events.copy(),
            "attributes": vars(self).copy(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        library, (linked_steps, all_steps) = state["library"], state["steps"]
        library.__setstate__(linked_steps)
        vars(self).update(state["attributes"])
        self._open_save(state["save"], library, *state["options"])
        self._events = state["events"] + self._events
        library.__setstate__(all_steps)

    def _open_save(self, save: bytes, library: Library, *options: Any) -> None:
        self._prepare(library, *options)
        self._native.create_from_save(library._native, save, self._threads, self._answer_queries is not None)

    def _relink(self, relink: Any, *arguments: bytes) -> LoadReport:
        earlier = self.warnings
        # A hook's exception may come out of a call that has relinked all the same.
        self._native.runs_python |= bool(self._library._hooks)
        relink(*arguments)
        self._note_library()
        self._warn_of_linking(earlier)
        return self.load_report

    def _warn_of_linking(self, known: Iterable[Diagnostic] = ()) -> None:
        known = set(known)
        for warning in self.warnings:
            if warning not in known:
                warn(str(warning), DefinitionWarning)

    def _warn_of_drops(self) -> None:
        if (report := self.load_report).states_dropped:
            warn("\n".join(["the definitions have changed since the save:", *report.notes]), DefinitionWarning)


def _traits(
    tags: Iterable[str], faction: str | None, values: Mapping[str, float] | None, route: ArrayLike
) -> tuple[Any, ...]:
    points = [] if isinstance(route, tuple) and not route else vectors(route, "a route").tolist()
    tags, values = [tags] if isinstance(tags, str) else list(tags), values or {}
    faction = "" if faction is None else faction
    for name in (*tags, faction, *values):
        if not isinstance(name, str):
            raise TypeError(f"a name must be a str, not {name!r:.80}")
        name.encode()  # It raises for a lone surrogate.
    return tags, faction, list(values.items()), points


def _save_bytes(save: bytes | StrPath) -> bytes:
    return read_file(save, MAX_SAVE_BYTES)[1] if isinstance(save, str | os.PathLike) else save
