"""Lays the editor's buffers over the files on disk, and reads each version of a file once."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from pygls.uris import from_fs_path, to_fs_path

from .._tools.lint_files import Gathering
from .disk import Stamp, may_be_definitions
from .documents import Document

_VOCABULARIES = Path(__file__).parents[1] / "vocabularies"


def path_of(uri: str) -> Path | None:
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    is_usable = path and "\0" not in path and _as_utf8(path) == path and Path(path).is_absolute()
    return Path(os.path.normpath(path)) if path and is_usable else None


def _as_utf8(text: str) -> str:
    return text.encode(errors="replace").decode()


def name_of(uri: str) -> str:
    """The name by which lint knows a buffer. One that is no file is taken for a plist."""
    if path := path_of(uri):
        return path.as_posix()
    name = _as_utf8(unquote(uri))
    return name if may_be_definitions(name) else f"{name}.plist"


@dataclass
class Buffer:
    uri: str
    version: int
    text: str
    path: Path | None
    document: Document | None = None
    """It is made when it is first needed, so that a burst of keys is read once."""


class Sources:
    def __init__(self) -> None:
        self.buffers: dict[str, Buffer] = {}
        self._stamps: dict[Path, Stamp] = {}
        self._saved: dict[str, Document] = {}
        self._candidates: dict[Path, Document | None] = {}
        self._scripts: dict[Path, Gathering] = {}
        self._last_whole: dict[str, Document] = {}

    def note_disk(self, stamps: dict[Path, Stamp]) -> None:
        for path, stamp in self._stamps.items():
            if stamps.get(path) != stamp:
                self._candidates.pop(path, None)
                self._scripts.pop(path, None)
            if path not in stamps:
                self._saved.pop(path.as_posix(), None)
                self._last_whole.pop(path.as_posix(), None)
        self._stamps = stamps

    def uri_of(self, name: str) -> str:
        return self.buffers[name].uri if name in self.buffers else from_fs_path(name) or name

    def saved(self, name: str, data: bytes) -> Document:
        if name not in self._saved or self._saved[name].data != data:
            self._saved[name] = Document(name, data, is_shipped=Path(name).is_relative_to(_VOCABULARIES))
        return self._saved[name]

    def candidate(self, path: Path) -> Document | None:
        """A listed file as it is saved, unless it plainly holds no definitions."""
        if path not in self._candidates:
            gathering = Gathering()
            gathering.add(path, check=True)
            self._candidates[path] = None
            for name, data in gathering.checked:
                trial = Document(name, data)
                if name.lower().endswith(".plist") or trial.is_plainly_definitions or trial.may_be_definitions:
                    self._candidates[path] = self.saved(name, data)
        return self._candidates[path]

    def script(self, path: Path) -> Gathering:
        if path not in self._scripts:
            self._scripts[path] = Gathering()
            self._scripts[path].add(path, check=False)
        return self._scripts[path]

    def opened(self, name: str) -> Document | None:
        buffer = self.buffers.get(name)
        if buffer and not buffer.document:
            buffer.document = Document(name, text=buffer.text)
        return buffer.document if buffer else None

    def current(self, saved: Document) -> Document:
        """An editor hides a byte order mark and the encoding, which Oolite minds, so unchanged text keeps its bytes."""
        buffer = self.buffers.get(saved.name)
        is_read = buffer and buffer.document and buffer.document.data == saved.data
        if buffer and not is_read and buffer.text.replace("\r\n", "\n") == saved.text:
            buffer.document = Document(saved.name, saved.data, text=buffer.text)
        return self.opened(saved.name) or saved

    def whole(self, document: Document) -> Document:
        """The document if it parses, or else the last version that did, or else what can be made of it."""
        name = document.name
        if not document.faults:
            self._last_whole[name] = document
        elif name not in self._last_whole:
            saved = self._saved.get(name)
            return saved if saved and not saved.faults else document.repaired
        return self._last_whole[name]
