"""A place where a file names something."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TypeAlias

from .._values.definitions import machine_names
from .syntax import Entry
from .tokens import Token

Name: TypeAlias = tuple[str, str]
"""A namespace, and a name in it."""

_SHARED_NAMESPACES = {"machine": "State", "tree": "State", "constant": "value", "input": "value"}


def namespace_of(kind: str) -> str:
    return _SHARED_NAMESPACES.get(kind, kind)


@dataclass(slots=True)
class Mention:
    kind: str
    """One of the schema's kinds of name; or nothing, where only `words` may stand."""
    token: Token
    first: int
    last: int
    """The name is this slice of the token's text."""
    words: Mapping[str, str] = field(default_factory=dict)
    """What the language itself allows here, each with its description."""
    other_kinds: tuple[str, ...] = ()
    """Further kinds that could be typed here."""
    owner: str = ""
    """The machine of a state, or the Brain or pack of a behaviour."""
    has_left_owner: bool = False
    """The list has ended that machine, so the state is one of whichever had pushed it."""
    declares: bool = False
    is_definition: bool = False
    """It is a whole entry of a section, or a whole file."""
    entry: Entry | None = None
    """The entry whose key it is in."""
    taken: frozenset[str] = frozenset()
    """For a key: those of its dictionary."""

    @property
    def name(self) -> str:
        return self.token.text[self.first : self.last]

    @property
    def key(self) -> Name:
        return namespace_of(self.kind), self.name

    @property
    def is_file(self) -> bool:
        """A machine that is a whole file is declared by that file's name, which is nowhere in its text."""
        return self.is_definition and self.entry is None

    @property
    def span(self) -> tuple[int, int]:
        return (self.token.start,) * 2 if self.is_file else (self.token.place(self.first), self.token.place(self.last))

    def answers_to(self) -> list[Name]:
        if self.kind != "machine" or not self.name.isprintable() or "/" in self.name:
            return [self.key]
        return [("State", name) for name in machine_names(PurePosixPath(self.name))]
