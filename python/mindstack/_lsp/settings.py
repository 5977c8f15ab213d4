"""What the user can set in the editor. Each setting is an argument of `mindstack lint`."""

from dataclasses import dataclass, fields
from typing import Any

from .. import _core
from .._values.errors import ArgumentError

SECTION = "mindstack"


@dataclass(frozen=True)
class Settings:
    vocabulary: str = ""
    strict: bool = False
    ignore: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()


def _checked(key: str, value: object) -> object:
    if key == "strict":
        if not isinstance(value, bool):
            raise ArgumentError("'strict' must be true or false")
        return value
    names = [value] if isinstance(value, str) or key == "vocabulary" else value
    if not isinstance(names, list) or not all(isinstance(name, str) and name.isprintable() for name in names):
        raise ArgumentError(f"'{key}' must be {'a string' if key == 'vocabulary' else 'a list of strings'}")
    if key == "ignore" and (unknown := [name for name in names if name not in _core.lint_rules()]):
        raise ArgumentError(f"'ignore' has '{unknown[0]}', which is no rule; `mindstack lint --help` lists them")
    return value if key == "vocabulary" else tuple(filter(None, names))


def read_settings(given: object) -> tuple[dict[str, Any], list[str]]:
    """The usable settings, bare or under the key `mindstack`, and what is wrong with the others."""
    if isinstance(given, dict):
        given = given.get(SECTION, given)
    usable, complaints = {}, []
    for key in (field.name for field in fields(Settings)):
        if isinstance(given, dict) and given.get(key) is not None:
            try:
                usable[key] = _checked(key, given[key])
            except ArgumentError as error:
                complaints.append(f"Mindstack's setting {error}.")
    return usable, complaints
