"""The World's calls for awareness, and for the scales of the senses."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._values.arrays import numbers
from . import bulk
from .agent import Agent, AgentLike, Agents, id_of, ids_of, record_from
from .bulk import Skipped
from .owner import Owner


@dataclass(frozen=True, slots=True)
class Awareness:
    """How aware an observer is of one target. `level` is from 0 to 1, and `is_seen` says whether the target is in the
    observer's sight now.
    """

    observer: Agent
    target: Agent
    level: float
    is_seen: bool


class SenseCalls:
    """A part of `World`."""

    __slots__ = ()
    _owner: Owner

    def awareness(self, observers: Agents | None, target: AgentLike) -> NDArray[np.float32]:
        """Returns each observer's awareness of one target, from 0 to 1, as for a HUD. A removed target gives 0."""
        owner = self._owner
        return bulk.read(owner, owner.native.awareness_many, observers, np.float32, id_of(owner, target))

    def awareness_of(self, observer: AgentLike) -> list[Awareness]:
        """Returns an Awareness record for each target that the observer sees or has any awareness of."""
        rows = self._owner.native.awareness_of(id_of(self._owner, observer))
        return [record_from(self, Awareness, row) for row in rows]

    def set_sense_scales(self, agents: Agents, sight: ArrayLike = 1, hearing: ArrayLike = 1) -> Skipped:
        """Sets the multipliers for each agent's sight and hearing, from 0 (off) to 1,000. See `Agent.sense_scales`."""
        ids = ids_of(self._owner, agents)
        scales = np.column_stack([numbers(sight, "sight", len(ids)), numbers(hearing, "hearing", len(ids))])
        return bulk.skipped(self._owner.native.set_sense_scales_many(ids, scales))
