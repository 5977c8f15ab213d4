"""What a definitions file, a scene or a scenario may say, as the built library answers.

It lists keys and choices when it refuses a wrong one. Commands, inputs and the like are tried one by one.
"""

import contextlib
import io
import itertools
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import running_surface
from probing import NONSENSE, candidates, complaints, library_of, offered, strings

import mindstack as ms
from mindstack import _cli as cli

Asker = Callable[[dict[str, Any]], list[str]]

_SECTIONS = ("archetypes", "brains", "factions", "flows", "ladders", "machines", "packs", "states", "stimuli", "tasks")
_CURVES_WITH_PARAMETERS = ("linear", "logistic", "logit", "normal", "polynomial", "sine")


def _in_section(section: str) -> Asker:
    return lambda it: complaints(**{section: {"Probe": it}})


def _in_behaviour(it: dict[str, Any], **sections: Any) -> list[str]:
    return complaints(brains={"Probe": {"behaviours": {"probe": it}}}, **sections)


def _in_consideration(it: dict[str, Any]) -> list[str]:
    return _in_behaviour({"considerations": [{"input": "constant"} | it]})


def _in_curve(kind: str) -> Asker:
    return lambda it: _in_consideration({"curve": {"type": kind} | it})


def _with_kind(node: dict[str, Any]) -> dict[str, Any]:
    """The keys of a node are not read unless it has a kind. Only a parallel may have an `until`."""
    return {"parallel": [{"wait": 1}]} | node


def _in_scene(it: dict[str, Any]) -> list[str]:
    try:
        ms.Sandbox(library_of(scenes={"probe": it}))
    except ms.DefinitionError as error:
        return [each.message for each in error.diagnostics]
    return []


def _in_actor(it: dict[str, Any]) -> list[str]:
    return _in_scene({"actors": {"probe": it}})


def _in_lint_settings(it: dict[str, Any]) -> list[str]:
    with _file("probe.json", json.dumps({"mindstack": 1, "vocabulary": {"lint": it}})) as path:
        return [finding.message for finding in ms.lint(path)]


# Each kind of dictionary, with a way to hear what the library says against one.
_DICTIONARIES: dict[str, Asker] = {
    "actor": _in_actor,
    "archetype": _in_section("archetypes"),
    "awareness": lambda it: _in_section("archetypes")({"sight": {}, "awareness": it}),
    "behaviour": _in_behaviour,
    "brain": _in_section("brains"),
    "consideration": _in_consideration,
    "curve": _in_curve("piecewise"),
    "definitions file": lambda it: complaints(**it),
    "event": lambda it: _in_scene({"events": [it]}),
    "faction": _in_section("factions"),
    "flow": _in_section("flows"),
    "hearing": lambda it: _in_section("archetypes")({"hearing": it}),
    "interrupt": lambda it: _in_section("archetypes")({"interrupts": {"HIT": {"state": "Idle"} | it}}),
    "ladder": _in_section("ladders"),
    "node": lambda it: _in_section("trees")({"sequence": [_with_kind(it)]}),
    "notice": lambda it: _in_section("archetypes")({"sight": {}, "notices": {"Body": {"stimulus": "body"} | it}}),
    "pack": _in_section("packs"),
    "route item": lambda it: _in_actor({"route": [it]}),
    "row that ends the flow": lambda it: _in_section("flows")({"start": "Idle", "children": {"Idle": {"done": it}}}),
    "rung": lambda it: _in_section("ladders")({"rungs": [it]}),
    "scene": _in_scene,
    "settings of a state": lambda it: _in_section("machines")({"GLOBAL": {"SETTINGS": it}}),
    "sight": lambda it: _in_section("archetypes")({"sight": it}),
    "spawned actor": lambda it: _in_scene({"spawned": {"guard": it}}),
    "step": lambda it: _in_actor({"script": [it]}),
    "stimulus": _in_section("stimuli"),
    "tree": lambda it: _in_section("trees")(_with_kind(it)),
    "vocabulary": lambda it: complaints(vocabulary=it),
    "vocabulary's lint": _in_lint_settings,
} | {f"{kind} curve": _in_curve(kind) for kind in _CURVES_WITH_PARAMETERS}
_TITLES_OF_CHOICES = {"curve": "curve", "type": "curve", "target_stance": "stance"}


@contextlib.contextmanager
def _file(name: str, text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_text(text, "utf-8")
        yield path


def _keys_and_choices() -> Iterator[str]:
    for title, ask in _DICTIONARIES.items():
        for key in offered(ask({NONSENSE: 1})):
            yield f"key of {title}: {key}"
            choices = offered(ask({key: NONSENSE}))
            yield from (f"{_TITLES_OF_CHOICES.get(key, f'choice of {key}')}: {choice}" for choice in choices)


def _keys_of_a_ship() -> Iterator[str]:
    """Other keys are passed over, so only a key that is read can make a ship be left out."""
    keys = candidates(r"[a-z][a-z_]+")
    library = ms.Library()
    with _file("shipdata.plist", json.dumps({f"has {key}": {key: {}} for key in keys})) as path:
        library.load_shipdata(path)
    kept = set(library.names("archetypes"))
    yield from (f"key of a ship: {key}" for key in keys if f"has {key}" not in kept)


def _in_machine_commands(command: str) -> list[str]:
    # Without a vocabulary, any name would pass for a command of the host's.
    return complaints(vocabulary={"commands": [NONSENSE]}, machines={"Probe": {"GLOBAL": {"ENTER": [command]}}})


def _in_brain_commands(command: str) -> list[str]:
    return _in_behaviour({"on_start": [command]}, vocabulary={"commands": [NONSENSE]})


def _usage(name: str, ask: Callable[[str], list[str]]) -> str | None:
    """How a built-in is written. None if the State that `ask` makes has no such command."""
    messages = ask(name)
    if any(f"unknown command '{name}'" in message or "does not work in" in message for message in messages):
        return None
    if quoted := [found for message in messages for found in re.findall(r"write '(.*)'", message)]:
        return str(quoted[0])
    # One that takes any argument or none is never corrected, so its usage is only in the extension's text.
    return min((text for text in strings() if text.startswith(f"{name} ") and name.endswith(":")), default=name)


def _commands() -> Iterator[str]:
    for name in candidates(r"[a-z][A-Za-z]+:?"):
        of_machine, of_brain = _usage(name, _in_machine_commands), _usage(name, _in_brain_commands)
        if of_machine and of_machine == of_brain:
            yield f"command: {of_machine}"
        else:
            yield from [f"command of a Machine: {of_machine}"] if of_machine else []
            yield from [f"command of a Brain: {of_brain}"] if of_brain else []
    signs = ("".join(marks) for length in (1, 2) for marks in itertools.product("<>=!~", repeat=length))
    known = (sign for sign in signs if not _in_machine_commands(f"compare: alert_level {sign} 1 UPDATE"))
    yield from (f"operator of compare:: {sign}" for sign in known)


def _inputs() -> Iterator[str]:
    def is_known(name: str) -> bool:
        behaviour = {"context": "single_target", "considerations": [{"input": name, "bookends": [0, 1]}]}
        return not _in_behaviour(behaviour, archetypes={"probe": {"values": {NONSENSE: 0}}})

    yield from (f"input of a Brain: {name}" for name in candidates(r"[a-z_]+(\.[a-z_]+)?") if is_known(name))
    yield from (f"prefix of an input: {it}" for it in candidates(r"[a-z_]+\.") if is_known(it + NONSENSE))


def _lines_of_a_scenario() -> Iterator[str]:
    def complaint(line: str) -> str:
        with _file("scenario.txt", line) as path, contextlib.redirect_stderr(io.StringIO()) as printed:
            cli.main(["trace", str(path)])
        return printed.getvalue().partition("\n")[0]

    for verb in complaint(NONSENSE).partition("the verbs are ")[2].split(", "):
        usage = complaint(verb).partition("write '")[2].removesuffix("'")
        if not usage:  # It needs no word.
            yield f"line of a scenario: {verb}"
            continue
        # The message leaves out the dots of a last word that takes the rest of the line.
        if "too many" not in complaint(" ".join([verb, *["message"] * 9])):
            usage = f"{usage[:-1]}...]" if usage.endswith("]") else f"{usage}..."
        yield f"line of a scenario: {usage}"


def _listed() -> Iterator[str]:
    library = ms.Library()
    for section in _SECTIONS:
        yield from (f"stock {section}: {name}" for name in library.names(section))
    yield from (f"lint rule: {rule}" for rule in ms._core.lint_rules())


def surface() -> set[str]:
    parts = (_listed, _keys_and_choices, _keys_of_a_ship, _commands, _inputs, _lines_of_a_scenario)
    return {line for part in parts for line in part()} | running_surface.surface()
