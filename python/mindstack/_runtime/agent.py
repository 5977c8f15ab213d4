"""An agent's handle, the records that hold handles, and how both are made from the core's ids.

They share a module because each names the other. A record's fields are in the order of python/bindings/casters.hpp.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict, TypeVar, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from .._values.arrays import whole_number, whole_numbers
from .._values.errors import ArgumentError
from .._values.pictures import svg_of
from .._values.records import ArchetypeInfo, Consideration, Name, NodeInfo, TaskId, TaskInfo
from .._values.rows import Ids, StateKind
from .._values.vectors import Vec3, VectorLike
from .._values.views import View
from .._values.words import Stance
from .bearings import BearingCalls
from .owner import Facade, Owner, owner_of

if TYPE_CHECKING:
    from .world import World  # Only so that a user's type checker knows what `Agent.world` is.

Record = TypeVar("Record")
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
class Agent(BearingCalls):
    """An agent of one World. It hashes, compares and converts as its id, and is accepted wherever an id is.

    Once the agent has been removed, `alive` is False and all else raises StaleAgentError. Inside a hook only `alive`,
    `key`, `position`, `facing`, `alert_level`, `value` and `has_tag` work, and a removed agent reads as zeros.
    """

    __slots__ = ("_id", "_owner", "_world")  # python/bindings/moulds.cpp fills them too, in this order.

    def __init__(self, world: Facade, id: int) -> None:
        """Not public: see `World.agent`."""
        self._world = world
        self._id = id
        try:
            self._owner = world._owner
        except AttributeError:
            self._owner = owner_of(world)

    @property
    def world(self) -> World:
        return cast("World", self._world)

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
            return self._id == other._id and self._owner is other._owner
        return self._id == int(other) if isinstance(other, int | np.integer) else NotImplemented

    def __lt__(self, other: AgentLike) -> bool:
        return self._id < other.__index__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._world, self._id)

    def __repr__(self) -> str:
        return f"<Agent {self._id}>"

    def _id_of(self, other: AgentLike) -> int:
        return id_of(self._owner, other)

    @property
    def alive(self) -> bool:
        return self._owner.native.is_alive(self._id)

    @property
    def key(self) -> int:
        """The host's own number for it, or 0."""
        return self._owner.native.key(self._id)

    @property
    def label(self) -> str:
        """What `why()`, events, replays and the debugger call it; or "". It is saved, but is not in the hash."""
        return self._owner.native.label(self._id)

    @label.setter
    def label(self, text: str) -> None:
        self._owner.native.set_label(self._id, text)

    def remove(self) -> None:
        """Its States exit, and what they send is delivered, before it goes."""
        self._owner.native.remove(self._id)

    @property
    def position(self) -> Vec3:
        return self._owner.native.position(self._id)

    @position.setter
    def position(self, position: VectorLike) -> None:
        self._owner.native.set_position(self._id, position)

    @property
    def facing(self) -> Vec3:
        """A unit vector. It may be set to one of any length but 0."""
        return self._owner.native.facing(self._id)

    @facing.setter
    def facing(self, facing: VectorLike) -> None:
        self._owner.native.set_facing(self._id, facing)

    @property
    def light(self) -> float:
        """How well it is lit: 0 is unseen, and 1, the default, is full light."""
        return self._owner.native.light(self._id)

    @light.setter
    def light(self, light: float) -> None:
        self._owner.native.set_light(self._id, light)

    @property
    def faction(self) -> str:
        return self._owner.text(self._owner.native.faction(self._id))

    @faction.setter
    def faction(self, faction: str | None) -> None:
        self._owner.native.set_faction(self._id, faction)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(map(self._owner.text, self._owner.native.tags(self._id)))

    def has_tag(self, tag: str) -> bool:
        self._owner.tags.check(tag)
        return self._owner.native.has_tag(self._id, tag)

    def set_tag(self, tag: str, present: bool = True) -> None:
        self._owner.tags.check(tag)
        self._owner.native.set_tag(self._id, tag, present)

    def value(self, name: str) -> float:
        return self._owner.native.value(self._id, name)

    def set_value(self, name: str, number: float) -> None:
        self._owner.values.check(name)
        self._owner.native.set_value(self._id, name, number)

    def post(self, message: str, **payload: Unpack[Payload]) -> None:
        """Puts a message in its inbox."""
        self._owner.native.post(self._id, message, payload_fields(self._owner, **payload))

    def send_priority(self, message: str, **payload: Unpack[Payload]) -> None:
        """Its top State's handler runs before this returns, and so do those that it sets off in other agents."""
        self._owner.native.send_priority(self._id, message, payload_fields(self._owner, **payload))

    def control_machine(self, command: str) -> None:
        """Runs a built-in that steers the Machine on top of its stack, such as "setStateTo: FLEE"."""
        self._owner.native.control_machine(self._id, command)

    def raise_stimulus(self, kind: str, *, weight: float | None = None, **payload: Unpack[Payload]) -> None:
        """`kind` is from the `stimuli` section, and gives the weight unless one is given here."""
        self._owner.native.raise_stimulus(self._id, kind, payload_fields(self._owner, **payload), weight)

    @property
    def alert_level(self) -> float:
        return self._owner.native.alert_level(self._id)

    @property
    def alert_index(self) -> int:
        """The highest rung whose threshold the level has reached."""
        return self._owner.native.alert_index(self._id)

    def set_alert_level(self, level: float) -> None:
        """The stack follows at its next think."""
        self._owner.native.set_alert_level(self._id, level)

    def raise_alert_to(self, level: float) -> None:
        """Never lowers the level."""
        self._owner.native.raise_alert_to(self._id, level)

    def add_alert(self, amount: float, source: AgentLike | None = None) -> None:
        """A grace period may swallow small amounts that come from the same `source`."""
        self._owner.native.add_alert(self._id, amount, id_of(self._owner, source))

    @property
    def enemy(self) -> Agent | None:
        return self.memory.enemy

    @enemy.setter
    def enemy(self, enemy: AgentLike | None) -> None:
        self._owner.native.set_enemy(self._id, id_of(self._owner, enemy))

    @property
    def memory(self) -> Memory:
        return record_from(self._world, Memory, self._owner.native.memory(self._id))

    def set_home(self, position: VectorLike, facing: VectorLike | None = None) -> None:
        """The post to which it goes back. Without a `facing`, it keeps that of its old home."""
        self._owner.native.set_home(self._id, position, facing)

    @property
    def blackboard(self) -> Blackboard:
        """What it remembers, by the names of its entries."""
        return Blackboard(self)

    def relation(self, other: AgentLike, name: str) -> float:
        """Its own number about the other, which is 0 until it is set."""
        return self._owner.native.relation(self._id, id_of(self._owner, other), name)

    def set_relation(self, other: AgentLike, name: str, number: float) -> None:
        """In one direction only. An agent keeps up to 1,024 relations and stances, and 0 takes no room."""
        self._owner.native.set_relation(self._id, id_of(self._owner, other), name, number)

    @property
    def relations(self) -> list[Relation]:
        """All that are not 0, and its own stances."""
        return [record_from(self._world, Relation, it) for it in self._owner.native.relations_of(self._id)]

    def stance_towards(self, other: AgentLike) -> Stance:
        """Its own stance towards the other if it has one, and else that of their factions."""
        return self._owner.native.stance_towards(self._id, id_of(self._owner, other))

    def set_stance_towards(self, other: AgentLike, stance: Stance | None) -> None:
        """With None, their factions decide again. One who becomes a friend is no longer its enemy."""
        self._owner.native.set_stance_towards(self._id, id_of(self._owner, other), stance)

    @property
    def claims(self) -> list[Claim]:
        """Those that it holds. `World.claims_on` has those that are held on it."""
        return [record_from(self._world, Claim, claim) for claim in self._owner.native.claims(self._id)]

    def capacity(self, purpose: str) -> int:
        """How many may claim it for that purpose at a time."""
        return self._owner.native.capacity(self._id, purpose)

    def claim(self, target: AgentLike, purpose: str) -> bool:
        """Claims at once, as for the player, and returns whether the target had room. No State owns the claim."""
        return self._owner.native.claim(self._id, id_of(self._owner, target), purpose)

    def release_claims(self, target: AgentLike | None = None, purpose: str | None = None) -> None:
        """Ends the claims that `claim` made: for one purpose or for all, and on one target or on all."""
        self._owner.native.release_claims(self._id, id_of(self._owner, target), purpose)

    def evaluate(self, expression: str, target: AgentLike | None = None) -> float | None:
        """What an expression gives for it now, or None if that is unknown. A condition gives 1 or 0.

        It changes nothing, so `random` is the same until the next tick. A mistake raises ArgumentError, with a caret.
        """
        return self._owner.native.evaluate(self._id, expression, id_of(self._owner, target))

    @property
    def seen(self) -> list[Agent]:
        """Those that it saw in its last think."""
        return agents_from(self._world, self._owner.native.seen(self._id))

    def neighbors(self) -> list[Agent]:
        """Its neighbor list, as things stand now."""
        return agents_from(self._world, self._owner.native.neighbors(self._id))

    @property
    def stack(self) -> list[str]:
        """The names of its States, from the bottom."""
        return [state.name for state in self.states]

    @property
    def states(self) -> list[StateInfo]:
        """Its States in full, from the bottom."""
        return [record_from(self._world, StateInfo, state) for state in self._owner.native.stack(self._id)]

    @property
    def state(self) -> str:
        """The name of its top State; empty if it has no Mind."""
        return "".join(self.stack[-1:])

    @property
    def activity(self) -> str:
        """What its top State is at: a Machine's state, a Brain's behaviour, a Flow's child or a Tree's node."""
        return "".join(state.activity for state in self.states[-1:])

    @property
    def inbox(self) -> list[Message]:
        return [record_from(self._world, Message, message) for message in self._owner.native.inbox(self._id)]

    @property
    def tasks(self) -> list[TaskInfo]:
        """By lane, each from its front."""
        return [record_from(self._world, TaskInfo, task) for task in self._owner.native.tasks(self._id)]

    @property
    def running_nodes(self) -> list[NodeInfo]:
        """Those of each Tree on its stack, from the bottom. A running node's parent comes before it."""
        return [record_from(self._world, NodeInfo, node) for node in self._owner.native.running_nodes(self._id)]

    @property
    def archetype(self) -> ArchetypeInfo:
        return record_from(self._world, ArchetypeInfo, self._owner.native.archetype(self._id))

    def set_archetype(self, archetype: str | None) -> None:
        """Its States exit, and the first State of `archetype`, which is as for `World.spawn`, is entered at once.

        It keeps its id, key, place, home, route, values, inbox, blackboard, relations and the claims on it. It swaps
        the old archetype's tags for the new one's, calms down, and forgets all that it has perceived.
        """
        self._owner.native.set_archetype(self._id, archetype)

    def explain(self) -> Decision:
        """Every option of its Brain, as it would be scored now: its top State, or the Brain that supervises that."""
        decision = Decision(record_from(self._world, Option, option) for option in self._owner.native.explain(self._id))
        targets = {option.target for option in decision if option.target is not None}
        decision._names = {target.id: label for target in targets if (label := target.label)}
        return decision

    def why(self) -> str:
        """Why it is in its State, in words. It says more with tracing on."""
        return self._owner.native.why(self._id)


@dataclass(frozen=True, slots=True)
class Message:
    """A message and what it carries. An agent that has been removed reads as None."""

    name: Name
    sender: Agent | None = None
    subject: Agent | None = None
    position: Vec3 | None = None
    number: float = 0
    incident: int = 0


@dataclass(frozen=True, slots=True)
class Arguments:
    """What goes with a host command or a task."""

    text: Name
    number: float
    subject: Agent | None
    position: Vec3 | None


@dataclass(frozen=True, slots=True)
class Stimulus:
    """Something seen, heard or raised. `Context.react` adds `add` to the alert level, and raises it to `raise_to`."""

    kind: Name
    subject: Agent | None
    position: Vec3
    incident: int = 0
    add: float = 0
    raise_to: float = 0
    weight: float = 0
    makes_enemy: bool = False
    is_new: bool = True


@dataclass(frozen=True, slots=True)
class Memory:
    """What an agent remembers. `cause` is the kind of stimulus behind its alert, and `home` is its post.

    That is where it was spawned, until `Agent.set_home`.
    """

    enemy: Agent | None
    enemy_position: Vec3
    enemy_time: float
    cause: Name
    cause_subject: Agent | None
    cause_position: Vec3
    cause_weight: float
    cause_time: float
    incident: int
    home: Vec3
    home_facing: Vec3


@dataclass(frozen=True, slots=True)
class Recollection:
    """What an entry of a blackboard holds: an agent, a place or both, and the World's time when it was written.

    When the agent is removed its last place stays, unless the entry has a place already.
    """

    agent: Agent | None = None
    position: Vec3 | None = None
    time: float = 0


class Blackboard(View[Recollection]):
    """The entries of an agent that hold something, as a mapping. An entry can be set to an agent, a position, a
    Recollection (whose time is not read) or None.

    An empty entry is a missing key. A name that the definitions do not declare raises ArgumentError, even in `get`.
    """

    __slots__ = ("_agent",)

    def __init__(self, agent: Agent) -> None:
        """Not public: see `Agent.blackboard`."""
        self._agent = agent

    def __getitem__(self, entry: str) -> Recollection:
        agent = self._agent
        if (held := recollection_from(agent._world, agent._owner.native.recall(agent._id, entry))) is None:
            raise KeyError(entry)
        return held

    def __setitem__(self, entry: str, held: Recollection | AgentLike | VectorLike | None) -> None:
        subject: Any
        position: Any
        if isinstance(held, Recollection):
            subject, position = held.agent, held.position
        else:
            subject, position = (None, held) if np.iterable(held) else (held, None)
        owner = self._agent._owner
        owner.native.remember(self._agent._id, entry, id_of(owner, subject), position)

    def __delitem__(self, entry: str) -> None:
        if entry not in self:
            raise KeyError(entry)
        self[entry] = None

    def __iter__(self) -> Iterator[str]:
        owner = self._agent._owner
        return iter([name for name in map(owner.text, owner.native.blackboard_names()) if name in self])


@dataclass(frozen=True, slots=True)
class Relation:
    """A number that an agent keeps about `other`; or, with an empty `name`, its own stance towards it."""

    other: Agent
    name: Name
    number: float
    stance: Stance | None


@dataclass(frozen=True, slots=True)
class Claim:
    """A claim that is held. `owner` is the holder's State that made it, and is empty if the host did."""

    holder: Agent
    target: Agent
    purpose: Name
    owner: Name


@dataclass(frozen=True, slots=True)
class StateInfo:
    """One State on a stack. `activity` is a Machine's state, a Brain's behaviour, a Flow's child or a Tree's node."""

    name: Name
    kind: StateKind
    rung: int
    entered: bool
    machine: Name
    activity: Name
    suspended_machines: int
    target: Agent | None


@dataclass(frozen=True, slots=True)
class Option:
    """One behaviour of a Brain with one target. `excluded` says why it was not scored, if it was not."""

    behaviour: str
    target: Agent | None
    weight: float
    momentum: float
    score: float
    wins: bool
    excluded: str
    considerations: list[Consideration]


class Decision(list[Option]):
    """The options of a Brain, from `Agent.explain`. A notebook shows the best twelve as score bars."""

    _names: Mapping[int, str] = {}

    def svg(self) -> str:
        return svg_of(self)

    _repr_svg_ = svg


def id_of(owner: Owner, agent: AgentLike | None) -> int:
    if not isinstance(agent, Agent):
        return 0 if agent is None else whole_number(agent, "an agent's id")
    if agent._owner is not owner:
        raise ArgumentError(f"{agent} is of another World; for the same agent in a copy, use copy.agent(agent.id)")
    return agent._id


def ids_of(owner: Owner, agents: Agents) -> Ids:
    # A lookup that found nothing must not stand for everyone.
    if agents is None:
        raise TypeError("agents must be an Agent, an id or a list of them, not None; for all, give world.ids()")
    if not isinstance(agents, np.ndarray):
        agents = [id_of(owner, agent) for agent in (agents if np.iterable(agents) else [agents])]
    return whole_numbers(agents, "agents")


def payload_fields(
    owner: Owner,
    /,
    *,
    sender: AgentLike | None = None,
    subject: AgentLike | None = None,
    position: VectorLike | None = None,
    number: float = 0,
    incident: int = 0,
) -> tuple[Any, ...]:
    return id_of(owner, sender), id_of(owner, subject), position, number, incident


def agent_or_none(world: Facade, id: int) -> Agent | None:
    return Agent(world, id) if id else None


def agents_from(world: Facade, buffer: bytearray) -> list[Agent]:
    return [Agent(world, id) for id in memoryview(buffer).cast("Q")]


def record_from(world: Facade, kind: type[Record], fields: tuple[Any, ...]) -> Record:
    pairs = zip(_conversions(cast("Any", kind)), fields, strict=True)
    return kind(*[convert(world, field) if convert else field for convert, field in pairs])


def recollection_from(world: Facade, fields: tuple[Any, ...]) -> Recollection | None:
    held = record_from(world, Recollection, fields)
    return None if held.agent is None and held.position is None else held


# How a record's field is made from what the core gives, by the field's annotation.
_CONVERSIONS: dict[str, Callable[[Facade, Any], Any]] = {
    "Name": lambda world, symbol: world._owner.text(symbol),
    "list[Name]": lambda world, symbols: [world._owner.text(symbol) for symbol in symbols],
    "Agent": Agent,
    "Agent | None": agent_or_none,
    "StateKind": lambda _, number: StateKind(number),
    "TaskId": lambda _, task: TaskId(task),
    "list[Consideration]": lambda _, items: [Consideration(*item) for item in items],
}


@functools.cache
def _conversions(kind: Any) -> list[Callable[[Facade, Any], Any] | None]:
    return [_CONVERSIONS.get(str(field.type)) for field in dataclasses.fields(kind)]
