"""The World: agents and their time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import vectors, whole_number, whole_numbers
from .._values.definitions import StrPath, read_file
from .._values.errors import ArgumentError, DefinitionWarning, Diagnostic, warn
from .._values.records import DEFAULT_SETTINGS, Event, LoadReport, NodeInfo, Settings
from .._values.rows import TRACE, Ids, NeighborRows, NeighborTable, Rows, ids_from
from .._values.tables import data_frame
from .._values.vectors import VectorLike
from .._values.waypoints import RouteLike, has_waypoints, waypoint_fields
from .._values.words import Axis, Rules, Stance
from . import bulk
from .agent import Agent, AgentLike, Agents, agent_or_none, agents_from, id_of, ids_of, record_from
from .bulk_calls import BulkCalls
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
    """An in-memory copy of a World at one moment, for rollback. `World.snapshot` fills it. It can be restored only into
    the same World, and only until that World reloads or loads a save.
    """

    def __init__(self) -> None:
        """Creates an empty Snapshot, to pass to `World.snapshot` as `into`."""
        self._native = _core.Snapshot()

    @property
    def size(self) -> int:
        """The size of the snapshot's contents, in bytes."""
        return self._native.size()


class World(BulkCalls, EditCalls, ExchangeCalls, SenseCalls, TieCalls):
    """A simulation: a set of agents and their clock. Your program, the host, spawns agents, ticks the World, and
    carries out the commands that the agents give. A method that takes `agents` works on many at once. Pass it an array
    of ids, a list of Agents, or a single id or Agent. Most methods that read also take None, which means every agent in
    the order of `ids()`. A method that writes takes one row of data for each agent, or one row for all. A write skips
    removed agents and returns their row numbers. A read returns zeros for them, and gives an AgentWarning.

    Every returned array is a copy. `len(world)` counts the agents, and a loop over the World yields them. A World can
    be pickled and deep-copied.

    Only one thread may use a World at a time. A hook that calls its own World gets BusyError, except that an input or a
    batched function may make the reads that `Library.input` lists.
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
        """Creates an empty World from a Library's definitions, or from the stock definitions if `library` is None. This
        resolves, or "links", the names in the definitions, and raises a DefinitionError that lists every unknown name.

        These arguments are the World's settings, which a save includes:

            seed: Seeds every agent's random numbers.
            rules: How Machines run. Use "oolite" for AI files from that game, and otherwise "standard".
            up: The host's up axis.
            units_per_metre: The host's units in one metre. Definitions are always in metres.
            update_interval: The seconds between a Machine's UPDATE messages.
            step_budget: The most handlers and changes of State in one think, spawn or chain of priority messages.
            max_commands, max_events: The most commands, and the most events, that can wait to be drained.
            max_neighbor_entries: The most entries in all the neighbor lists of one tick.
            buffered_queries: Whether queries are queued for `drain_queries`, if no function answers them.

        These arguments are not saved, so pass them again to `World.load`:

            threads: How many threads share a tick, from 1 to 256. It changes no result. If the Library has Python
                States, Tasks or commands, all agents think on the calling thread.
            answer_queries: A function that takes rows like those of `drain_queries`, and returns a fraction for each,
                from 0 for blocked to 1 for clear.
            give_answers: A function to use instead of `answer_queries`. It returns an Answer for each row.
            path_queries: Whether the host answers queries about paths. If not, agents assume straight lines.
            query_budget: The most queries in one tick, or 0 for no limit. The most urgent go first.
            reports_transitions: Whether changes of State, rung and enemy are queued for `drain_transitions`.
            save_limits: A Settings object. A save is refused if its step_budget, max_commands, max_events or
                max_neighbor_entries is higher than in this object, and lower ones are raised. A new World must have the
                same four limits. Pass it if players share saves.
            on_event: What a fault or a refused request does, besides being queued for `drain_events`. "warn" gives an
                AgentWarning once for each distinct event. "raise" raises AgentError when the call has finished. "keep"
                does nothing more.
        """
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
        """Ends the World, as dropping the last reference or leaving its `with` block does. Every State exits, agent by
        agent, from the top of each stack down.
        """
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
        """The Library that the World takes its definitions from."""
        return self._library

    @property
    def settings(self) -> Settings:
        """The settings that the World was created with, or that came from its save."""
        return Settings(*self._owner.native.settings())

    @property
    def warnings(self) -> list[Diagnostic]:
        """The warnings from linking the World's definitions. Each was also given as a DefinitionWarning."""
        return [Diagnostic(*fields) for fields in self._owner.native.warnings()]

    @property
    def time(self) -> float:
        """The time on the World's clock, in seconds."""
        return self._owner.native.time()

    def tick(self, dt: float) -> None:
        """Advances the clock by `dt` seconds, and lets every agent that is due run its AI, or "think", once.

        `dt` must be at least 0. If hooks raise exceptions, the tick finishes and then raises the first. Ctrl-C skips
        the remaining Python thinks. If the World has no Python hooks or callbacks, the tick releases the GIL.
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
        """Adds an agent, enters its first State, and returns the Agent. `archetype` names an archetype, which is a
        template for agents, or a State. With None the agent has no Mind, which suits the player or a door.

        `key` is the host's own id for the agent, or 0 for none. It comes back in every row, and seeds the agent's
        random numbers. A key that a live agent already has raises ArgumentError.

        `route` and `turns_back` are as for `Agent.set_waypoints`. During its `enter`, the first State sees only the
        route's points, without their waits and actions.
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
        """Spawns `count` agents, or one for each position or key, and returns an array of their ids.

        `positions`, `facings` and `keys` have a row for each agent. The other arguments are as for `spawn`, and apply
        to all the agents.
        """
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
        """Returns the Agent for an id, such as one from an array. It does not check that the agent exists."""
        return Agent(self, id_of(self._owner, id))

    def agents(self) -> list[Agent]:
        """Returns a list of all the live agents."""
        return agents_from(self, self._owner.native.agents())

    def find(self, key: int) -> Agent | None:
        """Returns the agent that has the host's `key`, or None if there is no such agent."""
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
        """The names of the values that agents in this World can have."""
        return [self._owner.text(symbol) for symbol in self._owner.native.value_names()]

    def nodes(self, state: str) -> list[NodeInfo]:
        """Returns the nodes of the Tree named `state`, with its subtrees expanded, or [] for any other State."""
        return [record_from(self, NodeInfo, node) for node in self._owner.native.nodes(state)]

    def stance(self, faction: str, towards: str) -> Stance:
        """Returns how `faction` regards the faction `towards`: "friendly", "neutral" or "enemy"."""
        return self._owner.native.stance(faction, towards)

    def set_stance(self, faction: str, towards: str, stance: Stance) -> None:
        """Sets how `faction` regards the faction `towards`, but not the other way round."""
        self._owner.native.set_stance(faction, towards, stance)

    def neighbors(self, agent: AgentLike) -> list[Agent]:
        """Returns an agent's neighbors at the current positions, as `Agent.neighbors` does."""
        return self.agent(agent).neighbors()

    def all_neighbors(self) -> NeighborTable:
        """Returns the neighbors of every agent at the current positions, as one table of ids."""
        agents, offsets, neighbors = self._owner.native.all_neighbors()
        return NeighborTable(ids_from(agents), np.frombuffer(offsets, np.uint32), np.frombuffer(neighbors, np.uint64))

    def neighbor_rows(self, agents: Agents | None = None) -> NeighborRows:
        """Returns each agent's neighbors as indexes into `agents`. A neighbor that is not in `agents` is left out."""
        ids = bulk.ids_or_all(self._owner, agents)
        offsets = np.empty(len(ids) + 1, np.uint32)
        rows, removed = self._owner.native.neighbor_rows(ids, offsets)
        bulk.warn_of_removed(removed, "have empty lists")
        return NeighborRows(offsets, np.frombuffer(rows, np.uint32))

    def agents_around(self, position: VectorLike, radius: float, tag: str | None = None) -> Ids:
        """Returns the ids of the agents that are nearer to `position` than `radius`, in the host's units. With a `tag`,
        it returns only the agents that have that tag.
        """
        self._owner.tags.check(tag)
        return ids_from(self._owner.native.agents_around(position, radius, tag))

    # Names

    @overload
    def symbol(self, name: str) -> np.uint64: ...  # type: ignore[overload-overlap]
    @overload
    def symbol(self, name: Iterable[str]) -> Ids: ...
    def symbol(self, name: str | Iterable[str]) -> Any:
        """Returns the symbol of a name, or an array for many names, as `mindstack.symbol` does. The World also
        remembers the names, so that `text` can return them.
        """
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
        """Returns the name of a symbol, or an array of names for many symbols. An unknown symbol gives ""."""
        if not np.iterable(symbols):
            return self._owner.text(whole_number(symbols, "a symbol"))
        return bulk.texts_of(self._owner, symbols)

    def decode(self, rows: Rows) -> list[dict[str, Any]]:
        """Converts a structured array from this World to a list of dicts, with names and kinds as text. You can print
        the result, or pass it to `pandas.DataFrame`.
        """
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
        """Makes a sound of `loudness` decibels, which agents hear in the next tick. If it has a `source`, the sound
        alerts only agents for whom that source is a threat.
        """
        self._owner.native.make_sound(position, loudness, id_of(self._owner, source), kind, incident)

    def fix_draws(self, *, roll: int | None = None, fraction: float | None = None) -> None:
        """Fixes the results of two random commands, for tests. `rollD: n` then gives `1 + roll % n`, and
        `randomPauseAI: a b` pauses for `a + (b - a) * fraction` seconds. None makes that command random again.
        """
        self._owner.native.fix_draws((None if roll is None else whole_number(roll, "roll", 32), fraction))

    # Tracing

    def start_tracing(self, *, capacity: int = 100_000, agents: Agents | None = None) -> None:
        """Starts a trace, which is a log that keeps the latest `capacity` steps of `agents`. With None, it traces all
        agents, including those that are spawned later.
        """
        ids = b"" if agents is None else ids_of(self._owner, agents)
        if agents is not None and len(ids) == 0:
            raise ArgumentError("there are no agents to trace; for all, leave them out")
        self._owner.native.start_tracing(whole_number(capacity, "capacity"), ids)

    def stop_tracing(self) -> None:
        """Stops tracing. The records so far can still be read."""
        self._owner.native.stop_tracing()

    @property
    def trace_count(self) -> int:
        """The number of trace records so far, including those that are no longer kept."""
        return self._owner.native.trace_count()

    def trace(self, skip: int = 0) -> Rows:
        """Returns the kept trace records as a structured array, oldest first. To get only new records, pass an earlier
        `trace_count` as `skip`.

        The columns are time, agent, key, name, detail, cause, where, subject, number, position and kind (a TraceKind).
        """
        return np.frombuffer(self._owner.native.trace(whole_number(skip, "skip")), TRACE.dtype)

    def trace_frame(self, skip: int = 0) -> Any:
        """Returns the records of `trace` as a pandas DataFrame, with names and kinds as text."""
        columns = dict.fromkeys(["time", "agent", "kind", *(TRACE.dtype.names or ())])
        return data_frame(self.decode(self.trace(skip)), list(columns))

    # Saving. Loading runs no hooks, and one that is refused leaves the World as it was.

    def save(self) -> bytes:
        """Returns the whole World as bytes for `World.load`, including the rows that are waiting to be drained.

        Raises SaveError if a Python State or Task holds something that cannot be saved.
        """
        return self._owner.saving(self._owner.native.save)

    def save_file(self, path: StrPath) -> None:
        """Saves the World to a file. The file is written completely or not at all."""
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
        """Creates a World from the bytes that `save` returned, or from the path of a save file. Agents keep their ids,
        and States continue from where they were. Damaged data raises SaveError.

        It uses the Library's present definitions, and `load_report` says how well the save fitted them. The keywords
        are as for `World`.
        """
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
        """Replaces this World's agents, time and settings with a save's, using the Library's present definitions."""
        return self._relink(self._owner.native.load_in_place, _save_bytes(save))

    def reload(self) -> LoadReport:
        """Switches the running World to its Library's present definitions, and reports which States were kept.

        Python States and Tasks are recreated through their `save` and `restore` methods.
        """
        with self._library._placing_errors():
            return self._owner.saving(self._relink, self._owner.native.reload)

    def reload_from(self, library: Library) -> LoadReport:
        """Reloads the World from another Library, such as a variant, which then becomes the World's `library`."""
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
        """The report of the latest load, reload or import."""
        return LoadReport(*self._owner.native.load_report())

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """Copies the World into a Snapshot for `restore`, and returns it. Pass an old one as `into` to reuse its
        memory.
        """
        into = into or Snapshot()
        self._owner.saving(self._owner.native.snapshot, into._native)
        return into

    def restore(self, snapshot: Snapshot) -> None:
        """Rolls the World back to a Snapshot. Raises ArgumentError if the Snapshot is of another World, or if this
        World has reloaded or loaded a save since.
        """
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes a Snapshot, not {type(snapshot).__name__}; for a save, use load_in_place")
        self._owner.native.restore(snapshot._native)

    def state_hash(self) -> int:
        """Returns a hash of everything that decides what happens next, to check that two Worlds are in sync. Hashes are
        comparable only within one release.
        """
        return self._owner.native.state_hash()

    def first_difference(self, other: "World") -> str | None:
        """Returns a text that names the first agent and field in which two Worlds differ, or None if their hashes
        match.
        """
        return self._owner.native.first_difference(other._owner.native)

    def export_agents(self, agents: Agents) -> bytes:
        """Returns some agents as bytes for `import_agents`, and leaves them in this World. Each agent must have a key,
        because references between agents are matched by key on import.
        """
        return self._owner.saving(self._owner.native.export_agents, ids_of(self._owner, agents))

    def import_agents(self, group: bytes) -> Ids:
        """Adds agents that `export_agents` saved, and returns their new ids. Their timers continue from where they
        were. Raises ArgumentError if one of their keys is in use.
        """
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
