"""Finds the mistakes in definition files and in Oolite's expansions, without running them."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from .. import _core
from .._runtime.library import Library
from .._values.definitions import StrPath, read_file
from .._values.errors import ArgumentError
from .formats import convert
from .lint_files import Gathering
from .lint_reports import Finding

_OOLITE = Path(__file__).parents[1] / "vocabularies" / "oolite.json"


def _listed(given: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]


def _add_vocabulary(gathering: Gathering, vocabulary: StrPath) -> None:
    if vocabulary == "oolite":
        gathering.context.append(read_file(_OOLITE))
        return
    name, data = read_file(vocabulary)
    root = json.loads(convert(data, "json", name=name))
    if not isinstance(root, dict) or not {"mindstack", "vocabulary"} <= root.keys():
        raise ArgumentError(f"'{name}' is no vocabulary: it needs the keys 'mindstack = 1' and 'vocabulary'")
    gathering.add(Path(vocabulary), check=True)


def gather(paths: list[str], context: list[str], vocabulary: StrPath | None, allow: list[str]) -> Gathering:
    if not paths or "" in paths + context:
        raise ArgumentError("a path is missing or empty")
    if any("\0" in path for path in paths + context):
        raise ArgumentError("a path cannot hold a NUL")
    gathering = Gathering()
    for path in paths:
        gathering.add(Path(path), check=True)
    if not (gathering.checked or gathering.unreadable or gathering.has_expansion):
        raise ArgumentError(f"there is no .plist, .json, .xml, .oxp or .oxz to check in {', '.join(paths)}")
    if vocabulary is not None:
        _add_vocabulary(gathering, vocabulary)
    for path in context:
        gathering.add(Path(path), check=False)
    for path in paths:
        gathering.add_surroundings(Path(path))
    if vocabulary is None and gathering.has_expansion:
        _add_vocabulary(gathering, "oolite")
    gathering.mentions.update(name.encode(errors="replace").decode() for name in allow)
    return gathering


def check(gathering: Gathering, library: Library, ignore: list[str], strict: bool) -> list[Finding]:
    rows = _core.lint(library._native, gathering.checked, gathering.context, list(gathering.mentions), ignore, strict)
    unread = [] if "unreadable" in ignore else gathering.unreadable
    findings = [Finding("error", file, 0, 0, reason, rule="unreadable") for file, reason in unread]
    misplaced = [] if "not-portable" in ignore else gathering.misplaced
    findings += [Finding("warning", file, 0, 0, reason, rule="not-portable") for file, reason in misplaced]
    return sorted([*findings, *(Finding(*row) for row in rows)], key=lambda finding: finding.file)


def lint(
    paths: StrPath | Iterable[StrPath],
    *,
    context: StrPath | Iterable[StrPath] = (),
    vocabulary: StrPath | None = None,
    library: Library | None = None,
    allow: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    strict: bool = False,
) -> list[Finding]:
    """Finds mistakes in definitions without running them, as `mindstack lint` does, and returns the Findings in order
    of file and line. `paths` are files, folders, and Oolite's .oxp folders and .oxz archives.

    A file that cannot be read gives a Finding, and not an exception.

    The arguments are:

        context: Other files that the checked files may refer to. Their own problems are not reported.
        vocabulary: "oolite", or the path of a vocabulary file.
        library: A Library whose registered States, Tasks, commands and inputs the files may use.
        allow: Further messages, machine states and blackboard entries that the host uses.
        ignore: The names of rules to skip.
        strict: Whether to add notes about handlers that may have been forgotten.
    """
    gathering = gather(_listed(paths), _listed(context), vocabulary, _listed(allow))
    return check(gathering, library or Library(), _listed(ignore), strict)
