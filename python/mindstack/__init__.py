"""Mindstack: game AI as a stack of States, which may be code, plist machines, utility brains or flows."""

from . import _core, _errors
from ._agent import Agent
from ._contexts import CommandContext, Context, StateContext, TaskContext
from ._core import atan2_degrees, cos_degrees, sin_degrees
from ._errors import (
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
    SaveError,
    StaleAgentError,
)
from ._formats import Curve, convert
from ._graphing import graph
from ._graphs import Graph
from ._library import Library
from ._lint_reports import Finding
from ._linting import lint
from ._plots import Decision, Plot, plot
from ._records import (
    ArchetypeInfo,
    Arguments,
    Consideration,
    Event,
    LoadReport,
    Memory,
    Message,
    Option,
    Rules,
    Settings,
    Stance,
    StateInfo,
    Stimulus,
    TaskId,
    TaskInfo,
    TaskOutcome,
    TaskResult,
    TaskStatus,
)
from ._replay import Recorder
from ._rows import CommandKind, InputBatch, NeighborTable, QueryKind, StateKind, TraceKind, symbol
from ._sandbox import Sandbox, StoryLine, Summary, scene_library
from ._states import State, Task
from ._sweeps import Sweep, sweep
from ._vectors import Vec3
from ._world import Snapshot, World

_core.introduce(Vec3, _errors.error_from_core)

__version__: str = _core.version()

__all__ = [
    "Agent",
    "AgentError",
    "AgentWarning",
    "ArchetypeInfo",
    "ArgumentError",
    "Arguments",
    "BusyError",
    "CommandContext",
    "CommandKind",
    "Consideration",
    "Context",
    "Curve",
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
    "NeighborTable",
    "Option",
    "Plot",
    "QueryKind",
    "Recorder",
    "Rules",
    "Sandbox",
    "SaveError",
    "Settings",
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
    "Vec3",
    "World",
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
