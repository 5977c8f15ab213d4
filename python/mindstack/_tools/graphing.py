"""Picks the definitions to draw from a Library, a file or an agent."""

import difflib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from .. import _core
from .._runtime.agent import Agent
from .._runtime.library import Library
from .._values.definitions import StrPath, entries, read_file
from .._values.errors import ArgumentError
from .formats import convert
from .graph_diagrams import DRAWERS
from .graph_trees import draw_running
from .graphs import Graph
from .kits import kits_named_in, library_beneath

# The sections whose definitions may be `like` another, which may be a stock one.
_HEIRS = ("ladders", "archetypes")
# The sections whose definitions a picture may need besides its own.
_SHARED = ("packs", "curves", "trees", *_HEIRS)


def _sections_of_file(path: StrPath) -> dict[str, Any]:
    name, data = read_file(path)
    root = entries(json.loads(convert(data, "json", name=name)))
    if "mindstack" in root:
        return root
    has_states = any(isinstance(state, dict) for state in root.values())
    return {"machines": {PurePath(name).name: root}} if has_states else {}


def _matching(known: Mapping[str, Sequence[str]], wanted: str | None) -> list[tuple[str, str]]:
    """Pairs of section and name."""
    pairs = [(section, name) for section, names in known.items() for name in names]
    if wanted is None:
        return pairs
    for spelling in (wanted, f"{wanted}.plist"):
        if chosen := [(section, name) for section, name in pairs if spelling in (name, f"{section}.{name}")]:
            return chosen
    return []


def _choose(known: Mapping[str, Sequence[str]], wanted: str | None, holder: str) -> list[tuple[str, str]]:
    if chosen := _matching(known, wanted):
        return chosen
    names = [name for _, name in _matching(known, None)]
    if wanted is None or not names:
        raise ArgumentError(f"{holder} has no machine, ladder, flow, brain or tree")
    near = difflib.get_close_matches(wanted, names, 1)
    advice = f"did you mean '{near[0]}'?" if near else f"it has {', '.join(names[:20])}{', ...' * (len(names) > 20)}"
    raise ArgumentError(f"{holder} has no machine, ladder, flow, brain or tree '{wanted}'; {advice}")


def _sections_of_library(library: Library, *sections: str) -> dict[str, Any]:
    return {section: library._section(section) for section in sections}


def _drawn_names(sections: Mapping[str, Any], section: str) -> list[str]:
    """An archetype has a picture only if it has interrupts of its own."""
    definitions = entries(sections.get(section))
    return [name for name, it in definitions.items() if section != "archetypes" or entries(it).get("interrupts")]


def _graph_of_agent(agent: Agent, wanted: str | None) -> Graph:
    """From the World's own nodes, since its Library may have been edited since."""
    states, running = agent.states, agent.running_nodes
    diagrams = []
    for state in states:
        # A Tree may be on the stack twice, and run nodes in only one of its places.
        roots = [at for at, node in enumerate(running) if node.parent < 0]
        count = [*roots, len(running)][1] if state.activity and running and running[0].state == state.name else 0
        own, running = running[:count], running[count:]
        if wanted in (None, state.name, f"trees.{state.name}") and (nodes := agent.world.nodes(state.name)):
            diagrams.append(draw_running(nodes, {node.index for node in own}, agent.world.time))
    if not diagrams:
        stack = " > ".join(state.name for state in states) or "empty"
        raise ArgumentError(f"the agent runs no Tree{f' {wanted!r}' if wanted else ''}; its stack is {stack}")
    return Graph(diagrams)


def graph(source: Library | Agent | StrPath, name: str | None = None) -> Graph:
    """Returns a Graph of the machine, ladder, Flow, Brain or Tree called `name` in a Library or a file. Without `name`,
    it draws them all. For an Agent, it draws the Trees on the agent's stack, with their running nodes highlighted.

    An archetype's interrupts are drawn too. If two kinds of definition share a name, add the section, as in
    "ladders.guard".
    """
    if isinstance(source, Agent):
        return _graph_of_agent(source, name)
    if isinstance(source, Library):
        sections = _sections_of_library(source, *_SHARED)
        sections["vocabulary"] = _core.command_vocabulary(source._native)
        known = {it: _drawn_names(sections, it) if it in sections else source.names(it) for it in DRAWERS}
        chosen = _choose(known, name, "the Library")
        definitions = [source.definition(*pair) for pair in chosen]
    else:
        sections = _sections_of_file(source)
        kits = kits_named_in(sections)
        beneath = library_beneath(Path(source), kits)
        known = {section: _drawn_names(sections, section) for section in DRAWERS}
        if kits and not _matching(known, name):
            return graph(beneath, name)
        chosen = _choose(known, name, f"'{source}'")
        definitions = [sections[section][title] for section, title in chosen]
        for section, shared in _sections_of_library(beneath, *(_SHARED if kits else _HEIRS)).items():
            sections[section] = shared | entries(sections.get(section))
    pairs = zip(chosen, definitions, strict=True)
    return Graph([DRAWERS[section](title, entries(definition), sections) for (section, title), definition in pairs])
