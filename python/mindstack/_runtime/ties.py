"""The World's calls for blackboards, world values, relations, claims and expressions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.arrays import numbers, vectors
from .._values.errors import ArgumentError
from .._values.rows import RECOLLECTIONS, Ids, Rows
from .._values.views import View
from .._values.words import Stance
from . import bulk
from .agent import AgentLike, Agents, Claim, agents_from, id_of, ids_of, record_from
from .bulk import Skipped
from .owner import Facade, Owner

_STANCES = np.array(_core.words["Stance"])


class WorldValues(View[float]):
    """The numbers that all agents share, as a mapping from `World.world_values`. Expressions read them as `world.NAME`.
    The vocabulary must declare each name.

    Reading or setting an undeclared name raises ArgumentError, but `in` and `get` accept any name.
    """

    __slots__ = ("_world",)

    def __init__(self, world: Facade) -> None:
        """Not public: see `World.world_values`."""
        self._world = world

    def __getitem__(self, name: str) -> float:
        return self._world._owner.native.world_value(name)

    def __setitem__(self, name: str, number: float) -> None:
        self.update({name: number})

    def __delitem__(self, name: str) -> None:
        raise TypeError(f"the world value {name!r} cannot be deleted; take it out of the vocabulary, and reload")

    def __iter__(self) -> Iterator[str]:
        owner = self._world._owner
        return map(owner.text, owner.native.world_value_names())

    def __contains__(self, name: object) -> bool:
        return any(name == known for known in self)

    def get(self, name: str, /, default: Any = None) -> Any:
        """Returns the world value `name`, or `default` if the vocabulary does not declare it."""
        return dict(self).get(name, default)

    def update(self, values: Any = (), /, **named: float) -> None:
        """Sets several world values, as `dict.update` would. If any name or number is invalid, none is set."""
        given = dict(values, **named)
        column = numbers(list(given.values()), "the world values", len(given), np.float64)
        self._world._owner.native.set_world_values(list(given), column)


class TieCalls:
    """A part of `World`. In a call on pairs, either side may be a single agent, which stands in every row."""

    __slots__ = ()
    _owner: Owner

    @property
    def blackboard_names(self) -> list[str]:
        """The names of the blackboard entries that the definitions declare."""
        return [self._owner.text(symbol) for symbol in self._owner.native.blackboard_names()]

    def recall(self, agents: Agents | None, entry: str) -> Rows:
        """Returns one entry of each agent's blackboard, as a structured array. The columns are agent (0 for none),
        time, position and has_position.
        """
        return bulk.read(self._owner, self._owner.native.recall_many, agents, RECOLLECTIONS.dtype, entry)

    def remember(
        self,
        agents: Agents,
        entry: str,
        subjects: Agents | None = None,
        positions: ArrayLike | None = None,
        *,
        has_position: ArrayLike = True,
    ) -> Skipped:
        """Writes one entry of each agent's blackboard. A row with neither a live subject nor a position clears the
        entry.

        A subject of 0 or None means no agent. `has_position` is a mask of the rows in which `positions` is used.
        """
        ids = ids_of(self._owner, agents)
        rows = np.zeros(len(ids), RECOLLECTIONS.dtype)
        if subjects is not None:
            column = ids_of(self._owner, subjects)
            if len(column) not in (1, len(ids)):
                raise ArgumentError(f"there are {len(ids)} agents, but {len(column)} subjects")
            rows["agent"] = column
        if positions is not None:
            rows["position"] = vectors(positions, "positions", len(ids))
            rows["has_position"] = numbers(has_position, "has_position", len(ids), np.bool_)
        return bulk.skipped(self._owner.native.remember_many(ids, entry, rows))

    @property
    def world_values(self) -> WorldValues:
        """The numbers that all agents share, as a mapping that you can change: `world.world_values["hour"] = 6`."""
        return WorldValues(self)

    @property
    def relation_names(self) -> list[str]:
        """The names of the relations that the vocabulary declares."""
        return [self._owner.text(symbol) for symbol in self._owner.native.relation_names()]

    def relations(self, agents: Agents | None, others: Agents, name: str) -> NDArray[np.float32]:
        """Returns the relation `name` that each agent has towards the agent in the same row of `others`. Either side
        may be a single agent, which is then used in every row.
        """
        ids, other_ids = self._pairs(bulk.ids_or_all(self._owner, agents), others)
        return bulk.read(self._owner, self._owner.native.relations, ids, np.float32, other_ids, name)

    def set_relations(self, agents: Agents, others: Agents, name: str, values: ArrayLike) -> Skipped:
        """Sets the relation `name` from each agent towards the agent in the same row of `others`, but not the other way
        round. A row is skipped if either of its agents has been removed.
        """
        ids, other_ids = self._pairs(agents, others)
        return bulk.skipped(self._owner.native.set_relations(ids, other_ids, name, numbers(values, "values", len(ids))))

    def stances_towards(self, agents: Agents | None, others: Agents) -> NDArray[np.str_]:
        """Returns each agent's stance towards the agent in the same row of `others`, as a word such as "enemy". That is
        the agent's own stance if it has one, or else its faction's.
        """
        ids, other_ids = self._pairs(bulk.ids_or_all(self._owner, agents), others)
        return _STANCES.take(bulk.read(self._owner, self._owner.native.stances_towards, ids, np.uint8, other_ids))

    def set_stances_towards(self, agents: Agents, others: Agents, stance: Stance | None) -> Skipped:
        """Gives each agent its own stance towards the agent in the same row of `others`. With None, their factions
        decide again. A row is skipped if either of its agents has been removed.
        """
        return bulk.skipped(self._owner.native.set_stances_towards(*self._pairs(agents, others), stance))

    def claims(self) -> list[Claim]:
        """Returns every claim that any agent holds, with the holders in the order of `ids()`."""
        return [claim for agent in agents_from(self, self._owner.native.agents()) for claim in agent.claims]

    def claims_on(self, target: AgentLike, purpose: str | None = None) -> list[Claim]:
        """Returns the claims on a target, with one for each holder and purpose. `purpose` filters the list."""
        claims = [record_from(self, Claim, it) for it in self._owner.native.claims_on(id_of(self._owner, target))]
        return [claim for claim in claims if purpose in (None, claim.purpose)]

    def evaluate(self, agents: Agents | None, expression: str, targets: Agents | None = None) -> NDArray[np.float64]:
        """Evaluates an expression, such as "health < 30", for each agent, and returns an array. A condition gives 1 or
        0, and an unknown result is NaN.

        Either `agents` or `targets` may be a single agent, which is then used in every row. A mistake in the expression
        raises an ArgumentError that points at the mistake.
        """
        ids = bulk.ids_or_all(self._owner, agents)
        ids, target_ids = (ids, b"") if targets is None else self._pairs(ids, targets, "targets")
        return bulk.read(self._owner, self._owner.native.evaluate_many, ids, np.float64, expression, target_ids)

    def _pairs(self, agents: Agents, others: Agents, what: str = "others") -> tuple[Ids, Ids]:
        if others is None:
            raise TypeError(f"{what} must be an Agent, an id or a list of them, not None; for all, give world.ids()")
        return bulk.pairs(ids_of(self._owner, agents), ids_of(self._owner, others), what)
