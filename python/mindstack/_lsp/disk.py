"""Lists the files under the editor's folders that lint might read, with enough about each to see it change."""

import os
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from .. import _core
from .._tools.lint_files import _SCRIPT_SUFFIXES, _is_expansion

MAX_ENTRIES = 100_000
"""Files and folders that are looked at in one listing, nearest first."""

_FOREIGN_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
_FOREIGN_MARKS = {"pyvenv.cfg", "CMakeCache.txt", "CACHEDIR.TAG"}

Stamp: TypeAlias = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    """Only a plain file has one, since reading a pipe would block."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size, status.st_ino) if path.is_file() else None


def may_be_definitions(name: str) -> bool:
    return name.lower().endswith(_core.definitions_suffixes)


def is_script(name: str) -> bool:
    return name.lower().endswith(tuple(_SCRIPT_SUFFIXES))


def is_expansion(folder: Path) -> bool:
    try:
        return _is_expansion(folder)
    except (OSError, ValueError):
        return False


@dataclass
class Listing:
    files: dict[Path, Stamp] = field(default_factory=dict)
    expansions: set[Path] = field(default_factory=set)
    is_cut_short: bool = False
    _looked_at: int = field(default=0, compare=False)
    _seen: set[str] = field(default_factory=set, compare=False)

    def add(self, start: Path, *, deep: bool = True) -> None:
        self._add_file(start)
        folders = deque([start])
        while folders and not self.is_cut_short:
            folder = folders.popleft()
            try:
                below = self._add_folder(folder, is_start=folder == start)
            except (OSError, ValueError):
                continue
            folders.extend(below if deep else ())

    def _add_file(self, path: Path) -> None:
        if stamp := stamp_of(path):
            self.files[path] = stamp

    def _add_folder(self, folder: Path, is_start: bool) -> list[Path]:
        real = os.path.realpath(folder)
        if real in self._seen and not is_start:
            return []
        self._seen.add(real)
        with os.scandir(folder) as listed:
            entries = sorted(listed, key=lambda entry: (entry.is_symlink(), entry.name))
        self._looked_at += len(entries)
        self.is_cut_short = self._looked_at > MAX_ENTRIES
        if self.is_cut_short or (not is_start and any(entry.name in _FOREIGN_MARKS for entry in entries)):
            return []
        if is_expansion(folder):
            self.expansions.add(folder)
        below = []
        for entry in entries:
            if _core.is_left_by_a_tool(os.fsencode(entry.name)) or entry.name in _FOREIGN_FOLDERS:
                continue
            if may_be_definitions(entry.name) or is_script(entry.name):
                self._add_file(folder / entry.name)
            # A link to a folder above would bring in all that lies beside this one.
            if entry.is_dir() and not (entry.is_symlink() and Path(real).is_relative_to(os.path.realpath(entry))):
                below.append(folder / entry.name)
        return below
