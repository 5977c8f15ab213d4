"""The boxes and arrows that a picture is made of, before it has a format."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Style = Literal["start", "plain", "outside", "missing", "leaf", "broken", "running"]

LONGEST_LINE = 80
_MOST_LINES = 24
_WRAPPED_LINE, _MOST_WRAPPED_LINES = 56, 4


def printable(text: str) -> str:
    """One short line, with nothing that XML forbids."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[: LONGEST_LINE + 1]).strip()
    return (line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…") or '""'


def wrapped(text: str, width: int = _WRAPPED_LINE) -> list[str]:
    """For an expression, whose end matters as much as its start."""
    start = text[: width * _MOST_WRAPPED_LINES * 2]
    return textwrap.wrap(start, width, max_lines=_MOST_WRAPPED_LINES, placeholder=" …", break_on_hyphens=False)


def few(lines: Iterable[str]) -> list[str]:
    shown = [printable(line) for line in lines]
    return (
        shown if len(shown) <= _MOST_LINES else [*shown[: _MOST_LINES - 1], f"and {len(shown) - _MOST_LINES + 1} more"]
    )


@dataclass
class Box:
    title: str
    style: Style = "plain"
    lines: list[str] = field(default_factory=list)
    parent: int | None = None
    """The box that it is drawn in one frame with. Following parents comes to an end."""


@dataclass
class Arrow:
    source: int
    target: int
    lines: list[str]
    dashed: bool = False
    bold: bool = False


@dataclass
class Diagram:
    """Its texts are single printable lines, not yet escaped for any format."""

    title: str
    direction: Literal["TB", "BT", "LR"] = "TB"
    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    is_tree: bool = False
    """Each box but the first has one arrow to it, from an earlier box, and the order of a box's arrows matters."""
