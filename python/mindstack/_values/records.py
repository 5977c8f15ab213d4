"""The records that hold no Agent. Their fields are in the order of python/bindings/casters.hpp."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .. import _core
from .words import Axis, Rules, TaskOutcome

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


DEFAULT_SETTINGS = Settings(*_core.default_settings)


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

    def __str__(self) -> str:
        return _core.describe_event(tuple(getattr(self, name) for name in self.__slots__))
