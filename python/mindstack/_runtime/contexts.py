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
    """What a task may be given beside its text.

    `timeout` is in seconds at the front of its lane, and with `keep` it goes on while its State is covered.
    """

    number: float
    subject: AgentLike | None
    position: VectorLike | None
    timeout: float
    keep: bool


class Context:
    """One agent's view of the World during a hook. Used after the hook has returned, it raises BusyError.

    Inside a hook, an Agent's `position`, `facing`, `key`, `alive`, `alert_level`, `value` and `has_tag` can be read;
    others read as they stood when the tick began. A request that breaks a rule does nothing, and gives an Event.
    Positions are in the host's units, and ranges in metres.
    """

    # python/bindings/moulds.cpp fills the slots of a context, in this order.
    __slots__ = ("_agent", "_owner", "_token", "_world")
    _agent: Agent
    _owner: Owner
    _token: int
    _world: Facade

    @property
    def agent(self) -> Agent:
        """The agent whose hook this is."""
        return self._agent

    @property
    def time(self) -> float:
        """The World's clock, in seconds."""
        return native.time(self._token)

    @property
    def dt(self) -> float:
        """Seconds since the agent's last think; 0 outside a think."""
        return native.dt(self._token)

    @property
    def up(self) -> Vec3:
        return native.up(self._token)

    @property
    def units_per_metre(self) -> float:
        return native.units_per_metre(self._token)

    def random(self) -> float:
        """The next draw from the agent's own stream, in [0, 1)."""
        return native.random(self._token)

    def tuning(self, key: str) -> float:
        """The archetype's number for a tuning key that a State or Task has declared."""
        return native.tuning(self._token, key)

    def heading(self, degrees: float) -> Vec3:
        """The level unit vector at `degrees` around the up axis; 0 is the default facing."""
        return native.heading(self._token, degrees)

    def stance_towards(self, other: AgentLike) -> Stance:
        """Its own stance towards the other if it has one, and else that of their factions."""
        return native.stance_towards(self._token, id_of(self._owner, other))

    def set_stance_towards(self, other: AgentLike, stance: Stance | None) -> None:
        """It overrides the stance of their factions, until it is set to None."""
        native.set_stance_towards(self._token, id_of(self._owner, other), stance)

    def relation(self, other: AgentLike, name: str) -> float:
        """Its own number about the other, which is 0 until it is set."""
        return native.relation(self._token, id_of(self._owner, other), name)

    def set_relation(self, other: AgentLike, name: str, number: float) -> None:
        """An agent keeps up to 1,024 relations and stances, and 0 takes no room."""
        native.set_relation(self._token, id_of(self._owner, other), name, number)

    def recall(self, entry: str) -> Recollection | None:
        """What an entry of its blackboard holds, or None if it is empty."""
        return recollection_from(self._world, native.recall(self._token, entry))

    def remember(self, entry: str, agent: AgentLike | None = None, position: VectorLike | None = None) -> None:
        """Writes an entry of its blackboard. With neither an agent nor a position, it clears the entry."""
        native.remember(self._token, entry, id_of(self._owner, agent), position)

    def world_value(self, name: str) -> float:
        """As it stood when the tick began, whatever has been written since."""
        return native.world_value(self._token, name)

    def set_world_value(self, name: str, number: float) -> None:
        """It takes effect at the end of the tick, in agent order."""
        native.set_world_value(self._token, name, number)

    def add_world_value(self, name: str, amount: float) -> None:
        """It takes effect at the end of the tick, so what many agents add is summed."""
        native.add_world_value(self._token, name, amount)

    def claims_on(self, target: AgentLike, purpose: str | None = None) -> int:
        """How many claims other agents held on the target when the tick began, for one purpose or for any."""
        return native.claims_on(self._token, id_of(self._owner, target), purpose)

    def holds_claim(self, target: AgentLike, purpose: str | None = None) -> bool:
        """Whether it has been granted a claim on the target, for one purpose or for any."""
        return native.holds_claim(self._token, id_of(self._owner, target), purpose)

    def set_value(self, name: str, number: float) -> None:
        """Sets one of its own values, which a definition must name or the host must have set once."""
        native.set_value(self._token, name, number)

    def set_tag(self, tag: str, present: bool = True) -> None:
        """Sets one of its own tags, which a definition must name or the host must have set once."""
        native.set_tag(self._token, tag, present)

    def neighbors(
        self,
        tag: str | Iterable[str] | None = None,
        stance: Stance | None = None,
        *,
        without_tags: str | Iterable[str] | None = None,
    ) -> list[Agent]:
        """Those in its neighbor list that have the tag or all of several, none of the tags `without_tags`, and towards whom
        it has the stance.
        """
        if without_tags is None and (tag is None or isinstance(tag, str)):
            self._owner.tags.check(tag)
            return agents_from(self._world, native.neighbors(self._token, (tag, stance)))
        required, forbidden = _listed(tag), _listed(without_tags)
        for name in (*required, *forbidden):
            self._owner.tags.check(name)
        return agents_from(self._world, native.neighbors_with(self._token, required, forbidden, stance))

    def nearest_neighbor(self, tag: str | None = None, stance: Stance | None = None) -> Agent | None:
        self._owner.tags.check(tag)
        return agent_or_none(self._world, native.nearest_neighbor(self._token, (tag, stance)))

    def random_neighbor(self, tag: str | None = None, stance: Stance | None = None) -> Agent | None:
        self._owner.tags.check(tag)
        return agent_or_none(self._world, native.random_neighbor(self._token, (tag, stance)))

    def sees(self, other: AgentLike | None) -> bool:
        return native.sees(self._token, id_of(self._owner, other))

    def nearest_seen(self) -> Agent | None:
        return agent_or_none(self._world, native.nearest_seen(self._token))

    def awareness(self, target: AgentLike | None) -> float:
        """From 0 to 1, as `Agent.awareness` gives it."""
        return native.awareness(self._token, id_of(self._owner, target))

    def scale_senses(self, sight: float = 1, hearing: float = 1) -> None:
        """Each is from 0 (off) to 1000. They hold until they are set again, and are multiplied with the host's."""
        native.scale_senses(self._token, (sight, hearing))

    @property
    def alert_level(self) -> float:
        return native.alert_level(self._token, self._agent._id)

    @property
    def alert_index(self) -> int:
        """The highest rung whose threshold the level has reached."""
        return native.alert_index(self._token)

    def alert_threshold(self, rung: int) -> float:
        """The level at which a rung starts; past the top rung, the maximum."""
        return native.alert_threshold(self._token, rung)

    def set_alert_level(self, level: float) -> None:
        native.set_alert_level(self._token, level)

    def raise_alert_to(self, level: float) -> None:
        """Never lowers the level. While a message with an incident is handled, it acts once for that incident."""
        native.raise_alert_to(self._token, level)

    def add_alert(self, amount: float, source: AgentLike | None = None) -> None:
        """A grace period may swallow small amounts that come from the same `source`."""
        native.add_alert(self._token, amount, id_of(self._owner, source))

    def hold_alert(self, seconds: float) -> None:
        """The level does not decay for so many seconds from now. With 0, it decays again."""
        native.hold_alert(self._token, seconds)

    @property
    def memory(self) -> Memory:
        return record_from(self._world, Memory, native.memory(self._token))

    @property
    def enemy(self) -> Agent | None:
        """Setting it also notes where the enemy is now."""
        return agent_or_none(self._world, native.memory(self._token)[0])

    @enemy.setter
    def enemy(self, enemy: AgentLike | None) -> None:
        native.set_enemy(self._token, id_of(self._owner, enemy))

    def set_alert_cause(self, kind: str, position: VectorLike, weight: float = 0) -> None:
        native.set_alert_cause(self._token, kind, position, weight)

    def react(self, stimulus: Stimulus) -> None:
        """The default reaction: raises the alert and remembers. `dataclasses.replace` makes a changed stimulus."""
        kind, subject, *rest = (getattr(stimulus, name) for name in Stimulus.__slots__)
        native.react(self._token, (symbol(kind), id_of(self._owner, subject), *rest))

    @property
    def route(self) -> tuple[Vec3, ...]:
        """The points that the host gave the agent."""
        return tuple(native.route(self._token))

    def waypoint(self) -> Waypoint | None:
        """The point of the route that the agent is bound for, which at first is the nearest; None with no route."""
        fields = native.waypoint(self._token)
        return None if fields is None else waypoint_from(self._owner.text, fields)

    def pass_waypoint(self) -> None:
        """Makes the next point of the route the one that it is bound for."""
        native.pass_waypoint(self._token)

    def ask_path(self, place: VectorLike) -> None:
        """Asks the host for the way there, unless it is known. The agent is sent PATH_KNOWN within half a second."""
        native.ask_path(self._token, place)

    def path_to(self, place: VectorLike) -> PathInfo:
        """What the agent knows of the way there now. It asks nothing."""
        return PathInfo(*native.path_to(self._token, place))

    def give_up(self, place: VectorLike, seconds: float) -> None:
        """Counts the place as unreachable for so many seconds, whatever the host says."""
        native.give_up(self._token, place, seconds)

    def post(self, to: AgentLike, message: str, **payload: Unpack[Payload]) -> None:
        """To an inbox: at once to its own, and at the end of this tick to another's. The sender is filled in."""
        native.post(self._token, id_of(self._owner, to), message, payload_fields(self._owner, **payload))

    def send_priority(self, to: AgentLike, message: str, **payload: Unpack[Payload]) -> None:
        """To a top State: its own as soon as the running hook allows, and another's at the end of this tick."""
        native.send_priority(self._token, id_of(self._owner, to), message, payload_fields(self._owner, **payload))

    def broadcast(
        self, message: str, range: float, *, audience: Stance | None = "friendly", **payload: Unpack[Payload]
    ) -> None:
        """Posts, in the next tick, to all within `range` who have that stance towards the agent and can hear it."""
        native.broadcast(self._token, message, range, audience, payload_fields(self._owner, **payload))

    def raise_alarm(self, range: float, share: float | None = None) -> None:
        """Gives friends within `range` an "alarm" stimulus: the alert's place, and `share` of its level (0.9)."""
        native.raise_alarm(self._token, range, share)

    def make_sound(self, loudness: float, kind: str = "sound") -> None:
        """A noise at the agent's position, in decibels."""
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
        """A host command: its callback runs at once, or else a row is added."""
        native.command(self._token, name, (text, number, id_of(self._owner, subject), position))

    def spawn(self, archetype: str | None, position: VectorLike | None = None) -> None:
        """Makes an agent at the end of the tick, by default where this one stands.

        This one is then sent SPAWNED, whose subject is the new one, and the host gets a row of the kind SPAWNED.
        """
        native.spawn(self._token, archetype, position)

    def remove(self, agent: AgentLike) -> None:
        """Removes an agent, which may be itself, at the end of the tick."""
        native.remove(self._token, id_of(self._owner, agent))

    def fail(self, reason: str) -> None:
        """Reports a fault, without ending the hook."""
        native.fail(self._token, reason)


class StateContext(Context):
    """The context of a State, which alone can switch States and hand out Tasks.

    A request takes effect when the hook returns. The first wins, and each returns whether it was accepted.
    """

    __slots__ = ()

    @property
    def payload(self) -> Message:
        """What the State was entered with: the payload given, or else the message that was being handled."""
        return record_from(self._world, Message, native.payload(self._token))

    @property
    def time_in_state(self) -> float:
        return native.time_in_state(self._token)

    def check_alert_level(self, check: bool = True) -> None:
        """Sets whether this State, if it is not a rung, ends when the alert index changes."""
        native.check_alert_level(self._token, check)

    def push_state(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Covers this State with another."""
        return self._request(native.push_state, state, payload)

    def switch_state(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Ends this State, and puts another in its place."""
        return self._request(native.switch_state, state, payload)

    def supervise(self, state: str, **payload: Unpack[Payload]) -> bool:
        """Pushes a child, about which `State.child_goes_on` is asked in each think. This State's tasks go on."""
        return self._request(native.supervise, state, payload)

    def end_state(self, outcome: str = "", **payload: Unpack[Payload]) -> bool:
        """The State below resumes with `outcome`. The payload goes to the State that a Flow runs next."""
        return self._request(native.end_state, outcome, payload)

    def claim(self, target: AgentLike, purpose: str, score: float = 0) -> None:
        """Asks for a claim, which is granted at the end of the tick to the highest scores while the target has room.

        The answer is the message CLAIMED or CLAIM_REFUSED, whose subject is the target. The claim ends with this State,
        or with CLAIM_LOST if the target is removed. An agent has up to 64.
        """
        native.claim(self._token, id_of(self._owner, target), purpose, score)

    def release_claims(self, target: AgentLike | None = None, purpose: str | None = None) -> None:
        """Gives up this State's claims: for one purpose or for all, and on one target or on all."""
        native.release_claims(self._token, id_of(self._owner, target), purpose)

    def push_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Covers the lane's front task, which resumes afterwards. `task` is a registered Task, or else the host's."""
        return self._hand_out(native.push_task, lane, task, text, **options)

    def queue_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Adds a task at the back of the lane."""
        return self._hand_out(native.queue_task, lane, task, text, **options)

    def switch_task(self, lane: str, task: str, text: str = "", **options: Unpack[TaskOptions]) -> TaskId:
        """Cancels the lane's front task, and takes its place."""
        return self._hand_out(native.switch_task, lane, task, text, **options)

    def clear_tasks(self, lane: str) -> None:
        native.clear_tasks(self._token, lane)

    def front_task(self, lane: str) -> str:
        """The name of the lane's front task, or an empty one."""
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
    """The context of a Task."""

    __slots__ = ()

    @property
    def task(self) -> TaskId:
        return TaskId(native.task(self._token))

    @property
    def arguments(self) -> Arguments:
        return record_from(self._world, Arguments, native.arguments(self._token))

    @property
    def elapsed(self) -> float:
        """Seconds that the task has been at the front of its lane."""
        return native.elapsed(self._token)


class CommandContext(Context):
    """The context of a host command's callback."""

    __slots__ = ("_arguments", "_name")
    _arguments: Arguments
    _name: str

    @property
    def name(self) -> str:
        """The command as it was written, with its colon if it has one."""
        return self._name

    @property
    def arguments(self) -> Arguments:
        """In a plist, `text` is all that follows the colon, and `number` is the number that it starts with."""
        return self._arguments


def _listed(tags: str | Iterable[str] | None) -> list[str]:
    if isinstance(tags, str | None):
        return [tags] if tags else []
    if isinstance(tags, bytes) or not isinstance(tags, Iterable):
        raise TypeError(f"a name must be a str, not {tags!r:.80}")
    return list(tags)
