"""Makes the JSON Schema."""

import re
from collections.abc import Iterator

from . import manual, probing
from .dictionaries import DICTIONARIES, MACHINE_HANDLER, Dictionary, curve_of_type, in_curves
from .probing import OF_NO_TYPE, UNLIKE_ANY_WORD, UndescribedError
from .shapes import FLAG_DEFINITION, Schema, either, one_key_of, ref, table


def make_schema() -> Schema:
    definitions = {"flag": FLAG_DEFINITION, **_machines(), **_curves()}
    # Only what the parser's keys lead to is described.
    waiting = ["definitions", *_referred_to(definitions)]
    while waiting:
        if (title := waiting.pop(0)) not in definitions:
            definitions[title] = _described(title, DICTIONARIES[title])
            waiting += _referred_to(definitions[title])
    kinds = _node_kinds()
    definitions["node"]["allOf"] = [one_key_of(kinds, f"A node has exactly one of: {', '.join(kinds)}.")]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by ./dev editors, from the parser and the manual. Do not edit.",
        "title": "Mindstack definitions",
        "description": "A file of sections, which has the key `mindstack`; or else one state machine.",
        "type": "object",
        "properties": {"mindstack": definitions["definitions"]["properties"]["mindstack"]},
        "if": {"required": ["mindstack"]},
        "then": ref("definitions"),
        "else": ref("machine"),
        "definitions": dict(sorted(definitions.items())),
    }


def parts_of(schema: object) -> Iterator[Schema]:
    """Every dictionary in it, at any depth."""
    if isinstance(schema, dict):
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from parts_of(part)


def _referred_to(schema: Schema) -> list[str]:
    return [part["$ref"].rpartition("/")[2] for part in parts_of(schema) if "$ref" in part]


def _described(title: str, dictionary: Dictionary) -> Schema:
    about = manual.descriptions(*dictionary.manual) | dict(dictionary.about)
    properties = {}
    for key in probing.offered(dictionary.place(dictionary.samples[0] | {UNLIKE_ANY_WORD: 1})):
        if key not in about:
            raise UndescribedError(f"the key '{key}' of '{title}' needs a row in {dictionary.manual}, or an `about`")
        properties[key] = {"description": about[key], **_shape(title, dictionary, key)}
    schema = {"type": "object", "properties": properties, "additionalProperties": False, **dictionary.rules}
    if not dictionary.may_inherit and (keys := probing.required(dictionary.place({}))):
        schema["required"] = keys
    return either(schema, dictionary.short_form) if dictionary.short_form else schema


def _shape(title: str, dictionary: Dictionary, key: str) -> Schema:
    written = dictionary.shapes.get(key)
    if isinstance(written, dict):
        return written
    shape = probing.shape_of(key, (dictionary.place(sample | {key: OF_NO_TYPE}) for sample in dictionary.samples))
    if shape is None:
        raise UndescribedError(f"the key '{key}' of '{title}' needs an entry under `shapes` in dictionaries.py")
    return written(shape) if written else shape


def _machines() -> dict[str, Schema]:
    settings = {"description": "The state's parent, its timeout, and whether its tasks end with it.", **ref("settings")}
    extras = {
        "jsScript": {"description": "Oolite's script for this machine. Mindstack ignores it."},
        "$schema": {"description": DICTIONARIES["definitions"].about["$schema"], "type": ["string", "object"]},
    }
    return {
        "machine": table(ref("state"), "state", declares=True) | {"properties": extras},
        "state": table(MACHINE_HANDLER, "message") | {"properties": {"SETTINGS": settings}},
    }


def _curves() -> dict[str, Schema]:
    words = probing.offered(in_curves({"type": UNLIKE_ANY_WORD}))
    parameters: Schema = {}
    words_by_keys: dict[tuple[str, ...], list[str]] = {}
    for word in words:
        properties = _described(f"a {word} curve", curve_of_type(word))["properties"]
        parameters |= properties
        words_by_keys.setdefault(tuple(properties), []).append(word)
    formulas = manual.descriptions("guide/brains.md#Curves")
    presets = {"enum": words, "enumDescriptions": [formulas[word] for word in words]}
    parameters["type"] = {"description": parameters["type"]["description"], **presets}
    curve = {
        "type": ["object", "string"],
        "properties": parameters,
        "additionalProperties": False,
        "required": ["type"],
        "allOf": [
            {"if": {"properties": {"type": {"enum": alike}}}, "then": {"propertyNames": {"enum": list(keys)}}}
            for keys, alike in words_by_keys.items()
        ],
    }
    return {
        "curve": curve | {"if": {"type": "string"}, "then": presets},
        "curve_or_name": curve | {"minLength": 1, "examples": words, "x-mindstack": "curve"},
    }


def _node_kinds() -> list[str]:
    (complaint,) = probing.complaints(DICTIONARIES["node"].place({}))
    return re.findall(r"\w+", complaint.partition("one of: ")[2])
