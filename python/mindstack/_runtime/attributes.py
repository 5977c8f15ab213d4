"""Writes the data of a Python State or Task as JSON, and reads it back. Reading builds only the types listed here.

A value that JSON lacks, a list too, is written as an array that starts with a tag. Agents and tasks are written as
places in two lists of ids, which the core renumbers when a group is imported.
"""

import base64
import json
import sys
from collections import Counter, deque
from typing import Any, TypeAlias

import numpy as np

from .._values.errors import SaveError
from .._values.records import TaskId, TaskResult
from .._values.vectors import Vec3
from .agent import Agent, Arguments, Memory, Message, Recollection, Stimulus, agent_or_none
from .owner import Facade

# The text, and the ids that it refers to.
Saved: TypeAlias = tuple[str, list[int], list[int]]

_SEQUENCES: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (dict, Counter)}
_RECORDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Vec3, Arguments, Memory, Message, Recollection, Stimulus, TaskResult)
}
_ARRAY_KINDS = "biufcSU"
_MAX_DEPTH = 64


class _Encoder:
    def __init__(self, world: Facade, class_name: str) -> None:
        self.world = world
        self.path: list[object] = [class_name]
        self.agents: list[int] = []
        self.tasks: list[int] = []
        self.unordered: set[str] = set()

    def child(self, step: object, value: object) -> Any:
        self.path.append(step)
        if len(self.path) > _MAX_DEPTH:
            del self.path[2:]
            raise self.refusal(f"holds itself, or nests more than {_MAX_DEPTH} deep")
        encoded = self.encode(value)
        self.path.pop()
        return encoded

    def encode(self, value: Any) -> Any:
        kind = type(value)
        tag = kind.__name__
        if value is None or kind in (bool, int, float, str):
            return value
        if kind is Agent:
            if value._world is not self.world:
                raise self.refusal("is an agent of another World")
            if value.id == 0:
                return None
            self.agents.append(value.id)
            return [tag, len(self.agents) - 1]
        if kind is TaskId:
            self.tasks.append(value)
            return [tag, len(self.tasks) - 1]
        if kind is bytes:
            return [tag, base64.b64encode(value).decode()]
        if kind in (set, frozenset):
            # One that was larger once keeps its table, which decides the order of what is added later.
            if len(value) > 1 or sys.getsizeof(value) > sys.getsizeof(kind()):
                self.unordered.add(_place(self.path[:2]))
            # A set's order differs between processes, and must not reach the state hash.
            value = sorted(value, key=lambda item: encode(self.world, str(self.path[0]), item)[0])
        if _SEQUENCES.get(tag) is kind or kind is Vec3:
            return [tag, *(self.child(index, item) for index, item in enumerate(value))]
        if kind is deque:
            return [tag, self.encode(list(value)), value.maxlen]
        if _MAPPINGS.get(tag) is kind:
            return [tag, *([self.child(key, key), self.child(key, item)] for key, item in value.items())]
        if _RECORDS.get(tag) is kind:
            return [tag, *(self.child(name, getattr(value, name)) for name in kind.__slots__)]
        if (kind is np.ndarray or isinstance(value, np.generic)) and value.dtype.kind in _ARRAY_KINDS:
            return [
                "ndarray" if kind is np.ndarray else "scalar",
                value.dtype.str,
                value.shape,
                self.encode(value.tobytes()),
            ]
        raise self.refusal(f"is of the type {kind.__qualname__}")

    def refusal(self, reason: str) -> SaveError:
        return SaveError(
            f"cannot save {_place(self.path)}, which {reason}; keep plain data, agents and NumPy arrays, or give "
            f"{self.path[0]} its own save() and restore()"
        )


def _place(path: list[object]) -> str:
    class_name, *steps = path
    return f"{class_name}" + "".join(f".{step}" if isinstance(step, str) else f"[{step!r}]" for step in steps)


def encode(world: Facade, class_name: str, data: object) -> tuple[Saved, set[str]]:
    """Also names the attributes that hold a set which may come back in another order."""
    encoder = _Encoder(world, class_name)
    text = json.dumps(encoder.encode(data), separators=(",", ":"))
    return (text, encoder.agents, encoder.tasks), encoder.unordered


def decode(world: Facade, class_name: str, text: str, agents: list[int], tasks: list[int]) -> Any:
    def build(encoded: Any) -> Any:
        match encoded:
            case None | bool() | int() | float() | str():
                return encoded
            case ["Agent", place]:
                return agent_or_none(world, agents[place])
            case ["TaskId", place]:
                return TaskId(tasks[place])
            case ["bytes", data]:
                return base64.b64decode(data)
            case ["deque", items, most]:
                return deque(build(items), most)
            case ["ndarray" | "scalar" as tag, str(dtype), shape, data] if np.dtype(dtype).kind in _ARRAY_KINDS:
                array = np.frombuffer(build(data), dtype).reshape(shape).copy()
                return array if tag == "ndarray" else array[()]
            case [tag, *items] if tag in _SEQUENCES:
                return _SEQUENCES[tag](map(build, items))
            case [tag, *items] if tag in _MAPPINGS:
                return _MAPPINGS[tag]({build(key): build(item) for key, item in items})
            case [tag, *items] if tag in _RECORDS:
                return _RECORDS[tag](*map(build, items))
        raise ValueError("a value is of no known type")

    try:
        return build(json.loads(text))
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise SaveError(f"the saved data of {class_name} cannot be read: {error}") from None
