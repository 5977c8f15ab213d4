"""Mindstack: game AI as a stack of States, which may be code, plist machines, utility brains or flows."""

from . import _core
from ._core import atan2_degrees, cos_degrees, sin_degrees
from .agent import Agent
from .contexts import CommandContext, Context, StateContext, TaskContext
from .display import Decision, Plot, plot
from .errors import (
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
from .formats import Curve, convert
from .graphs import Graph, graph
from .library import Library
from .lint_reports import Finding
from .linting import lint
from .records import (
    ArchetypeInfo,
    Arguments,
    Consideration,
    Event,
    LoadReport,
    Memory,
    Message,
    Option,
    Settings,
    StateInfo,
    Stimulus,
    TaskId,
    TaskInfo,
    TaskResult,
)
from .replay import Recorder
from .rows import CommandKind, InputBatch, NeighborTable, QueryKind, StateKind, TraceKind, symbol
from .sandbox import Outcome, Sandbox, StoryLine, scene_library
from .states import State, Task
from .sweeps import Sweep, sweep
from .vectors import Vec3
from .world import Snapshot, World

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
    "Outcome",
    "Plot",
    "QueryKind",
    "Recorder",
    "Sandbox",
    "SaveError",
    "Settings",
    "Snapshot",
    "StaleAgentError",
    "State",
    "StateContext",
    "StateInfo",
    "StateKind",
    "Stimulus",
    "StoryLine",
    "Sweep",
    "Task",
    "TaskContext",
    "TaskId",
    "TaskInfo",
    "TaskResult",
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
