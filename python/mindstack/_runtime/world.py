"""The World: agents and their time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import numbers, vectors, whole_number, whole_numbers
from .._values.definitions import StrPath, read_file
from .._values.errors import ArgumentError, DefinitionWarning, Diagnostic, warn
from .._values.records import DEFAULT_SETTINGS, Event, LoadReport, NodeInfo, Settings
from .._values.rows import STATES, TRACE, Ids, NeighborRows, NeighborTable, Rows, ids_from
from .._values.tables import data_frame
from .._values.vectors import VectorLike
from .._values.waypoints import RouteLike, has_waypoints, waypoint_fields
from .._values.words import Axis, Rules, Stance
from . import bulk
from .agent import Agent, AgentLike, Agents, agent_or_none, agents_from, id_of, ids_of, record_from
from .bulk import Skipped
from .edits import EditCalls
from .exchange import ExchangeCalls
from .exiting import end_at_exit
from .library import Library
from .options import AnswerCallback, HostOptions, QueryCallback, settings_fields
from .owner import Owner, owner_of
from .reporting import OnEvent
from .senses import SenseCalls
from .ties import TieCalls

_DEFAULT_UNITS_PER_METRE = int(DEFAULT_SETTINGS.units_per_metre)  # The signature shows 1, not 1.0.


class Snapshot:
    """A World at one moment, from `World.snapshot`. It fits only that World, until it reloads or loads a save."""

    def __init__(self) -> None:
        self._native = _core.Snapshot()

    @property
    def size(self) -> int:
        """In bytes."""
        return self._native.size()


class World(EditCalls, ExchangeCalls, SenseCalls, TieCalls):
    """Agents and their time. Making one links the library, and raises DefinitionError with every unknown name.

    One thread may use it at a time, and its hooks may not call it, though an input may read its columns. It can be
    pickled and deep-copied.

    These are part of a save:
        seed: of every agent's random stream.
        rules: how Machines run: "standard", or "oolite" for what that game's code does.
        up, units_per_metre: the host's up axis and unit. Definitions are in metres.
        update_interval: seconds between a Machine's updates.
        step_budget: handlers and State changes allowed in one think, spawn or chain of priority messages.
        max_commands, max_events: how many may wait undrained.
        max_neighbor_entries: in all the neighbor lists of one tick.
        buffered_queries: queries wait for `drain_queries`.

    These are not:
        threads: from 1 to 256; it changes no result. With Python States, Tasks or commands, agents think on one.
        answer_queries: takes rows as from `drain_queries`, and returns a fraction from 0 to 1 for each.
        give_answers: in its place, takes the same rows and returns an Answer for each, as `give_answers` takes them.
        path_queries: the host answers queries about paths too. Otherwise agents go by straight lines.
        query_budget: the most queries of one tick, or 0 for any number. The most urgent go first.
        reports_transitions: changes of State, rung and enemy wait for `drain_transitions`.
        save_limits: a Settings. A save whose step_budget, max_commands, max_events or max_neighbor_entries is higher
            than there is refused. Give it if players share saves.
        on_event: what a fault or a refused request does, beside waiting for `drain_events`. "warn" gives an
            AgentWarning once for each, "raise" an AgentError when the call has finished, and "keep" nothing.

    In a call on many agents, `agents` is an array of ids, a list of Agents, or one of either. A read also takes None,
    for all in the order of `ids()`. What is written has a row for each agent, or one for all. A write skips removed
    agents and returns their rows; a read gives zeros for them, and warns. Every array that comes back is the caller's.
    """

    # Slots, so that a World's __dict__ holds only what its user has put there.
    __slots__ = ("__dict__", "__weakref__", "_library", "_linked_edition", "_owner")
    _owner: Owner

    def __init__(
        self,
        library: Library | None = None,
        *,
        seed: int = DEFAULT_SETTINGS.seed,
        threads: int = _core.default_threads,
        rules: Rules = DEFAULT_SETTINGS.rules,
        up: Axis = DEFAULT_SETTINGS.up,
        units_per_metre: float = _DEFAULT_UNITS_PER_METRE,
        update_interval: float = DEFAULT_SETTINGS.update_interval,
        step_budget: int = DEFAULT_SETTINGS.step_budget,
        max_commands: int = DEFAULT_SETTINGS.max_commands,
        max_events: int = DEFAULT_SETTINGS.max_events,
        max_neighbor_entries: int = DEFAULT_SETTINGS.max_neighbor_entries,
        buffered_queries: bool = DEFAULT_SETTINGS.buffered_queries,
        answer_queries: QueryCallback | None = None,
        give_answers: AnswerCallback | None = None,
        path_queries: bool = False,
        query_budget: int = 0,
        reports_transitions: bool = False,
        save_limits: Settings | None = None,
        on_event: OnEvent = "warn",
    ) -> None:
        limits = step_budget, max_commands, max_events, max_neighbor_entries
        settings = settings_fields(
            Settings(seed, rules, up, units_per_metre, update_interval, *limits, buffered_queries)
        )
        options = HostOptions(
            threads,
            answer_queries,
            on_event,
            give_answers,
            path_queries,
            query_budget,
            reports_transitions,
            save_limits,
        )
        self._prepare(Library() if library is None else library, *options)
        with self._library._placing_errors():
            self._owner.native.create(self._library._native, settings, self._owner.options.fields())
        self._warn_of_linking()

    def close(self) -> None:
        """Ends it now, as losing the last reference would: every State exits, agent by agent, each from the top."""
        self._owner.native.close(self)

    def __del__(self) -> None:
        if hasattr(self, "_owner"):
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
        return Settings(*self._owner.native.settings())

    @property
    def warnings(self) -> list[Diagnostic]:
        """From linking. Each has also been given as a DefinitionWarning."""
        return [Diagnostic(*fields) for fields in self._owner.native.warnings()]

    @property
    def time(self) -> float:
        """Seconds."""
        return self._owner.native.time()

    def tick(self, dt: float) -> None:
        """Advances the clock by `dt` seconds, and has every agent that is due think once.

        If hooks raise, the tick finishes and then raises the first exception. Ctrl-C skips the Python thinks that are
        left. If no Python hook can run, other threads run meanwhile.
        """
        self._owner.native.tick(dt)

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
        route: RouteLike = (),
        turns_back: bool = False,
    ) -> Agent:
        """Adds an agent, and enters its first State. `archetype` may also name a State, or be None for no Mind.

        `key` is the host's own number for it, which no two live agents share, and seeds its random stream.
        `route` and `turns_back` are as for `Agent.set_waypoints`. The `enter` of its first State sees only the points.
        """
        spawn = (position, facing, whole_number(key, "key"), *_traits(self._owner, tags, faction, values, route))
        if not turns_back and not has_waypoints(route):
            return Agent(self, self._owner.native.spawn(archetype, spawn))
        ids = np.zeros(1, np.uint64)
        self._owner.native.spawn_with_waypoints(
            archetype, spawn, ids, b"", b"", b"", _waypoints(spawn, route), turns_back
        )
        return Agent(self, ids.item())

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
        route: RouteLike = (),
        turns_back: bool = False,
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
        common = ((0, 0, 0), None, 0, *_traits(self._owner, tags, faction, values, route))
        columns = (
            b"" if positions is None else vectors(positions, "positions", count),
            b"" if facings is None else vectors(facings, "facings", count),
            b"" if key_column is None else key_column,
        )
        if turns_back or has_waypoints(route):
            self._owner.native.spawn_with_waypoints(
                archetype, common, ids, *columns, _waypoints(common, route), turns_back
            )
        else:
            self._owner.native.spawn_many(archetype, common, ids, *columns)
        return ids

    def agent(self, id: AgentLike) -> Agent:
        """The handle for an id, as from a bulk array."""
        return Agent(self, id_of(self._owner, id))

    def agents(self) -> list[Agent]:
        """All that are alive."""
        return agents_from(self, self._owner.native.agents())

    def find(self, key: int) -> Agent | None:
        """The agent with that key."""
        return agent_or_none(self, self._owner.native.find(whole_number(key, "key")))

    def __len__(self) -> int:
        return self._owner.native.agent_count()

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Agent]:
        return iter(self.agents())

    def __contains__(self, agent: AgentLike) -> bool:
        is_foreign = isinstance(agent, Agent) and agent.world is not self
        return not is_foreign and self._owner.native.is_alive(id_of(self._owner, agent))

    @property
    def value_names(self) -> list[str]:
        return [self._owner.text(symbol) for symbol in self._owner.native.value_names()]

    def nodes(self, state: str) -> list[NodeInfo]:
        """All the nodes of a Tree, with its subtrees written out; none for another kind of State."""
        return [record_from(self, NodeInfo, node) for node in self._owner.native.nodes(state)]

    def stance(self, faction: str, towards: str) -> Stance:
        return self._owner.native.stance(faction, towards)

    def set_stance(self, faction: str, towards: str, stance: Stance) -> None:
        """In one direction only."""
        self._owner.native.set_stance(faction, towards, stance)

    def neighbors(self, agent: AgentLike) -> list[Agent]:
        """Its neighbor list, as things stand now."""
        return self.agent(agent).neighbors()

    def all_neighbors(self) -> NeighborTable:
        """Every agent's neighbor list, as things stand now."""
        agents, offsets, neighbors = self._owner.native.all_neighbors()
        return NeighborTable(ids_from(agents), np.frombuffer(offsets, np.uint32), np.frombuffer(neighbors, np.uint64))

    def neighbor_rows(self, agents: Agents | None = None) -> NeighborRows:
        """Their lists, with places in `agents` instead of ids. A neighbor that is not among them is left out."""
        ids = bulk.ids_or_all(self._owner, agents)
        offsets = np.empty(len(ids) + 1, np.uint32)
        rows, removed = self._owner.native.neighbor_rows(ids, offsets)
        bulk.warn_of_removed(removed, "have empty lists")
        return NeighborRows(offsets, np.frombuffer(rows, np.uint32))

    def agents_around(self, position: VectorLike, radius: float, tag: str | None = None) -> Ids:
        """Those nearer to `position` than `radius`, in the host's units; with a `tag`, only those that have it."""
        self._owner.tags.check(tag)
        return ids_from(self._owner.native.agents_around(position, radius, tag))

    # Many agents at once

    def ids(self) -> Ids:
        """Of all live agents."""
        return ids_from(self._owner.native.agents())

    def alive(self, agents: Agents) -> NDArray[np.bool_]:
        """Which of them have not been removed."""
        ids = ids_of(self._owner, agents)
        alive = np.ones(len(ids), np.bool_)
        alive[bulk.skipped(self._owner.native.keys(ids, np.empty_like(ids)))] = False
        return alive

    def keys(self, agents: Agents | None = None) -> Ids:
        return bulk.read(self._owner, self._owner.native.keys, agents, np.uint64)

    def positions(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """With the shape (n, 3)."""
        return bulk.read(self._owner, self._owner.native.positions, agents, "3f4")

    def facings(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """With the shape (n, 3)."""
        return bulk.read(self._owner, self._owner.native.facings, agents, "3f4")

    def lights(self, agents: Agents | None = None) -> NDArray[np.float32]:
        return bulk.read(self._owner, self._owner.native.lights, agents, np.float32)

    def alert_levels(self, agents: Agents | None = None) -> NDArray[np.float64]:
        return bulk.read(self._owner, self._owner.native.alert_levels, agents, np.float64)

    def factions(self, agents: Agents | None = None) -> Ids:
        """As symbols."""
        return bulk.read(self._owner, self._owner.native.factions, agents, np.uint64)

    def top_states(self, agents: Agents | None = None) -> Rows:
        """Each agent's top State, with the fields of StateInfo as columns."""
        return bulk.read(self._owner, self._owner.native.top_states, agents, STATES.dtype)

    def values(self, agents: Agents | None, name: str) -> NDArray[np.float32]:
        return bulk.read(self._owner, self._owner.native.values, agents, np.float32, name)

    def have_tag(self, agents: Agents | None, tag: str) -> NDArray[np.bool_]:
        self._owner.tags.check(tag)
        return bulk.read(self._owner, self._owner.native.have_tag, agents, np.bool_, tag)

    def set_positions(self, agents: Agents, positions: ArrayLike) -> Skipped:
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_positions(ids, vectors(positions, "positions", len(ids))))

    def set_facings(self, agents: Agents, facings: ArrayLike) -> Skipped:
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_facings(ids, vectors(facings, "facings", len(ids))))

    def set_lights(self, agents: Agents, lights: ArrayLike) -> Skipped:
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_lights(ids, numbers(lights, "lights", len(ids))))

    def set_alert_levels(self, agents: Agents, levels: ArrayLike) -> Skipped:
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_alert_levels(ids, numbers(levels, "levels", len(ids), np.float64)))

    def set_values(self, agents: Agents, name: str, values: ArrayLike) -> Skipped:
        ids = ids_of(self._owner, agents)
        self._owner.values.check(name)
        return bulk.skipped(self._owner.native.set_values(ids, name, numbers(values, "values", len(ids))))

    def set_tags(self, agents: Agents, tag: str, present: bool = True) -> Skipped:
        self._owner.tags.check(tag)
        return bulk.skipped(self._owner.native.set_tags(ids_of(self._owner, agents), tag, present))

    def set_factions(self, agents: Agents, faction: str | None) -> Skipped:
        return bulk.skipped(self._owner.native.set_factions(ids_of(self._owner, agents), faction))

    def set_think_interval(self, agents: Agents, interval: float, phases: ArrayLike | None = None) -> Skipped:
        """They think once in each `interval` seconds, or every tick for 0.

        A phase is a fraction of the interval, from 0 to 1. With none given, the agents are spread evenly.
        """
        ids = ids_of(self._owner, agents)
        column = b"" if phases is None else numbers(phases, "phases", len(ids))
        return bulk.skipped(self._owner.native.set_think_interval(ids, interval, column))

    def set_dormant(self, agents: Agents, dormant: bool = True) -> Skipped:
        """A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it."""
        return bulk.skipped(self._owner.native.set_dormant(ids_of(self._owner, agents), dormant))

    def remove(self, agents: Agents) -> Skipped:
        """Their States exit, and what those send is delivered, before they go."""
        return bulk.skipped(self._owner.native.remove_many(ids_of(self._owner, agents)))

    def post(
        self,
        agents: Agents,
        message: str | Iterable[str] | Ids,
        *,
        sender: Agents | None = None,
        subject: Agents | None = None,
        position: ArrayLike | None = None,
        number: ArrayLike = 0,
        incident: int | Iterable[int] = 0,
    ) -> Skipped:
        """Puts a message in each inbox."""
        return bulk.send(self._owner, False, agents, message, sender, subject, position, number, incident)

    def send_priority(
        self,
        agents: Agents,
        message: str | Iterable[str] | Ids,
        *,
        sender: Agents | None = None,
        subject: Agents | None = None,
        position: ArrayLike | None = None,
        number: ArrayLike = 0,
        incident: int | Iterable[int] = 0,
    ) -> Skipped:
        """Runs each top State's handler at once."""
        return bulk.send(self._owner, True, agents, message, sender, subject, position, number, incident)

    @overload
    def symbol(self, name: str) -> np.uint64: ...  # type: ignore[overload-overlap]
    @overload
    def symbol(self, name: Iterable[str]) -> Ids: ...
    def symbol(self, name: str | Iterable[str]) -> Any:
        """Like `mindstack.symbol`, and makes the name known, so that `text` can give it back."""
        if isinstance(name, str):
            return np.uint64(self._owner.native.symbol(name))
        texts = list(name)
        symbols, distinct = bulk.symbols_of(texts)
        for text in distinct:
            self._owner.native.symbol(text)
        return symbols

    @overload
    def text(self, symbols: int | np.integer[Any]) -> str: ...
    @overload
    def text(self, symbols: NDArray[Any] | Iterable[int]) -> NDArray[np.str_]: ...
    def text(self, symbols: Any) -> Any:
        """The name of a symbol, or the names of a column of them. One that the World has not met is empty."""
        if not np.iterable(symbols):
            return self._owner.text(whole_number(symbols, "a symbol"))
        return bulk.texts_of(self._owner, symbols)

    def decode(self, rows: Rows) -> list[dict[str, Any]]:
        """Rows of any structured array that a World gives, as dicts with names and kinds as text, for pandas."""
        return bulk.decode(self._owner, rows)

    # Sounds and draws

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
        self._owner.native.make_sound(position, loudness, id_of(self._owner, source), kind, incident)

    def fix_draws(self, *, roll: int | None = None, fraction: float | None = None) -> None:
        """For tests: `rollD: n` gives 1 + roll mod n, and `randomPauseAI: a b` pauses for a + (b - a) * fraction."""
        self._owner.native.fix_draws((None if roll is None else whole_number(roll, "roll", 32), fraction))

    # Tracing

    def start_tracing(self, *, capacity: int = 100_000, agents: Agents | None = None) -> None:
        """Keeps the latest `capacity` records of `agents`; with None, of all, and of those spawned later."""
        ids = b"" if agents is None else ids_of(self._owner, agents)
        if agents is not None and len(ids) == 0:
            raise ArgumentError("there are no agents to trace; for all, leave them out")
        self._owner.native.start_tracing(whole_number(capacity, "capacity"), ids)

    def stop_tracing(self) -> None:
        """The records stay."""
        self._owner.native.stop_tracing()

    @property
    def trace_count(self) -> int:
        """How many records there have been, kept or not."""
        return self._owner.native.trace_count()

    def trace(self, skip: int = 0) -> Rows:
        """The kept records that came after the first `skip` of `trace_count`, oldest first.

        The columns are time, agent, key, name, detail, cause, where, subject, number, position and kind (a TraceKind).
        """
        return np.frombuffer(self._owner.native.trace(whole_number(skip, "skip")), TRACE.dtype)

    def trace_frame(self, skip: int = 0) -> Any:
        """`trace` as a pandas DataFrame, with names and kinds as text."""
        columns = dict.fromkeys(["time", "agent", "kind", *(TRACE.dtype.names or ())])
        return data_frame(self.decode(self.trace(skip)), list(columns))

    # Saving. Loading runs no hooks, and one that is refused leaves the World as it was.

    def save(self) -> bytes:
        """All that decides what happens next, and the undrained rows."""
        return self._owner.saving(self._owner.native.save)

    def save_file(self, path: StrPath) -> None:
        """Written whole or not at all."""
        self._owner.saving(self._owner.native.save_file, os.fsencode(path))

    @classmethod
    def load(
        cls,
        library: Library,
        save: bytes | StrPath,
        *,
        threads: int = _core.default_threads,
        answer_queries: QueryCallback | None = None,
        give_answers: AnswerCallback | None = None,
        path_queries: bool = False,
        query_budget: int = 0,
        reports_transitions: bool = False,
        save_limits: Settings | None = None,
        on_event: OnEvent = "warn",
    ) -> Self:
        """A new World from what `save` returned, or from the path of a file. Its agents keep their ids."""
        world = cls.__new__(cls)
        options = HostOptions(
            threads,
            answer_queries,
            on_event,
            give_answers,
            path_queries,
            query_budget,
            reports_transitions,
            save_limits,
        )
        world._open_save(_save_bytes(save), library, *options)
        world._warn_of_linking()
        world._warn_of_drops()
        return world

    def load_in_place(self, save: bytes | StrPath) -> LoadReport:
        """Replaces this World's agents, time and settings with a save's, under the library's present definitions."""
        return self._relink(self._owner.native.load_in_place, _save_bytes(save))

    def reload(self) -> LoadReport:
        """Adopts the library's present definitions. Python States and Tasks are made again through save and restore."""
        with self._library._placing_errors():
            return self._owner.saving(self._relink, self._owner.native.reload)

    def reload_from(self, library: Library) -> LoadReport:
        """The same with another Library's definitions, such as a variant's. That is `library` from then on."""
        if not isinstance(library, Library):
            raise TypeError(f"reload_from takes a mindstack.Library, not {library!r:.80}")

        def adopt() -> None:
            adopted: list[bool] = []
            # The States that are made meanwhile are those of the new Library.
            previous = self._library
            self._use(library)
            self._owner.native.runs_python |= bool(library._hooks)
            try:
                self._owner.native.reload_from(library._native, adopted)
            finally:
                if adopted:
                    self._note_linking()
                else:
                    self._use(previous)

        with library._placing_errors():
            return self._owner.saving(self._relink, adopt)

    @property
    def load_report(self) -> LoadReport:
        """Of the latest load, reload or import."""
        return LoadReport(*self._owner.native.load_report())

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """For rollback with `restore`. A Snapshot that is used again keeps its memory."""
        into = into or Snapshot()
        self._owner.saving(self._owner.native.snapshot, into._native)
        return into

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes a Snapshot, not {type(snapshot).__name__}; for a save, use load_in_place")
        self._owner.native.restore(snapshot._native)

    def state_hash(self) -> int:
        """Of all that decides what happens next. It can be compared within one release."""
        return self._owner.native.state_hash()

    def first_difference(self, other: "World") -> str | None:
        """The first agent and field in which the Worlds differ, in words; None if their hashes are equal."""
        return self._owner.native.first_difference(other._owner.native)

    def export_agents(self, agents: Agents) -> bytes:
        """Each needs a key, by which references to it and from it survive. They stay in this World."""
        return self._owner.saving(self._owner.native.export_agents, ids_of(self._owner, agents))

    def import_agents(self, group: bytes) -> Ids:
        """Returns their new ids. Their timers go on from where they were. Refused if one of their keys is in use."""
        ids = ids_from(self._owner.native.import_agents(group))
        self._warn_of_drops()
        return ids

    def __getstate__(self) -> dict[str, Any]:
        linked, present = self._linked_edition, self._library._edition()
        return {
            # One that has changed since linking is built again, so that the copy loads under the old definitions.
            "library": self._library if present.changes == linked.changes else Library(),
            "steps": (linked.state, present.state),
            "save": self.save(),
            "options": tuple(self._owner.options),
            "events": [Event(*fields) for fields in self._owner.native.reported_events()],
            "attributes": vars(self).copy(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        library, (linked_steps, all_steps) = state["library"], state["steps"]
        library.__setstate__(linked_steps)
        vars(self).update(state["attributes"])
        self._open_save(state["save"], library, *state["options"])
        self._owner.native.restore_reported_events([astuple(event) for event in state["events"]])
        library.__setstate__(all_steps)

    def _prepare(self, library: Library, *options: Any) -> None:
        """All that comes before the native World is made. The options are the first of HostOptions, or all."""
        if not isinstance(library, Library):
            raise TypeError(f"a World needs a mindstack.Library, not {library!r:.80}")
        checked = HostOptions(*options).checked()
        owner = owner_of(self)
        owner.options = checked
        owner.reporter.on_event = checked.on_event
        owner.native.reports_events = checked.on_event != "keep"
        self._use(library)
        self._note_linking()
        end_at_exit(self)

    @property
    def _threads(self) -> int:
        return self._owner.options.threads

    def _use(self, library: Library) -> None:
        self._library = library
        self._owner.hooks = library._hooks

    def _note_linking(self) -> None:
        self._linked_edition = self._library._edition()
        self._owner.native.runs_python = bool(self._library._hooks) or self._owner.options.has_callback

    def _open_save(self, save: bytes, library: Library, *options: Any) -> None:
        self._prepare(library, *options)
        self._owner.native.create_from_save(library._native, save, self._owner.options.fields())

    def _relink(self, relink: Any, *arguments: bytes) -> LoadReport:
        earlier = self.warnings
        # A hook's exception may come out of a call that has relinked all the same.
        self._owner.native.runs_python |= bool(self._library._hooks)
        relink(*arguments)
        self._note_linking()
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
    owner: Owner, tags: Iterable[str], faction: str | None, values: Mapping[str, float] | None, route: Any
) -> tuple[Any, ...]:
    if has_waypoints(route):
        route = [position for position, *_ in waypoint_fields(route)]
    points = [] if isinstance(route, tuple) and not route else vectors(route, "a route").tolist()
    tags, values = [tags] if isinstance(tags, str) else list(tags), values or {}
    faction = "" if faction is None else faction
    for name in (*tags, faction, *values):
        if not isinstance(name, str):
            raise TypeError(f"a name must be a str, not {name!r:.80}")
        name.encode()  # It raises for a lone surrogate.
    for tag in tags:
        owner.tags.check(tag)
    for name in values:
        owner.values.check(name)
    return tags, faction, list(values.items()), points


def _waypoints(spawn: tuple[Any, ...], route: RouteLike) -> list[tuple[Any, ...]]:
    """A route with no Waypoints has been read already, and its points are the last of the spawn's fields."""
    return waypoint_fields(route if has_waypoints(route) else spawn[-1])


def _save_bytes(save: bytes | StrPath) -> bytes:
    return read_file(save, _core.max_save_bytes)[1] if isinstance(save, str | os.PathLike) else save
