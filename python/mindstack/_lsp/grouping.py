"""Tells which folders of a workspace are loaded together."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from .documents import Document


class Load(NamedTuple):
    checked: list[Document]
    borrowed: list[Document]
    """What it may name, though another Load checks it."""


def loads_of(folders: Mapping[Path, list[Document]]) -> Iterator[Load]:
    """All are one load, unless several folders have scenes: those are separate games, which may share the rest."""
    staged = {folder for folder, documents in folders.items() if any(it.has_scene for it in documents)}
    games = sorted(folder for folder in staged if staged.isdisjoint(folder.parents))
    parts: dict[Path, list[Document]] = {game: [] for game in games} if len(games) > 1 else {}
    rest: list[Document] = []
    for folder, documents in folders.items():
        next((parts[it] for it in (folder, *folder.parents) if it in parts), rest).extend(documents)
    if rest:
        yield Load(rest, [])
    for documents in parts.values():
        yield Load(documents, rest)
