"""Curves and decisions as a notebook shows them. The pictures are plain SVG, and need no package."""

import html
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._runtime.agent import Decision, Option
from .._runtime.library import Library
from .._values.definitions import to_json
from .._values.errors import ArgumentError
from .._values.pictures import svg_of
from .graph_shapes import printable, wrapped

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("none", "7 3", "2 3")
_GREY, _FAINT = "#666666", "#e3e3e3"
_TINT_ALPHA = "24"
# Pixels.
_ROW, _LETTER, _BAR = 18, 7.2, 220
_LEFT, _TOP, _WIDTH, _HEIGHT = 58, 14, 360, 200
_SAMPLES = 361
_MOST_OPTIONS = 12
_NOTE_LETTERS = 72


def _text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#111111", bold: bool = False) -> str:
    style = f'text-anchor="{anchor}" fill="{colour}" font-weight="{"bold" if bold else "normal"}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{html.escape(printable(words))}</text>' if words else ""


def _bar(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def _line(xs: Iterable[float], ys: Iterable[float], number: int) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    lap, colour = divmod(number, len(_COLOURS))
    stroke = f'stroke="{_COLOURS[colour]}" stroke-dasharray="{_DASHES[lap % len(_DASHES)]}" stroke-width="2"'
    return f'<polyline points="{points}" fill="none" {stroke}/>'


def _room_for(labels: Iterable[str]) -> float:
    return max((len(printable(label)) for label in labels), default=0) * _LETTER


def _svg(width: float, height: float, parts: Iterable[str]) -> str:
    """On white, so that it can be read in a dark theme too."""
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([head, _bar(0, 0, width, height, "white"), *filter(None, parts), "</svg>"])


def _ticks(low: float, high: float) -> list[float]:
    """At most seven round numbers."""
    power = 10 ** np.floor(np.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    return [count * step for count in range(int(np.ceil(low / step - 1e-9)), int(np.floor(high / step + 1e-9)) + 1)]


class Plot:
    """A line chart, such as `mindstack.plot` returns. A notebook shows it. The attribute `lines` maps each line's name
    to its xs and ys.
    """

    _cursor: float | None = None  # An x to mark.
    _bands: Sequence[tuple[float, float, str]] = ()  # Stretches of x to tint, each in the colour of the line it names.

    def __init__(self, lines: Mapping[str, tuple[ArrayLike, ArrayLike]], x_label: str = "", y_label: str = "") -> None:
        """Creates a Plot of your own data from `{name: (xs, ys)}`. All the numbers must be finite."""
        self.lines = {str(name): (np.asarray(xs, float), np.asarray(ys, float)) for name, (xs, ys) in lines.items()}
        self._labels = x_label, y_label
        if not self.lines:
            raise ArgumentError("a plot needs at least one line")
        for name, (xs, ys) in self.lines.items():
            if xs.ndim != 1 or xs.shape != ys.shape or not xs.size or not np.isfinite([xs, ys]).all():
                raise ArgumentError(f"the line '{name}' needs one finite y for each finite x, and at least one")

    def svg(self) -> str:
        """Returns the chart as SVG text."""
        every_x, every_y = (np.concatenate(axis) for axis in zip(*self.lines.values(), strict=True))
        left, bottom = every_x.min(), min(0, every_y.min())
        right = every_x.max() if every_x.max() > left else left + max(1, abs(left))
        top = max(1, every_y.max())

        def across(x: Any) -> Any:
            return _LEFT + (x - left) / (right - left) * _WIDTH

        def down(y: Any) -> Any:
            return _TOP + (top - y) / (top - bottom) * _HEIGHT

        floor, legend = _TOP + _HEIGHT, _LEFT + _WIDTH + 16
        parts = [_text(_LEFT + _WIDTH / 2, floor + 36, self._labels[0], "middle")]
        parts += ['<g transform="rotate(-90)">', _text(-_TOP - _HEIGHT / 2, 16, self._labels[1], "middle"), "</g>"]
        for x in _ticks(left, right):
            parts += [
                _bar(across(x), _TOP, 1, _HEIGHT, _FAINT),
                _text(across(x), floor + 18, f"{x:g}", "middle", _GREY),
            ]
        for y in _ticks(bottom, top):
            parts += [_bar(_LEFT, down(y), _WIDTH, 1, _FAINT), _text(_LEFT - 6, down(y) + 4, f"{y:g}", "end", _GREY)]
        for start, end, name in self._bands:
            if name in self.lines:
                tint = _COLOURS[list(self.lines).index(name) % len(_COLOURS)] + _TINT_ALPHA
                parts.append(_bar(across(start), _TOP, across(end) - across(start), _HEIGHT, tint))
        if self._cursor is not None:
            parts.append(_bar(across(self._cursor), _TOP, 1, _HEIGHT, _GREY))
        for number, (name, (xs, ys)) in enumerate(self.lines.items()):
            parts.append(_line(across(xs), down(ys), number))
            if name:
                y = _TOP + 6 + number * _ROW
                parts += [_line((legend, legend + 18), (y, y), number), _text(legend + 24, y + 4, name)]
        return _svg(legend + 32 + _room_for(self.lines), max(floor + 46, _TOP + len(self.lines) * _ROW), parts)

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return f"<Plot of {list(self.lines)}>"


def plot(
    curves: Any, bookends: float | Sequence[float] = (0, 1), input: str = "input", *, library: Library | None = None
) -> Plot:
    """Returns a Plot of a Curve, or of a dict of curves by name. `bookends` are the two inputs that map to 0 and 1, and
    `input` labels the x axis.

    You may write curves and bookends as in a consideration. A curve may also be a function of an array from 0 to 1, a
    number for a horizontal line, or the name of a curve in `library`. Pass a Library as `curves` to plot all its named
    curves.
    """
    if isinstance(curves, Library):
        library, curves = curves, {name: name for name in curves.names("curves")}
        if not curves:
            raise ArgumentError("the Library has no named curves; define them in a section 'curves'")
    shared = (
        {name: library.definition("curves", name) for name in library.names("curves")} if library is not None else {}
    )
    ends = np.ravel(bookends) if np.iterable(bookends) else np.array([0, bookends])
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ArgumentError(f"bookends are two different numbers, not {bookends!r}")
    xs, inputs = np.linspace(0, 1, _SAMPLES), np.linspace(ends[0], ends[1], _SAMPLES)
    named = curves if isinstance(curves, Mapping) and not isinstance(curves.get("type"), str) else {"": curves}
    written = {name: shared.get(it, it) if isinstance(it, str) else it for name, it in named.items()}
    return Plot({name: (inputs, _scores(it, xs)) for name, it in written.items()}, input, "score")


def _scores(curve: Any, xs: Any) -> Any:
    if callable(curve):
        return curve(xs)
    if isinstance(curve, numbers.Real):
        return np.full_like(xs, curve)
    if not isinstance(curve, str) and not (isinstance(curve, Mapping) and "type" in curve):
        raise TypeError(f"plot takes a curve or a number, or a dict of them by name, not {curve!r:.80}")
    ys = np.array(xs, np.float32)
    _core.Curve(to_json({"type": curve} if isinstance(curve, str) else curve)).evaluate(ys, ys)
    return ys


@svg_of.register
def _score_bars(decision: Decision) -> str:
    # Every neighbor is an option of every behaviour with a target, so those filtered out would bury the rest.
    scored = {option.behaviour for option in decision if not option.excluded}
    unscored = {(it.behaviour, it.excluded): it for it in decision if it.behaviour not in scored}
    # One veto says enough of a behaviour, and more than the filters that its other targets fail.
    vetoed = {it.behaviour: it for it in reversed(unscored.values()) if it.considerations}
    ranked = sorted((it for it in decision if not it.excluded), key=lambda option: (not option.wins, -option.score))
    ranked += [it for it in unscored.values() if vetoed.get(it.behaviour, it) is it]
    shown, best = ranked[:_MOST_OPTIONS], max((option.score for option in decision), default=0) or 1
    # A label, the part of the bar that is filled, a note, and the option if the row is its own.
    rows: list[tuple[str, float, str, Option | None]] = []
    for option in shown:
        target = ""
        if option.target is not None and (not option.excluded or option.considerations):
            target = " → " + decision._names.get(option.target.id, f"agent {option.target.id}")
        rows.append((option.behaviour + target, option.score / best, _note(option), option))
        if not option.excluded:
            rows += [(it.name, it.score, f"{it.score:.2f} from {it.input:.3g}", None) for it in option.considerations]
    start = _room_for(row[0] for row in rows) * 1.1 + 20
    parts, y = [], 0.0
    for label, filled, note, own in rows:
        if own is None:
            y += _ROW - 2
            parts += [_bar(start, y - 7, _BAR / 2, 6, _FAINT), _bar(start, y - 7, filled * _BAR / 2, 6, _GREY)]
            parts += [_text(start - 8, y, label, "end", _GREY), _text(start + _BAR / 2 + 8, y, note, colour=_GREY)]
        else:
            y += _ROW + 8
            colour = _COLOURS[1 if own.wins else 0]
            parts += [_bar(start, y - 11, _BAR, 14, _FAINT), _bar(start, y - 11, filled * _BAR, 14, colour)]
            parts.append(_text(start - 8, y, label, "end", bold=True))
            for number, line in enumerate(wrapped(note, _NOTE_LETTERS)):
                y += _ROW - 2 if number else 0
                parts.append(_text(start + _BAR + 8, y, line, bold=own.wins))
    if len(shown) < len(ranked) or not ranked:
        y += _ROW + 8
        parts.append(_text(start, y, f"and {len(ranked) - len(shown)} more" if ranked else "No Brain is deciding."))
    return _svg(start + _BAR + 20 + _room_for(row[2][:_NOTE_LETTERS] for row in rows), y + 14, parts)


def _note(option: Option) -> str:
    if option.excluded:
        return f"not scored: {option.excluded}"
    momentum = f", momentum {option.momentum:.3g}" if option.momentum != 1 else ""
    return f"{option.score:.3g}{' wins' * option.wins} (weight {option.weight:.3g}{momentum})"
