"""The commands and flags of `mindstack`, and the keys of the JSON that it prints."""

import argparse
import contextlib
import io
import json
from pathlib import Path

from mindstack import _cli as cli

_FAULTY = str(Path(__file__).parents[1] / "lint/cases/missing-state.fail.plist")
_PRINTS_JSON = {
    "run --json": ["run", "heist", "--seconds", "30", "--json"],
    "lint --format json": ["lint", _FAULTY, "--format", "json"],
    "lint --format sarif": ["lint", _FAULTY, "--format", "sarif"],
}
# Their keys are the scene's own names.
_TABLES = (".states", ".activities", ".stacks")


def _arguments(command, parser):
    yield command
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from _arguments(f"{command} {name}", inner)
            continue
        for name in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
            traits = {
                "takes a value": action.option_strings and action.nargs != 0,
                "repeats": isinstance(action, argparse._AppendAction) or action.nargs in ("+", "*"),
                "is needed": action.required,
                f"is {action.default} by default": action.nargs != 0 and action.default,
            }
            yield "; ".join([f"{command}: {name}", *(trait for trait, holds in traits.items() if holds)])
            yield from (f"{command}: {name} may be {choice}" for choice in action.choices or ())


def _keys(path, value):
    if isinstance(value, dict):
        yield f"{path} is an object"
        for key, inner in value.items():
            yield from _keys(f"{path}.{'*' if path.endswith(_TABLES) else key}", inner)
    elif isinstance(value, list):
        yield f"{path} is an array"
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    else:
        kind = "boolean" if isinstance(value, bool) else "string" if isinstance(value, str) else "number"
        yield f"{path} is a {kind}"


def surface():
    lines = set(_arguments("mindstack", cli.make_parser()))
    for title, arguments in _PRINTS_JSON.items():
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            cli.main(arguments)
        lines.update(_keys(f"mindstack {title}: $", json.loads(printed.getvalue())))
    return lines
