"""The points of a route, and what is done at each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .arrays import numbers
from .errors import ArgumentError
from .vectors import Vec3, VectorLike


@dataclass(frozen=True, slots=True, init=False)
class Waypoint:
    """One point of a route, and what the agent does there. `wait` is the seconds to wait, or None for the State's usual
    pause. `facing` is the direction to face meanwhile, of any length except 0. `action` names a task to run during the
    wait, or is "" for none.
    """

    position: Vec3
    wait: float | None
    facing: Vec3 | None
    action: str

    def __init__(
        self, position: VectorLike, wait: float | None = None, facing: VectorLike | None = None, action: str = ""
    ) -> None:
        """Creates a Waypoint. Raises ArgumentError for a negative `wait`, or a `facing` of length 0."""
        # It is checked here as well as in the core, since a spawn hands it over only when the agents are there.
        if wait is not None and not isinstance(wait, Real):
            raise TypeError(f"a waypoint's wait must be a number or None, not {wait!r:.80}")
        if wait is not None and not 0 <= wait < math.inf:
            raise ArgumentError(f"a waypoint's wait must be finite, and at least 0, not {wait}")
        direction = None if facing is None else _vector(facing, "a waypoint's facing")
        if direction is not None and not _core.is_direction(direction):
            raise ArgumentError(f"a waypoint's facing must be finite, and not zero, not {tuple(direction)}")
        if not isinstance(action, str):
            raise TypeError(f"a waypoint's action must be a str, not {action!r:.80}")
        action.encode()  # It raises for a lone surrogate.
        object.__setattr__(self, "position", _vector(position, "a waypoint's position"))
        object.__setattr__(self, "wait", wait)
        object.__setattr__(self, "facing", direction)
        object.__setattr__(self, "action", action)


# Plain points, Waypoints, or some of each.
RouteLike: TypeAlias = ArrayLike | Sequence[Waypoint | VectorLike]


def has_waypoints(route: object) -> TypeGuard[Sequence[Waypoint | VectorLike]]:
    return isinstance(route, Sequence) and any(isinstance(point, Waypoint) for point in route)


def waypoint_fields(route: Any) -> list[tuple[Any, ...]]:
    """As the core takes them."""
    if not np.iterable(route):
        raise TypeError(f"a route must be a list of points or Waypoints, not {route!r:.80}")
    waypoints = [point if isinstance(point, Waypoint) else Waypoint(point) for point in route]
    return [(it.position, it.wait, it.facing, it.action) for it in waypoints]


def waypoint_from(text: Callable[[int], str], fields: tuple[Any, ...]) -> Waypoint:
    position, wait, facing, action = fields
    return Waypoint(position, wait, facing, text(action))


def _vector(vector: VectorLike, what: str) -> Vec3:
    if np.shape(vector) != (3,):
        raise ArgumentError(f"{what} must be three numbers, not {vector!r:.80}")
    return Vec3(*numbers(vector, what, 3, np.float64).tolist())
