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
    """The id of one task of one agent. In a State's attribute, it stays valid after an export and import."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings that decide how a World behaves, which its saves include. Each field is an argument of `World`."""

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
    """Tells `State.on_task_finished` which task has ended, and with what outcome."""

    task: TaskId
    name: Name
    lane: Name
    outcome: TaskOutcome


@dataclass(frozen=True, slots=True)
class NodeInfo:
    """Describes one node of the Tree named `state`. `path` is unique in the Tree, and traces use it to name the node.
    `name` is the name that the author gave the node, if any. `text` is what is written after its `kind`, and `where` is
    its "file:line". `parent` is the `index` of an earlier node, or -1 for the root.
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
    """Describes one task in an agent's lanes. `owner` is the State that started the task. `running` is False while the
    task is waiting or paused, and `on_host` says whether the host carries it out.
    """

    task: TaskId
    name: Name
    lane: Name
    owner: Name
    running: bool
    on_host: bool


@dataclass(frozen=True, slots=True)
class ArchetypeInfo:
    """The facts about an agent's archetype that a tool needs to draw the agent. `rungs` names the State on each rung of
    the alert ladder. `thresholds` has the alert level at which each rung starts, and then the ladder's maximum.
    Distances are in the host's units, and `field_of_view` is in degrees.
    """

    name: Name
    rungs: list[Name]
    thresholds: list[float]
    sight_range: float
    field_of_view: float
    neighbor_radius: float


class SenseScales(NamedTuple):
    """Multipliers for the acuity of an agent's senses, each from 0 to 1,000. A scale of 0 switches that sense off."""

    sight: float = 1
    hearing: float = 1


@dataclass(frozen=True, slots=True)
class SightReport:
    """Every factor in how well an observer sees a target, from `Agent.why_not_seen`. `obstacle` is the first thing that
    stops the observer from seeing the target, or "none" if it sees the target. Distances are in metres, and angles in
    degrees. `text` and `str()` give the report as one sentence.

    The fields are:

        distance: The distance from the observer's eyes to the target.
        range: How far the observer can see a target in this light.
        angle: The angle from the observer's facing to the target.
        elevation: The target's angle above the facing, which is negative for a target below.
        light: How well the target is lit.
        acuity: The archetype's acuity, times the agent's sense scales.
        periphery: The fraction of visibility that is left at this angle, from 0 to 1.
        visibility: The combined result of the factors above.
        clearness: The host's latest answer to the sight query, or 0 if there is none.
        awareness: The observer's awareness of the target, from 0 to 1.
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
    """What an agent knows about the path to a place. `metres` is the walking distance, or the straight-line distance
    until the host has answered. `end` is the reachable point nearest to the place. `is_known` says whether the host has
    answered recently, or the agent has given up on the place.
    """

    metres: float
    end: Vec3
    is_reachable: bool
    is_known: bool


@dataclass(frozen=True, slots=True)
class Consideration:
    """One factor in the score of a Brain's Option. `input` is the raw input, before its bookends scale it to the range
    from 0 to 1. `score` is the curve's result, before it is compensated for the number of considerations.
    """

    name: str
    input: float
    score: float


@dataclass(frozen=True, slots=True)
class LoadReport:
    """Says how well saved agents fitted the present definitions, in a load, reload or import. `notes` has a line for
    each kind of thing that was dropped or changed.
    """

    agents: int
    states_kept: int
    states_dropped: int
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Event:
    """A report of a problem that an agent ran into, from `World.drain_events`. `agent` is an id, or 0 for none. `state`
    is the agent's top State, and `file` and `line` are the place that was running. `str()` formats it for a log.

    `kind` is one of these:

        "fault": A hook failed, or an endless cycle was stopped.
        "refused": A request broke a rule, and did nothing.
        "missing": An agent named a State, machine, lane or value that does not exist.
        "dropped": An inbox or one of the World's queues was full.
        "script": A machine asks the host to start the script that `message` names.
    """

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
