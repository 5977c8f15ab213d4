"""The body of the C++ reference. Clang says what is public, and the sources give the `///` comments."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import cpp_surface
from clang.cindex import Cursor, CursorKind

from . import ROOT
from .writing import fenced, prose, wrapped

# The page's sections in order, each with the folders whose declarations it shows.
_SECTIONS = {
    "The Library": ("mindstack", "library", "commands"),
    "The World": ("world", "simulation"),
    "States and Tasks in code": ("mind",),
    "Settings, messages and records": ("agents", "senses", "brain", "inspect"),
    "The sandbox": ("sandbox",),
    "Lint, recording and debugging": ("lint", "replay", "monitor", "debugger"),
    "Basic types": ("core",),
}
_SECTION_OF_FOLDER = {folder: title for title, folders in _SECTIONS.items() for folder in folders}
_DATA = (CursorKind.FIELD_DECL, CursorKind.ENUM_CONSTANT_DECL)
_CLASSES = (CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE)

Entry = tuple[str, Cursor]  # A declaration's text, and the declaration.


def body() -> str:
    members: defaultdict[str, list[Entry]] = defaultdict(list)
    for line, cursor in _public_declarations().items():
        scope, text = line.split(": ", 1)
        members[scope].append((re.sub(r"^(field|enumerator) \d+: ", "", text), cursor))

    sections: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    names = _by_name(members["mindstack"])
    for name in sorted(names, key=lambda it: (names[it][0][1].kind not in _CLASSES, it.lower())):
        folder = Path(names[name][0][1].location.file.name).relative_to(ROOT).parts[1]
        if folder not in _SECTION_OF_FOLDER:
            raise KeyError(f"{name} is exported from the folder '{folder}'; add that to _SECTIONS in {__file__}")
        sections[_SECTION_OF_FOLDER[folder]] += _entry(name, names[name], members)
    return "\n\n".join(part for title, parts in sections.items() for part in (f"## {title}", *parts))


def _public_declarations() -> dict[str, Cursor]:
    """By their lines in tests/surface/cpp.txt, so that the page shows exactly what is promised."""
    exported = cpp_surface._exported(cpp_surface._PUBLIC_MODULES, cpp_surface.flags_of(ROOT / "build/release"))
    public = [each for cursor in exported for each in cpp_surface._with_bases(cursor)]
    names = {cursor.spelling for cursor in public}
    return dict(pair for cursor in public for pair in cpp_surface._describe("mindstack", cursor, names))


def _by_name(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Overloads stand together, under one heading."""
    groups = defaultdict(list)
    for text, cursor in entries:
        friend = re.search(r"operator\W+?(?=\()|\w+(?=\()", text) if cursor.kind == CursorKind.FRIEND_DECL else None
        groups[friend[0] if friend else cursor.spelling.removesuffix("<T>")].append((text, cursor))
    return groups


def _entry(name: str, overloads: list[Entry], members: dict[str, list[Entry]]) -> Iterator[str]:
    yield f"{'####' if '::' in name else '###'} `{name}`"
    # A run of overloads with no comments shares one block of code.
    blocks: list[tuple[list[str], str]] = []
    for text, cursor in overloads:
        if (comment := _comment(cursor)) or not blocks or blocks[-1][1]:
            blocks.append(([], comment))
        blocks[-1][0].append(wrapped(f"{text};"))
    for lines, comment in blocks:
        yield fenced("cpp", "\n".join(lines))
        yield comment

    inside = members.get(f"mindstack::{name}", [])
    data = [(text, _comment(cursor)) for text, cursor in inside if cursor.kind in _DATA]
    yield "\n".join(f"- `{text}`" + (f": {' '.join(comment.split())}" if comment else "") for text, comment in data)
    for member, entries in _by_name(entry for entry in inside if entry[1].kind not in _DATA).items():
        yield from _entry(f"{name}::{member}", entries, members)


@functools.cache
def _lines_of(file: str) -> list[str]:
    return Path(file).read_text("utf-8").splitlines()


def _comment(cursor: Cursor) -> str:
    """A compiled module keeps no comments, so this reads the `///` above a declaration and the `///<` after it."""
    lines, start = _lines_of(cursor.location.file.name), cursor.extent.start
    if cursor.kind == CursorKind.ENUM_CONSTANT_DECL and "enum " in lines[start.line - 1]:
        return ""  # The comments of this line are the enum's.
    above: list[str] = []
    for line in reversed(lines[: start.line - 1]):
        if not re.match(r"\s*///(?!<)", line):
            break
        above.insert(0, line.strip()[3:].strip())
    after = lines[cursor.extent.end.line - 1].partition("///<")[2]
    return prose("\n".join([*above, after.strip()]).strip())
