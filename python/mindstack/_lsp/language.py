"""The keys, commands and inputs that Mindstack knows, from the files that are generated from its parser."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

_TITLES = {
    "entry": "blackboard entry",
    "input": "host input",
    "world_value": "world value",
}


def title_of(kind: str) -> str:
    return _TITLES.get(kind, kind)


@cache
def _read(name: str) -> Any:
    return json.loads((Path(__file__).parents[1] / "editors" / name).read_text("utf-8"))


def words_of(table: str) -> Mapping[str, str]:
    """The built-in inputs, owners, members, functions or messages, each with its description."""
    words: Mapping[str, str] = _read("language.json")[table]
    return words


class Argument(NamedTuple):
    kind: str
    words: list[str]
    optional: bool
    repeats: bool


@cache
def arguments_by_command() -> Mapping[str, list[Argument]]:
    return {
        name: [Argument(*(argument[field] for field in Argument._fields)) for argument in command["arguments"]]
        for name, command in _read("language.json")["commands"].items()
    }


@cache
def commands_in(section: str) -> Mapping[str, str]:
    """The built-in commands that a definition of that section may have, each with its description."""
    return {
        name: f"`{command['usage']}`\n\n{command['description']}"
        for name, command in _read("language.json")["commands"].items()
        if command.get("only_in", section) == section
    }


def _with_references(schema: object) -> Iterator[Mapping[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        if "$ref" in schema:
            yield from _with_references(_read("mindstack.schema.json")["definitions"][schema["$ref"].split("/")[-1]])


class Shape:
    """What the schema allows at one place. Where it allows nothing, all of this is empty."""

    def __init__(self, *schemas: object) -> None:
        self._parts = [part for schema in schemas for part in _with_references(schema)]
        self.description: str = self._first("description")
        self.kind: str = self._first("x-mindstack")
        self.key_kind: str = self._first("x-mindstack-keys")
        self.declares = bool(self._first("x-mindstack-declares"))
        self.arguments_of: str = self._first("x-mindstack-arguments-of")
        """The command whose argument a string here is written like."""

    def _first(self, keyword: str) -> Any:
        return next((part[keyword] for part in self._parts if keyword in part), "")

    @cached_property
    def properties(self) -> Mapping[str, "Shape"]:
        return {key: Shape(it) for part in reversed(self._parts) for key, it in part.get("properties", {}).items()}

    @cached_property
    def keys(self) -> Mapping[str, str]:
        return {key: shape.description for key, shape in self.properties.items()}

    @cached_property
    def other_value(self) -> "Shape":
        return Shape(self._first("additionalProperties"))

    @cached_property
    def item(self) -> "Shape":
        return Shape(self._first("items"))

    @cached_property
    def words(self) -> Mapping[str, str]:
        """The values that it lists, each with its description."""
        words = dict.fromkeys(map(str, self._first("examples")), "")
        for part in (it for whole in self._parts for it in (whole, whole.get("then", {}))):
            listed = [str(word).lower() if isinstance(word, bool) else str(word) for word in part.get("enum", ())]
            words |= zip(listed, part.get("enumDescriptions", [self.description] * len(listed)), strict=True)
        return words


@cache
def shape_of_file(has_sections: bool) -> Shape:
    schema = _read("mindstack.schema.json")
    return Shape({"properties": schema["properties"]}, schema["then" if has_sections else "else"])


def sections() -> list[str]:
    """Those that hold definitions by name."""
    return [key for key, shape in shape_of_file(True).properties.items() if shape.declares]
