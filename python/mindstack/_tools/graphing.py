"""Picks the definitions to draw from a Library or a file."""

import difflib
import json
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from .. import _core
from .._runtime.library import Library
from .._values.definitions import StrPath, entries, read_file
from .._values.errors import ArgumentError
from .formats import convert
from .graph_diagrams import DRAWERS
from .graphs import Graph

# The sections whose definitions may be `like` another, which may be a stock one.
_HEIRS = ("ladders", "archetypes")


def _sections_of_file(path: StrPath) -> dict[str, Any]:
    name, data = read_file(path)
    root = entries(json.loads(convert(data, "json", name=name)))
    if "mindstack" in root:
        return root
    has_states = any(isinstance(state, dict) for state in root.values())
    return {"machines": {PurePath(name).name: root}} if has_states else {}


def _choose(known: Mapping[str, Sequence[str]], wanted: str | None, holder: str) -> list[tuple[str, str]]:
    """Pairs of section and name."""
    pairs = [(section, name) for section, names in known.items() for name in names]
    if not pairs:
        raise ArgumentError(f"{holder} has no machine, ladder, flow or brain")
    if wanted is None:
        return pairs
    for spelling in (wanted, f"{wanted}.plist"):
        if chosen := [(section, name) for section, name in pairs if spelling in (name, f"{section}.{name}")]:
            return chosen
    names = [name for _, name in pairs]
    near = difflib.get_close_matches(wanted, names, 1)
    advice = f"did you mean '{near[0]}'?" if near else f"it has {', '.join(names[:20])}{', ...' * (len(names) > 20)}"
    raise ArgumentError(f"{holder} has no machine, ladder, flow or brain '{wanted}'; {advice}")


def _sections_of_library(library: Library, *sections: str) -> dict[str, Any]:
    return {section: library._section(section) for section in sections}


def _drawn_names(sections: Mapping[str, Any], section: str) -> list[str]:
    """An archetype has a picture only if it has interrupts of its own."""
    definitions = entries(sections.get(section))
    return [name for name, it in definitions.items() if section != "archetypes" or entries(it).get("interrupts")]


def graph(source: Library | StrPath, name: str | None = None) -> Graph:
    """The picture of a machine, ladder, flow or brain of a Library or a file; without `name`, of all that it has.

    An archetype's interrupts are drawn too. Where two kinds share a name, "ladders.guard" picks one.
    """
    if isinstance(source, Library):
        sections = _sections_of_library(source, "packs", "curves", *_HEIRS)
        sections["vocabulary"] = _core.command_vocabulary(source._native)
        known = {it: _drawn_names(sections, it) if it in sections else source.names(it) for it in DRAWERS}
        chosen = _choose(known, name, "the Library")
        definitions = [source.definition(*pair) for pair in chosen]
    else:
        sections = _sections_of_file(source)
        chosen = _choose({section: _drawn_names(sections, section) for section in DRAWERS}, name, f"'{source}'")
        definitions = [sections[section][title] for section, title in chosen]
        for section, stock in _sections_of_library(Library(), *_HEIRS).items():
            sections[section] = stock | entries(sections.get(section))
    pairs = zip(chosen, definitions, strict=True)
    return Graph([DRAWERS[section](title, entries(definition), sections) for (section, title), definition in pairs])
