"""Sliders that shape a consideration's curve, and show where the decision flips."""

import html
import importlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._runtime.agent import Agent, Decision
from ..._values.errors import Error
from ..formats import Curve
from ..plots import Plot, plot
from .trials import Trial

# Where the sliders of each type and preset start. A test holds these to the core's curves.
_BELL = {"height": 1, "steepness": 1, "centre": 0.5, "offset": 0}
_TYPES: dict[str, dict[str, Any]] = {
    "linear": {"slope": 1, "shift": 0, "offset": 0},
    "polynomial": {"height": 1, "exponent": 1, "shift": 0, "offset": 0},
    "logistic": _BELL,
    "logit": {"steepness": 1, "centre": 0.5, "offset": 0},
    "normal": _BELL,
    "sine": {"height": 1, "shift": 0, "offset": 0},
    "piecewise": {"points": [[0, 0], [0.33, 0.33], [0.67, 0.67], [1, 1]]},
}
_PRESETS: dict[str, dict[str, Any]] = {
    "rising": {"type": "linear"},
    "falling": {"type": "linear", "slope": -1, "offset": 1},
    "rising_late": {"type": "polynomial", "exponent": 2},
    "rising_early": {"type": "polynomial", "height": -1, "exponent": 2, "shift": 1, "offset": 1},
    "falling_late": {"type": "polynomial", "height": -1, "exponent": 2, "offset": 1},
    "falling_early": {"type": "polynomial", "exponent": 2, "shift": 1},
    "cooldown": {"type": "polynomial", "exponent": 6},
    "runtime": {"type": "polynomial", "height": -1, "exponent": 6, "offset": 1},
    "step_up": {"type": "piecewise", "points": [[0.5, 0], [0.5, 1]]},
    "step_down": {"type": "piecewise", "points": [[0.5, 1], [0.5, 0]]},
}
_REACH = {
    "slope": (-4, 4),
    "height": (-2, 2),
    "exponent": (0, 8),
    "steepness": (-5, 5),
    "shift": (-1, 1),
    "offset": (-1, 1),
}
_STEP = 0.01
_MOST_FLIPS_TOLD = 6


def _in_full(definition: Mapping[str, Any]) -> dict[str, Any]:
    """With a type for a preset, all its parameters, and numbers for the strings of an OpenStep file."""
    preset = _PRESETS.get(definition["type"], {"type": definition["type"]})
    given = {**_TYPES[preset["type"]], **preset, **definition}
    del given["type"]
    return {"type": preset["type"], **{name: np.array(value, float).tolist() for name, value in given.items()}}


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_as_text, value))})"
    return value if isinstance(value, str) else np.format_float_positional(value, trim="-")


class Sliders:
    """Notebook sliders that shape the curve of one consideration of a Brain, and show how the agent's decision changes.
    The scores come from `Agent.explain` in a copy of the agent's World, so your World and Library do not change.
    Sliders need the package ipywidgets.
    """

    def __init__(self, agent: Agent, behaviour: str, consideration: int | str = 0) -> None:
        """Creates sliders for one consideration of `behaviour`. Give the consideration's number, counted from 0, or its
        name, which defaults to the name of its input.
        """
        try:
            self._ui = ui = importlib.import_module("ipywidgets")
        except ImportError as error:
            raise ImportError("sliders need ipywidgets: pip install ipywidgets", name="ipywidgets") from error
        self._trial = trial = Trial(agent, behaviour, consideration)
        self._type = ui.Dropdown(options=[*_TYPES, *_PRESETS], description="type")
        self._parameters = ui.Box(layout={"flex_flow": "row wrap"})
        low, high = sorted(trial.bookends)
        self._input = self._slider(trial.name, min(max(trial.present_input, low), high), low, high, (high - low) / 200)
        self._input.readout_format = ".4g"
        self._words, self._pictures, self._bars = ui.HTML(), ui.HTML(), ui.HTML()
        self._widget = ui.VBox([self._type, self._parameters, self._words, self._pictures, self._input, self._bars])
        self._is_setting = False
        self.curve = trial.written_curve
        self._type.observe(self._change_type, "value")
        self._input.observe(self._draw, "value")

    @property
    def widget(self) -> Any:
        """The ipywidgets box that holds the sliders and plots, to put in your own layout."""
        return self._widget

    @property
    def curve(self) -> Curve:
        """The Curve that the sliders describe. Setting it moves the sliders."""
        return self._curve

    @curve.setter
    def curve(self, curve: Curve | str | Mapping[str, Any]) -> None:
        definition = _in_full((curve if isinstance(curve, Curve) else Curve(curve))._definition)
        self._try(definition)
        kind, points = definition.pop("type"), definition.pop("points", [])
        definition |= {
            f"{axis}{at}": it for at, point in enumerate(points, 1) for axis, it in zip("xy", point, strict=True)
        }
        self._is_setting = True
        self._type.value = kind
        self._is_setting = False
        earlier = self._parameters.children
        self._parameters.children = [
            self._slider(name, it, *_REACH.get(name, (0, 1))) for name, it in definition.items()
        ]
        for slider in self._parameters.children:
            slider.observe(self._change_parameter, "value")
        for slider in earlier:
            slider.close()

    @property
    def text(self) -> str:
        """The curve as a line to paste into a definitions file. Parameters that have their defaults are left out."""
        definition = self._curve._definition
        return f"curve = {{ {' '.join(f'{name} = {_as_text(value)};' for name, value in definition.items())} }};"

    @property
    def overrides(self) -> dict[str, Any]:
        """The overrides that give the consideration this curve, for `Library.variant` or a sweep."""
        return self._trial.overrides({"curve": self._curve})

    @property
    def flips(self) -> list[tuple[float, str, str]]:
        """Each change of the winning behaviour as the input rises, as (input, old winner, new winner). "" means that no
        behaviour wins.

        The input is tried in 100 steps between the bookends, so a behaviour that wins over less than one step may be
        missed.
        """
        return list(self._scan.flips)

    def decide(self, input: float) -> Decision:
        """Returns what `Agent.explain` would give with this curve, if the consideration's input were `input`."""
        return self._trial.decide(input)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<Sliders of {self._trial.behaviour!r} at {self.text}>"

    def _slider(self, name: str, value: float, low: float, high: float, step: float = _STEP) -> Any:
        limits = {"min": min(low, value), "max": max(high, value), "step": step}
        return self._ui.FloatSlider(value=value, description=name, layout={"width": "340px"}, **limits)

    def _change_type(self, _change: object) -> None:
        if not self._is_setting:
            self.curve = _in_full({"type": self._type.value})

    def _change_parameter(self, _change: object) -> None:
        # A slider's steps add up to such numbers as 0.30000000000000004.
        values: dict[str, Any] = {it.description: round(it.value, 9) for it in self._parameters.children}
        if self._type.value == "piecewise":
            values = {"points": sorted(np.reshape(list(values.values()), (-1, 2)).tolist(), key=lambda it: it[0])}
        try:
            self._try({"type": self._type.value, **values})
        except Error as error:
            # A notebook would put it in a log that nobody has open.
            self._words.value = f"<pre>{html.escape(str(error))}</pre>"

    def _try(self, definition: Mapping[str, Any]) -> None:
        defaults = _TYPES[definition["type"]]
        curve = Curve({name: it for name, it in definition.items() if name == "points" or it != defaults.get(name)})
        self._trial.use(curve)
        self._curve, self._scan = curve, self._trial.scan()
        self._words.value = f"<code>{html.escape(self.text)}</code><br>{self._story()}"
        self._draw()

    def _story(self) -> str:
        def bold(behaviour: str) -> str:
            return f"<b>{html.escape(behaviour)}</b>" if behaviour else "nothing"

        name, flips = html.escape(self._trial.name), self._scan.flips
        if not flips:
            return f"The decision does not flip: {bold(self._scan.first_winner)} wins whatever {name} is."
        steps = [f"then {bold(after)} from {at:.4g}" for at, _, after in flips[:_MOST_FLIPS_TOLD]]
        steps += ["and so on"] * (len(flips) > _MOST_FLIPS_TOLD)
        return f"As {name} rises, {bold(self._scan.first_winner)} wins, {', '.join(steps)}."

    def _draw(self, _change: object = None) -> None:
        trial, scan = self._trial, self._scan
        shape = plot(self._curve, trial.bookends, trial.name)
        scores = Plot({name: (scan.inputs, line) for name, line in scan.scores.items()}, trial.name, "best score")
        shape._labels = trial.name, "curve"
        shape._cursor = scores._cursor = self._input.value
        starts = [(scan.inputs[0], scan.first_winner), *((at, after) for at, _, after in scan.flips)]
        ends = [*(at for at, _ in starts[1:]), scan.inputs[-1]]
        scores._bands = [(start, end, name) for (start, name), end in zip(starts, ends, strict=True)]
        self._pictures.value = f'<div style="display: flex; flex-wrap: wrap">{shape.svg()}{scores.svg()}</div>'
        self._bars.value = self.decide(self._input.value).svg()
