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
    """The game's end of the live debugger, for building your own panel. It streams what happens in a World, and carries
    out requests, such as to pause. It has no socket, so use Debugger to watch from a browser. Any thread may call
    `request`, `take_reply`, `withdraw` and `read`. Call the other methods on the World's thread.
    """

    _native: _core.Monitor

    def __init__(
        self, title: str = _TITLE, *, max_bytes: int = _MAX_BYTES, full_detail_agents: int = _FULL_DETAIL_AGENTS
    ) -> None:
        """Creates a Monitor. `max_bytes` is how much of the stream is kept for readers that start late or fall behind.
        If the World has more than `full_detail_agents` agents, only those that the tool follows are streamed in full.
        """
        self._native = _core.Monitor(title, *_limits(max_bytes, full_detail_agents))

    def serve(self, game: World | Sandbox) -> bool:
        """Carries out the waiting requests, adds to the stream, and returns whether the game should tick. Call it
        before each tick or step, and once a frame while the game is paused.

        If `game` is a Sandbox, the stream also gets its map and its story.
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
        """How many times a request has reloaded the World. After a reload, earlier Snapshots cannot be restored."""
        return self._native.reloads()

    def request(self, request: Mapping[str, Any] | str | bytes) -> int:
        """Queues a request, such as `{"do": "pause"}`, and returns a ticket for its reply. The request is a dict or
        JSON.

        In a dict, you may give an Agent instead of its id. Raises LimitError if 64 requests are waiting.
        """
        text = request if isinstance(request, str | bytes) else json.dumps(dict(request), default=_as_json)
        return self._native.request(text)

    def take_reply(self, ticket: int) -> dict[str, Any] | None:
        """Returns the reply for a ticket, or None if the request has not been served yet. A reply can be taken only
        once. The reply to a failed request has the key "error".
        """
        reply = self._native.take_reply(whole_number(ticket, "ticket"))
        return None if reply is None else dict(json.loads(reply))

    def withdraw(self, ticket: int) -> bool:
        """Cancels a request, and returns False if it is too late for that."""
        return self._native.withdraw(whole_number(ticket, "ticket"))

    def read(self, cursor: int = 0) -> tuple[bytes, int]:
        """Returns the next whole entries of the stream, which may be none, and the cursor to pass to the next call."""
        return self._native.read(whole_number(cursor, "cursor"))


def _as_json(value: Any) -> Any:
    """NumPy's numbers and arrays, and Agents."""
    return value.tolist() if hasattr(value, "tolist") else str(whole_number(value, "an agent"))


class Debugger(Monitor):
    """Serves the live debugger to a browser, on 127.0.0.1 only. Open its `address`, and call `serve` once a frame.

    A slow or closed browser never holds up the game. In a `with` statement, the Debugger stops at the end of the block.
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
        """Starts serving on `port`, or on any free port if that is 0. A port that is in use raises ArgumentError. The
        other arguments are as for Monitor.
        """
        self._native = _core.Debugger(whole_number(port, "port", 16), title, *_limits(max_bytes, full_detail_agents))

    @property
    def address(self) -> str:
        """The URL to open, with a secret token. Anyone who has it can read the definitions and change the World."""
        return self._native.address()

    def stop(self) -> None:
        """Closes the port. If the debugger has paused the game, the game continues at the next `serve`."""
        self._native.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
