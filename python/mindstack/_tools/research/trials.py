"""Tries curves for one consideration of one agent. Every score is the core's own, from a copy of the agent's World."""

import copy
import warnings
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..._runtime.agent import Agent, Decision
from ..._runtime.library import Library
from ..._values.errors import ArgumentError, DefinitionWarning
from ..._values.rows import StateKind
from ..formats import Curve

_SAMPLES = 101
_HALVINGS = 12
# No name of a user's is likely to be this.
_STAND_IN = "input_of_the_slider"


class Scan(NamedTuple):
    """Each behaviour's best score at each input, and each change of winner as (input, before, after)."""

    inputs: list[float]
    scores: dict[str, list[float]]
    first_winner: str
    flips: list[tuple[float, str, str]]


class Trial:
    def __init__(self, agent: Agent, behaviour: str, consideration: int | str) -> None:
        if not isinstance(agent, Agent):
            raise TypeError(f"sliders need an Agent, not {agent!r:.80}; for an id, give world.agent(id)")
        brains = [state.name for state in agent.states if state.kind == StateKind.BRAIN]
        if not brains or not agent.explain():
            raise ArgumentError(f"no Brain is deciding for {agent}, whose stack is {agent.stack}")
        self._world = copy.deepcopy(agent.world)
        self._agent, self._library = self._world.agent(agent.id), self._world.library
        self._path, written = _find(self._library, brains[-1], behaviour, consideration)
        self.behaviour, self.input = behaviour, str(written["input"])
        self.name = str(written.get("name", self.input))
        ends = np.ravel(written.get("bookends", 180 if self.input == "angle" else 1)).astype(float).tolist()
        self.bookends: tuple[float, float] = (0, ends[0]) if len(ends) == 1 else (ends[0], ends[1])
        curve = written.get("curve", self.input if self.input in ("cooldown", "runtime") else "rising")
        is_named = isinstance(curve, str) and curve in self._library.names("curves")
        self.written_curve = Curve(self._library.definition("curves", curve) if is_named else curve)

        options = sorted((it for it in self._agent.explain() if it.behaviour == behaviour), key=lambda it: -it.score)
        seen = [it.input for option in options for it in option.considerations if it.name == self.name]
        self.present_input = next(filter(np.isfinite, seen), sum(self.bookends) / 2)
        self._is_value = self.input in self._world.value_names
        self._is_world_value = self.input in [f"world.{name}" for name in self._world.world_values]
        # What cannot be set, such as a distance, is replaced for this one consideration.
        self._held = held = [self.present_input]
        if not self._is_value and not self._is_world_value:
            self._library.input(_STAND_IN)(lambda batch: np.full(len(batch), held[0]))
            stand_in = {"input": _STAND_IN, "name": self.name, "bookends": list(self.bookends)}
            self._library = self._library.variant(self.overrides(stand_in))

    def overrides(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """With a dotted path where the names allow one, so that it can be merged with other overrides."""
        section, owner, *keys = self._path
        if not any("." in key for key in keys):
            return {".".join([*self._path, key]): value for key, value in changes.items()}
        for key in reversed([owner, *keys]):
            changes = {key: changes}
        return {section: changes}

    def use(self, curve: Curve) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DefinitionWarning)  # The user has had them from the original.
            self._world.reload_from(self._library.variant(self.overrides({"curve": curve})))

    def decide(self, input: float) -> Decision:
        if self._is_value:
            self._agent.set_value(self.input, input)
        elif self._is_world_value:
            self._world.world_values[self.input.removeprefix("world.")] = input
        self._held[0] = input
        return self._agent.explain()

    def scan(self) -> Scan:
        inputs = np.linspace(min(self.bookends), max(self.bookends), _SAMPLES).tolist()
        decisions = list(map(self.decide, inputs))
        scores = {self.behaviour: [0.0] * _SAMPLES}
        for at, decision in enumerate(decisions):
            for option in decision:
                if option.score > 0:
                    line = scores.setdefault(option.behaviour, [0.0] * _SAMPLES)
                    line[at] = max(line[at], option.score)
        flips = []
        for (low, before), (high, last) in pairwise(zip(inputs, map(winner, decisions), strict=True)):
            # A third behaviour may win between two samples.
            while before != last:
                just_before, low, after = self._flip_between(low, high, before, last)
                flips.append((_roundest(just_before, low), before, after))
                before = after
                if low == high:
                    break
        return Scan(inputs, scores, winner(decisions[0]), flips)

    def _flip_between(self, low: float, high: float, before: str, after: str) -> tuple[float, float, str]:
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if (found := winner(self.decide(middle))) == before:
                low = middle
            else:
                high, after = middle, found
        return low, high, after


def _roundest(low: float, high: float) -> float:
    """So that a flip at 0 reads 0, and not 7.3e-05."""
    return next((it for digits in range(16) if low <= (it := round(high, digits)) <= high), high)


def winner(decision: Decision) -> str:
    """The behaviour with the best score, or "" if all score 0. A Brain that draws lots has no winner of its own."""
    best = max(decision, key=lambda option: (option.wins, option.score), default=None)
    return best.behaviour if best is not None and (best.wins or best.score > 0) else ""


def _find(library: Library, brain: str, behaviour: str, consideration: int | str) -> tuple[list[str], dict[str, Any]]:
    """The keys that lead to the consideration, in the Brain or in one of its packs, and what is written there."""
    packs = library.definition("brains", brain).get("packs", [])
    owners = [("brains", brain), *(("packs", pack) for pack in ([packs] if isinstance(packs, str) else packs))]
    known: dict[str, Any] = {}
    for section, owner in owners:
        for name, written in library.definition(section, owner).get("behaviours", {}).items():
            known.setdefault(name, (section, owner, written.get("considerations", [])))
    if behaviour not in known:
        raise ArgumentError(f"the Brain '{brain}' has no behaviour '{behaviour}'; it has {', '.join(known)}")
    section, owner, considerations = known[behaviour]
    names = [str(it.get("name", it["input"])) for it in considerations]
    if isinstance(consideration, str) and names.count(consideration) > 1:
        raise ArgumentError(f"'{behaviour}' has several considerations '{consideration}'; give a number, from 0")
    index = names.index(consideration) if consideration in names else consideration
    if index not in range(len(names)):
        raise ArgumentError(
            f"'{behaviour}' has no consideration {consideration!r}; it has {', '.join(names) or 'none'}"
        )
    return [section, owner, "behaviours", behaviour, "considerations", str(index)], considerations[index]
