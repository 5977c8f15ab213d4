"""Builds a tree from tokens, and makes the best of whatever is missing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

from .tokens import Format, Token, tokens_of

MAX_DEPTH = 150
"""What lies deeper is left out, so that the tree can be walked by recursion."""

_INDENT = re.compile(r"(?<![^\r\n])[ \t]*+(?=\S)")


@dataclass(slots=True)
class Entry:
    key: Token
    value: "Node | None" = None

    @property
    def end(self) -> int:
        return (self.value or self.key).end


@dataclass(slots=True)
class Group:
    """A dictionary or an array."""

    is_dictionary: bool
    start: int
    end: int
    entries: list[Entry] = field(default_factory=list)
    items: list["Node"] = field(default_factory=list)

    def get(self, key: str) -> "Node | None":
        return next((entry.value for entry in reversed(self.entries) if entry.key.text == key), None)

    def has(self, key: str) -> bool:
        return any(entry.key.text == key for entry in self.entries)


Node: TypeAlias = Token | Group


def entries_at(node: Node | None, *keys: str) -> list[Entry]:
    for key in keys:
        node = node.get(key) if isinstance(node, Group) else None
    return node.entries if isinstance(node, Group) else []


def tokens_in(node: Node) -> list[Token]:
    """One string may stand for a list of them."""
    return [item for item in ([node] if isinstance(node, Token) else node.items) if isinstance(item, Token)]


def plain(node: Node) -> object:
    if isinstance(node, Token):
        return node.text
    if node.is_dictionary:
        return {entry.key.text: plain(entry.value) for entry in node.entries if entry.value}
    return [plain(item) for item in node.items]


@dataclass(slots=True)
class _Open:
    group: Group
    indent: int
    """Of the line on which it opens."""
    awaiting: Entry | None = None


class _Builder:
    def __init__(self, text: str, tokens: list[Token], is_broken: bool) -> None:
        self.root = Group(True, 0, len(text))
        self._open = [_Open(self.root, -1)]
        self._indent = 0
        self._last_end = 0
        marks = Counter(token.mark for token in tokens)
        self._unclosed = Counter({True: marks["{"] - marks["}"], False: marks["("] - marks[")"]})
        self._indents = {it.end(): len(it[0].expandtabs(4)) for it in _INDENT.finditer(text)} if is_broken else {}
        if tokens and tokens[0].mark == "{":
            self.root.start = tokens.pop(0).start
        elif tokens and tokens[0].mark == "(":
            self.root.is_dictionary = False

    def take(self, token: Token, is_before_equals: bool) -> None:
        if token.start in self._indents:
            self._indent = self._indents[token.start]
            self._close_by_indent(token)
        if token.mark in ("}", ")"):
            self._close(token)
        elif token.mark == ";":
            self._leave_arrays()
            self._open[-1].awaiting = None
        elif token.mark == ",":
            self._open[-1].awaiting = None
        elif token.mark == "=":
            entries = self._open[-1].group.entries
            self._open[-1].awaiting = entries[-1] if entries and entries[-1].value is None else None
        elif token.mark:
            group = Group(token.mark == "{", token.start, token.end)
            if len(self._open) < MAX_DEPTH:
                self._add(group)
            self._open.append(_Open(group, self._indent))
        else:
            if is_before_equals:
                self._leave_arrays()
                self._open[-1].awaiting = None
            self._add(token)
        self._last_end = token.end

    def finish(self) -> Group:
        while len(self._open) > 1:
            self._abandon()
        return self.root

    def _add(self, node: Node) -> None:
        top = self._open[-1]
        entries = top.group.entries
        if not top.group.is_dictionary:
            top.group.items.append(node)
        elif top.awaiting:
            top.awaiting.value, top.awaiting = node, None
        elif isinstance(node, Token):
            entries.append(Entry(node))
        elif entries and entries[-1].value is None:
            entries[-1].value = node

    def _abandon(self) -> None:
        group = self._open.pop().group
        group.end = self._last_end
        self._unclosed[group.is_dictionary] -= 1

    def _leave_arrays(self) -> None:
        while len(self._open) > 1 and not self._open[-1].group.is_dictionary:
            self._abandon()

    def _close(self, token: Token) -> None:
        if token.mark == "}":
            self._leave_arrays()
        elif self._open[-1].group.is_dictionary and self._unclosed[True] > 0 and len(self._open) > 1:
            self._abandon()
        # The root stays open, so that a bracket too many does not hide the rest of the file.
        if len(self._open) > 1 and self._open[-1].group.is_dictionary == (token.mark == "}"):
            self._open.pop().group.end = token.end

    def _close_by_indent(self, token: Token) -> None:
        """While closing brackets are missing, a line that is not indented under an opening one is outside it."""
        depth = self._indent + (token.mark in ("}", ")"))
        while len(self._open) > 1 and depth <= self._open[-1].indent:
            if self._unclosed[self._open[-1].group.is_dictionary] <= 0:
                return
            self._abandon()


def parse(text: str, form: Format, is_broken: bool) -> Group:
    tokens = list(tokens_of(text, form, is_broken))
    builder = _Builder(text, tokens, is_broken)
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        builder.take(token, following is not None and following.mark == "=")
    return builder.finish()
