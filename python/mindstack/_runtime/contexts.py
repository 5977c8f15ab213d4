"""What hooks and callbacks act through."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypedDict, Unpack

from .._core import context as native
from .._core import symbol
from .._values.records import PathInfo, TaskId
from .._values.vectors import Vec3, VectorLike
from .._values.waypoints import Waypoint, waypoint_from
from .._values.words import Stance
from .agent import (
    Agent,
    AgentLike,
    Arguments,
    Memory,
    Message,
    Payload,
    Recollection,
    Stimulus,
    agent_or_none,
    agents_from,
    id_of,
    payload_fields,
    recollection_from,
    record_from,
)
from .owner import Facade, Owner


class TaskOptions(TypedDict, total=False):
    """The keyword arguments of a new task.

    `timeout` is the most seconds that the task may spend at the front of its lane, or 0 for no limit. With `keep`, the
    task continues while its State is covered.
    """

    number: float
    subject: AgentLike | None
    position: VectorLike | None
    timeout: float
    keep: bool


class Context:
    """One agent's access to its World during a hook, passed to the hook as `ctx`. "The agent" below is the agent whose
    hook is running. Positions are in the host's units, and ranges are in metres. A call that breaks a rule of the World
    does nothing, and reports an Event. Using a context after its hook has returned raises BusyError.

    A hook can also read any Agent's `position`, `facing`, `key`, `alive`, `alert_level`, `value` and `has_tag`. Other
    agents appear as they were at the start of the tick.
    """

    # python/bindings/moulds.cpp fills the slots of a context, in this order.
    __slots__ = ("_agent", "_owner", "_token", "_world")
    _agent: Agent
    _owner: Owner
    _token: int
    _world: Facade

    @property
    def agent(self) -> Agent:
        """The agent whose hook is running."""
        return self._agent

    @property
    def time(self) -> float:
        """The time on the World's clock, in seconds."""
        return native.time(self._token)

    @property
    def dt(self) -> float:
        """The seconds since the agent's last think, or 0 outside a think."""
        return native.dt(self._token)

    @property
    def up(self) -> Vec3:
        """The unit vector that points up in this World."""
        return native.up(self._token)

    @property
    def units_per_metre(self) -> float:
        """The number of the host's units in one metre."""
        return native.units_per_metre(self._token)

    def random(self) -> float:
        """Returns a number that is at least 0 and less than 1, from the agent's own deterministic random stream."""
        return native.random(self._token)

    def tuning(self, key: str) -> float:
        """Returns the archetype's number for a tuning key. A State or Task must declare the key in its `tuning`."""
        return native.tuning(self._token, key)

    def heading(self, degrees: float) -> Vec3:
        """Returns the horizontal unit vector at an angle around the up axis. An angle of 0 gives the default facing."""
        return native.heading(self._token, degrees)

    def stance_towards(self, other: AgentLike) -> Stance:
        """Returns how the agent regards `other`: by its own stance if it has one, or else by its faction's."""
        return native.stance_towards(self._token, id_of(self._owner, other))

    def set_stance_towards(self, other: AgentLike, stance: Stance | None) -> None:
        """Gives the agent its own stance towards `other`, which overrides its faction's. None removes the override."""
        native.set_stance_towards(self._token, id_of(self._owner, other), stance)

    def relation(self, other: AgentLike, name: str) -> float:
        """Returns the agent's relation `name` towards `other`. A relation is a number that is 0 until it is set."""
        return native.relation(self._token, id_of(self._owner, other), name)

    def set_relation(self, other: AgentLike, name: str, number: float) -> None:
        """Sets the agent's relation `name` towards `other`. An agent can have 1,024 stances and non-zero relations."""
        native.set_relation(self._token, id_of(self._owner, other), name, number)

    def recall(self, entry: str) -> Recollection | None:
        """Returns an entry of the agent's blackboard, or None if the entry is empty."""
        return recollection_from(self._world, native.recall(self._token, entry))

    def remember(self, entry: str, agent: AgentLike | None = None, position: VectorLike | None = None) -> None:
        """Writes an entry of the agent's blackboard. With neither `agent` nor `position`, it clears the entry."""
        native.remember(self._token, entry, id_of(self._owner, agent), position)

    def world_value(self, name: str) -> float:
        """Returns a world value as it was at the start of the tick, whatever has been written since."""
        return native.world_value(self._token, name)

    def set_world_value(self, name: str, number: float) -> None:
        """Sets a world value at the end of this tick. Changes are applied in the order of the agents."""
        native.set_world_value(self._token, name, number)

    def add_world_value(self, name: str, amount: float) -> None:
        """Adds to a world value at the end of this tick. The amounts from all agents are summed."""
        native.add_world_value(self._token, name, amount)

    def claims_on(self, target: AgentLike, purpose: str | None = None) -> int:
        """Returns how many claims other agents held on a target at the start of the tick, for `purpose` or for any."""
        return native.claims_on(self._token, id_of(self._owner, target), purpose)

    def holds_claim(self, target: AgentLike, purpose: str | None = None) -> bool:
        """Returns whether the agent holds a claim on a target. Leave out `purpose` to match any purpose."""
        return native.holds_claim(self._token, id_of(self._owner, target), purpose)

    def set_value(self, name: str, number: float) -> None:
        """Sets one of the agent's values. A definition must name the value, or the host must have set it before."""
        native.set_value(self._token, name, number)

    def set_tag(self, tag: str, present: bool = True) -> None:
        """Adds or removes one of the agent's tags. A definition must name it, or the host must have set it before."""
        native.set_tag(self._token, tag, present)

    def neighbors(
        self,
        tag: str | Iterable[str] | None = None,
        stance: Stance | None = None,
        *,
        without_tags: str | Iterable[str] | None = None,
    ) -> list[Agent]:
        """Returns the agent's neighbors that pass every filter that you give. A neighbor must have `tag`, or all the
        tags in a list, and none of `without_tags`. The agent must have `stance` towards it.
        """
        if without_tags is None and (tag is None or isinstance(tag, str)):
            self._owner.tags.check(tag)
            return agents_from(self._world, native.neighbors(self._token, (tag, stance)))
        required, forbidden = _listed(tag), _listed(without_tags)
        for name in (*required, *forbidden):
            self._owner.tags.check(name)
        return agents_from(self._world, native.neighbors_with(self._token, required, forbidden, stance))

    def nearest_neighbor(self, tag: str | None = None, stance: Stance | None = None) -> Agent | None:
        """Returns the nearest of the agents that `neighbors` would return, or None if there are none."""
        self._owner.tags.check(tag)
        return agent_or_none(self._world, native.nearest_neighbor(self._token, (tag, stance)))

    def random_neighbor(self, tag: str | None = None, stance: Stance | None = None) -> Agent | None:
        """Returns a random one of the agents that `neighbors` would return, or None if there are none."""
        self._owner.tags.check(tag)
        return agent_or_none(self._world, native.random_neighbor(self._token, (tag, stance)))

    def sees(self, other: AgentLike | None) -> bool:
        """Returns whether the agent has `other` in sight."""
        return native.sees(self._token, id_of(self._owner, other))

    def nearest_seen(self) -> Agent | None:
        """Returns the nearest agent that this agent has in sight, or None if it sees nobody."""
        return agent_or_none(self._world, native.nearest_seen(self._token))

    def awareness(self, target: AgentLike | None) -> float:
        """Returns the agent's awareness of a target, from 0 to 1, as `Agent.awareness` does."""
        return native.awareness(self._token, id_of(self._owner, target))

    def scale_senses(self, sight: float = 1, hearing: float = 1) -> None:
        """Scales the agent's sight and hearing, each by 0 (off) to 1,000, until they are set again. These scales are
        multiplied by the host's `Agent.sense_scales`.
        """
        native.scale_senses(self._token, (sight, hearing))

    @property
    def alert_level(self) -> float:
        """The agent's alert level."""
        return native.alert_level(self._token, self._agent._id)

    @property
    def alert_index(self) -> int:
        """The number, from 0, of the highest rung of the agent's alert ladder whose threshold the alert level has
        reached.
        """
        return native.alert_index(self._token)

    def alert_threshold(self, rung: int) -> float:
        """Returns the alert level at which a rung starts. Above the top rung, it returns the ladder's maximum."""
        return native.alert_threshold(self._token, rung)

    def set_alert_level(self, level: float) -> None:
        """Sets the agent's alert level."""
        native.set_alert_level(self._token, level)

    def raise_alert_to(self, level: float) -> None:
        """Raises the agent's alert level to `level`, and never lowers it. In the handler of a message that has an
        incident, this works only once for that incident.
        """
        native.raise_alert_to(self._token, level)

    def add_alert(self, amount: float, source: AgentLike | None = None) -> None:
        """Adds `amount` to the agent's alert level, as `Agent.add_alert` does. In the handler of a message that has an
        incident, this works only once for that incident.
        """
        native.add_alert(self._token, amount, id_of(self._owner, source))

    def hold_alert(self, seconds: float) -> None:
        """Stops the agent's alert level from decaying for `seconds` from now. Pass 0 to let it decay again."""
        native.hold_alert(self._token, seconds)

    @property
    def memory(self) -> Memory:
        """What the agent remembers about its enemy, the cause of its alert, and its home."""
        return record_from(self._world, Memory, native.memory(self._token))

    @property
    def enemy(self) -> Agent | None:
        """The agent's enemy, or None. Setting it also remembers where that enemy is now."""
        return agent_or_none(self._world, native.memory(self._token)[0])

    @enemy.setter
    def enemy(self, enemy: AgentLike | None) -> None:
        native.set_enemy(self._token, id_of(self._owner, enemy))

    def set_alert_cause(self, kind: str, position: VectorLike, weight: float = 0) -> None:
        """Sets the cause of the agent's alert, which is the thing to investigate. A later stimulus replaces the cause
        unless the stimulus weighs less than `weight`.
        """
        native.set_alert_cause(self._token, kind, position, weight)

    def react(self, stimulus: Stimulus) -> None:
        """Applies the default reaction to a stimulus, which raises the alert level and updates the agent's memory.

        To react more or less strongly, pass a copy that you have changed with `dataclasses.replace`.
        """
        kind, subject, *rest = (getattr(stimulus, name) for name in Stimulus.__slots__)
        native.react(self._token, (symbol(kind), id_of(self._owner, subject), *rest))

    @property
    def route(self) -> tuple[Vec3, ...]:
        """The points of the route that the host gave the agent."""
        return tuple(native.route(self._token))

    def waypoint(self) -> Waypoint | None:
        """Returns the waypoint that the agent is heading for, which at first is the nearest, or None if it has no
        route.
        """
        fields = native.waypoint(self._token)
        return None if fields is None else waypoint_from(self._owner.text, fields)

    def pass_waypoint(self) -> None:
        """Makes the agent head for the next waypoint of its route."""
        native.pass_waypoint(self._token)

    def ask_path(self, place: VectorLike) -> None:
        """Asks the host for the path to a place, unless the agent already knows it. The agent gets the message
        PATH_KNOWN within half a second.
        """
        native.ask_path(self._token, place)

    def path_to(self, place: VectorLike) -> PathInfo:
        """Returns what the agent knows now about the path to a place, without asking the host."""
        return PathInfo(*native.path_to(self._token, place))

    def give_up(self, place: VectorLike, seconds: float) -> None:
        """Makes the agent treat a place as unreachable for `seconds`, whatever the host answers."""
        native.give_up(self._token, place, seconds)

    def post(self, to: AgentLike, message: str, **payload: Unpack[Payload]) -> None:
        """Puts a message from the agent in the inbox of `to`, with a payload as for `Agent.post`. It reaches the
        agent's own inbox at once, and another agent's at the end of this tick.
        """
        native.post(self._token, id_of(self._owner, to), message, payload_fields(self._owner, **payload))

    def send_priority(self, to: AgentLike, message: str, **payload: Unpack[Payload]) -> None:
        """Sends a message straight to the top State of `to`, skipping the inbox. The agent itself gets it as soon as
        the running hook allows, and another agent gets it at the end of this tick.
        """
        native.send_priority(self._token, id_of(self._owner, to), message, payload_fields(self._owner, **payload))

    def broadcast(
        self, message: str, range: float, *, audience: Stance | None = "friendly", **payload: Unpack[Payload]
    ) -> None:
        """Posts a message, in the next tick, to every agent within `range` metres that can hear it. `audience` is the
        stance that a listener must have towards this agent, or None for any stance.
        """
        native.broadcast(self._token, message, range, audience, payload_fields(self._owner, **payload))

    def raise_alarm(self, range: float, share: float | None = None) -> None:
        """Gives friends within `range` metres an "alarm" stimulus about the place of this agent's alert. It raises
        their alert levels to `share` times this agent's level. `share` is from 0 to 1, and defaults to 0.9.
        """
        native.raise_alarm(self._token, range, share)

    def make_sound(self, loudness: float, kind: str = "sound") -> None:
        """Makes a sound of `loudness` decibels at the agent's position."""
        native.make_sound(self._token, loudness, kind)

    def command(
        self,
        name: str,
        text: str = "",
        *,
        number: float = 0,
        subject: AgentLike | None = None,
        position: VectorLike | None = None,
    ) -> None:
        """Gives a host command. If the command has a registered function, that runs at once. Otherwise a row is queued
        for `World.drain_commands`.
        """
        native.command(self._token, name, (text, number, id_of(self._owner, subject), position))

    def spawn(self, archetype: str | None, position: VectorLike | None = None) -> None:
        """Spawns an agent at the end of this tick, by default at this agent's position.

        This agent then gets the message SPAWNED, whose subject is the new agent, and the host gets a row of the kind
        SPAWNED.
        """
        native.spawn(self._token, archetype, position)

    def remove(self, agent: AgentLike) -> None:
        """Removes any agent, including this one, at the end of this tick. The host gets a row of the kind REMOVED."""
        native.remove(self._token, id_of(self._owner, agent))

    def fail(self, reason: str) -> None:
        """Reports a fault Event with `reason`. The hook continues to run."""
        native.fail(self._token, reason)


class StateContext(Context):
    """The context that a State's hooks are given, which can also change States, make claims and start tasks. Pushing,
    switching, supervising and ending are "requests". A request takes effect when the hook returns, and only the first
    in a hook counts. Each request returns whether it was accepted.
    """

    __slots__ = ()

    @property
    def payload(self) -> Message:
        """The payload that the State was entered with. If its request gave none, this is the message that was being
        handled then, or else the payload of the State that made the request.
        """
        return record_from(self._world, Message, native.payload(self._token))

    @property
    def time_in_state(self) -> float:
        """The seconds since the State was entered."""
        return native.time_in_state(self._token)

    def check_alert_level(self, check: bool = True) -> None:
        """Sets whether this State ends when the alert index changes. It has no effect on a State that is a rung."""
        native.check_alert_level(self._token, check)

    def push_state(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Requests that `state` be pushed on top of this State, which resumes when that one ends."""
        return self._request(native.push_state, state, payload)

    def switch_state(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Requests that this State end, and that `state` take its place."""
        return self._request(native.switch_state, state, payload)

    def supervise(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Requests a push of `state` as a supervised child. This State's tasks continue, and its `child_goes_on` hook
        decides in each think whether the child may continue.
        """
        return self._request(native.supervise, state, payload)

    def end_state(self, outcome: str = "", **payload: Unpack[Payload]) -> bool:
        """Requests that this State end. The State below resumes with `outcome`. If that State is a Flow, the child that
        it runs next gets the payload.
        """
        return self._request(native.end_state, outcome, payload)

    def claim(self, target: AgentLike, purpose: str, score: float = 0) -> None:
        """Asks to reserve a target for a purpose. At the end of the tick, claims are granted from the highest `score`
        down while the target has room. The agent then gets the message CLAIMED or CLAIM_REFUSED, whose subject is the
        target.

        A claim ends when this State exits, or with the message CLAIM_LOST if the target is removed. An agent can hold
        64 claims.
        """
        native.claim(self._token, id_of(self._owner, target), purpose, score)

    def release_claims(self, target: AgentLike | None = None, purpose: str | None = None) -> None:
        """Ends this State's claims. Leave out `target` or `purpose` to match all of them."""
        native.release_claims(self._token, id_of(self._owner, target), purpose)

    def push_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Puts a task at the front of a lane, such as "movement", and returns its id, or 0 if it is refused. The task
        that was there is paused, and resumes afterwards. `task` names a registered Task, or else a task for the host.

        The options `number`, `subject` and `position` are the task's arguments, with `text`. `timeout` is the most
        seconds that the task may spend at the front of its lane. With `keep=True`, the task continues while another
        State covers this one, instead of being cancelled.
        """
        return self._hand_out(native.push_task, lane, task, text, **options)

    def queue_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Adds a task at the back of a lane, and returns its id. The arguments are as for `push_task`."""
        return self._hand_out(native.queue_task, lane, task, text, **options)

    def switch_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Cancels the task at the front of a lane, puts a new task in its place, and returns the new task's id. The
        arguments are as for `push_task`.
        """
        return self._hand_out(native.switch_task, lane, task, text, **options)

    def clear_tasks(self, lane: str) -> None:
        """Cancels all the tasks in a lane."""
        native.clear_tasks(self._token, lane)

    def front_task(self, lane: str) -> str:
        """Returns the name of the task at the front of a lane, or "" if the lane is empty."""
        return self._owner.text(native.front_task(self._token, lane))

    def _request(self, request: Callable[..., bool], name: str, payload: Payload) -> bool:
        return request(self._token, name, payload_fields(self._owner, **payload) if payload else None)

    def _hand_out(
        self,
        hand_out: Callable[..., int],
        lane: str,
        task: str,
        text: str,
        *,
        number: float = 0,
        subject: AgentLike | None = None,
        position: VectorLike | None = None,
        timeout: float = 0,
        keep: bool = False,
    ) -> TaskId:
        arguments = (text, number, id_of(self._owner, subject), position)
        return TaskId(hand_out(self._token, lane, task, arguments, (timeout, keep)))


class TaskContext(Context):
    """The context that a Task's hooks are given."""

    __slots__ = ()

    @property
    def task(self) -> TaskId:
        """The id of the running task."""
        return TaskId(native.task(self._token))

    @property
    def arguments(self) -> Arguments:
        """The arguments that the task was started with."""
        return record_from(self._world, Arguments, native.arguments(self._token))

    @property
    def elapsed(self) -> float:
        """The seconds that the task has spent at the front of its lane."""
        return native.elapsed(self._token)


class CommandContext(Context):
    """The context that a function registered with `Library.command` is given."""

    __slots__ = ("_arguments", "_name")
    _arguments: Arguments
    _name: str

    @property
    def name(self) -> str:
        """The command's name as it was written, including its colon if it has one."""
        return self._name

    @property
    def arguments(self) -> Arguments:
        """The command's arguments. For a command in a file, `text` is all that follows the colon, and `number` is the
        number that the text starts with, or 0.
        """
        return self._arguments


def _listed(tags: str | Iterable[str] | None) -> list[str]:
    if isinstance(tags, str | None):
        return [tags] if tags else []
    if isinstance(tags, bytes) or not isinstance(tags, Iterable):
        raise TypeError(f"a name must be a str, not {tags!r:.80}")
    return list(tags)
