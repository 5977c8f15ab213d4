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
    """The keyword arguments that a message can carry. The host may number its own incidents from 1 to 2**63 - 1."""

    sender: AgentLike | None
    subject: AgentLike | None
    position: VectorLike | None
    number: float
    incident: int


@functools.total_ordering
class Agent(BearingCalls):
    """A handle to one agent in a World, from `World.spawn` or `World.agent`. It hashes and compares like the agent's
    id, and you can pass it wherever an id is expected. Once the agent has been removed, `alive` is False, and reading
    or changing the agent raises StaleAgentError.

    Inside a hook, you can read only `alive`, `key`, `position`, `facing`, `alert_level`, `value` and `has_tag`. An
    input can also read `light` and `faction`. In a hook, a removed agent reads as zeros.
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
        """The World that the agent belongs to."""
        return cast("World", self._world)

    @property
    def id(self) -> int:
        """The agent's id, which stands for the agent in arrays."""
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
        """Whether the agent exists. It is False once the agent has been removed."""
        return self._owner.native.is_alive(self._id)

    @property
    def key(self) -> int:
        """The host's own id for the agent, as given to `World.spawn`, or 0 if it has none."""
        return self._owner.native.key(self._id)

    @property
    def label(self) -> str:
        """The name by which `why`, events, replays and the debugger refer to the agent, or "" for none.

        It can have up to 1,024 bytes. A label is saved, but affects no decision and is not in the state hash.
        """
        return self._owner.native.label(self._id)

    @label.setter
    def label(self, text: str) -> None:
        self._owner.native.set_label(self._id, text)

    def remove(self) -> None:
        """Removes the agent. Its States exit first, and any messages that those States send are delivered."""
        self._owner.native.remove(self._id)

    @property
    def position(self) -> Vec3:
        """The agent's position, in the host's units. Set it whenever your character has moved."""
        return self._owner.native.position(self._id)

    @position.setter
    def position(self, position: VectorLike) -> None:
        self._owner.native.set_position(self._id, position)

    @property
    def facing(self) -> Vec3:
        """The unit vector that the agent faces along. You may set it to a vector of any length except 0."""
        return self._owner.native.facing(self._id)

    @facing.setter
    def facing(self, facing: VectorLike) -> None:
        self._owner.native.set_facing(self._id, facing)

    @property
    def light(self) -> float:
        """How well the agent is lit, from 0 for invisible to 1 for full light. The default is 1."""
        return self._owner.native.light(self._id)

    @light.setter
    def light(self, light: float) -> None:
        self._owner.native.set_light(self._id, light)

    @property
    def faction(self) -> str:
        """The name of the agent's faction, or "" if it has none."""
        return self._owner.text(self._owner.native.faction(self._id))

    @faction.setter
    def faction(self, faction: str | None) -> None:
        self._owner.native.set_faction(self._id, faction)

    @property
    def tags(self) -> frozenset[str]:
        """The set of the agent's tags. A tag is a named flag, such as "Player"."""
        return frozenset(map(self._owner.text, self._owner.native.tags(self._id)))

    def has_tag(self, tag: str) -> bool:
        """Returns whether the agent has `tag`."""
        self._owner.tags.check(tag)
        return self._owner.native.has_tag(self._id, tag)

    def set_tag(self, tag: str, present: bool = True) -> None:
        """Adds `tag` to the agent, or removes it if `present` is False. A World can have up to 63 different tags."""
        self._owner.tags.check(tag)
        self._owner.native.set_tag(self._id, tag, present)

    def value(self, name: str) -> float:
        """Returns one of the agent's values, which are named numbers such as "health". An unknown name raises
        ArgumentError.
        """
        return self._owner.native.value(self._id, name)

    def set_value(self, name: str, number: float) -> None:
        """Sets the agent's value `name`. A World can have up to 1,024 names of values."""
        self._owner.values.check(name)
        self._owner.native.set_value(self._id, name, number)

    def post(self, message: str, **payload: Unpack[Payload]) -> None:
        """Puts a message in the agent's inbox, which is read at its next think. The payload's keywords are `sender`,
        `subject`, `position`, `number` and `incident`, as in Message.
        """
        self._owner.native.post(self._id, message, payload_fields(self._owner, **payload))

    def send_priority(self, message: str, **payload: Unpack[Payload]) -> None:
        """Sends the agent a message that skips the inbox, with a payload as for `post`. The top State's handler runs
        before this call returns, as do any handlers that it triggers in other agents.
        """
        self._owner.native.send_priority(self._id, message, payload_fields(self._owner, **payload))

    def control_machine(self, command: str) -> None:
        """Runs a built-in command that controls a Machine, such as "setStateTo: FLEE". Raises ArgumentError if the
        agent's top State is not a Machine.
        """
        self._owner.native.control_machine(self._id, command)

    def raise_stimulus(self, kind: str, *, weight: float | None = None, **payload: Unpack[Payload]) -> None:
        """Makes the agent notice something that only the host can detect, such as a touch. `kind` names an entry in the
        `stimuli` section of the definitions, and `weight` overrides that entry's weight.
        """
        self._owner.native.raise_stimulus(self._id, kind, payload_fields(self._owner, **payload), weight)

    @property
    def alert_level(self) -> float:
        """The agent's alert level. What the agent perceives raises this number, and it decays with time."""
        return self._owner.native.alert_level(self._id)

    @property
    def alert_index(self) -> int:
        """The number, from 0, of the highest rung of the agent's alert ladder whose threshold the alert level has
        reached.
        """
        return self._owner.native.alert_index(self._id)

    def set_alert_level(self, level: float) -> None:
        """Sets the agent's alert level. The agent's stack follows the new level at its next think."""
        self._owner.native.set_alert_level(self._id, level)

    def raise_alert_to(self, level: float) -> None:
        """Raises the agent's alert level to `level`. A level that is already higher does not change."""
        self._owner.native.raise_alert_to(self._id, level)

    def add_alert(self, amount: float, source: AgentLike | None = None) -> None:
        """Adds `amount` to the agent's alert level. If the agent's rung has a grace period, further small amounts from
        the same `source` are ignored for that time.
        """
        self._owner.native.add_alert(self._id, amount, id_of(self._owner, source))

    @property
    def enemy(self) -> Agent | None:
        """The agent's enemy, or None. Set it to None to make the agent forget its enemy."""
        return self.memory.enemy

    @enemy.setter
    def enemy(self, enemy: AgentLike | None) -> None:
        self._owner.native.set_enemy(self._id, id_of(self._owner, enemy))

    @property
    def memory(self) -> Memory:
        """What the agent remembers about its enemy, the cause of its alert, and its home."""
        return record_from(self._world, Memory, self._owner.native.memory(self._id))

    def set_home(self, position: VectorLike, facing: VectorLike | None = None) -> None:
        """Sets the place that the agent returns to when it is idle. Without `facing`, the old facing is kept."""
        self._owner.native.set_home(self._id, position, facing)

    @property
    def blackboard(self) -> Blackboard:
        """The agents and places that this agent remembers, as a mapping by entry name that you can change."""
        return Blackboard(self)

    def relation(self, other: AgentLike, name: str) -> float:
        """Returns the relation `name`, a number such as trust that this agent keeps about `other`. It is 0 until it is
        set.
        """
        return self._owner.native.relation(self._id, id_of(self._owner, other), name)

    def set_relation(self, other: AgentLike, name: str, number: float) -> None:
        """Sets this agent's relation `name` towards `other`, but not the other way round. Raises LimitError if the
        agent would have more than 1,024 stances and non-zero relations in all.
        """
        self._owner.native.set_relation(self._id, id_of(self._owner, other), name, number)

    @property
    def relations(self) -> list[Relation]:
        """The agent's non-zero relations, and its own stances towards other agents."""
        return [record_from(self._world, Relation, it) for it in self._owner.native.relations_of(self._id)]

    def stance_towards(self, other: AgentLike) -> Stance:
        """Returns how this agent regards `other`: by its own stance if it has one, or else by its faction's."""
        return self._owner.native.stance_towards(self._id, id_of(self._owner, other))

    def set_stance_towards(self, other: AgentLike, stance: Stance | None) -> None:
        """Gives this agent its own stance towards `other`, which overrides its faction's. None removes the override.

        An enemy that becomes a friend stops being the agent's `enemy`.
        """
        self._owner.native.set_stance_towards(self._id, id_of(self._owner, other), stance)

    @property
    def claims(self) -> list[Claim]:
        """The claims that this agent holds. For the claims that others hold on it, use `World.claims_on`."""
        return [record_from(self._world, Claim, claim) for claim in self._owner.native.claims(self._id)]

    def capacity(self, purpose: str) -> int:
        """Returns how many agents can claim this agent for `purpose` at the same time."""
        return self._owner.native.capacity(self._id, purpose)

    def claim(self, target: AgentLike, purpose: str) -> bool:
        """Reserves `target` for this agent at once, and returns whether the target had room. Use it for an agent that
        the host controls, such as the player.

        No State owns the claim, so it lasts until `release_claims` or until either agent is removed. Raises LimitError
        if the agent would have more than 64 claims.
        """
        return self._owner.native.claim(self._id, id_of(self._owner, target), purpose)

    def release_claims(self, target: AgentLike | None = None, purpose: str | None = None) -> None:
        """Ends claims that `claim` made for this agent. Leave out `target` or `purpose` to match all of them."""
        self._owner.native.release_claims(self._id, id_of(self._owner, target), purpose)

    def evaluate(self, expression: str, target: AgentLike | None = None) -> float | None:
        """Evaluates an expression, such as "health < 30", for this agent. A condition gives 1 or 0, and an unknown
        result is None.

        Evaluating changes nothing, so `random` gives the same number until the next tick. A mistake in the expression
        raises an ArgumentError that points at the mistake.
        """
        return self._owner.native.evaluate(self._id, expression, id_of(self._owner, target))

    @property
    def seen(self) -> list[Agent]:
        """The agents that this agent saw in its last think."""
        return agents_from(self._world, self._owner.native.seen(self._id))

    def neighbors(self) -> list[Agent]:
        """Returns the agent's neighbors at the current positions. Those are the agents within its archetype's
        `neighbor_radius`, and any with the tag "Landmark".
        """
        return agents_from(self._world, self._owner.native.neighbors(self._id))

    @property
    def stack(self) -> list[str]:
        """The names of the States on the agent's stack, from the bottom up. Only the top State runs."""
        return [state.name for state in self.states]

    @property
    def states(self) -> list[StateInfo]:
        """A StateInfo for each State on the agent's stack, from the bottom up."""
        return [record_from(self._world, StateInfo, state) for state in self._owner.native.stack(self._id)]

    @property
    def state(self) -> str:
        """The name of the agent's top State, or "" if the agent has no Mind."""
        return "".join(self.stack[-1:])

    @property
    def activity(self) -> str:
        """The top State's current machine state, Brain behaviour, Flow child or Tree node, or "" if it has none."""
        return "".join(state.activity for state in self.states[-1:])

    @property
    def inbox(self) -> list[Message]:
        """The messages that are waiting in the agent's inbox."""
        return [record_from(self._world, Message, message) for message in self._owner.native.inbox(self._id)]

    @property
    def tasks(self) -> list[TaskInfo]:
        """The agent's tasks, lane by lane, from the front of each lane."""
        return [record_from(self._world, TaskInfo, task) for task in self._owner.native.tasks(self._id)]

    @property
    def running_nodes(self) -> list[NodeInfo]:
        """The running nodes of every Tree on the agent's stack, from the bottom up. Parents come first."""
        return [record_from(self._world, NodeInfo, node) for node in self._owner.native.running_nodes(self._id)]

    @property
    def archetype(self) -> ArchetypeInfo:
        """The name of the agent's archetype, with its alert ladder and the reach of its senses."""
        return record_from(self._world, ArchetypeInfo, self._owner.native.archetype(self._id))

    def set_archetype(self, archetype: str | None) -> None:
        """Changes the agent to another archetype, which is named as in `World.spawn`. The agent's States exit, and the
        new first State is entered before the call returns.

        The agent keeps its id, key, position, home, route, values, inbox, blackboard and relations, and the claims that
        others hold on it. Its old archetype's tags are replaced by the new one's. Its alert level falls to 0, and it
        forgets all that it has perceived.
        """
        self._owner.native.set_archetype(self._id, archetype)

    def explain(self) -> Decision:
        """Returns every option of the agent's Brain, as it would be scored now. The Brain is the top State, or else the
        nearest Brain that supervises the top State. The list is empty if there is no such Brain.
        """
        decision = Decision(record_from(self._world, Option, option) for option in self._owner.native.explain(self._id))
        targets = {option.target for option in decision if option.target is not None}
        decision._names = {target.id: label for target in targets if (label := target.label)}
        return decision

    def why(self) -> str:
        """Returns a text that explains why the agent is in its present State. Tracing adds more detail."""
        return self._owner.native.why(self._id)


@dataclass(frozen=True, slots=True)
class Message:
    """A message to an agent, such as "ATTACKED", with its payload. `subject` is the agent that the message is about.
    `incident` is the id of something that happened, or 0 for none. An incident alerts each agent only once. A sender or
    subject that has been removed reads as None.
    """

    name: Name
    sender: Agent | None = None
    subject: Agent | None = None
    position: Vec3 | None = None
    number: float = 0
    incident: int = 0


@dataclass(frozen=True, slots=True)
class Arguments:
    """The arguments of a host command or a task. `subject` and `position` are the agent and place to act on."""

    text: Name
    number: float
    subject: Agent | None
    position: Vec3 | None


@dataclass(frozen=True, slots=True)
class Stimulus:
    """Something that an agent has seen or heard, or that the host has raised. `subject` is the agent that was noticed.
    The default reaction, `Context.react`, adds `add` to the alert level and raises the level to at least `raise_to`.
    The stimulus becomes the alert's cause unless the present cause has more `weight`. `is_new` is False for a sight
    that continues from the last think.
    """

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
    """What an agent remembers about its enemy, the cause of its alert, and its home. `cause` is the kind of stimulus
    behind the alert. For an agent with a ladder, senses, neighbors or a route, `home` starts as the place where it was
    spawned. `Agent.set_home` changes it. Times are on the World's clock.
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
    """One entry of a blackboard: an agent, a position or both, and the World's time when the entry was written.

    If the remembered agent is removed and the entry has no position, the entry keeps that agent's last position.
    """

    agent: Agent | None = None
    position: Vec3 | None = None
    time: float = 0


class Blackboard(View[Recollection]):
    """The agents and places that one agent remembers, as a mapping from entry names to Recollections. Get it from
    `Agent.blackboard`. You can set an entry to an agent, a position, a Recollection, or None to clear it. An empty
    entry is a missing key.

    A name that the definitions do not declare raises ArgumentError, even with `get` or `in`. The `time` of a
    Recollection that you assign is ignored.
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
    """A named number that an agent keeps about `other`. If `name` is empty, the record holds the agent's own `stance`
    towards `other` instead.
    """

    other: Agent
    name: Name
    number: float
    stance: Stance | None


@dataclass(frozen=True, slots=True)
class Claim:
    """A reservation that `holder` has on `target` for a purpose, such as a bed for "sleep". `owner` is the holder's
    State that made the claim, or "" if the host made it.
    """

    holder: Agent
    target: Agent
    purpose: Name
    owner: Name


@dataclass(frozen=True, slots=True)
class StateInfo:
    """Describes one State on an agent's stack. `rung` is its rung on the alert ladder, or -1. `entered` is False for a
    rung that the agent climbed past without stopping. `activity` is its current machine state, Brain behaviour, Flow
    child or Tree node. For a Machine, `machine` is the machine that is running, and `suspended_machines` counts those
    that wait under it.
    """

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
    """One choice that a Brain has, which is a behaviour with a target, and its score. `momentum` is the factor that
    favours the running behaviour. `wins` says whether the Brain would choose this option. `excluded` says why the
    option was not scored, or is "" if it was.
    """

    behaviour: str
    target: Agent | None
    weight: float
    momentum: float
    score: float
    wins: bool
    excluded: str
    considerations: list[Consideration]


class Decision(list[Option]):
    """The list of a Brain's Options that `Agent.explain` returns. A notebook shows the best twelve as score bars."""

    _names: Mapping[int, str] = {}

    def svg(self) -> str:
        """Returns the score bars as SVG text."""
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
