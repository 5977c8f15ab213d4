"""Tells which folders of a workspace are loaded together, since one workspace may hold many unrelated projects."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .documents import Document
from .mentions import Name
from .shipped import stock

# Unrelated projects often share a few names of these kinds, so one alone is no sign of a tie.
_COMMON_KINDS = {"command", "task", "tag", "faction", "lane"}
_LOCAL_KINDS = {"state", "behaviour", "message", "outcome", "phrase"}


@dataclass(eq=False)
class Cluster:
    """Folders that are checked together."""

    folders: set[Path]
    definitions: set[Name]
    borrowed: set[Path] = field(default_factory=set)
    """Folders that it needs, and that another Cluster checks."""

    @property
    def has_scene(self) -> bool:
        return any(kind == "scene" for kind, _ in self.definitions)

    def can_join(self, other: "Cluster") -> bool:
        return self.definitions.isdisjoint(other.definitions) and not (self.has_scene and other.has_scene)


def _union(sets: Iterable[frozenset[Name]]) -> set[Name]:
    return set[Name]().union(*sets)


class _Needs:
    def __init__(self, folders: Mapping[Path, list[Document]]) -> None:
        self._folders = folders
        self.alone = {path: Cluster({path}, _union(it.definitions for it in docs)) for path, docs in folders.items()}
        self._declared = {path: _union(it.declared for it in docs) for path, docs in folders.items()}
        self._declaring: dict[Name, list[Path]] = {}
        for path, names in self._declared.items():
            for name in names:
                self._declaring.setdefault(name, []).append(path)

    def of(self, folder: Path) -> list[Path]:
        """The folders above it that it can be loaded with, and the nearest ones that have what it still lacks."""
        own = self.alone[folder]
        needed = [above for above in folder.parents if above in self.alone and own.can_join(self.alone[above])]
        lacking = _union(it.used for it in self._folders[folder])
        lacking.difference_update(*(self._declared[path] for path in [folder, *needed]))
        common = {name for name in lacking if name[0] in _COMMON_KINDS} - stock().declared
        telling = {name for name in lacking if name[0] not in _LOCAL_KINDS} - common - stock().declared
        others = {path for name in common | telling for path in self._declaring.get(name, ())}
        for other in sorted(others, key=lambda it: (-len(os.path.commonprefix([it.parts, folder.parts])), it)):
            has, theirs = self._declared[other], self.alone[other]
            if theirs.has_scene and other not in folder.parents:
                continue
            is_copy = 2 * len(own.definitions & theirs.definitions) > len(own.definitions)
            if not is_copy and (telling & has or 2 * len(common & has) > len(common)):
                needed.append(other)
                telling, common = telling - has, common - has
        return needed


def clusters_of(folders: Mapping[Path, list[Document]]) -> list[Cluster]:
    needs = _Needs(folders)
    needed = {folder: needs.of(folder) for folder in sorted(folders)}
    cluster_of = dict(needs.alone)
    for folder, others in needed.items():
        for other in others:
            ours, theirs = cluster_of[folder], cluster_of[other]
            # Two folders that need each other are one project, and a name that both define is a mistake in it.
            if ours is not theirs and (ours.can_join(theirs) or folder in needed[other]):
                joined = Cluster(ours.folders | theirs.folders, ours.definitions | theirs.definitions)
                cluster_of.update(dict.fromkeys(joined.folders, joined))
    clusters = list(dict.fromkeys(cluster_of.values()))
    for cluster in clusters:
        reached = list(cluster.folders)
        for folder in reached:
            reached += [other for other in needed[folder] if other not in reached]
        cluster.borrowed = {*reached} - cluster.folders
    return clusters
