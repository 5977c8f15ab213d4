"""Makes the table of what may stand inside strings: commands, inputs, functions and messages."""

import re
from pathlib import Path
from typing import Any

import mindstack as ms
from mindstack import _core

from . import manual
from .probing import UndescribedError

_EXPRESSIONS = Path(__file__).parents[3] / "modules/expressions"

_NUMBERS = "AMOUNT DECIBELS DEGREES HEARING HIGHEST LEVEL LONGEST LOWEST METRES NUMBER SCORE SECONDS SHARE SHORTEST"
# What each placeholder of a usage stands for. A key that starts with a command is an exception for that one.
_KINDS = {
    **dict.fromkeys([*_NUMBERS.split(), "SIDES", "SIGHT", "WEIGHT", "PRIORITY"], "number"),
    **dict.fromkeys(("CONDITION", "MEASURE", "INPUT"), "expression"),
    **dict.fromkeys(("MESSAGE", "OTHERWISE"), "message"),
    **dict.fromkeys(("LINE", "OPERATOR", "TEXT"), ""),
    **{it.upper(): it for it in ("archetype", "entry", "lane", "machine", "outcome", "purpose", "tag", "task")},
    "KIND": "stimulus",
    "NAME": "value",
    "STATE": "State",
    "setStateTo: STATE": "state",
}
_ARGUMENT = re.compile(r"\[[^]]*\]|\w+, \w+\.\.\.|\S+")

# These are explained in the manual's prose, or in rows that make sense only beside their neighbors.
_ABOUT_COMMANDS = {
    "findRandom:": "Targets any one such neighbor, and answers `TARGET_FOUND`; or answers `NOTHING_FOUND`.",
    "findSeen": "Targets the nearest agent in sight, and answers `TARGET_FOUND`; or answers `NOTHING_FOUND`.",
    "remember:": "Stores the target in an entry of the blackboard.",
    "rememberPlace:": "Stores only where the target is now in an entry of the blackboard.",
    "forget:": "Clears an entry of the blackboard.",
    "bark:": "Says one of the lines, unless a bark of the same or a higher priority is running.",
    "pushState:": "Puts a State on top of this one, which resumes when that ends.",
    "switchState:": "Ends this State, and puts another in its place.",
    "setAlertLevel:": "Sets the alert level.",
    "raiseAlertTo:": "Raises the alert level to this, and never lowers it.",
    "addAlert:": "Adds to the alert level, unless a grace period ignores the amount.",
}
_ABOUT_INPUTS = {
    **{it: f"Short for `target.{it}`." for it in ("distance", "angle", "stance")},
    "true": "1.",
    "false": "0.",
    "friendly": "A stance, which reads as 0.",
    "neutral": "A stance, which reads as 0.5.",
    "enemy": "A stance, which reads as 1.",
}
_ABOUT_OWNERS = {
    "self": "The agent itself.",
    "target": "The target. In a Brain's scoring or a search, the neighbor that is being tried.",
    "enemy": "The agent's enemy.",
    "sender": "The sender of the message that is being handled.",
    "alert": "The alert's cause.",
    "home": "The agent's home.",
    "waypoint": "The point of its route that the agent is bound for.",
}
_ABOUT_FUNCTIONS = {
    "min": "`min(a, b, ...)`: the least.",
    "max": "`max(a, b, ...)`: the greatest.",
    "abs": "`abs(x)`: x without its sign.",
    "clamp": "`clamp(x, lowest, highest)`: x, kept within the bounds.",
    "floor": "`floor(x)`: x, rounded down.",
    "sqrt": "`sqrt(x)`: the square root.",
    "count": "`count(TAG, not TAG, STANCE, within METRES)`: how many neighbors fit. Each part is optional.",
}
_MACHINE_MESSAGES = {
    "ENTER": "The machine enters this state.",
    "EXIT": "The machine leaves this state.",
    "UPDATE": "The machine's update is due.",
    "TIMEOUT": "The state's `timeout` is up.",
}


def make_language() -> dict[str, Any]:
    inputs = manual.descriptions("guide/expressions.md##Of the agent and the World") | _ABOUT_INPUTS
    members = manual.descriptions("guide/expressions.md##After the dot")
    members |= {it: f"That agent's `{it}`, as it stood when the tick began." for it in ("alert_level", "light")}
    members |= {key.partition(".")[0] + ".": text for key, text in members.items() if "." in key}
    commands = _commands()
    return {
        "$comment": "Written by ./dev editors, from the parser and the manual. Do not edit.",
        "commands": commands,
        "inputs": _with_descriptions(_table("inputs.cpp", "plain_inputs"), inputs),
        "owners": _with_descriptions(_table("inputs.cpp", "agent_words"), _ABOUT_OWNERS),
        "members": _with_descriptions(
            _table("inputs.cpp", "inputs_of_another") + _table("inputs.cpp", "families"), members
        ),
        "functions": _with_descriptions(_table("parser.cpp", "function_names"), _ABOUT_FUNCTIONS),
        "messages": _messages(commands),
    }


def _table(file: str, name: str) -> list[str]:
    """The strings of one of the expression parser's constant tables, which its module does not export."""
    found = re.search(rf"^constexpr .* {name}(?:\[\] = )?(\{{(?s:.*?)\}});", (_EXPRESSIONS / file).read_text(), re.M)
    if not found:
        raise UndescribedError(f"{_EXPRESSIONS / file} no longer has the table '{name}'")
    return re.findall(r'"([^"]+)"', found[1])


def _with_descriptions(names: list[str], about: dict[str, str]) -> dict[str, str]:
    if missing := [name for name in names if name not in about]:
        raise UndescribedError(f"{missing} need a row in the manual, or a description in language.py")
    return {name: about[name] for name in names}


def _commands() -> dict[str, dict[str, Any]]:
    usages = _core.builtin_usages()
    rows = {usage.split()[0]: (usage, section) for usage, section in usages.items()}
    about = manual.descriptions("reference/commands.md##Does", "guide/machines.md#Built-ins") | _ABOUT_COMMANDS
    for alias, meaning in _core.command_vocabulary(ms.Library()._native)["aliases"].items():
        # A list replaces the whole command. A name alone keeps the argument.
        text = meaning if isinstance(meaning, str) else meaning[0]
        usage, section = rows[text.split()[0]]
        rows[alias] = usage.replace(text, alias) if isinstance(meaning, str) else alias, section
        about[alias] = f"The same as `{text}`."
    about = _with_descriptions(list(rows), about)
    return {
        name: {
            "usage": usage,
            "description": about[name],
            **({"only_in": section} if section else {}),
            "arguments": [_argument(name, text) for text in _ARGUMENT.findall(usage.removeprefix(name))],
        }
        for name, (usage, section) in sorted(rows.items())
    }


def _argument(command: str, usage: str) -> dict[str, Any]:
    placeholders = re.findall(r"\b[A-Z]+\b", usage)
    if unknown := [it for it in placeholders if it not in _KINDS]:
        raise UndescribedError(f"'{unknown[0]}' in the usage of '{command}' needs a kind in language.py")
    return {
        "usage": usage,
        "kind": _KINDS.get(f"{command} {usage}", _KINDS[placeholders[0]]) if placeholders else "",
        "words": re.findall(r"\b[a-z_]+\b=?", usage),
        "optional": usage.startswith("["),
        "repeats": "..." in usage,
    }


def _messages(commands: dict[str, dict[str, Any]]) -> dict[str, str]:
    messages = dict(_MACHINE_MESSAGES)
    for names, cells in manual.rows("reference/commands.md##Message"):
        messages |= dict.fromkeys((name.split()[0] for name in names), cells["When"])
    answerers: dict[str, list[str]] = {}
    for name, command in commands.items():
        for message in re.findall(r"`([A-Z]+(?:_[A-Z]+)+)`", command["description"]):
            answerers.setdefault(message, []).append(f"`{name}`")
    return {message: f"An answer of {', '.join(names)}." for message, names in answerers.items()} | messages
