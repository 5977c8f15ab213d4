"""Sorts the files of the editor's folders, and its other buffers, into projects."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .._tools.kits import is_copy
from .._tools.lint_files import Gathering
from .._tools.linting import _add_vocabulary
from .._values.errors import DefinitionError, Error
from .disk import MAX_ENTRIES, Listing, is_expansion, is_script, may_be_definitions, stamp_of
from .documents import Document
from .grouping import loads_of
from .projects import Project
from .settings import Settings
from .sources import Buffer, Sources, name_of, path_of


def _expansion_around(path: Path) -> Path | None:
    above_ais = [folder.parent for folder in path.parents if folder.name == "AIs"]
    return next(filter(is_expansion, [*path.parents[:2], *above_ais[:1]]), None)


def _load_folder(folder: Path) -> Path:
    return folder.parent.parent if is_copy(folder) else folder


class Workspace:
    def __init__(self) -> None:
        self.sources = Sources()
        self.complaints: list[str] = []
        """What the user should be told."""
        self._roots: list[Path] = []
        self._settings = Settings()
        self._listing = Listing()
        self._named = Listing()
        self._by_folder: dict[Path, list[Path]] = {}
        self._gathered: dict[tuple[Path, Path | None], Gathering] = {}
        self._scripts: dict[Path, Gathering] = {}
        self._projects: list[Project] = []
        self._in_roots: set[str] = set()
        self._is_stale = True

    def configure(self, roots: Iterable[Path], settings: Settings) -> None:
        self._roots, self._settings = sorted(set(roots)), settings
        self.look_at_disk(anew=True)

    def put(self, uri: str, version: int, text: str) -> None:
        self.sources.buffers[name_of(uri)] = Buffer(uri, version, text, path_of(uri))
        self._is_stale = True

    def close(self, uri: str) -> None:
        self.sources.buffers.pop(name_of(uri), None)
        self._is_stale = True

    def is_reported(self, name: str) -> bool:
        """The neighbors of a lone file are checked with it, but the user has not asked about them."""
        return name in self.sources.buffers or name in self._in_roots

    def look_at_disk(self, *, anew: bool = False) -> bool:
        """Whether anything has changed there."""
        listing, named = Listing(), Listing()
        opened = sorted(buffer.path for buffer in self.sources.buffers.values() if buffer.path)
        for root in self._roots:
            listing.add(_expansion_around(root / "file") or root)
        in_roots = {path.as_posix() for path in listing.files}
        for path in opened:
            if path not in listing.files:
                expansion = _expansion_around(path)
                folder = expansion or _load_folder(path.parent)
                listing.add(folder, deep=bool(expansion))
                listing.add(folder / "kits")
        for base in {*self._roots, *(self._base_of(path.parent) for path in opened)}:
            for given in filter(None, [self._settings.vocabulary, *self._settings.paths]):
                named.add(self._resolved(base, given))
        if not anew and (listing, named) == (self._listing, self._named):
            return False
        if listing.is_cut_short:
            self.complaints.append(f"Mindstack reads only the nearest {MAX_ENTRIES:,} files; open a smaller folder.")
        self._listing, self._named, self._in_roots, self._is_stale = listing, named, in_roots, True
        self._by_folder = defaultdict(list)
        for path in listing.files:
            self._by_folder[path.parent].append(path)
        self.sources.note_disk(listing.files)
        self._gathered.clear()
        self._scripts.clear()
        return True

    def projects(self) -> list[Project]:
        if self._is_stale:
            # A project that has not changed keeps its findings.
            earlier = {project: project for project in self._projects}
            self._projects = [earlier.get(project, project) for project in self._find_projects()]
            self._is_stale = False
        return self._projects

    def find(self, uri: str) -> tuple[Project, Document] | None:
        name = name_of(uri)
        return next(((it, doc) for it in self.projects() for doc in it.checked if doc.name == name), None)

    def alone(self, document: Document) -> Project:
        return self._project([document], [], self._gathering(self._base_of(Path(document.name).parent)))

    def _base_of(self, folder: Path) -> Path:
        """The folder that the paths in the settings start from."""
        inside = (root for root in self._roots if folder.is_relative_to(root))
        return next(inside, self._roots[0] if self._roots else folder)

    @staticmethod
    def _resolved(base: Path, given: str) -> Path:
        return Path(os.path.normpath(base / os.path.expanduser(given)))  # noqa: PTH111 (Path's own may raise.)

    def _find_projects(self) -> Iterator[Project]:
        expansions = self._listing.expansions
        for folder in sorted(expansions):
            if expansions.isdisjoint(folder.parents):
                yield self._expansion(folder)
        unsaved = defaultdict(list)
        for name, buffer in self.sources.buffers.items():
            if buffer.path and buffer.path not in self._listing.files:
                unsaved[buffer.path.parent].append(buffer.path)
            elif not buffer.path and buffer.text.strip() and (document := self.sources.opened(name)):
                yield self.alone(document)
        by_root: defaultdict[Path, dict[Path, list[Document]]] = defaultdict(dict)
        for folder in sorted({*self._by_folder, *unsaved}):
            files = [*self._by_folder.get(folder, ()), *unsaved[folder]]
            if expansions.isdisjoint([folder, *folder.parents]) and (documents := self._definitions_among(files)):
                loaded = _load_folder(folder)
                root = next((root for root in self._roots if loaded.is_relative_to(root)), loaded)
                by_root[root].setdefault(loaded, []).extend(documents)
        for root, folders in by_root.items():
            for checked, borrowed in loads_of(folders):
                yield self._project(checked, borrowed, self._gathering(self._base_of(root)), self._scripts_under(root))

    def _definitions_among(self, files: list[Path]) -> list[Document]:
        documents, sure = [], set()
        for path in files:
            if may_be_definitions(path.name):
                saved = self.sources.candidate(path) if path in self._listing.files else None
                if document := self.sources.current(saved) if saved else self.sources.opened(path.as_posix()):
                    documents.append(document)
                    # An edit that takes away its mark is a mistake to report, and no reason to drop the file.
                    if document.is_plainly_definitions or (saved and saved.is_plainly_definitions):
                        sure.add(document)
        return [
            document
            for document in documents
            if document in sure
            or (sure and document.may_be_definitions)
            or (document.name in self.sources.buffers and document.may_be_definitions and document.faults)
        ]

    def _expansion(self, folder: Path) -> Project:
        gathering = self._gathering(self._base_of(folder), folder)
        checked = {name: self._current(name, data) for name, data in gathering.checked}
        for name, buffer in self.sources.buffers.items():
            is_machine = buffer.path and buffer.path.parent == folder / "AIs" and name.lower().endswith(".plist")
            if is_machine and name not in checked and (document := self.sources.opened(name)):
                checked[name] = document
        return self._project(list(checked.values()), [], gathering)

    def _current(self, name: str, data: bytes) -> Document:
        return self.sources.current(self.sources.saved(name, data))

    def _project(self, checked: list[Document], borrowed: list[Document], *around: Gathering) -> Project:
        taken = {document.name for document in checked + borrowed}
        others = {name: data for it in around for name, data in it.checked + it.context if name not in taken}
        context = borrowed + [self._current(name, data) for name, data in others.items()]
        stand_ins = {it.name: whole for it in checked + context if (whole := self.sources.whole(it)) is not it}
        allowed = frozenset(self._settings.allow).union(*(it.mentions for it in around))
        return Project(tuple(checked), tuple(context), self._settings, allowed, around[0], stand_ins)

    def _scripts_under(self, root: Path) -> Gathering:
        if root not in self._scripts:
            scripts = self._scripts[root] = Gathering()
            for path in self._listing.files:
                if is_script(path.name) and path.is_relative_to(root):
                    script = self.sources.script(path)
                    scripts.mentions |= script.mentions
                    scripts.context += script.context
        return self._scripts[root]

    def _gathering(self, base: Path, expansion: Path | None = None) -> Gathering:
        """What the settings name, after the expansion if there is one."""
        if (base, expansion) not in self._gathered:
            gathering = self._gathered[base, expansion] = Gathering()
            if expansion:
                gathering.add(expansion, check=True)
            if vocabulary := self._settings.vocabulary or ("oolite" if expansion else ""):
                self._add_vocabulary(gathering, base, vocabulary)
            for given in self._settings.paths:
                path = self._resolved(base, given)
                if stamp_of(path) or os.path.isdir(path):  # noqa: PTH112 (Path's own may raise.)
                    gathering.add(path, check=False)
                else:
                    self.complaints.append(f"Mindstack's setting 'paths' has '{path}', which is no file or folder.")
        return self._gathered[base, expansion]

    def _add_vocabulary(self, gathering: Gathering, base: Path, given: str) -> None:
        path = self._resolved(base, given)
        if given != "oolite" and not stamp_of(path):
            self.complaints.append(f"Mindstack's setting 'vocabulary' is '{path}', which is no file.")
            return
        try:
            _add_vocabulary(gathering, given if given == "oolite" else path)
        except DefinitionError:
            gathering.add(path, check=False)  # It may have been saved half typed.
        except Error as error:
            self.complaints.append(f"Mindstack's setting 'vocabulary': {error}.")
