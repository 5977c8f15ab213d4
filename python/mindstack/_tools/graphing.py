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


def graph(source: Library | StrPath, name: str | None = None) -> Graph:
    """The picture of a machine, ladder, flow or brain of a Library or a file; without `name`, of all that it has.

    Where two kinds share a name, "ladders.guard" picks one.
    """
    if isinstance(source, Library):
        chosen = _choose({section: source.names(section) for section in DRAWERS}, name, "the Library")
        definitions = [source.definition(*pair) for pair in chosen]
        sections = {
            section: {part: source.definition(section, part) for part in source.names(section)}
            for section in ("packs", "curves", "ladders")
        }
        sections["vocabulary"] = _core.command_vocabulary(source._native)
    else:
        sections = _sections_of_file(source)
        chosen = _choose({section: list(entries(sections.get(section))) for section in DRAWERS}, name, f"'{source}'")
        definitions = [sections[section][title] for section, title in chosen]
    pairs = zip(chosen, definitions, strict=True)
    return Graph([DRAWERS[section](title, entries(definition), sections) for (section, title), definition in pairs])
