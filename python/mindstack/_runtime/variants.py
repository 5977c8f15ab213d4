"""Expands the dotted paths and Curves in a variant's overrides, which only Python has. The core checks the rest."""

import difflib
import functools
import json
from collections.abc import Callable, Mapping
from typing import Any

from .. import _core
from .._values.definitions import Defined, entries, merge
from .._values.errors import DefinitionError, NearMissWarning, warn
from .spelling import slip_of

_BEHAVIOUR_DEPTH = 4  # brains.BRAIN.behaviours.NAME


def override_steps(library: _core.Library, overrides: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Nested overrides for the core, to be applied one after another."""
    nested: dict[str, Any] = {}
    names_in = functools.cache(lambda section: set(library.names(section)))
    # Those that end at a behaviour may add it, for a longer path to lead through.
    paths = [(_split_path(path, names_in), value) for path, value in overrides.items()]
    added: dict[str, Any] = {}
    for keys, value in paths:
        for key in reversed(keys):
            value = {key: value}
        merge(nested, value)
        if len(keys) <= _BEHAVIOUR_DEPTH:
            merge(added, value)
    for keys, _ in paths:
        if len(keys) > _BEHAVIOUR_DEPTH and keys[0] in ("brains", "packs") and keys[1] in names_in(keys[0]):
            _require_behaviour(library, keys, added)
    _check_value_names(library, entries(nested.get("archetypes")))
    # The core merges dicts, which would leave a Curve with the parameters of the one before it.
    return [step for step in (_without_curves(nested), nested) if step is not None]


def _require_behaviour(library: _core.Library, keys: list[str], added: Mapping[str, Any]) -> None:
    """Otherwise a misspelt name would add a behaviour with no considerations, which always scores its weight."""
    section, owner, part, name = keys[:_BEHAVIOUR_DEPTH]
    definition = json.loads(library.to_json(section, owner))
    known = entries(entries(definition).get("behaviours"))
    if (
        part != "behaviours"
        or name in known
        or name in entries(entries(entries(added.get(section)).get(owner)).get(part))
    ):
        return
    paths = {it: f"{section}.{owner}.behaviours.{it}" for it in known}
    packs = entries(definition).get("packs", [])
    for pack in [packs] if isinstance(packs, str) else packs:
        if pack in library.names("packs"):
            for it in entries(entries(json.loads(library.to_json("packs", pack))).get("behaviours")):
                paths.setdefault(it, f"packs.{pack}.behaviours.{it}")
    near = difflib.get_close_matches(name, paths, 1)
    advice = f"did you mean '{paths[near[0]]}'?" if near else "to add one, give its whole dict"
    raise DefinitionError(f"in '{'.'.join(keys)}', '{owner}' has no behaviour '{name}' of its own; {advice}")


def _check_value_names(library: _core.Library, archetypes: Mapping[str, Any]) -> None:
    """A variant may add a value, so a misspelt one would silently leave the real one as it was."""
    given = [(owner, name) for owner, change in archetypes.items() for name in entries(entries(change).get("values"))]
    if not given:
        return
    definitions = (json.loads(library.to_json("archetypes", name)) for name in library.names("archetypes"))
    known = {name for definition in definitions for name in entries(entries(definition).get("values"))}
    for owner, name in given:
        if name not in known and (meant := slip_of(str(name), sorted(known))):
            warn(f"'archetypes.{owner}.values.{name}' adds a new value; did you mean '{meant}'?", NearMissWarning)


def _without_curves(overrides: Any) -> Any:
    """Overrides that put a plain name wherever these have a Curve, or None if they have none."""
    if isinstance(overrides, Defined):
        return "linear"
    parts = {key: _without_curves(value) for key, value in entries(overrides).items()}
    return {key: part for key, part in parts.items() if part is not None} or None


def _split_path(path: str, names_in: Callable[[str], set[str]]) -> list[str]:
    section, *keys = path.split(".")
    if not keys:
        return [section]
    # A definition's own name may hold dots, as a machine's does.
    length = max((n for n in range(1, len(keys) + 1) if ".".join(keys[:n]) in names_in(section)), default=1)
    return [section, ".".join(keys[:length]), *keys[length:]]
