"""The layouts of bulk arrays. In them an agent is its id and a name is its symbol, both uint64, with 0 for none."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from .. import _core

Ids: TypeAlias = NDArray[np.uint64]
Rows: TypeAlias = NDArray[np.void]

# The values follow the core's enums.


class CommandKind(IntEnum):
    """The `kind` column of `World.drain_commands`."""

    COMMAND = 0
    TASK_START = 1
    TASK_SUSPEND = 2
    TASK_RESUME = 3
    TASK_CANCEL = 4
    REMOVED = 5


class QueryKind(IntEnum):
    """The `kind` column of `World.drain_queries`."""

    SIGHT = 0
    SOUND = 1


class StateKind(IntEnum):
    """The `kind` column of `World.top_states`, and of a StateInfo."""

    CODE = 0
    MACHINE = 1
    BRAIN = 2
    FLOW = 3


class TraceKind(IntEnum):
    """The `kind` column of `World.trace`."""

    SPAWN = 0
    REMOVE = 1
    PUSH = 2
    POP = 3
    MACHINE_STATE = 4
    POST = 5
    MESSAGE = 6
    COMMAND = 7
    ALERT = 8
    ENEMY = 9
    STIMULUS = 10
    SOUND = 11
    TASK_START = 12
    TASK_END = 13
    DECISION = 14
    EVENT = 15


class Layout(NamedTuple):
    dtype: np.dtype[np.void]
    kinds: type[IntEnum]
    symbols: frozenset[str]


def _layout(kinds: type[IntEnum], columns: str) -> Layout:
    """`columns` is "name:type ...", where a type is NumPy's or "symbol", and is uint64 if it is left out."""
    pairs = [column.partition(":")[::2] for column in columns.split()]
    dtype = np.dtype([(name, "u8" if kind in ("", "symbol") else kind) for name, kind in pairs], align=True)
    return Layout(dtype, kinds, frozenset(name for name, kind in pairs if kind == "symbol"))


COMMANDS = _layout(
    CommandKind,
    "agent key name:symbol text:symbol task subject subject_key number:f8 position:3f4 kind:u2 has_position:?",
)
QUERIES = _layout(QueryKind, "id agent key subject subject_key from:3f4 to:3f4 kind:u4")
STATES = _layout(
    StateKind, "name:symbol kind:u1 rung:i4 entered:? machine:symbol activity:symbol suspended_machines:u4 target"
)
TRACE = _layout(
    TraceKind,
    "time:f8 agent key name:symbol detail:symbol cause:symbol where:symbol subject number:f8 position:3f4 kind:u4",
)
LAYOUTS = {layout.dtype.names: layout for layout in (COMMANDS, QUERIES, STATES, TRACE)}


class NeighborTable(NamedTuple):
    """All neighbor lists in CSR form: that of `agents[i]` is `neighbors[offsets[i]:offsets[i + 1]]`."""

    agents: Ids
    offsets: NDArray[np.uint32]
    neighbors: Ids


@dataclass(frozen=True, slots=True, eq=False)
class InputBatch:
    """The rows for which a Brain wants a host input; `len` counts them. The targets are empty if it takes none."""

    agents: Ids
    targets: Ids
    keys: Ids
    target_keys: Ids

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
