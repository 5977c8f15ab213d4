"""What the World and contexts hand out, one at a time. The fields are in the order of python/bindings/casters.hpp."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from .. import _core
from .rows import StateKind
from .vectors import Vec3

if TYPE_CHECKING:
    from .._runtime.agent import Agent

Rules: TypeAlias = Literal["standard", "oolite"]
Axis: TypeAlias = Literal["x", "y", "z"]
Stance: TypeAlias = Literal["neutral", "friendly", "enemy"]
TaskOutcome: TypeAlias = Literal["succeeded", "failed", "timed_out", "cancelled"]
TaskStatus: TypeAlias = Literal["running", "succeeded", "failed"]
# A str that the core holds as a Symbol.
Name: TypeAlias = str


class TaskId(int):
    """Names one task of one agent. Kept in a State's attribute, it also survives an export and import."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Settings:
    """What decides how a World behaves; see `World`."""

    seed: int
    rules: Rules
    up: Axis
    units_per_metre: float
    update_interval: float
    step_budget: int
    max_commands: int
    max_events: int
    max_neighbor_entries: int
    buffered_queries: bool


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
class TaskResult:
    """Which task ended, and how."""

    task: TaskId
    name: Name
    lane: Name
    outcome: TaskOutcome


@dataclass(frozen=True, slots=True)
class TaskInfo:
    """A task in one of an agent's lanes. `owner` is the State that handed it out."""

    task: TaskId
    name: Name
    lane: Name
    owner: Name
    running: bool
    on_host: bool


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
    """What an agent remembers. `cause` is the kind of stimulus behind its alert, and `home` is where it was spawned."""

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
class StateInfo:
    """One State on a stack. `activity` is a Machine's state, a Brain's behaviour or a Flow's child."""

    name: Name
    kind: StateKind
    rung: int
    entered: bool
    machine: Name
    activity: Name
    suspended_machines: int
    target: Agent | None


@dataclass(frozen=True, slots=True)
class ArchetypeInfo:
    """What a tool needs to draw an agent. `thresholds` has one for each rung, and then the maximum."""

    name: Name
    rungs: list[Name]
    thresholds: list[float]
    sight_range: float
    field_of_view: float
    neighbor_radius: float


@dataclass(frozen=True, slots=True)
class Consideration:
    """`input` is before the bookends, and `score` before compensation."""

    name: str
    input: float
    score: float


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


@dataclass(frozen=True, slots=True)
class LoadReport:
    """What became of saved agents under the present definitions."""

    agents: int
    states_kept: int
    states_dropped: int
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the programmer or the AI's author should hear of. `agent` is an id, or 0."""

    kind: Literal["fault", "refused", "missing", "dropped", "script"]
    time: float
    agent: int
    key: int
    state: str
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return _core.describe_event(tuple(getattr(self, name) for name in self.__slots__))
