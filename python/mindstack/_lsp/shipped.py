"""The stock definitions and the kits, as documents, so that their names are known like any others."""

import json
from collections.abc import Iterable
from functools import cache

from .. import _core
from .._runtime.library import Library
from .._tools.kits import kits_named_in
from .documents import Document
from .language import sections
from .syntax import plain


@cache
def stock() -> Document:
    library = Library()
    content: dict[str, object] = {"mindstack": 1}
    for section in sections():
        content[section] = {name: library.definition(section, name) for name in library.names(section)}
    content["vocabulary"] = {"tasks": library.names("tasks"), "lint": {"states": library.names("states")}}
    return Document("the stock definitions", text=json.dumps(content, indent=2), is_shipped=True)


@cache
def _kit(name: str) -> list[Document]:
    return [Document(file, data, is_shipped=True) for file, data in _core.kit_files(name)]


def shipped_beneath(documents: Iterable[Document], copied_kits: Iterable[str]) -> list[Document]:
    asked = {
        kit
        for document in documents
        if (kits := document.root.get("kits"))
        for kit in kits_named_in({"mindstack": 1, "kits": plain(kits)})
    }
    return [*(document for kit in sorted(asked - {*copied_kits}) for document in _kit(kit)), stock()]
