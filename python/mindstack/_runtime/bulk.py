"""The World's calls on many agents at once."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import numbers, vectors, whole_number, whole_numbers
from .._values.errors import AgentWarning, ArgumentError, warn
from .._values.rows import LAYOUTS, STATES, Ids, Rows, ids_from
from .agent import Agents
from .host import Host

# The rows of a bulk call whose agents have been removed.
Skipped: TypeAlias = NDArray[np.uintp]


class Bulk(Host):
    """A base of World.

    `agents` is an array of ids, a list of Agents, or one of either. A read also takes None, for all in the order of
    `ids()`. What is written has a row for each agent, or one for all. A write skips removed agents and returns their
    rows; a read gives zeros for them, and warns. Every array that comes back is the caller's own.
    """

    def ids(self) -> Ids:
        """Of all live agents."""
        return ids_from(self._native.agents())

    def alive(self, agents: Agents) -> NDArray[np.bool_]:
        """Which of them have not been removed."""
        ids = self._ids(agents)
        alive = np.ones(len(ids), np.bool_)
        alive[_skipped(self._native.keys(ids, np.empty_like(ids)))] = False
        return alive

    def keys(self, agents: Agents | None = None) -> Ids:
        return self._read(self._native.keys, agents, np.uint64)

    def positions(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """With the shape (n, 3)."""
        return self._read(self._native.positions, agents, "3f4")

    def facings(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """With the shape (n, 3)."""
        return self._read(self._native.facings, agents, "3f4")

    def lights(self, agents: Agents | None = None) -> NDArray[np.float32]:
        return self._read(self._native.lights, agents, np.float32)

    def alert_levels(self, agents: Agents | None = None) -> NDArray[np.float64]:
        return self._read(self._native.alert_levels, agents, np.float64)

    def factions(self, agents: Agents | None = None) -> Ids:
        """As symbols."""
        return self._read(self._native.factions, agents, np.uint64)

    def top_states(self, agents: Agents | None = None) -> Rows:
        """Each agent's top State, with the fields of StateInfo as columns."""
        return self._read(self._native.top_states, agents, STATES.dtype)

    def values(self, agents: Agents | None, name: str) -> NDArray[np.float32]:
        return self._read(self._native.values, agents, np.float32, name)

    def have_tag(self, agents: Agents | None, tag: str) -> NDArray[np.bool_]:
        return self._read(self._native.have_tag, agents, np.bool_, tag)

    def set_positions(self, agents: Agents, positions: ArrayLike) -> Skipped:
        ids = self._ids(agents)
        return _skipped(self._native.set_positions(ids, vectors(positions, "positions", len(ids))))

    def set_facings(self, agents: Agents, facings: ArrayLike) -> Skipped:
        ids = self._ids(agents)
        return _skipped(self._native.set_facings(ids, vectors(facings, "facings", len(ids))))

    def set_lights(self, agents: Agents, lights: ArrayLike) -> Skipped:
        ids = self._ids(agents)
        return _skipped(self._native.set_lights(ids, numbers(lights, "lights", len(ids))))

    def set_alert_levels(self, agents: Agents, levels: ArrayLike) -> Skipped:
        ids = self._ids(agents)
        return _skipped(self._native.set_alert_levels(ids, numbers(levels, "levels", len(ids), np.float64)))

    def set_values(self, agents: Agents, name: str, values: ArrayLike) -> Skipped:
        ids = self._ids(agents)
        return _skipped(self._native.set_values(ids, name, numbers(values, "values", len(ids))))

    def set_tags(self, agents: Agents, tag: str, present: bool = True) -> Skipped:
        return _skipped(self._native.set_tags(self._ids(agents), tag, present))

    def set_factions(self, agents: Agents, faction: str | None) -> Skipped:
        return _skipped(self._native.set_factions(self._ids(agents), faction))

    def set_think_interval(self, agents: Agents, interval: float, phases: ArrayLike | None = None) -> Skipped:
        """They think once in each `interval` seconds, or every tick for 0.

        A phase is a fraction of the interval, from 0 to 1. With none given, the agents are spread evenly.
        """
        ids = self._ids(agents)
        column = b"" if phases is None else numbers(phases, "phases", len(ids))
        return _skipped(self._native.set_think_interval(ids, interval, column))

    def set_dormant(self, agents: Agents, dormant: bool = True) -> Skipped:
        """A dormant agent neither thinks nor hears. Its inbox waits, and priority messages still reach it."""
        return _skipped(self._native.set_dormant(self._ids(agents), dormant))

    def remove(self, agents: Agents) -> Skipped:
        """Their States exit, and what those send is delivered, before they go."""
        return _skipped(self._native.remove_many(self._ids(agents)))

    def post(
        self,
        agents: Agents,
        message: str | Iterable[str] | Ids,
        *,
        sender: Agents | None = None,
        subject: Agents | None = None,
        position: ArrayLike | None = None,
        number: ArrayLike = 0,
        incident: int | Iterable[int] = 0,
    ) -> Skipped:
        """Puts a message in each inbox."""
        return self._send(False, agents, message, sender, subject, position, number, incident)

    def send_priority(
        self,
        agents: Agents,
        message: str | Iterable[str] | Ids,
        *,
        sender: Agents | None = None,
        subject: Agents | None = None,
        position: ArrayLike | None = None,
        number: ArrayLike = 0,
        incident: int | Iterable[int] = 0,
    ) -> Skipped:
        """Runs each top State's handler at once."""
        return self._send(True, agents, message, sender, subject, position, number, incident)

    def _send(
        self,
        priority: bool,
        agents: Agents,
        message: str | Iterable[str] | Ids,
        sender: Agents | None,
        subject: Agents | None,
        position: ArrayLike | None,
        number: ArrayLike,
        incident: int | Iterable[int],
    ) -> Skipped:
        ids = self._ids(agents)
        is_symbols = isinstance(message, np.ndarray | np.generic) and message.dtype == np.uint64
        texts = [] if is_symbols else [message] if isinstance(message, str) else list(cast("Iterable[str]", message))
        symbols, distinct = _symbols_of(texts)
        columns = {
            "message": whole_numbers(message, "messages") if is_symbols else symbols,
            "sender": self._ids(0 if sender is None else sender),
            "subject": self._ids(0 if subject is None else subject),
            "position": None if position is None else vectors(position, "position"),
            "number": numbers(number, "number", None, np.float64),
            "incident": whole_numbers(incident, "incidents"),
        }
        for name, column in columns.items():
            if column is not None and len(column) not in (1, len(ids)):
                raise ArgumentError(f"there are {len(ids)} agents, but {name} has {len(column)} rows")
        buffers = (b"" if it is None else it for it in columns.values())
        return _skipped(self._native.send_many(ids, priority, distinct, *buffers))

    @overload
    def symbol(self, name: str) -> np.uint64: ...  # type: ignore[overload-overlap]
    @overload
    def symbol(self, name: Iterable[str]) -> Ids: ...
    def symbol(self, name: str | Iterable[str]) -> Any:
        """Like `mindstack.symbol`, and makes the name known, so that `text` can give it back."""
        if isinstance(name, str):
            return np.uint64(self._native.symbol(name))
        texts = list(name)
        symbols, distinct = _symbols_of(texts)
        for text in distinct:
            self._native.symbol(text)
        return symbols

    @overload
    def text(self, symbols: int | np.integer[Any]) -> str: ...
    @overload
    def text(self, symbols: NDArray[Any] | Iterable[int]) -> NDArray[np.str_]: ...
    def text(self, symbols: Any) -> Any:
        """The name of a symbol, or the names of a column of them. One that the World has not met is empty."""
        if not np.iterable(symbols):
            return self._text(whole_number(symbols, "a symbol"))
        distinct, places = np.unique(whole_numbers(symbols, "symbols"), return_inverse=True)
        return np.array([self._text(symbol) for symbol in distinct.tolist()], np.str_)[places]

    def decode(self, rows: Rows) -> list[dict[str, Any]]:
        """Commands, queries, states or trace records as dicts, with names and kinds as text, as pandas takes them."""
        rows = np.atleast_1d(rows)
        if (layout := LAYOUTS.get(rows.dtype.names)) is None:
            raise ArgumentError("decode takes commands, queries, states or trace records, with all of their columns")
        names = rows.dtype.names or ()
        columns = {name: (self.text(rows[name]) if name in layout.symbols else rows[name]).tolist() for name in names}
        columns["kind"] = [layout.kinds(kind).name.lower() for kind in columns["kind"]]
        return [dict(zip(names, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _read(self, read: Callable[..., bytearray], agents: Agents | None, dtype: Any, *name: str) -> NDArray[Any]:
        ids = self.ids() if agents is None else self._ids(agents)
        out = np.zeros(len(ids), dtype)
        if len(skipped := _skipped(read(ids, *name, out))):
            warn(f"the rows {skipped} are of removed agents, and read as zeros; see World.alive()", AgentWarning)
        return out


def _symbols_of(names: list[str]) -> tuple[Ids, list[str]]:
    """Their symbols, and each name once. No World learns of them yet, so a bad one leaves nothing behind."""
    symbols = {name: _core.symbol(name) for name in dict.fromkeys(names)}
    return np.array([symbols[name] for name in names], np.uint64), list(symbols)


def _skipped(buffer: bytearray) -> Skipped:
    return np.frombuffer(buffer, np.uintp)
