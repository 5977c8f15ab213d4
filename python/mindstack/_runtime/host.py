"""The part of a World that faces the core: it translates values, runs Python's hooks and reports events."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import numbers, whole_number, whole_numbers
from .._values.errors import AgentError, AgentWarning, ArgumentError, warn
from .._values.records import Consideration, Event, Message, Stimulus, TaskId, TaskResult, TaskStatus
from .._values.rows import QUERIES, Ids, InputBatch, Rows, StateKind, ids_from
from .._values.vectors import VectorLike
from . import attributes
from .agent import Agent, AgentLike, Agents
from .contexts import CommandContext, StateContext, TaskContext
from .exiting import end_at_exit
from .library import Library

if TYPE_CHECKING:
    from .world import World

OnEvent: TypeAlias = Literal["warn", "raise", "keep"]
QueryCallback: TypeAlias = Callable[[Rows], ArrayLike]
Record = TypeVar("Record")
Result = TypeVar("Result")

_EVENTS_SHOWN = 5
_WARNINGS_REMEMBERED = 10_000
# How a field comes from the core, by its annotation in _records.py.
_CONVERSIONS: dict[str, Callable[[Any, Any], Any]] = {
    "Name": lambda world, symbol: world._text(symbol),
    "list[Name]": lambda world, symbols: [world._text(symbol) for symbol in symbols],
    "Agent | None": lambda world, agent: world._handle(agent),
    "StateKind": lambda _, word: StateKind[word.upper()],
    "TaskId": lambda _, task: TaskId(task),
    "list[Consideration]": lambda _, items: [Consideration(*item) for item in items],
}
_HOOK_ARGUMENTS = {"on_message": Message, "on_task_finished": TaskResult}


@functools.cache
def _conversions(kind: Any) -> list[Callable[[Any, Any], Any] | None]:
    return [_CONVERSIONS.get(str(field.type)) for field in dataclasses.fields(kind)]


class Host:
    """A base of World. The core calls `_*_object`, `_run_*` and `_report_*`."""

    # Slots, so that a World's __dict__ holds only what its user has put there.
    __slots__ = (
        "_actors",
        "_answer_queries",
        "_events",
        "_library",
        "_linked_edition",
        "_native",
        "_objects",
        "_on_event",
        "_texts",
        "_threads",
        "_unordered",
        "_warned",
    )

    def _prepare(self, library: Library, threads: int, answer_queries: QueryCallback | None, on_event: OnEvent) -> None:
        """All that comes before `_native` is given its World."""
        if not isinstance(library, Library):
            raise TypeError(f"a World needs a mindstack.Library, not {library!r:.80}")
        if on_event not in get_args(OnEvent):
            raise ArgumentError(f"on_event must be one of {get_args(OnEvent)}, not {on_event!r}")
        if answer_queries is not None and not callable(answer_queries):
            raise TypeError(f"answer_queries must be a function, not {answer_queries!r:.80}")
        self._library = library
        self._actors: Callable[[], dict[str, Agent]] = dict  # A Sandbox has names for its agents.
        self._threads = whole_number(threads, "threads", 32)
        self._answer_queries = answer_queries
        self._on_event = on_event
        self._objects: dict[int, Any] = {}
        self._texts: dict[int, str] = {0: ""}
        self._events: list[Event] = []
        self._warned: set[int] = set()
        self._unordered: set[str] | None = None  # Gathered only during `_saving`.
        self._native = _core.World(self)
        self._native.reports_events = on_event != "keep"
        self._note_library()
        end_at_exit(self._world)

    def _note_library(self) -> None:
        self._linked_edition = self._library._edition()
        self._native.runs_python = bool(self._library._hooks) or self._answer_queries is not None

    @property
    def _world(self) -> World:
        return cast("World", self)

    def _id(self, agent: AgentLike | None) -> int:
        if not isinstance(agent, Agent):
            return 0 if agent is None else whole_number(agent, "an agent's id")
        if agent._world is not self:
            raise ArgumentError(f"{agent} is of another World; for the same agent in a copy, use copy.agent(agent.id)")
        return agent._id

    def _ids(self, agents: Agents) -> Ids:
        # A lookup that found nothing must not stand for everyone.
        if agents is None:
            raise TypeError("agents must be an Agent, an id or a list of them, not None; for all, give world.ids()")
        if not isinstance(agents, np.ndarray):
            agents = [self._id(agent) for agent in (agents if np.iterable(agents) else [agents])]
        return whole_numbers(agents, "agents")

    def _handle(self, agent: int) -> Agent | None:
        return Agent(self._world, agent) if agent else None

    def _handles(self, buffer: bytearray) -> list[Agent]:
        world = self._world
        return [Agent(world, agent) for agent in memoryview(buffer).cast("Q")]

    def _text(self, symbol: int) -> str:
        if (known := self._texts.get(symbol)) is not None:
            return known
        if text := self._native.text(symbol):
            self._texts[symbol] = text
        return text

    def _record(self, kind: type[Record], fields: tuple[Any, ...]) -> Record:
        pairs = zip(_conversions(cast("Any", kind)), fields, strict=True)
        return kind(*[convert(self, field) if convert else field for convert, field in pairs])

    def _payload(
        self,
        *,
        sender: AgentLike | None = None,
        subject: AgentLike | None = None,
        position: VectorLike | None = None,
        number: float = 0,
        incident: int = 0,
    ) -> tuple[Any, ...]:
        return self._id(sender), self._id(subject), position, number, incident

    def _create_object(self, address: int, hook: int) -> None:
        self._objects[address] = self._library._hooks[hook]()

    def _destroy_object(self, address: int) -> None:
        del self._objects[address]

    def _saving(self, save: Callable[..., Result], *arguments: object) -> Result:
        """Makes a call whose records will be read back, unlike those of a hash, and warns of the sets in them."""
        places: set[str] = set()
        outer, self._unordered = self._unordered, places
        try:
            result = save(*arguments)
        finally:
            self._unordered = outer
        if fresh := [place for place in sorted(places) if self._is_news(place)]:
            warn(
                f"a set in {', '.join(fresh[:_EVENTS_SHOWN])} may come back in another order, so a World that loops "
                "over it or pops from it may go on differently after a load; use a dict, which keeps its order",
                AgentWarning,
            )
        return result

    def _save_object(self, address: int) -> attributes.Saved:
        it = self._objects[address]
        saved, unordered = attributes.encode(self._world, type(it).__name__, it.save())
        if self._unordered is not None:
            self._unordered |= unordered
        return saved

    def _restore_object(self, address: int, text: str, agents: list[int], tasks: list[int]) -> None:
        it = self._objects[address]
        it.restore(attributes.decode(self._world, type(it).__name__, text, agents, tasks))

    def _run_state_hook(self, token: int, agent: int, address: int, hook: str, argument: Any = None) -> None:
        run = getattr(self._objects[address], hook)
        context = StateContext(self._world, token, agent)
        if argument is None:
            run(context)
        elif hook == "resume":
            run(context, self._text(argument))
        else:
            run(context, self._record(_HOOK_ARGUMENTS.get(hook, Stimulus), argument))

    def _run_task_hook(self, token: int, agent: int, address: int, hook: str, *outcome: str) -> object:
        task = self._objects[address]
        status = getattr(task, hook)(TaskContext(self._world, token, agent), *outcome)
        if hook == "think" and status is not None and status not in get_args(TaskStatus):
            raise TypeError(
                f"{type(task).__name__}.think must return 'succeeded', 'failed' or None, not {status!r:.80}"
            )
        return "running" if status is None else status

    def _run_command(self, token: int, agent: int, hook: int, name: int, arguments: tuple[Any, ...]) -> None:
        self._library._hooks[hook](CommandContext(self._world, token, agent, name, arguments))

    def _run_input(self, hook: int, *columns: bytearray) -> NDArray[np.float32]:
        batch = InputBatch(*map(ids_from, columns))
        return _answers(self._library._hooks[hook], batch, len(batch))

    def _run_queries(self, buffer: bytearray) -> NDArray[np.float32]:
        queries = np.frombuffer(buffer, QUERIES.dtype)
        return _answers(self._answer_queries, queries, len(queries))

    def _report_events(self, raised: BaseException | None) -> None:
        """Tells of new events, and keeps them for `drain_events`. `raised` is on its way out of the same call."""
        events = [Event(*fields) for fields in self._native.drain_events(2**63)]
        most = self._world.settings.max_events
        room = most - len(self._events)
        if 0 <= room < len(events):
            reason = "later events were dropped; drain them more often, or raise max_events"
            self._events += [*events[:room], Event("dropped", events[room].time, 0, 0, "", "", 0, reason)]
        elif room > 0:
            self._events += events
        troubles = [event for event in events if event.kind != "script"]
        if not troubles:
            return
        if raised is not None:
            raised.add_note(_summary(troubles))
        elif self._on_event == "raise":
            raise AgentError(_summary(troubles))
        else:
            self._warn_once(troubles)

    def _warn_once(self, events: list[Event]) -> None:
        """The same trouble in each agent and each tick would bury all else."""
        if fresh := [it for it in events if self._is_news(it.state, it.file, it.line, it.message)]:
            warn(_summary(fresh), AgentWarning)

    def _is_news(self, *trouble: object) -> bool:
        """Only a hash is remembered, since the texts may be long and all different."""
        if (digest := hash(trouble)) in self._warned:
            return False
        if len(self._warned) >= _WARNINGS_REMEMBERED:
            self._warned.clear()
        self._warned.add(digest)
        return True


def _answers(function: Any, question: object, count: int) -> NDArray[np.float32]:
    what = f"the result of {getattr(function, '__name__', function)}"
    if (answers := function(question)) is None:
        raise TypeError(f"{what} must be numbers, not None")
    return numbers(answers, what, count)


def _summary(events: list[Event]) -> str:
    lines = [str(event) for event in events[:_EVENTS_SHOWN]]
    if len(events) > _EVENTS_SHOWN:
        lines.append(f"... and {len(events) - _EVENTS_SHOWN} more; see World.drain_events()")
    return "\n".join(lines)
