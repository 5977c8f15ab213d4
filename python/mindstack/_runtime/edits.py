"""The World's calls that rewrite what it keeps: an agent's archetype, and the origin of all places."""

from .._values.vectors import VectorLike
from . import bulk
from .agent import Agents, ids_of
from .bulk import Skipped
from .owner import Owner


class EditCalls:
    """A part of `World`."""

    __slots__ = ()
    _owner: Owner

    def set_archetype(self, agents: Agents, archetype: str | None) -> Skipped:
        """Changes the agents to another archetype, as `Agent.set_archetype` does for one agent."""
        return bulk.skipped(self._owner.native.set_archetype_many(ids_of(self._owner, agents), archetype))

    def shift_origin(self, offset: VectorLike) -> None:
        """Adds `offset`, in the host's units, to every position in the World, for a host that moves its origin.

        That includes the rows that are waiting to be drained, but not the trace. Python States and Tasks are told
        through their own `shift_origin` method.
        """
        self._owner.native.shift_origin(offset)
