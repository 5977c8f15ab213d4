"""The pieces that the schema is made of. A property list may write any number or flag as a string."""

from collections.abc import Callable
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]
Refinement: TypeAlias = Callable[[Schema], Schema]
"""Adds to what the parser says of a key."""

_DIGITS = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"

NAME: Schema = {"type": ["string", "number"], "minLength": 1}
FLAG: Schema = {"$ref": "#/definitions/flag"}
FLAG_DEFINITION: Schema = {
    "type": ["boolean", "string", "integer"],
    "pattern": "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|0|1)$",
    "patternErrorMessage": "Write true or false.",
    "minimum": 0,
    "maximum": 1,
}


def ref(dictionary: str) -> Schema:
    return {"$ref": f"#/definitions/{dictionary}"}


def number(*, whole: bool = False, **bounds: float) -> Schema:
    types = ["integer" if whole else "number", "string"]
    return {"type": types, "pattern": f"^{_DIGITS}$", "patternErrorMessage": "Write a number.", **bounds}


def array(items: Schema, fewest: int = 0, most: int | None = None) -> Schema:
    sizes = {"minItems": fewest, "maxItems": most}
    return {"type": "array", "items": items, **{bound: size for bound, size in sizes.items() if size}}


def table(values: Schema, keys: str = "", *, declares: bool = False) -> Schema:
    """A dictionary whose keys the user chooses. They are names of the kind `keys`."""
    marks = {"x-mindstack-keys": keys} if keys else {}
    return {"type": "object", "additionalProperties": values, **marks, **_declaration(keys, declares)}


def either(*shapes: Schema) -> Schema:
    """Shapes of different types, as one. Validators explain a mistake in this better than one under `anyOf`."""
    types = [it for shape in shapes for it in (shape["type"] if isinstance(shape["type"], list) else [shape["type"]])]
    return {key: value for shape in shapes for key, value in shape.items()} | {"type": list(dict.fromkeys(types))}


def one_or_more(item: Schema) -> Schema:
    return either(item, array(item))


def name(kind: str, *, declares: bool = False) -> Schema:
    return NAME | {"x-mindstack": kind} | _declaration(kind, declares)


def number_or_name(kind: str, numbers: Schema) -> Schema:
    return {key: value for key, value in numbers.items() if not key.startswith("pattern")} | {
        "minLength": 1,
        "x-mindstack": kind,
    }


def naming(kind: str, *, declares: bool = False) -> Refinement:
    def refine(shape: Schema) -> Schema:
        item = name(kind, declares=declares)
        return one_or_more(item) if "items" in shape else item

    return refine


def or_expression(numbers: Schema) -> Schema:
    return number_or_name("expression", numbers)


def one_key_of(keys: list[str], message: str) -> Schema:
    # For a plain `oneOf`, VS Code would say that the first key is missing.
    return {"not": {"not": {"oneOf": [{"required": [key]} for key in keys]}}, "errorMessage": message}


def _declaration(kind: str, declares: bool) -> Schema:
    return {"x-mindstack-declares": kind} if declares else {}
