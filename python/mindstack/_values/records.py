"""The records that hold no Agent. Their fields are in the order of python/bindings/casters.hpp."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from .. import _core
from .vectors import Vec3
from .words import Axis, Rules, SightObstacle, TaskOutcome

# A str that the core holds as a Symbol.
Name: TypeAlias = str


class TaskId(int):
    """Names one task of one agent. Kept in a State's attribute, it also survives an export and import."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Settings:
    """What decides how a World behaves; see `World`."""

    seed: int = _core.default_settings[0]
    rules: Rules = _core.default_settings[1]
    up: Axis = _core.default_settings[2]
    units_per_metre: float = _core.default_settings[3]
    update_interval: float = _core.default_settings[4]
    step_budget: int = _core.default_settings[5]
    max_commands: int = _core.default_settings[6]
    max_events: int = _core.default_settings[7]
    max_neighbor_entries: int = _core.default_settings[8]
    buffered_queries: bool = _core.default_settings[9]


DEFAULT_SETTINGS = Settings()


@dataclass(frozen=True, slots=True)
class TaskResult:
    """Which task ended, and how."""

    task: TaskId
    name: Name
    lane: Name
    outcome: TaskOutcome


@dataclass(frozen=True, slots=True)
class NodeInfo:
    """One node of the Tree `state`. Traces name it by its `path`, which is unique in the Tree.

    `name` is the one that it was given, if any. `text` is what is written after its `kind`, and `where` is "file:line".
    `parent` is the `index` of an earlier node, or -1 for the root.
    """

    state: Name
    path: Name
    name: Name
    kind: Name
    text: Name
    decorators: Name
    where: Name
    index: int
    parent: int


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
class ArchetypeInfo:
    """What a tool needs to draw an agent. `thresholds` has one for each rung, and then the maximum."""

    name: Name
    rungs: list[Name]
    thresholds: list[float]
    sight_range: float
    field_of_view: float
    neighbor_radius: float


class SenseScales(NamedTuple):
    """What an agent's acuities are multiplied by, each from 0 to 1000. With 0 that sense is off."""

    sight: float = 1
    hearing: float = 1


@dataclass(frozen=True, slots=True)
class SightReport:
    """Every factor of one agent's sight of another, in metres and degrees. As a str, it is one sentence.

    obstacle: the first thing that keeps the observer from seeing the target; "none" just when it sees it.
    distance, range: from the eyes; and how far the observer sees a target in this `light`.
    angle, elevation: from the facing; and above it, or below it if negative.
    acuity, periphery: the archetype's, times the agent's scales; and what the angle leaves, from 0 to 1.
    visibility, clearness: what all of those come to; and the host's latest answer, or 0 if there is none.
    """

    obstacle: SightObstacle
    distance: float
    range: float
    angle: float
    elevation: float
    light: float
    acuity: float
    periphery: float
    visibility: float
    clearness: float
    awareness: float
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class PathInfo:
    """What an agent knows of the way to a place. `end` is the nearest point that can be reached, as far as it knows.

    `metres` is on foot, or in a straight line until the host has answered. `is_known` says that the host has answered
    lately, or that the agent has given the place up.
    """

    metres: float
    end: Vec3
    is_reachable: bool
    is_known: bool


@dataclass(frozen=True, slots=True)
class Consideration:
    """`input` is before the bookends, and `score` before compensation."""

    name: str
    input: float
    score: float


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
    label: str = ""

    def __str__(self) -> str:
        return _core.describe_event(tuple(getattr(self, name) for name in self.__slots__))
