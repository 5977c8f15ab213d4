"""The handle of one agent."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._tools.plots import Decision
from .._values.arrays import vectors
from .._values.records import ArchetypeInfo, Memory, Message, Option, StateInfo, TaskInfo
from .._values.vectors import Vec3, VectorLike

if TYPE_CHECKING:
    from .world import World

# An Agent or its id; and one or many of them.
AgentLike: TypeAlias = SupportsIndex
Agents: TypeAlias = AgentLike | Iterable[AgentLike] | NDArray[Any]


class Payload(TypedDict, total=False):
    """What a message may carry, as keyword arguments. A host numbers its own incidents from 1 to 2**63 - 1."""

    sender: AgentLike | None
    subject: AgentLike | None
    position: VectorLike | None
    number: float
    incident: int


@functools.total_ordering
class Agent:
    """An agent of one World. It hashes, compares and converts as its id, and is accepted wherever an id is.

    Once the agent has been removed, `alive` is False and all else raises StaleAgentError. Inside a hook only `alive`,
    `key`, `position`, `facing`, `alert_level`, `value` and `has_tag` work, and a removed agent reads as zeros.
    """

    __slots__ = ("_id", "_world")

    def __init__(self, world: World, id: int) -> None:
        """Not public: see `World.agent`."""
        self._world = world
        self._id = id

    @property
    def world(self) -> World:
        return self._world

    @property
    def id(self) -> int:
        return self._id

    def __index__(self) -> int:
        return self._id

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._id, dtype or np.uint64)

    def __hash__(self) -> int:
        return hash(self._id)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Agent):
            return self._id == other._id and self._world is other._world
        return self._id == int(other) if isinstance(other, int | np.integer) else NotImplemented

    def __lt__(self, other: AgentLike) -> bool:
        return self._id < other.__index__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._world, self._id)

    def __repr__(self) -> str:
        return f"<Agent {self._id}>"

    @property
    def alive(self) -> bool:
        return self._world._native.is_alive(self._id)

    @property
    def key(self) -> int:
        """The host's own number for it, or 0."""
        return self._world._native.key(self._id)

    def remove(self) -> None:
        """Its States exit, and what they send is delivered, before it goes."""
        self._world._native.remove(self._id)

    @property
    def position(self) -> Vec3:
        return self._world._native.position(self._id)

    @position.setter
    def position(self, position: VectorLike) -> None:
        self._world._native.set_position(self._id, position)

    @property
    def facing(self) -> Vec3:
        """A unit vector. It may be set to one of any length but 0."""
        return self._world._native.facing(self._id)

    @facing.setter
    def facing(self, facing: VectorLike) -> None:
        self._world._native.set_facing(self._id, facing)

    @property
    def light(self) -> float:
        """How well it is lit: 0 is unseen, and 1, the default, is full light."""
        return self._world._native.light(self._id)

    @light.setter
    def light(self, light: float) -> None:
        self._world._native.set_light(self._id, light)

    @property
    def faction(self) -> str:
        return self._world._text(self._world._native.faction(self._id))

    @faction.setter
    def faction(self, faction: str | None) -> None:
        self._world._native.set_faction(self._id, faction)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(map(self._world._text, self._world._native.tags(self._id)))

    def has_tag(self, tag: str) -> bool:
        return self._world._native.has_tag(self._id, tag)

    def set_tag(self, tag: str, present: bool = True) -> None:
        self._world._native.set_tag(self._id, tag, present)

    def value(self, name: str) -> float:
        return self._world._native.value(self._id, name)

    def set_value(self, name: str, number: float) -> None:
        self._world._native.set_value(self._id, name, number)

    @property
    def route(self) -> tuple[Vec3, ...]:
        """Up to 1,024 points for its States to patrol."""
        return tuple(self._world._native.route(self._id))

    @route.setter
    def route(self, route: ArrayLike) -> None:
        self._world._native.set_route(self._id, vectors(route, "a route"))

    def post(self, message: str, **payload: Unpack[Payload]) -> None:
        """Puts a message in its inbox."""
        self._world._native.post(self._id, message, self._world._payload(**payload))

    def send_priority(self, message: str, **payload: Unpack[Payload]) -> None:
        """Its top State's handler runs before this returns, and so do those that it sets off in other agents."""
        self._world._native.send_priority(self._id, message, self._world._payload(**payload))

    def control_machine(self, command: str) -> None:
        """Runs a built-in that steers the Machine on top of its stack, such as "setStateTo: FLEE"."""
        self._world._native.control_machine(self._id, command)

    def raise_stimulus(self, kind: str, *, weight: float | None = None, **payload: Unpack[Payload]) -> None:
        """`kind` is from the `stimuli` section, and gives the weight unless one is given here."""
        self._world._native.raise_stimulus(self._id, kind, self._world._payload(**payload), weight)

    @property
    def alert_level(self) -> float:
        return self._world._native.alert_level(self._id)

    @property
    def alert_index(self) -> int:
        """The highest rung whose threshold the level has reached."""
        return self._world._native.alert_index(self._id)

    def set_alert_level(self, level: float) -> None:
        """The stack follows at its next think."""
        self._world._native.set_alert_level(self._id, level)

    def raise_alert_to(self, level: float) -> None:
        """Never lowers the level."""
        self._world._native.raise_alert_to(self._id, level)

    def add_alert(self, amount: float, source: AgentLike | None = None) -> None:
        """A grace period may swallow small amounts that come from the same `source`."""
        self._world._native.add_alert(self._id, amount, self._world._id(source))

    @property
    def enemy(self) -> Agent | None:
        return self.memory.enemy

    @enemy.setter
    def enemy(self, enemy: AgentLike | None) -> None:
        self._world._native.set_enemy(self._id, self._world._id(enemy))

    @property
    def memory(self) -> Memory:
        return self._world._record(Memory, self._world._native.memory(self._id))

    @property
    def seen(self) -> list[Agent]:
        """Those that it saw in its last think."""
        return self._world._handles(self._world._native.seen(self._id))

    def neighbors(self) -> list[Agent]:
        """Its neighbor list, as things stand now."""
        return self._world._handles(self._world._native.neighbors(self._id))

    @property
    def stack(self) -> list[str]:
        """The names of its States, from the bottom."""
        return [state.name for state in self.states]

    @property
    def states(self) -> list[StateInfo]:
        """Its States in full, from the bottom."""
        return [self._world._record(StateInfo, state) for state in self._world._native.stack(self._id)]

    @property
    def state(self) -> str:
        """The name of its top State; empty if it has no Mind."""
        return "".join(self.stack[-1:])

    @property
    def activity(self) -> str:
        """What its top State is at: a Machine's state, a Brain's behaviour or a Flow's child."""
        return "".join(state.activity for state in self.states[-1:])

    @property
    def inbox(self) -> list[Message]:
        return [self._world._record(Message, message) for message in self._world._native.inbox(self._id)]

    @property
    def tasks(self) -> list[TaskInfo]:
        """By lane, each from its front."""
        return [self._world._record(TaskInfo, task) for task in self._world._native.tasks(self._id)]

    @property
    def archetype(self) -> ArchetypeInfo:
        return self._world._record(ArchetypeInfo, self._world._native.archetype(self._id))

    def explain(self) -> Decision:
        """Every option of its Brain, as it would be scored now; none if its top State is not a Brain."""
        decision = Decision(self._world._record(Option, option) for option in self._world._native.explain(self._id))
        targets = {option.target for option in decision}
        decision._names = {agent.id: name for name, agent in self._world._actors().items() if agent in targets}
        return decision

    def why(self) -> str:
        """Why it is in its State, in words. It says more with tracing on."""
        return self._world._native.why(self._id)
