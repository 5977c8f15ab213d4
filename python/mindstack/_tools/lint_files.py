"""Gathers what the linter reads: files, folders, and Oolite's expansions as they are shipped."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import Literal

from .. import _core
from .._values.errors import DefinitionError
from .kits import copies_beside, is_copy

MAX_FILE_BYTES = 16 << 20
MAX_ARCHIVE_BYTES = 128 << 20
"""Of the members that are read, once inflated. Pictures and sounds are not read."""
MAX_ARCHIVE_MEMBERS = 20_000

_SCRIPT_SUFFIXES = {".js", ".py", ".lua", ".gd", ".cs", ".c", ".cpp", ".h", ".hpp"}
_ARCHIVE_SUFFIXES = {".oxz", ".zip"}

# Text between any two quotes of a line, so that an apostrophe in a comment cannot hide the strings after it.
_QUOTED = re.compile(r"""(?<=["'`])[^"'`\n]{1,200}(?=["'`])""")
_COMMAND_ARGUMENT = re.compile(r"""[">]\s*\w+: +([^"<\n]{1,200})""")
_NAMED_MACHINE = re.compile(
    r"""(?:(?:AITo|setStateMachine):[ \t]+|ai_type(?:"?\s*[=:]\s*"?|</key>\s*<string>))([^"<;\r\n]{1,200})"""
)

_FIRST_STATE = re.compile(r"""\bGLOBAL"?\s*=|<key>GLOBAL</key>""")
# Besides shipdata.plist, these name machines.
_SHIP_FILES = {"shipdata-overrides.plist", "autoAImap.plist"}
# Each marks an expansion if it has one of those words, which a project of another game is unlikely to have there.
_MARKS = {"manifest.plist": ("identifier", "oolite"), "requires.plist": ("version",)}
_CONFIG_MARKS = ("world-scripts.plist", "descriptions.plist", "equipment.plist", "planetinfo.plist", *_SHIP_FILES)

Role = Literal["definitions", "shipdata", "script", "game data"]


def _shown(path: PurePath) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MiB")
    return data


def _read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        return _within_limit(file.read(MAX_FILE_BYTES + 1))


def _text_of(data: bytes) -> str:
    """For finding names in. A file that is no text mentions none."""
    try:
        return _core.decode(data, "")
    except DefinitionError:
        return ""


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise ValueError("it is encrypted")
    # zipfile inflates the other kinds without a bound, and the game does not read them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is compressed with a method other than deflate")
    with archive.open(member) as file:
        return _within_limit(file.read(MAX_FILE_BYTES + 1))


def _member_name(member: zipfile.ZipInfo) -> str:
    """Many archivers write UTF-8 without saying so, and zipfile then takes it for code page 437."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _role(path: PurePath, in_expansion: bool) -> Role | None:
    suffix = path.suffix.lower()
    if suffix in _SCRIPT_SUFFIXES:
        return "script"
    if not in_expansion:
        return "definitions" if suffix in _core.definitions_suffixes else None
    if suffix != ".plist":
        return None
    if path.name in _SHIP_FILES or _core.is_shipdata(path.name.encode(errors="replace")):
        return "shipdata"
    return "definitions" if path.parent.name.lower() == "ais" else "game data"


def _misplacement(parts: tuple[str, ...]) -> str:
    """Why the game would not find an AI at that path in its expansion; or nothing."""
    if len(parts) == 1 or parts[0] == "AIs":
        return ""
    if parts[0].lower() == "ais":
        return f"Oolite looks for AIs in the folder 'AIs', and letter case counts; rename '{parts[0]}'"
    return "Oolite looks for AIs only in the folder 'AIs' at the top of an expansion; move this one there"


def _is_hidden(name: str) -> bool:
    """A member of an archive may also try to lead out of it."""
    return name == ".." or _core.is_left_by_a_tool(name.encode(errors="replace"))


def _real(path: Path) -> bytes:
    return os.fsencode(Path(os.path.realpath(path)).as_posix())


def _is_expansion(folder: Path) -> bool:
    if folder.suffix.lower() == ".oxp":
        return True
    if (folder / "AIs").is_dir() and any((folder / mark).exists() for mark in (*_MARKS, "Config/shipdata.plist")):
        return True
    return any((folder / "Config" / mark).is_file() for mark in _CONFIG_MARKS) or any(
        _is_mark(folder / mark, words) for mark, words in _MARKS.items()
    )


def _is_mark(path: Path, words: tuple[str, ...]) -> bool:
    try:
        text = _text_of(_read_file(path)) if path.is_file() else ""
    except (OSError, ValueError):
        return False
    return any(word in text for word in words) and "mindstack" not in text and not _FIRST_STATE.search(text)


def _machines_named_in(data: bytes) -> set[str]:
    return {PurePosixPath(name.strip()).stem.lower() for name in _NAMED_MACHINE.findall(_text_of(data))}


class _Ties:
    """Which plists of a folder name which as a machine."""

    def __init__(self, folder: Path) -> None:
        self._names: dict[Path, set[str]] = {}
        self._by_stem: defaultdict[str, list[Path]] = defaultdict(list)
        self._naming: defaultdict[str, list[Path]] = defaultdict(list)
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() == ".plist" and not _is_hidden(path.name) and path.is_file():
                self._names[path] = _machines_named_in(_read_file(path))
                self._by_stem[path.stem.lower()].append(path)
                for name in self._names[path]:
                    self._naming[name].append(path)

    def take(self, file: Path) -> Iterator[Path]:
        """The files that name this one or are named by it, directly or not, but for those already taken."""
        self._names.pop(file, None)
        frontier = [(file, _machines_named_in(_read_file(file)))]
        for reached, its_names in frontier:
            named = [path for name in its_names for path in self._by_stem.pop(name, ())]
            for path in sorted([*named, *self._naming.pop(reached.stem.lower(), ())]):
                if path in self._names:
                    frontier.append((path, self._names.pop(path)))
                    yield path


class Gathering:
    """Add the paths to check before those that only give context: a file counts as what it first came as."""

    def __init__(self) -> None:
        self.checked: list[tuple[str, bytes]] = []
        self.context: list[tuple[str, bytes]] = []
        self.mentions: set[str] = set()
        self.unreadable: list[tuple[str, str]] = []
        """Each file with the reason."""
        self.misplaced: list[tuple[str, str]] = []
        """Each file of an expansion that the game would not find, with the reason."""
        self.has_expansion = False
        self._tops: set[PurePath] = set()
        self._seen: set[str] = set()
        self._ties: dict[Path, _Ties] = {}

    def add(self, path: Path, *, check: bool, in_expansion: bool = False) -> None:
        """Adds a file, a folder or an archive."""
        if not self._is_new(path):
            return
        try:
            if path.is_dir():
                self._add_folder(path, check, in_expansion)
            elif path.suffix.lower() in _ARCHIVE_SUFFIXES:
                self._add_archive(path, check)
            else:
                self._add_file(path, _role(path, in_expansion) or "definitions", partial(_read_file, path), check)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
            self._refuse(path, error)

    def add_surroundings(self, path: Path) -> None:
        """Adds as context the expansion that a path is in, or else the machines and kits that a file is tied to."""
        whole = Path(os.path.realpath(path))
        try:
            above_ais = [it.parent for it in whole.parents if it.name == "AIs"]
            for folder in [*whole.parents[:2], *above_ais[:1]]:
                if _is_expansion(folder):
                    self.has_expansion = True
                    self.add(folder, check=False)
                    return
            if whole.is_file() and _role(whole, in_expansion=False) == "definitions":
                for copy in [whole.parent] if is_copy(whole.parent) else copies_beside(whole, _read_file(whole)):
                    self.add(copy, check=False)
                if whole.parent not in self._ties:
                    self._ties[whole.parent] = _Ties(whole.parent)
                for sibling in self._ties[whole.parent].take(whole):
                    self.add(sibling, check=False)
        except (OSError, ValueError):
            pass  # Nobody asked for these files, so it is no fault that they cannot be read.

    def _is_new(self, path: Path) -> bool:
        real = os.path.realpath(path)
        is_new = real not in self._seen
        self._seen.add(real)
        return is_new

    def _refuse(self, path: PurePath, error: Exception) -> None:
        reason = getattr(error, "strerror", None) or str(error) or "it ends too soon"
        self.unreadable.append((_shown(path), f"cannot be read: {reason}"))

    def _add_folder(self, folder: Path, check: bool, in_expansion: bool) -> None:
        if _is_expansion(folder) and (not in_expansion or folder.suffix.lower() == ".oxp"):
            in_expansion = True
            self._tops.add(folder)
        self.has_expansion |= in_expansion and check
        way = [_real(it) for it in (folder, *folder.parents) if os.path.realpath(it) in self._seen]
        for path in sorted(folder.iterdir()):
            if _is_hidden(path.name) or (path.is_symlink() and _core.leads_back_up(_real(path), way)):
                continue
            is_wanted = _role(path, in_expansion) or path.suffix.lower() == ".oxz"
            # A broken link is reported, but a pipe would block.
            if path.is_dir() or (is_wanted and (path.is_file() or not path.exists())):
                self.add(path, check=check, in_expansion=in_expansion)

    def _add_archive(self, path: Path, check: bool) -> None:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_ARCHIVE_MEMBERS:
                raise ValueError(f"it has more than {MAX_ARCHIVE_MEMBERS:,} members")
            wanted = []
            for member in members:
                parts = PurePosixPath(_member_name(member).replace("\\", "/").lstrip("/")).parts
                name = path.joinpath(*parts)
                if not member.is_dir() and not any(map(_is_hidden, parts)) and (role := _role(name, in_expansion=True)):
                    wanted.append((name, role, member))
            if sum(member.file_size for _, _, member in wanted) > MAX_ARCHIVE_BYTES:
                raise ValueError(f"its plists and scripts come to more than {MAX_ARCHIVE_BYTES >> 20} MiB")
            self.has_expansion |= check
            self._note_layout(path, [(name, member) for name, _, member in wanted], check)
            for name, role, member in wanted:
                self._add_file(name, role, partial(_read_member, archive, member), check)

    def _note_layout(self, archive: Path, members: list[tuple[Path, zipfile.ZipInfo]], check: bool) -> None:
        """A .zip is there to be unpacked, but the game reads an .oxz as it is."""
        marked = {name.parent for name, _ in members if name.name in _MARKS}
        unpacked = {it for name, _ in members for it in name.parents if it.suffix.lower() == ".oxp"}
        self._tops |= {it for it in marked | unpacked if it.is_relative_to(archive)}
        if archive.suffix.lower() != ".oxz":
            return
        self._tops.add(archive)
        if not check:
            return
        if marked - {archive} and all(name != archive / "manifest.plist" for name, _ in members):
            fix = "zip what is in the folder, and not the folder"
            self.misplaced.append((_shown(archive), f"Oolite wants manifest.plist at the top of an .oxz; {fix}"))
        for name, member in members:
            if "\\" in member.orig_filename:
                reason = "its name in the archive has a backslash, which Oolite takes for a letter; pack it with '/'"
                self.misplaced.append((_shown(name), reason))

    def _path_in_expansion(self, path: PurePath) -> tuple[str, ...]:
        """Empty if it is in none."""
        top = next((folder for folder in path.parents if folder in self._tops), None)
        return () if top is None else path.relative_to(top).parts

    def _add_file(self, path: PurePath, role: Role, read: Callable[[], bytes], check: bool) -> None:
        inside = self._path_in_expansion(path)
        # The game looks for an AI below the folder AIs, and then at the top.
        is_among_ais = len(inside) > 1 and inside[0].lower() == "ais"
        try:
            data = read()
        except (OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
            self._refuse(path, error)
            # The linter takes a file that it cannot parse for a machine that exists.
            self.context.append((_shown(path), b""))
            return
        if role == "game data" and (is_among_ais or (len(inside) == 1 and _FIRST_STATE.search(_text_of(data)))):
            role = "definitions"
        is_ai = role == "definitions" or (path.suffix == ".js" and is_among_ais)
        if check and inside and is_ai and (reason := _misplacement(inside)):
            self.misplaced.append((_shown(path), reason))
        if role == "script":
            self.mentions.update(_QUOTED.findall(_text_of(data)))
            if path.suffix == ".js" and (is_among_ais or len(inside) <= 1):
                self.context.append((_shown(path), b""))
        elif role != "game data":
            (self.checked if check else self.context).append((_shown(path), data))
        if role != "definitions":
            # The game's older scripts are command strings, as in "messageShipAIs: pirate RETREAT".
            for argument in _COMMAND_ARGUMENT.findall(_text_of(data)):
                self.mentions.update([argument, argument.partition(" ")[2], *argument.split()])
