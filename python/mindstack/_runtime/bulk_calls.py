"""The World's calls that read, write or send messages to many agents at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._values.arrays import numbers, vectors
from .._values.rows import STATES, Ids, Rows, ids_from
from . import bulk
from .agent import Agents, ids_of
from .bulk import Skipped
from .owner import Owner


class BulkCalls:
    """A part of `World`."""

    __slots__ = ()
    _owner: Owner

    def ids(self) -> Ids:
        """Returns an array with the ids of all the live agents."""
        return ids_from(self._owner.native.agents())

    def alive(self, agents: Agents) -> NDArray[np.bool_]:
        """Returns a mask that is True for each agent that has not been removed."""
        ids = ids_of(self._owner, agents)
        alive = np.ones(len(ids), np.bool_)
        alive[bulk.skipped(self._owner.native.keys(ids, np.empty_like(ids)))] = False
        return alive

    def keys(self, agents: Agents | None = None) -> Ids:
        """Returns each agent's key, which is the host's own id for the agent, or 0 if it has none."""
        return bulk.read(self._owner, self._owner.native.keys, agents, np.uint64)

    def positions(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """Returns each agent's position in the host's units, as an array of shape (n, 3)."""
        return bulk.read(self._owner, self._owner.native.positions, agents, "3f4")

    def facings(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """Returns the unit vector that each agent faces along, as an array of shape (n, 3)."""
        return bulk.read(self._owner, self._owner.native.facings, agents, "3f4")

    def lights(self, agents: Agents | None = None) -> NDArray[np.float32]:
        """Returns how well each agent is lit, from 0 for invisible to 1 for full light."""
        return bulk.read(self._owner, self._owner.native.lights, agents, np.float32)

    def alert_levels(self, agents: Agents | None = None) -> NDArray[np.float64]:
        """Returns each agent's alert level."""
        return bulk.read(self._owner, self._owner.native.alert_levels, agents, np.float64)

    def factions(self, agents: Agents | None = None) -> Ids:
        """Returns the symbol of each agent's faction, or 0 for none. `text` turns symbols into names."""
        return bulk.read(self._owner, self._owner.native.factions, agents, np.uint64)

    def top_states(self, agents: Agents | None = None) -> Rows:
        """Returns a structured array that describes each agent's top State. Its columns are the fields of StateInfo."""
        return bulk.read(self._owner, self._owner.native.top_states, agents, STATES.dtype)

    def values(self, agents: Agents | None, name: str) -> NDArray[np.float32]:
        """Returns each agent's value `name`, such as "health". An unknown name raises ArgumentError."""
        return bulk.read(self._owner, self._owner.native.values, agents, np.float32, name)

    def have_tag(self, agents: Agents | None, tag: str) -> NDArray[np.bool_]:
        """Returns a mask that is True for each agent that has `tag`."""
        self._owner.tags.check(tag)
        return bulk.read(self._owner, self._owner.native.have_tag, agents, np.bool_, tag)

    def set_positions(self, agents: Agents, positions: ArrayLike) -> Skipped:
        """Sets each agent's position, in the host's units. A World never moves an agent by itself."""
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_positions(ids, vectors(positions, "positions", len(ids))))

    def set_facings(self, agents: Agents, facings: ArrayLike) -> Skipped:
        """Sets the direction that each agent faces. A facing may have any length except 0."""
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_facings(ids, vectors(facings, "facings", len(ids))))

    def set_lights(self, agents: Agents, lights: ArrayLike) -> Skipped:
        """Sets how well each agent is lit, from 0 for invisible to 1 for full light."""
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_lights(ids, numbers(lights, "lights", len(ids))))

    def set_alert_levels(self, agents: Agents, levels: ArrayLike) -> Skipped:
        """Sets each agent's alert level. The agent's stack follows the new level at its next think."""
        ids = ids_of(self._owner, agents)
        return bulk.skipped(self._owner.native.set_alert_levels(ids, numbers(levels, "levels", len(ids), np.float64)))

    def set_values(self, agents: Agents, name: str, values: ArrayLike) -> Skipped:
        """Sets each agent's value `name`. A World can have up to 1,024 names of values."""
        ids = ids_of(self._owner, agents)
        self._owner.values.check(name)
        return bulk.skipped(self._owner.native.set_values(ids, name, numbers(values, "values", len(ids))))

    def set_tags(self, agents: Agents, tag: str, present: bool = True) -> Skipped:
        """Adds `tag` to the agents, or removes it if `present` is False. A World can have up to 63 different tags."""
        self._owner.tags.check(tag)
        return bulk.skipped(self._owner.native.set_tags(ids_of(self._owner, agents), tag, present))

    def set_factions(self, agents: Agents, faction: str | None) -> Skipped:
        """Moves the agents to a faction, or to no faction if `faction` is None."""
        return bulk.skipped(self._owner.native.set_factions(ids_of(self._owner, agents), faction))

    def set_think_interval(self, agents: Agents, interval: float, phases: ArrayLike | None = None) -> Skipped:
        """Makes the agents think once every `interval` seconds, or in every tick if that is 0.

        A phase says when in the interval an agent thinks, from 0 to 1. Without `phases`, the agents are spread evenly.
        """
        ids = ids_of(self._owner, agents)
        column = b"" if phases is None else numbers(phases, "phases", len(ids))
        return bulk.skipped(self._owner.native.set_think_interval(ids, interval, column))

    def set_dormant(self, agents: Agents, dormant: bool = True) -> Skipped:
        """Puts the agents to sleep, or wakes them. A dormant agent does not think or hear. Messages wait in its inbox,
        but priority messages still reach it.
        """
        return bulk.skipped(self._owner.native.set_dormant(ids_of(self._owner, agents), dormant))

    def remove(self, agents: Agents) -> Skipped:
        """Removes the agents. Their States exit first, and any messages that those States send are delivered."""
        return bulk.skipped(self._owner.native.remove_many(ids_of(self._owner, agents)))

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
        """Puts a message in each agent's inbox, which is read at the agent's next think.

        `message` and each keyword take one item for all the agents, or one for each. An inbox holds 32 messages, and
        drops any more with an Event.
        """
        return bulk.send(self._owner, False, agents, message, sender, subject, position, number, incident)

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
        """Sends each agent a message that skips the inbox. The top State's handler runs before this call returns.

        The arguments are as for `post`.
        """
        return bulk.send(self._owner, True, agents, message, sender, subject, position, number, incident)
