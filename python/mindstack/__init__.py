"""Mindstack: game AI as a stack of States, which may be code, plist machines, utility brains, flows or trees."""

import sys as _sys

from . import _core
from ._core import atan2_degrees, cos_degrees, sin_degrees
from ._runtime import hooks as _hooks
from ._runtime import library as _library
from ._runtime.agent import (
    Agent,
    Arguments,
    Blackboard,
    Claim,
    Decision,
    Memory,
    Message,
    Option,
    Recollection,
    Relation,
    StateInfo,
    Stimulus,
)
from ._runtime.batches import Batch
from ._runtime.contexts import CommandContext, Context, StateContext, TaskContext
from ._runtime.library import Library
from ._runtime.senses import Awareness
from ._runtime.states import State, Task
from ._runtime.ties import WorldValues
from ._runtime.world import Snapshot, World
from ._tools import graph_diagrams as _graph_diagrams
from ._tools.debugging import Debugger, Monitor
from ._tools.formats import Curve, convert
from ._tools.graphing import graph
from ._tools.graphs import Graph
from ._tools.lint_reports import Finding
from ._tools.linting import lint
from ._tools.plots import Plot, plot
from ._tools.replay import Recorder
from ._tools.research.collectors import Collector
from ._tools.research.sliders import Sliders
from ._tools.research.sweeps import Sweep, sweep
from ._tools.sandbox import ActorStatus, Sandbox, StoryLine, Summary, scene_library
from ._values import errors as _errors
from ._values.answers import Answer
from ._values.errors import (
    AgentError,
    AgentWarning,
    ArgumentError,
    BusyError,
    DefinitionError,
    DefinitionWarning,
    Diagnostic,
    Error,
    FileError,
    LimitError,
    NearMissWarning,
    SaveError,
    StaleAgentError,
)
from ._values.records import (
    ArchetypeInfo,
    Consideration,
    Event,
    LoadReport,
    NodeInfo,
    PathInfo,
    SenseScales,
    Settings,
    SightReport,
    TaskId,
    TaskInfo,
    TaskResult,
)
from ._values.rows import (
    CommandKind,
    InputBatch,
    NeighborRows,
    NeighborTable,
    QueryKind,
    StateKind,
    TraceKind,
    TransitionKind,
    symbol,
)
from ._values.vectors import Vec3
from ._values.waypoints import Waypoint
from ._values.words import Rules, SightObstacle, Stance, TaskOutcome, TaskStatus

_core.introduce(Vec3, _errors.error_from_core, vars(_hooks))

__version__: str = _core.version()

__all__ = [
    "ActorStatus",
    "Agent",
    "AgentError",
    "AgentWarning",
    "Answer",
    "ArchetypeInfo",
    "ArgumentError",
    "Arguments",
    "Awareness",
    "Batch",
    "Blackboard",
    "BusyError",
    "Claim",
    "Collector",
    "CommandContext",
    "CommandKind",
    "Consideration",
    "Context",
    "Curve",
    "Debugger",
    "Decision",
    "DefinitionError",
    "DefinitionWarning",
    "Diagnostic",
    "Error",
    "Event",
    "FileError",
    "Finding",
    "Graph",
    "InputBatch",
    "Library",
    "LimitError",
    "LoadReport",
    "Memory",
    "Message",
    "Monitor",
    "NearMissWarning",
    "NeighborRows",
    "NeighborTable",
    "NodeInfo",
    "Option",
    "PathInfo",
    "Plot",
    "QueryKind",
    "Recollection",
    "Recorder",
    "Relation",
    "Rules",
    "Sandbox",
    "SaveError",
    "SenseScales",
    "Settings",
    "SightObstacle",
    "SightReport",
    "Sliders",
    "Snapshot",
    "StaleAgentError",
    "Stance",
    "State",
    "StateContext",
    "StateInfo",
    "StateKind",
    "Stimulus",
    "StoryLine",
    "Summary",
    "Sweep",
    "Task",
    "TaskContext",
    "TaskId",
    "TaskInfo",
    "TaskOutcome",
    "TaskResult",
    "TaskStatus",
    "TraceKind",
    "TransitionKind",
    "Vec3",
    "Waypoint",
    "World",
    "WorldValues",
    "atan2_degrees",
    "convert",
    "cos_degrees",
    "graph",
    "lint",
    "plot",
    "scene_library",
    "sin_degrees",
    "sweep",
    "symbol",
]

# Pickles and tracebacks then name this package, and not a private module that may move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith(f"{__name__}._"):
        globals()[_name].__module__ = __name__

# Release 0.1 pickled a Graph's parts, and what `Library.definition` returns, under these modules' former names.
_sys.modules[f"{__name__}._graph_diagrams"] = _graph_diagrams
_sys.modules[f"{__name__}._graphs"] = _library
