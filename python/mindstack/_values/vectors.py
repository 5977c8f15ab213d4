"""Positions and directions."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

VectorLike: TypeAlias = Sequence[float] | NDArray[Any]


class Vec3(NamedTuple):
    """A position or a direction, as a tuple of three numbers whose operators do vector arithmetic. Wherever a call
    takes a vector, you may pass any three numbers.
    """

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: VectorLike) -> "Vec3":  # type: ignore[override]
        x, y, z = other
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __radd__(self, other: VectorLike) -> "Vec3":
        return self + other

    def __sub__(self, other: VectorLike) -> "Vec3":
        x, y, z = other
        return Vec3(self.x - x, self.y - y, self.z - z)

    def __rsub__(self, other: VectorLike) -> "Vec3":
        return -self + other

    def __mul__(self, scale: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x * scale, self.y * scale, self.z * scale)

    def __rmul__(self, scale: float) -> "Vec3":  # type: ignore[override]
        return self * scale

    def __truediv__(self, scale: float) -> "Vec3":
        return Vec3(self.x / scale, self.y / scale, self.z / scale)

    def __neg__(self) -> "Vec3":
        return self * -1

    def dot(self, other: VectorLike) -> float:
        """Returns the dot product of this vector and `other`."""
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def cross(self, other: VectorLike) -> "Vec3":
        """Returns the cross product of this vector and `other`."""
        x, y, z = other
        return Vec3(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def length(self) -> float:
        """Returns the length of this vector."""
        return math.sqrt(self.dot(self))

    def distance(self, other: VectorLike) -> float:
        """Returns the distance from this point to `other`."""
        return (self - other).length()

    def normalized(self) -> "Vec3":
        """Returns this vector scaled to a length of 1. A zero vector stays zero."""
        return self / (self.length() or 1)
