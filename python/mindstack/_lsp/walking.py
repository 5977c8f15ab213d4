"""Goes through a file beside the schema, and lists each place that names something."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .. import _core
from .commands import CommandList, mentions_in_message
from .expressions import mentions_in_expression
from .language import Shape, shape_of_file
from .mentions import Mention
from .syntax import Entry, Group, Node, entries_at, tokens_in
from .tokens import Token

_NUMBER = re.compile(r"[-+]?\.?\d")
_OWNING_KINDS = {"machine", "State", "pack"}
_FIXED_KEYS = {
    "state": {"GLOBAL": "The state in which a machine starts."},
    "outcome": {"default": "Any outcome that has no row of its own, or none."},
}


class _Scope(NamedTuple):
    section: str
    owner: str
    aliases: Mapping[str, str]


def _whole(kind: str, token: Token) -> Mention:
    return Mention(kind, token, 0, len(token.text))


def _in_string(token: Token, shape: Shape, scope: _Scope, commands: CommandList) -> Iterator[Mention]:
    if shape.arguments_of:
        yield from commands.mentions_in_argument(shape.arguments_of, token, 0)
    elif shape.kind == "command" and not shape.declares:
        yield from commands.mentions_in(token)
    elif shape.kind == "expression":
        yield from mentions_in_expression(token, 0, len(token.text))
    elif shape.kind == "message" and token.text not in shape.words:
        first, *second = mentions_in_message(token, 0, len(token.text))
        first.declares, first.words = shape.declares and not second, {**shape.words, **first.words}
        yield from (first, *second)
    elif (shape.kind or shape.words) and not (shape.kind in ("constant", "value") and _NUMBER.match(token.text)):
        mention = _whole(shape.kind, token)
        mention.words, mention.declares, mention.owner = shape.words, shape.declares, scope.owner
        yield mention


def _in_key(entry: Entry, shape: Shape, scope: _Scope, taken: frozenset[str]) -> list[Mention]:
    key, kind = entry.key, "" if entry.key.text in shape.properties else shape.key_kind
    first, *second = mentions_in_message(key, 0, len(key.text)) if kind == "message" else [_whole(kind, key)]
    if kind == "phrase" and key.text.startswith("spawn:"):
        return list(CommandList(*scope).mentions_in(key))
    if kind == "phrase":
        first.last = len(key.text.removesuffix(" again"))
    first.words = {**first.words, **shape.keys, **_FIXED_KEYS.get(kind, {})}
    first.declares = shape.declares and bool(kind)
    first.owner, first.entry, first.taken = scope.owner, entry, taken
    return [first, *second]


def _in_dictionary(group: Group, shape: Shape, scope: _Scope, depth: int) -> Iterator[Mention]:
    taken = frozenset(entry.key.text for entry in group.entries)
    for entry in group.entries:
        name, *second = _in_key(entry, shape, scope, taken)
        name.is_definition = name.declares and depth == 1 and scope.section != "vocabulary"
        yield from (name, *second)
        inner = scope._replace(section=scope.section or entry.key.text)
        if name.kind in _OWNING_KINDS:
            inner = inner._replace(owner=entry.key.text)
        if name.kind == "command" and name.declares and entry.value and (tokens := tokens_in(entry.value)):
            yield from CommandList("machines", "", {}).mentions_in_alias(*tokens)
        elif entry.value:
            yield from _in_node(entry.value, shape.properties.get(entry.key.text, shape.other_value), inner, depth + 1)


def _in_node(node: Node, shape: Shape, scope: _Scope, depth: int) -> Iterator[Mention]:
    if isinstance(node, Token):
        yield from _in_string(node, shape, scope, CommandList(*scope))
    elif node.is_dictionary:
        yield from _in_dictionary(node, shape, scope, depth)
    else:
        commands = CommandList(*scope)
        for item in node.items:
            if isinstance(item, Token):
                yield from _in_string(item, shape.item, scope, commands)
            else:
                yield from _in_node(item, shape.item, scope, depth + 1)


def mentions_in(root: Group, file_name: str, aliases: Mapping[str, str]) -> list[Mention]:
    """In the order of the text."""
    if _core.is_shipdata(file_name.encode(errors="replace")):
        keys = (entry for ship in root.entries for entry in entries_at(ship.value) if entry.key.text == "ai_type")
        return [_whole("machine", entry.value) for entry in keys if isinstance(entry.value, Token)]
    if root.has("mindstack"):
        return list(_in_node(root, shape_of_file(True), _Scope("", "", aliases), 0))
    machine = _whole("machine", Token("", 0, 0, file_name))
    machine.declares = machine.is_definition = True
    return [machine, *_in_node(root, shape_of_file(False), _Scope("machines", file_name, aliases), 2)]
