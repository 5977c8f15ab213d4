"""What a batched command or State is given."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import batch as native
from .._values.arrays import numbers, vectors
from .._values.errors import ArgumentError
from .._values.rows import COMMANDS, Ids, Rows, ids_from
from .agent import Agents, ids_of
from .owner import Facade


class Batch:
    """The agents that have reached the same batched command, or that are in the same batched State. Each agent has one
    row, and `len` counts the rows. See `Library.batched_command` and `Library.batched_state`.

    Every returned array is a copy. After your function has returned, only `world`, `agents`, `keys`, `name`, `text` and
    `number` still work, and the other members raise BusyError.
    """

    # python/bindings/moulds.cpp fills the slots, in this order.
    __slots__ = ("_agents", "_keys", "_name", "_number", "_size", "_text", "_token", "_world")
    _agents: bytearray
    _keys: bytearray
    _name: str
    _number: float
    _size: int
    _text: str
    _token: int
    _world: Facade

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Batch of {self._size} for {self._name!r}>"

    @property
    def world(self) -> Any:
        """The agents' World, as it was at the start of the tick. You may read only what `Library.input` lists."""
        return self._world

    @property
    def agents(self) -> Ids:
        """The id of the agent in each row."""
        return ids_from(self._agents)

    @property
    def keys(self) -> Ids:
        """The key of the agent in each row, which is the host's own id for the agent."""
        return ids_from(self._keys)

    @property
    def name(self) -> str:
        """The name of the command or State. A command's name includes its colon, if it has one."""
        return self._name

    @property
    def text(self) -> str:
        """The text that follows the command's colon, which is the same for every row."""
        return self._text

    @property
    def number(self) -> float:
        """The number that `text` starts with, or 0."""
        return self._number

    @property
    def dt(self) -> NDArray[np.float64]:
        """The seconds since each agent's last think, or 0 outside a think."""
        return np.frombuffer(native.dt(self._token), np.float64)

    @property
    def time_in_state(self) -> NDArray[np.float64]:
        """The seconds since each agent entered the batched State, or 0 for a command."""
        return np.frombuffer(native.time_in_state(self._token), np.float64)

    def rows(self) -> Rows:
        """Returns the row that `World.drain_commands` would have given for each agent, which includes its target."""
        return np.frombuffer(native.rows(self._token), COMMANDS.dtype)

    def values(self, name: str) -> NDArray[np.float32]:
        """Returns each agent's value `name`, including any changes made in this think."""
        out = np.empty(self._size, np.float32)
        native.values(self._token, name, out)
        return out

    def set_values(self, name: str, values: ArrayLike) -> None:
        """Sets each agent's value `name`, from a number for each row or one number for all. The values change when your
        function returns, before the replies are handled.
        """
        native.set_values(self._token, name, numbers(values, "values", self._size))

    def reply(
        self,
        message: str,
        where: ArrayLike | None = None,
        *,
        subject: Agents | None = None,
        position: ArrayLike | None = None,
        number: ArrayLike | None = None,
    ) -> None:
        """Answers the agents in the rows that `where` selects, by default all. For a command, `message` is sent to each
        agent as a priority message. For a State, it is the outcome with which the State ends.

        `where` is a mask or a list of row numbers. `subject`, `position` and `number` each take a single item, or one
        for every row of the whole batch. A row keeps only its last reply, and a reply of "" cancels an earlier one.
        """
        rows = _chosen_rows(where, self._size)
        native.reply(
            self._token,
            message,
            rows,
            b"" if subject is None else self._subjects(subject)[rows],
            b"" if position is None else _finite(vectors(position, "position", self._size)[rows]),
            b"" if number is None else _finite(numbers(number, "number", self._size, np.float64)[rows]),
        )

    def _subjects(self, subject: Agents) -> Ids:
        ids = ids_of(self._world._owner, subject)
        if len(ids) not in (1, self._size):
            raise ArgumentError(f"the batch has {self._size} rows, but subject has {len(ids)}")
        # The upper half of an id is never 0, except in the id of nobody.
        if len(strays := ids[(ids > 0) & (ids < 2**32)]):
            raise ArgumentError(f"subject needs agents' ids, and {strays[0]} is none; for rows, give agents[rows]")
        return np.broadcast_to(ids, self._size)


def _chosen_rows(where: ArrayLike | None, size: int) -> NDArray[np.intp]:
    if where is None:
        return np.arange(size, dtype=np.intp)
    # np.where and np.nonzero give their one array in a tuple.
    is_wrapped = isinstance(where, tuple) and len(where) == 1 and isinstance(where[0], np.ndarray)
    chosen = np.asarray(where).squeeze(0) if is_wrapped else np.asarray(where)
    if chosen.dtype.kind == "b":
        if chosen.shape == (size,):
            return chosen.nonzero()[0]
        if chosen.ndim == 0:
            return np.arange(size if chosen else 0, dtype=np.intp)
        raise ArgumentError(f"the batch has {size} rows, but the mask has the shape {chosen.shape}")
    if chosen.size and (chosen.dtype.kind not in "iu" or chosen.ndim > 1):
        raise TypeError(f"where must be a mask or the numbers of rows, not {where!r:.80}")
    if len(strays := chosen[(chosen < 0) | (chosen >= size)]):
        raise ArgumentError(f"the batch has no row {strays[0]}; its rows are 0 to {size - 1}")
    rows = chosen.astype(np.intp).ravel()
    if len(rows) > 1 and (counts := np.bincount(rows)).max() > 1:
        raise ArgumentError(f"where gives row {counts.argmax()} twice; a mask of 0 and 1 needs astype(bool)")
    return rows


def _finite(column: NDArray[Any]) -> NDArray[Any]:
    """The core checks each row as it comes to it, which would leave the earlier rows answered."""
    if not np.isfinite(column).all():
        raise ArgumentError("a reply's number and position must be finite")
    return column
