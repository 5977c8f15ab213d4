"""Response curves, and the file formats."""

from collections.abc import Mapping
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._values.definitions import Defined, as_bytes, to_json
from .plots import plot


class Curve(Defined):
    """A response curve, which turns an input from 0 to 1 into a score from 0 to 1 exactly as a Brain does. You can put
    a Curve in a definition's dict or in an override. A notebook shows it as a plot.
    """

    def __init__(self, type: str | Mapping[str, Any] = "linear", **parameters: Any) -> None:
        """Creates a Curve from a type or preset and any parameters to change, as in `Curve("logistic", steepness=2)`.
        You may also pass the dict that a definition would hold.
        """
        self._definition = {**({"type": type} if isinstance(type, str) else type), **parameters}
        self._native = _core.Curve(to_json(self._definition))

    @overload
    def __call__(self, x: float) -> float: ...
    @overload
    def __call__(self, x: ArrayLike) -> NDArray[np.float32]: ...
    def __call__(self, x: ArrayLike) -> Any:
        """Evaluates the curve for a number, or for an array of any shape. `x` is clamped from 0 to 1, and NaN counts as
        0.
        """
        with np.errstate(over="ignore"):
            numbers = np.array(x, np.float32, order="C")
        self._native.evaluate(numbers, numbers)
        return numbers if numbers.ndim else float(numbers)

    @property
    def range(self) -> tuple[float, float]:
        """The lowest and the highest score that the curve gives."""
        return self._native.range()

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve, (self._definition,)

    def _repr_svg_(self) -> str:
        return plot(self).svg()

    def __repr__(self) -> str:
        return f"Curve({self._definition!r})"


def convert(text: str | bytes, to: Literal["json", "xml", "openstep"], *, name: str = "<text>") -> str:
    """Converts the contents of a file to the format `to`, and returns the text. The input may be JSON, or an OpenStep,
    XML or binary property list. `name` is used only in error messages.
    """
    return _core.convert(as_bytes(text) if isinstance(text, str) else text, name, to)
