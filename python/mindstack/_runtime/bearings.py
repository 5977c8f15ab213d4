"""An Agent's calls for what it makes of others by sight, and for its route."""

from typing import SupportsIndex

from .._values.arrays import vectors
from .._values.records import SenseScales, SightReport
from .._values.vectors import Vec3
from .._values.waypoints import RouteLike, Waypoint, has_waypoints, waypoint_fields, waypoint_from
from .owner import Owner


class BearingCalls:
    """A part of `Agent`."""

    __slots__ = ()
    _id: int
    _owner: Owner

    def _id_of(self, other: SupportsIndex) -> int:
        """Only Agent can tell one of its own kind that is of another World."""
        raise NotImplementedError

    def awareness(self, target: SupportsIndex) -> float:
        """Returns the agent's awareness of a target, which rises from 0 to 1 while the target is in sight. If the
        archetype has no `awareness`, the result is 1 while the agent sees the target, and otherwise 0.
        """
        return self._owner.native.awareness(self._id, self._id_of(target))

    def why_not_seen(self, target: SupportsIndex) -> SightReport:
        """Returns a report of how well the agent sees a target, with the first thing that stops it from seeing."""
        return SightReport(*self._owner.native.why_not_seen(self._id, self._id_of(target)))

    @property
    def sense_scales(self) -> SenseScales:
        """The host's multipliers for the agent's sight and hearing, each from 0 (off) to 1,000. Set it to a pair of
        numbers. The agent's States can set scales too, which are multiplied by these.
        """
        return SenseScales(*self._owner.native.sense_scales(self._id))

    @sense_scales.setter
    def sense_scales(self, scales: tuple[float, float]) -> None:
        sight, hearing = scales
        self._owner.native.set_sense_scales(self._id, (sight, hearing))

    @property
    def route(self) -> tuple[Vec3, ...]:
        """The points that the agent's States patrol, up to 1,024. Set it to a list of points or Waypoints to make a
        loop.
        """
        return tuple(self._owner.native.route(self._id))

    @route.setter
    def route(self, route: RouteLike) -> None:
        if has_waypoints(route):
            self.set_waypoints(route)
        else:
            self._owner.native.set_route(self._id, vectors(route, "a route"))  # type: ignore[arg-type]

    @property
    def waypoints(self) -> tuple[Waypoint, ...]:
        """The agent's route as Waypoints, which say what it does at each point. Their facings are unit vectors."""
        return tuple(waypoint_from(self._owner.text, fields) for fields in self._owner.native.waypoints(self._id))

    def set_waypoints(self, waypoints: RouteLike, *, turns_back: bool = False) -> None:
        """Gives the agent a route of up to 1,024 Waypoints or plain points. The route is a loop, or with `turns_back`
        is walked there and back.

        The agent starts a new route at the nearest point, and then remembers its progress.
        """
        self._owner.native.set_waypoints(self._id, waypoint_fields(waypoints), turns_back)

    @property
    def waypoint_index(self) -> int | None:
        """The index of the waypoint that the agent is heading for, or None if it has no route."""
        return self._owner.native.waypoint_index(self._id)
