"""The layouts of bulk arrays. In them an agent is its id and a name is its symbol, both uint64, with 0 for none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from .. import _core

Ids: TypeAlias = NDArray[np.uint64]
Rows: TypeAlias = NDArray[np.void]


class CommandKind(IntEnum):
    """The `kind` column of `World.drain_commands`."""

    COMMAND = _core.command_kinds["command"]
    TASK_START = _core.command_kinds["task_start"]
    TASK_SUSPEND = _core.command_kinds["task_suspend"]
    TASK_RESUME = _core.command_kinds["task_resume"]
    TASK_CANCEL = _core.command_kinds["task_cancel"]
    REMOVED = _core.command_kinds["removed"]
    SPAWNED = _core.command_kinds["spawned"]


class QueryKind(IntEnum):
    """The `kind` column of `World.drain_queries`."""

    SIGHT = _core.query_kinds["sight"]
    SOUND = _core.query_kinds["sound"]
    PATH = _core.query_kinds["path"]


class TransitionKind(IntEnum):
    """The `kind` column of `World.drain_transitions`."""

    STATE = _core.transition_kinds["state"]
    RUNG = _core.transition_kinds["rung"]
    ENEMY = _core.transition_kinds["enemy"]


class StateKind(IntEnum):
    """The `kind` column of `World.top_states`, and of a StateInfo."""

    CODE = _core.state_kinds["code"]
    MACHINE = _core.state_kinds["machine"]
    BRAIN = _core.state_kinds["brain"]
    FLOW = _core.state_kinds["flow"]
    TREE = _core.state_kinds["tree"]


class TraceKind(IntEnum):
    """The `kind` column of `World.trace`."""

    SPAWN = _core.trace_kinds["spawn"]
    REMOVE = _core.trace_kinds["remove"]
    PUSH = _core.trace_kinds["push"]
    POP = _core.trace_kinds["pop"]
    MACHINE_STATE = _core.trace_kinds["machine_state"]
    POST = _core.trace_kinds["post"]
    MESSAGE = _core.trace_kinds["message"]
    COMMAND = _core.trace_kinds["command"]
    ALERT = _core.trace_kinds["alert"]
    ENEMY = _core.trace_kinds["enemy"]
    STIMULUS = _core.trace_kinds["stimulus"]
    SOUND = _core.trace_kinds["sound"]
    TASK_START = _core.trace_kinds["task_start"]
    TASK_END = _core.trace_kinds["task_end"]
    DECISION = _core.trace_kinds["decision"]
    EVENT = _core.trace_kinds["event"]
    CLAIM = _core.trace_kinds["claim"]
    CONDITION = _core.trace_kinds["condition"]
    REMEMBER = _core.trace_kinds["remember"]
    RELATION = _core.trace_kinds["relation"]
    WORLD_VALUE = _core.trace_kinds["world_value"]
    NODE = _core.trace_kinds["node"]


class Layout(NamedTuple):
    dtype: np.dtype[np.void]
    kinds: type[IntEnum] | None
    symbols: frozenset[str]


def _layout(kinds: type[IntEnum] | None, row_size: int, columns: list[tuple[str, int, str, bool]]) -> Layout:
    names, offsets, formats, _ = zip(*columns, strict=True)
    dtype = np.dtype({"names": names, "offsets": offsets, "formats": formats, "itemsize": row_size}, align=True)
    return Layout(dtype, kinds, frozenset(name for name, _, _, is_symbol in columns if is_symbol))


COMMANDS = _layout(CommandKind, *_core.command_layout)
# The same rows, with the symbol of a task's lane after them.
COMMANDS_WITH_LANES = _layout(
    CommandKind,
    COMMANDS.dtype.itemsize + np.dtype(np.uint64).itemsize,
    [*_core.command_layout[1], ("lane", COMMANDS.dtype.itemsize, "u8", True)],
)
QUERIES = _layout(QueryKind, *_core.query_layout)
ANSWERS = _layout(None, *_core.answer_layout)
TRANSITIONS = _layout(TransitionKind, *_core.transition_layout)
STATES = _layout(StateKind, *_core.state_layout)
TRACE = _layout(TraceKind, *_core.trace_layout)
RECOLLECTIONS = _layout(None, *_core.recollection_layout)
LAYOUTS = {
    layout.dtype.names: layout
    for layout in (COMMANDS, COMMANDS_WITH_LANES, QUERIES, ANSWERS, TRANSITIONS, STATES, TRACE, RECOLLECTIONS)
}


class NeighborRows(NamedTuple):
    """Neighbor lists as row numbers, in CSR form: that of row `i` is `rows[offsets[i]:offsets[i + 1]]`."""

    offsets: NDArray[np.uint32]
    rows: NDArray[np.uint32]


class NeighborTable(NamedTuple):
    """All neighbor lists in CSR form: that of `agents[i]` is `neighbors[offsets[i]:offsets[i + 1]]`."""

    agents: Ids
    offsets: NDArray[np.uint32]
    neighbors: Ids


@dataclass(frozen=True, slots=True, eq=False)
class InputBatch:
    """The rows for which a host input is wanted; `len` counts them. The targets are empty if it takes none.

    `world` is the World that asks. An input that reads it, and not a variable, also works in a copy or a sweep.
    """

    agents: Ids
    targets: Ids
    keys: Ids
    target_keys: Ids
    world: Any = field(default=None, kw_only=True, repr=False)

    def __len__(self) -> int:
        return len(self.agents)


def ids_from(buffer: bytearray) -> Ids:
    return np.frombuffer(buffer, np.uint64)


@overload
def symbol(name: str) -> np.uint64: ...  # type: ignore[overload-overlap]
@overload
def symbol(name: Iterable[str]) -> Ids: ...
def symbol(name: str | Iterable[str]) -> Any:
    """The number that stands for a name in bulk arrays, in every World: `rows["name"] == symbol("fire")`."""
    if isinstance(name, str):
        return np.uint64(_core.symbol(name))
    return np.array([_core.symbol(each) for each in name], np.uint64)
