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
    """The kinds of row that `World.drain_commands` returns, as found in the column `kind`.

    The kinds are:

        COMMAND: Carry out the host command `name`.
        TASK_START: Start the host task `name`, and report its end with `World.finish_task`.
        TASK_SUSPEND, TASK_RESUME: Pause the task, or continue it.
        TASK_CANCEL: Stop the task, which was cancelled or timed out. Do not report it.
        REMOVED: A State or a command's function has removed the agent.
        SPAWNED: `subject` has spawned the agent at `position`, from the archetype `name`.
    """

    COMMAND = _core.command_kinds["command"]
    TASK_START = _core.command_kinds["task_start"]
    TASK_SUSPEND = _core.command_kinds["task_suspend"]
    TASK_RESUME = _core.command_kinds["task_resume"]
    TASK_CANCEL = _core.command_kinds["task_cancel"]
    REMOVED = _core.command_kinds["removed"]
    SPAWNED = _core.command_kinds["spawned"]


class QueryKind(IntEnum):
    """The kinds of row that `World.drain_queries` returns, as found in the column `kind`."""

    SIGHT = _core.query_kinds["sight"]
    SOUND = _core.query_kinds["sound"]
    PATH = _core.query_kinds["path"]


class TransitionKind(IntEnum):
    """The kinds of row that `World.drain_transitions` returns, as found in the column `kind`."""

    STATE = _core.transition_kinds["state"]
    RUNG = _core.transition_kinds["rung"]
    ENEMY = _core.transition_kinds["enemy"]


class StateKind(IntEnum):
    """The kinds of State, as found in `StateInfo.kind` and in the column `kind` of `World.top_states`."""

    CODE = _core.state_kinds["code"]
    MACHINE = _core.state_kinds["machine"]
    BRAIN = _core.state_kinds["brain"]
    FLOW = _core.state_kinds["flow"]
    TREE = _core.state_kinds["tree"]


class TraceKind(IntEnum):
    """The kinds of record that `World.trace` returns, as found in the column `kind`."""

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
    """Neighbor lists as row numbers, from `World.neighbor_rows`. The lists are joined in compressed sparse row (CSR)
    form, so the neighbors of row `i` are `rows[offsets[i]:offsets[i + 1]]`.
    """

    offsets: NDArray[np.uint32]
    rows: NDArray[np.uint32]


class NeighborTable(NamedTuple):
    """Every agent's neighbors as ids, from `World.all_neighbors`. The lists are joined in compressed sparse row (CSR)
    form, so the neighbors of `agents[i]` are `neighbors[offsets[i]:offsets[i + 1]]`.
    """

    agents: Ids
    offsets: NDArray[np.uint32]
    neighbors: Ids


@dataclass(frozen=True, slots=True, eq=False)
class InputBatch:
    """The agents for which a function registered with `Library.input` must return a number. Each has one row, and `len`
    counts the rows. `targets` and `target_keys` are empty unless the input takes a target.

    Read the World through `world`, and not through your own variable, so that the input also works in a copy of the
    World or in a sweep.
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
    """Returns the symbol of a name, or an array of symbols for many names. A symbol is the number that stands for a
    name in arrays, as in `rows["name"] == symbol("fire")`. It is the same in every World.
    """
    if isinstance(name, str):
        return np.uint64(_core.symbol(name))
    return np.array([_core.symbol(each) for each in name], np.uint64)
