"""Turns paths and dicts into what the core loads."""

import contextlib
import io
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any, TypeAlias

import numpy as np

from .. import _core
from .errors import DefinitionError, FileError, LimitError

StrPath: TypeAlias = str | os.PathLike[str]
SourceFile: TypeAlias = tuple[str, bytes]
Given: TypeAlias = tuple[str, bytes, bytes | None]
"""A name, and either the bytes of a file or a path."""

_KEY = re.compile(r'("(?:[^"\\]|\\.)*"): ')


def _name_of(path: StrPath) -> str:
    return Path(path).as_posix().encode(errors="replace").decode()


def as_bytes(text: str | bytes) -> bytes:
    if not isinstance(text, str):
        return bytes(text)
    # A str is decoded already. A byte order mark overrules the encoding that its XML declaration names.
    return text.encode("utf-8-sig" if text.startswith("<?xml") else "utf-8")


def given_path(path: StrPath) -> Given:
    # The core reads with the GIL held, so it would wait for ever on a pipe that another thread fills.
    with contextlib.suppress(OSError):
        if Path(path).is_fifo():
            return *read_file(path), None
    name = _name_of(path)
    # Path drops a slash at the end. The files of the working folder go by their bare names.
    return "" if name == "." else name, b"", os.fsencode(os.fspath(path) and Path(path))


def read_file(path: StrPath, limit: int = _core.max_file_bytes) -> SourceFile:
    name = _name_of(path)
    if "\0" in name:
        raise FileError(f"cannot read {name!r}: a path cannot hold a NUL")
    try:
        with Path(path).open("rb") as file:
            size, pieces = os.fstat(file.fileno()).st_size, io.BytesIO()
            # A pipe has no size, so the limit is checked while reading too.
            while max(size, pieces.tell()) <= limit:
                if not pieces.write(file.read(1 << 16)):
                    return name, pieces.getvalue()
    except OSError as error:
        raise FileError(f"cannot read '{name}': {error.strerror}") from None
    raise LimitError(f"'{name}' is longer than {round(limit / 2**20):,} MiB, which is the limit")


def machine_names(file: PurePath) -> tuple[str, ...]:
    """Those by which the core finds the machine in a file, from the closest match."""
    return tuple(map(os.fsdecode, _core.machine_names(os.fsencode(file.name))))


def read_files(path: StrPath) -> Iterator[SourceFile]:
    """A file, or those that the core would take from a folder."""
    if not os.fspath(path):
        raise FileError("cannot read '': the path is empty")
    for file in _core.files_at(os.fsencode(path)):
        yield read_file(os.fsdecode(file))


class Defined:
    """A base of what a definition may hold in place of a dict."""

    _definition: dict[str, Any]


def _plain(value: Any) -> Any:
    if isinstance(value, Defined):
        return value._definition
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


def path_at(text: str, line: int) -> str:
    """The dotted path of the value on a line, from 1, of what `to_json` wrote."""
    keys: list[str | int] = []
    for row in text.split("\n")[1:line]:
        content = row.lstrip(" ")
        depth = len(row) - len(content)
        if content.startswith(("]", "}")):
            del keys[depth:]
            continue
        key = _KEY.match(content)
        before = keys[depth - 1] if len(keys) >= depth else -1
        keys[depth - 1 :] = [json.loads(key[1]) if key else int(before) + 1]
    return ".".join(map(str, keys))


def entries(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def merge(into: dict[str, Any], changes: Mapping[Any, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, Mapping):
            if not isinstance(into.get(str(key)), dict):
                into[str(key)] = {}
            merge(into[str(key)], value)
        else:
            into[str(key)] = value
