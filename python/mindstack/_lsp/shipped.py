"""The stock definitions and the kits, as documents, so that their names are known like any others."""

import json
from collections.abc import Iterable
from functools import cache

from .. import _core
from .._runtime.library import Library
from .._runtime.world import World
from .documents import Document
from .language import sections
from .mentions import Name
from .syntax import tokens_in

# Compiled code acts on these names, so no definition shows it. The stock States and the neighbor search know the first.
_KNOWN_TO_THE_CORE = {"task": "walkTo runTo steerTo turnTo attack", "tag": "Landmark", "message": "ATTACKED"}
_KNOWN_TO_THE_SANDBOX = {
    "task": "carry shoot inspect close relight bark lookAt rouse ring talk",
    "tag": "Door Lamp HidingPlace Stair Exit Open Ajar Dark Hidden",
    "message": "KNOCKED_OUT DIED",
    "command": "say:",
}


def compiled_names(has_scene: bool) -> set[Name]:
    tables = [_KNOWN_TO_THE_CORE, _KNOWN_TO_THE_SANDBOX] if has_scene else [_KNOWN_TO_THE_CORE]
    return {(kind, name) for table in tables for kind, names in table.items() for name in names.split()}


@cache
def stock() -> Document:
    library = Library()
    content: dict[str, object] = {"mindstack": 1}
    for section in sections():
        content[section] = {name: library.definition(section, name) for name in library.names(section)}
    content["vocabulary"] = {
        "lanes": World(library).lanes,
        "tasks": library.names("tasks"),
        "lint": {"states": library.names("states")},
    }
    return Document("the stock definitions", text=json.dumps(content, indent=2), is_shipped=True)


@cache
def _kit(name: str) -> list[Document]:
    return [Document(file, data, is_shipped=True) for file, data in _core.kit_files(name)]


def shipped_beneath(documents: Iterable[Document], copied_kits: Iterable[str]) -> list[Document]:
    lists = (document.root.get("kits") for document in documents if "kits" in document.text)
    asked = {kit.text for kits in lists if kits for kit in tokens_in(kits)}.intersection(_core.kit_names())
    return [*(document for kit in sorted(asked - {*copied_kits}) for document in _kit(kit)), stock()]
