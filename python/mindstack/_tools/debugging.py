"""Watching a World while it runs: from a browser, or from a panel of your own."""

import json
from collections.abc import Mapping
from typing import Any, Self

from .. import _core
from .._runtime.world import World
from .._values.arrays import whole_number
from .replay import Scenery
from .sandbox import Sandbox

_TITLE, _MAX_BYTES, _FULL_DETAIL_AGENTS = _core.default_monitor_options


def _limits(max_bytes: int, full_detail_agents: int) -> tuple[int, int]:
    return whole_number(max_bytes, "max_bytes"), whole_number(full_detail_agents, "full_detail_agents", 32)


class Monitor(Scenery):
    """A stream of what happens in a World, and a queue of requests to pause, question and change it. It has no socket.

    max_bytes: how much of the stream is kept for readers who come late or fall behind.
    full_detail_agents: in a World with more agents, only those that are followed are traced and streamed in full.

    Any thread may call `request`, `take_reply`, `withdraw` and `read`. The rest are for the World's thread.
    """

    _native: _core.Monitor

    def __init__(
        self, title: str = _TITLE, *, max_bytes: int = _MAX_BYTES, full_detail_agents: int = _FULL_DETAIL_AGENTS
    ) -> None:
        self._native = _core.Monitor(title, *_limits(max_bytes, full_detail_agents))

    def serve(self, game: World | Sandbox) -> bool:
        """Call it before each tick or step, and once a frame while the game is paused. Go on only if it returns True.

        It carries out the requests that wait, and adds to the stream. A Sandbox also gives it its map and its story.
        """
        if not isinstance(game, World | Sandbox):
            raise TypeError(f"serve takes a mindstack.World or a Sandbox, not {game!r:.80}")
        world = game if isinstance(game, World) else game.world
        reloads = self.reloads
        try:
            return (
                self._native.serve(game._owner.native) if isinstance(game, World) else game._native.serve(self._native)
            )
        finally:
            if self.reloads != reloads:
                world.library._note_change()
                world._note_linking()

    @property
    def reloads(self) -> int:
        """How often a request has reloaded the World. Each time, its Snapshots go stale."""
        return self._native.reloads()

    def request(self, request: Mapping[str, Any] | str | bytes) -> int:
        """Queues a request, such as {"do": "pause"} or that as JSON, and returns a ticket for its reply.

        An Agent may stand for its id. Raises LimitError if 64 requests are waiting.
        """
        text = request if isinstance(request, str | bytes) else json.dumps(dict(request), default=_as_json)
        return self._native.request(text)

    def take_reply(self, ticket: int) -> dict[str, Any] | None:
        """None until the request has been served. A reply is given once. If the request failed, it has "error"."""
        reply = self._native.take_reply(whole_number(ticket, "ticket"))
        return None if reply is None else dict(json.loads(reply))

    def withdraw(self, ticket: int) -> bool:
        """Takes a request back. False if it is too late for that."""
        return self._native.withdraw(whole_number(ticket, "ticket"))

    def read(self, cursor: int = 0) -> tuple[bytes, int]:
        """Some whole entries of the stream, or none; and the cursor from which to read on."""
        return self._native.read(whole_number(cursor, "cursor"))


def _as_json(value: Any) -> Any:
    """NumPy's numbers and arrays, and Agents."""
    return value.tolist() if hasattr(value, "tolist") else str(whole_number(value, "an agent"))


class Debugger(Monitor):
    """A Monitor that is served to a browser, on 127.0.0.1 only. Open its `address`, and call `serve` once a frame.

    port: 0 takes any that is free. One that is taken raises ArgumentError.

    A slow or vanished browser never holds up the game. As a context manager, it stops at the end of the block.
    """

    _native: _core.Debugger

    def __init__(
        self,
        title: str = _TITLE,
        *,
        port: int = 0,
        max_bytes: int = _MAX_BYTES,
        full_detail_agents: int = _FULL_DETAIL_AGENTS,
    ) -> None:
        self._native = _core.Debugger(whole_number(port, "port", 16), title, *_limits(max_bytes, full_detail_agents))

    @property
    def address(self) -> str:
        """The page to open, with its token. Whoever has it can read the definitions and change the World."""
        return self._native.address()

    def stop(self) -> None:
        """Closes the port. A game that it has paused goes on at the next `serve`."""
        self._native.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
