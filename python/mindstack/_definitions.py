"""Turns paths and dicts into the files in memory that a Library loads, and remembers."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .errors import DefinitionError, FileError

StrPath: TypeAlias = str | os.PathLike[str]
SourceFile: TypeAlias = tuple[str, bytes]

SUFFIXES = (".plist", ".json", ".xml")


def read_file(path: StrPath) -> SourceFile:
    name = Path(path).as_posix().encode(errors="replace").decode()
    try:
        return name, Path(path).read_bytes()
    except OSError as error:
        raise FileError(f"cannot read '{name}': {error.strerror}") from None


def read_files(path: StrPath) -> Iterator[SourceFile]:
    """A file, or those that the core would take from a folder. The bytes are kept, so that a pickle needs no files."""
    if not os.fspath(path):
        raise FileError("cannot read '': the path is empty")
    if not Path(path).is_dir():
        yield read_file(path)
        return
    try:
        entries = sorted(entry for entry in Path(path).iterdir() if not entry.name.startswith("."))
    except OSError as error:
        raise FileError(f"cannot read the folder '{path}': {error.strerror}") from None
    for entry in entries:
        if not entry.is_symlink() if entry.is_dir() else entry.suffix.lower() in SUFFIXES:
            yield from read_files(entry)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r:.80} is not a dict, list, str, number or bool")


def to_json(value: object) -> str:
    """With a line for each value, so that an error can show the one that it is about."""
    try:
        return json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False, default=_plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise DefinitionError(f"a definition cannot hold this: {error}") from None


def merge(into: dict[str, Any], changes: Mapping[Any, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, Mapping):
            if not isinstance(into.get(str(key)), dict):
                into[str(key)] = {}
            merge(into[str(key)], value)
        else:
            into[str(key)] = value
