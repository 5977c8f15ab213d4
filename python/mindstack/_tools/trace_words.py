"""Trace records as the lines that `mindstack trace` prints."""

from collections.abc import Callable, Mapping
from typing import Any

Record = Mapping[str, Any]
"""A row of `World.trace`, as `World.decode` gives it."""

# By the decorator that refused a node, or that aborted it or a node above it.
_REFUSALS = {
    "if": "its 'if' is not true",
    "while": "its 'while' is not true",
    "cooldown": "it is cooling down",
    "claim": "it has no target with room for its claim",
}
_ABORTS = {
    "while": "as a 'while' is no longer true",
    "timeout": "by a timeout",
    "claim": "as a claim was lost",
    "ladder": "by the ladder",
    "host": "by the host",
}


def _condition(record: Record) -> str:
    part, whole, verdict = record["detail"], record["name"], record["number"]
    words = f"'{part}' is {'unknown' if verdict < 0 else 'false'}"
    if verdict > 0:
        words += ", as it compares {:g} with {:g}".format(*record["position"][:2])
    return words if whole in (part, f"({part})") else f"{words}, in '{whole}'"


def _claim(record: Record, target: str) -> str:
    words, capacity = f"claim {record['name']}{f' on {target}' if target else ''} {record['detail']}", record["number"]
    if record["detail"] in ("granted", "released"):
        return words
    if capacity < 0:
        return f"{words}: {'the target was removed' if target else 'it had no target'}"
    return f"{words}: {f'others have all of its capacity of {capacity:g}' if capacity else 'its capacity is 0'}"


def _node(record: Record) -> str:
    words, cause = f"node {record['name']} {record['detail']}", record["cause"]
    if record["detail"] == "skipped":
        return f"{words}: {_REFUSALS.get(cause, cause)}"
    return f"{words} {_ABORTS.get(cause, f'by {cause}')}" if record["detail"] == "aborted" and cause else words


def in_words(record: Record, name_of: Callable[[int], str]) -> str | None:
    """None for the kinds that a scenario does not tell of. `name_of` gives an agent's name."""
    name, detail, number = record["name"], record["detail"], record["number"]
    other = name_of(record["subject"]) if record["subject"] else ""
    match record["kind"]:
        case "command":
            return f"call {name} {detail}".rstrip()
        case "task_start":
            return f"task {name}"
        case "decision":
            return f"chose {name or 'nothing'}{f' on {other}' if other else ''}"
        case "pop" if detail == "preempted":
            return f"{name} preempted by {record['cause']}"
        case "claim":
            return _claim(record, other)
        case "condition":
            return _condition(record)
        case "node":
            return _node(record)
        case "remember" if number:
            return f"remembered {other or 'the place ({:g}, {:g}, {:g})'.format(*record['position'])} as {name}"
        case "remember":
            return f"forgot {name}"
        case "relation":
            return f"{name} of {other} is {number:g}" if name else f"stance towards {other} is {detail}"
        case "world_value":
            return f"added {number:g} to world.{name}" if detail == "add" else f"set world.{name} to {number:g}"
    return None
