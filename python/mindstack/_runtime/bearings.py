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
        """From 0 to 1. If its archetype has no `awareness`, that is 1 for whatever it sees, and otherwise 0."""
        return self._owner.native.awareness(self._id, self._id_of(target))

    def why_not_seen(self, target: SupportsIndex) -> SightReport:
        """Every factor of its sight of the target, and the first that keeps it from seeing."""
        return SightReport(*self._owner.native.why_not_seen(self._id, self._id_of(target)))

    @property
    def sense_scales(self) -> SenseScales:
        """The host's own, which are multiplied with those that its States set. Any two numbers may be assigned."""
        return SenseScales(*self._owner.native.sense_scales(self._id))

    @sense_scales.setter
    def sense_scales(self, scales: tuple[float, float]) -> None:
        sight, hearing = scales
        self._owner.native.set_sense_scales(self._id, (sight, hearing))

    @property
    def route(self) -> tuple[Vec3, ...]:
        """Up to 1,024 points for its States to patrol in a loop. Waypoints may be among those that are assigned."""
        return tuple(self._owner.native.route(self._id))

    @route.setter
    def route(self, route: RouteLike) -> None:
        if has_waypoints(route):
            self.set_waypoints(route)
        else:
            self._owner.native.set_route(self._id, vectors(route, "a route"))  # type: ignore[arg-type]

    @property
    def waypoints(self) -> tuple[Waypoint, ...]:
        """Its route, with what is done at each point. Their facings are at unit length."""
        return tuple(waypoint_from(self._owner.text, fields) for fields in self._owner.native.waypoints(self._id))

    def set_waypoints(self, waypoints: RouteLike, *, turns_back: bool = False) -> None:
        """Gives it a route of Waypoints or plain points, which loops, or with `turns_back` is walked there and back.

        It begins a new route at the nearest point, and keeps its place from then on.
        """
        self._owner.native.set_waypoints(self._id, waypoint_fields(waypoints), turns_back)

    @property
    def waypoint_index(self) -> int | None:
        """That of the point which it is bound for; None if it has no route."""
        return self._owner.native.waypoint_index(self._id)
