"""Lays a ladder or an archetype over those that it is `like`, as linking does, but in a file that may be unfinished."""

from collections.abc import Mapping
from typing import Any

from .._values.definitions import entries

_MOST_ANCESTORS = 256


def _overlaid(base: Any, changes: Any) -> Any:
    if not isinstance(changes, dict):
        return changes
    if isinstance(base, list):
        return [_overlaid(item, changes[str(at)]) if str(at) in changes else item for at, item in enumerate(base)]
    return entries(base) | {key: _overlaid(entries(base).get(key), change) for key, change in changes.items()}


def interrupts_of(archetype: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """By message, with each written as a dictionary."""
    written = entries(archetype.get("interrupts"))
    return {message: it if isinstance(it, dict) else {"state": it} for message, it in written.items()}


def inherited(name: str, definition: dict[str, Any], kin: Mapping[str, Any]) -> tuple[dict[str, Any], str | None]:
    """The whole definition, and the name of the ancestor that `kin` lacks, if there is one. A cycle is cut."""
    line = {name: definition}
    like = definition.get("like")
    while isinstance(like, str) and like in kin and like not in line and len(line) <= _MOST_ANCESTORS:
        line[like] = entries(kin[like])
        like = line[like].get("like")
    whole: dict[str, Any] = {}
    for heir in reversed(line.values()):
        if "ai_type" in heir or "ladder" in heir:
            whole = {key: value for key, value in whole.items() if key not in ("ai_type", "ladder")}
        if "interrupts" in whole:
            whole["interrupts"] = interrupts_of(whole)
        whole = _overlaid(whole, heir)
    return whole, like if isinstance(like, str) and like not in kin else None
