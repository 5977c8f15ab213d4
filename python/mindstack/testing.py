"""Helpers for testing your AI, with pytest or any other runner."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import Any, Literal, Protocol, Unpack

from ._runtime.agent import Agent, Payload, agent_or_none, id_of, payload_fields
from ._runtime.world import World
from ._values.answers import Answer
from ._values.errors import ArgumentError
from ._values.rows import CommandKind, QueryKind
from ._values.vectors import Vec3

__all__ = ["Call", "ScriptedHost", "run_until"]

# Exact in binary, and a Machine's update falls on every fourth tick.
_TICK = 1 / 32
# Sums of other tick lengths fall this short of a round time.
_SLACK = 1e-9
_CHANGES_SHOWN = 8


class _Host(Protocol):
    @property
    def world(self) -> World: ...
    def step(self) -> object: ...


@dataclass(frozen=True, slots=True)
class Call:
    """A command, the start of a host task, or a path query, as a ScriptedHost received it. `task` is the task's id, or
    0 if the call is not a task. A path query has the name "path", and its `position` is the goal.
    """

    time: float
    agent: Agent
    name: str
    text: str
    number: float
    subject: Agent | None
    position: Vec3 | None
    task: int


@dataclass(slots=True, eq=False)
class _Answer:
    call: Call
    give: Callable[[], object]
    seconds_left: float
    suspended: bool = False


@dataclass(frozen=True, slots=True)
class _Script:
    replies: Iterator[Any]
    after: float
    give: Callable[..., object]


class ScriptedHost:
    """A stand-in for the game in a test. It ticks a World, and answers commands, tasks and path queries as you have
    scripted. A call that has no script gets no answer. The attribute `calls` lists a Call for each command and task so
    far, and `paths` lists one for each path query after `on_path`. `spawned` lists the agents that other agents have
    spawned, oldest first.

    Answers arrive between ticks, as they would from a game that drains the World's rows.
    """

    def __init__(self, world: World, dt: float = _TICK) -> None:
        """Creates a host that ticks `world` by `dt` seconds in each step. It starts tracing, so that `Agent.why` has
        more to say.
        """
        if not 0 < dt < math.inf:
            raise ArgumentError(f"dt must be a number of seconds above 0, not {dt}")
        self.world, self.dt = world, dt
        self.calls: list[Call] = []
        self.spawned: list[Agent] = []
        self.paths: list[Call] = []
        self._path_scripts: dict[Agent | None, _Script] = {}
        self._scripts: dict[tuple[bool, str, Agent | None], _Script] = {}
        self._answers: list[_Answer] = []
        _trace(world)

    def on_command(
        self,
        name: str,
        *messages: str | None,
        after: float = 0,
        priority: bool = False,
        agent: Agent | None = None,
        **payload: Unpack[Payload],
    ) -> None:
        """Scripts the answers to a command. Each use of the command is answered with the next of `messages`, `after`
        that many seconds. The last message repeats, and None means no answer.

        If the command takes an argument, `name` includes its colon. With `priority`, the answers are priority messages.
        A script for one `agent` overrides the script for all agents.
        """
        if not all(message is None or isinstance(message, str) for message in messages):
            raise ArgumentError(f"each answer to a command is a message's name or None, not {messages!r}")
        payload_fields(self.world._owner, **payload)

        def give(call: Call, message: str) -> None:
            (call.agent.send_priority if priority else call.agent.post)(message, **payload)

        self._script((False, name, agent), messages or [None], after, give)

    def on_task(
        self,
        name: str,
        *outcomes: Literal["succeeded", "failed"] | None,
        after: float = 0,
        arrive: bool = False,
        agent: Agent | None = None,
    ) -> None:
        """Scripts how a host task ends. Each start of the task gets the next of `outcomes`, `after` that many seconds.
        The last outcome repeats, and None means no answer. With no outcomes, the task succeeds.

        The delay does not count down while the task is paused. With `arrive`, success moves the agent to the task's
        subject, or else to the task's position.
        """
        if not all(outcome in ("succeeded", "failed", None) for outcome in outcomes):
            raise ArgumentError(f"each outcome is 'succeeded', 'failed' or None, not {outcomes!r}")

        def give(call: Call, outcome: Literal["succeeded", "failed"]) -> None:
            goal = call.subject.position if call.subject is not None and call.subject.alive else call.position
            if arrive and outcome == "succeeded" and goal is not None:
                call.agent.position = goal
            self.world.finish_task(call.task, outcome)

        self._script((True, name, agent), outcomes or ["succeeded"], after, give)

    def on_path(
        self, *answers: Answer | Callable[[Call], Answer | None] | None, after: float = 0, agent: Agent | None = None
    ) -> None:
        """Scripts the answers to path queries. Each query gets the next of `answers`, `after` that many seconds, and
        the last repeats. With no answers, every path is a straight line.

        An answer may be a function, which is given the Call when the answer is due. The World must have `path_queries`
        and `buffered_queries`, and no function that answers queries. From now on, this host drains all the World's
        queries, and answers those about sight and sound as clear.
        """
        options = self.world._owner.options
        if not options.path_queries or not self.world.settings.buffered_queries or options.has_callback:
            raise ArgumentError("on_path needs a World with path_queries=True, buffered_queries=True and no callback")
        if not all(answer is None or isinstance(answer, Answer) or callable(answer) for answer in answers):
            raise ArgumentError(f"each answer to a path query is an Answer, a function or None, not {answers!r}")

        def give(call: Call, reply: Answer | Callable[[Call], Answer | None], query: int) -> None:
            if (answer := reply(call) if callable(reply) else reply) is not None:
                self.world.give_answers([query], answer)

        self._path_scripts[agent] = self._made_script(agent, answers or [Answer()], after, give)

    def names(self, agent: Agent | None = None) -> list[str]:
        """Returns the names of the `calls` so far, in order, from one agent or from all agents."""
        return [call.name for call in self.calls if agent in (None, call.agent)]

    def step(self) -> None:
        """Ticks the World once, records its commands, and gives the answers that are due."""
        # A spawn or a priority message may have left rows.
        self._serve()
        self.world.tick(self.dt)
        for answer in self._answers:
            answer.seconds_left -= 0 if answer.suspended else self.dt
        self._serve()

    def run(self, seconds: float) -> None:
        """Calls `step` until `seconds` of the World's time have passed."""
        for _ in range(math.ceil(_seconds(seconds, "seconds") / self.dt - _SLACK)):
            self.step()

    def _script(
        self, key: tuple[bool, str, Agent | None], replies: Sequence[Any], after: float, give: Callable[..., object]
    ) -> None:
        self._scripts[key] = self._made_script(key[2], replies, after, give)

    def _made_script(
        self, agent: Agent | None, replies: Sequence[Any], after: float, give: Callable[..., object]
    ) -> _Script:
        id_of(self.world._owner, agent)
        return _Script(chain(replies, repeat(replies[-1])), _seconds(after, "after"), give)

    def _serve(self) -> None:
        self._drain()
        for answer in [it for it in self._answers if it.seconds_left <= _SLACK and not it.suspended]:
            # An earlier answer may have cancelled or covered this one's task.
            if answer in self._answers and not answer.suspended:
                self._answers.remove(answer)
                if answer.call.agent.alive:
                    answer.give()
                    self._drain()

    def _drain_queries(self) -> None:
        rows = self.world.drain_queries()
        is_path = rows["kind"] == QueryKind.PATH
        self.world.answer_queries(rows["id"][~is_path], 1)
        for row in self.world.decode(rows[is_path]):
            agent, subject = self.world.agent(row["agent"]), agent_or_none(self.world, row["subject"])
            call = Call(self.world.time, agent, "path", "", 0, subject, Vec3(*row["to"]), 0)
            self.paths.append(call)
            self._reply(self._path_scripts.get(agent) or self._path_scripts.get(None), call, row["id"])

    def _drain(self) -> None:
        if self._path_scripts:
            self._drain_queries()
        rows = self.world.drain_commands()
        for kind, row in zip(rows["kind"], self.world.decode(rows), strict=True):
            if kind in (CommandKind.COMMAND, CommandKind.TASK_START):
                self._take(row)
            elif kind == CommandKind.SPAWNED:
                self.spawned.append(self.world.agent(row["agent"]))
            elif kind == CommandKind.TASK_CANCEL:
                self._answers = [answer for answer in self._answers if answer.call.task != row["task"]]
            elif kind in (CommandKind.TASK_SUSPEND, CommandKind.TASK_RESUME):
                for answer in self._answers:
                    if answer.call.task == row["task"]:
                        answer.suspended = kind == CommandKind.TASK_SUSPEND

    def _take(self, row: dict[str, Any]) -> None:
        agent, subject = self.world.agent(row["agent"]), agent_or_none(self.world, row["subject"])
        position = Vec3(*row["position"]) if row["has_position"] else None
        call = Call(self.world.time, agent, row["name"], row["text"], row["number"], subject, position, row["task"])
        self.calls.append(call)
        key = (row["kind"] == "task_start", call.name)
        self._reply(self._scripts.get((*key, agent)) or self._scripts.get((*key, None)), call)

    def _reply(self, script: _Script | None, call: Call, *more: object) -> None:
        if script is not None and (reply := next(script.replies)) is not None:
            self._answers.append(_Answer(call, partial(script.give, call, reply, *more), script.after))

    def _loose_ends(self, agent: Agent) -> list[str]:
        """A misspelt name is the usual reason why an answer never comes."""
        asked = {(bool(call.task), call.name) for call in self.calls}
        scripted = {key[:2] for key in self._scripts if key[2] in (None, agent)}
        own = {(bool(call.task), call.name) for call in self.calls if call.agent == agent}
        lists = {"The host has no script for": own - scripted, "Scripted, but never asked for": scripted - asked}
        return [f"{title}: {', '.join(sorted(name for _, name in keys))}" for title, keys in lists.items() if keys]


def run_until(
    agent: Agent, goal: str | Callable[[Agent], object], *, within: float = 10, host: _Host | None = None
) -> float:
    """Ticks the agent's World until the agent reaches a goal, and returns the seconds that this took. If the agent does
    not reach the goal in time, it raises an AssertionError that explains what the agent did instead.

    The arguments are:

        goal: The name of the top State, the name of its activity, "State/activity", or a function that takes the agent.
            The path of a running node of any Tree on the stack counts as an activity. The goal is checked between
            ticks.
        within: The time limit, in seconds on the World's clock.
        host: A ScriptedHost or a Sandbox to step. Without one, each tick is 1/32 s long, and no rows are drained.
    """
    __tracebackhide__ = True
    if not isinstance(goal, str) and not callable(goal):
        raise TypeError(f"the goal must be a name or a function, not {goal!r:.80}")
    world, limit = agent.world, _seconds(within, "within")
    if host is not None and host.world is not world:
        raise ArgumentError(f"{agent} is not of the host's World")
    _trace(world)
    start = world.time
    changes: list[tuple[float, str]] = []
    while True:
        state, activity = (agent.state, agent.activity) if agent.alive else ("", "")
        place = f"{state}/{activity}" if activity else state
        if goal(agent) if callable(goal) else goal in {state, activity, place, *_running_paths(agent)} - {""}:
            return world.time - start
        if place and (not changes or changes[-1][1] != place):
            changes.append((world.time, place))
        if not agent.alive or world.time - start >= limit - _SLACK:
            raise AssertionError(_failure(agent, goal, limit, changes, host))
        if host is None:
            world.tick(_TICK)
        else:
            host.step()


def _running_paths(agent: Agent) -> Iterator[str]:
    """A branch goes on while a named node inside it, or the State of one of its leaves, is the activity."""
    for node in agent.running_nodes if agent.alive else ():
        # The root goes by the Tree's name, which as a goal means that the Tree is on top.
        if node.path != node.state:
            yield from (node.path, f"{node.state}/{node.path}")


def _failure(agent: Agent, goal: object, limit: float, changes: list[tuple[float, str]], host: _Host | None) -> str:
    wanted = f"reach '{goal}'" if isinstance(goal, str) else f"satisfy {getattr(goal, '__name__', goal)}"
    lines = [f"{agent} did not {wanted} within {limit:g} s."]
    lines.append(agent.why().rstrip() if agent.alive else f"It had been removed by {agent.world.time:g} s.")
    if changes:
        latest = ", ".join(f"{place} at {time:.2f} s" for time, place in changes[-_CHANGES_SHOWN:])
        lines.append(f"It was in: {'..., ' * (len(changes) > _CHANGES_SHOWN)}{latest}")
    return "\n".join(lines + (host._loose_ends(agent) if isinstance(host, ScriptedHost) else []))


def _seconds(seconds: float, name: str) -> float:
    if not 0 <= seconds < math.inf:
        raise ArgumentError(f"{name} must be a finite number of seconds, from 0, not {seconds}")
    return seconds


def _trace(world: World) -> None:
    """Unless there is a trace already, which starting again would lose."""
    if world.trace_count == 0:
        world.start_tracing()
