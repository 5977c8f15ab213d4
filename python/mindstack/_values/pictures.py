"""How a value of the runtime gets its picture, though the runtime imports no plots or graphs."""

import functools


@functools.singledispatch
def svg_of(value: object) -> str:
    """The tool that can draw a type registers itself here."""
    raise TypeError(f"nothing draws a {type(value).__name__}")
