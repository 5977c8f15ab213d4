"""Turns the arguments of a call on many agents into columns, and the core's columns into results."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import numbers, vectors, whole_numbers
from .._values.errors import AgentWarning, ArgumentError, warn
from .._values.rows import LAYOUTS, Ids, Rows, ids_from
from .agent import Agents, ids_of
from .owner import Owner

# The rows of a bulk call whose agents have been removed.
Skipped: TypeAlias = NDArray[np.uintp]


def read(
    owner: Owner, fill: Callable[..., bytearray], agents: Agents | None, dtype: Any, *arguments: object
) -> NDArray[Any]:
    ids = ids_or_all(owner, agents)
    out = np.zeros(len(ids), dtype)
    warn_of_removed(fill(ids, *arguments, out), "read as zeros")
    return out


def warn_of_removed(rows: bytearray, consequence: str) -> None:
    if len(removed := skipped(rows)):
        warn(f"the rows {removed} are of removed agents, and {consequence}; see World.alive()", AgentWarning)


def ids_or_all(owner: Owner, agents: Agents | None) -> Ids:
    return ids_from(owner.native.agents()) if agents is None else ids_of(owner, agents)


def pairs(agents: Ids, others: Ids, what: str) -> tuple[Ids, Ids]:
    """Two columns of one length. Either may have a single agent, which stands in every row."""
    if len(agents) == len(others):
        return agents, others
    if len(others) == 1:
        return agents, others.repeat(len(agents))
    if len(agents) == 1:
        return agents.repeat(len(others)), others
    raise ArgumentError(f"there are {len(agents)} agents, but {len(others)} {what}")


def send(
    owner: Owner,
    priority: bool,
    agents: Agents,
    message: str | Iterable[str] | Ids,
    sender: Agents | None,
    subject: Agents | None,
    position: ArrayLike | None,
    number: ArrayLike,
    incident: int | Iterable[int],
) -> Skipped:
    ids = ids_of(owner, agents)
    is_symbols = isinstance(message, np.ndarray | np.generic) and message.dtype == np.uint64
    texts = [] if is_symbols else [message] if isinstance(message, str) else list(cast("Iterable[str]", message))
    symbols, distinct = symbols_of(texts)
    columns = {
        "message": whole_numbers(message, "messages") if is_symbols else symbols,
        "sender": ids_of(owner, 0 if sender is None else sender),
        "subject": ids_of(owner, 0 if subject is None else subject),
        "position": None if position is None else vectors(position, "position"),
        "number": numbers(number, "number", None, np.float64),
        "incident": whole_numbers(incident, "incidents"),
    }
    for name, column in columns.items():
        if column is not None and len(column) not in (1, len(ids)):
            raise ArgumentError(f"there are {len(ids)} agents, but {name} has {len(column)} rows")
    buffers = (b"" if it is None else it for it in columns.values())
    return skipped(owner.native.send_many(ids, priority, distinct, *buffers))


def texts_of(owner: Owner, symbols: NDArray[Any] | Iterable[int]) -> NDArray[np.str_]:
    distinct, places = np.unique(whole_numbers(symbols, "symbols"), return_inverse=True)
    return np.array([owner.text(symbol) for symbol in distinct.tolist()], np.str_)[places]


def decode(owner: Owner, rows: Rows) -> list[dict[str, Any]]:
    rows = np.atleast_1d(rows)
    if (layout := LAYOUTS.get(rows.dtype.names)) is None:
        raise ArgumentError(
            "decode takes commands, queries, answers, transitions, states, recollections or trace records, "
            "with all of their columns"
        )
    names = rows.dtype.names or ()
    columns = {name: (texts_of(owner, rows[name]) if name in layout.symbols else rows[name]).tolist() for name in names}
    if layout.kinds is not None:
        columns["kind"] = [layout.kinds(kind).name.lower() for kind in columns["kind"]]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def symbols_of(names: list[str]) -> tuple[Ids, list[str]]:
    """Their symbols, and each name once. No World learns of them yet, so a bad one leaves nothing behind."""
    symbols = {name: _core.symbol(name) for name in dict.fromkeys(names)}
    return np.array([symbols[name] for name in names], np.uint64), list(symbols)


def skipped(buffer: bytearray) -> Skipped:
    return np.frombuffer(buffer, np.uintp)
