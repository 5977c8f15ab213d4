"""Asks the built parser what it accepts.

Its tables are the lists that its readers hand to `plist::Fields`. Given a key or a value that resembles nothing, it
answers with the whole list, or with the type and the range that it wants. So it needs no second table for editors.
"""

import json
import re
import warnings
from collections.abc import Iterable

import mindstack as ms
from mindstack import _core

from .shapes import FLAG, NAME, Schema, array, number, one_or_more

UNLIKE_ANY_WORD = "?" * 40
OF_NO_TYPE: object = [[]]
_NUMBER = re.compile(
    r"must be a (?P<whole>whole )?number(?: above (?P<exclusiveMinimum>\S+?)| (?:from|of at least) (?P<minimum>\S+?))?"
    r"(?: (?:to|and at most) (?P<maximum>\S+?))?, not "
)


class UndescribedError(Exception):
    """The parser has something that the generator or the manual must be told of."""


def complaints(document: object) -> list[str]:
    """The errors from reading a file, with its scenes and what it tells lint. Only machines and scenes are linked."""
    text = json.dumps(document)
    sections = document if isinstance(document, dict) else {}
    library = ms.Library()
    try:
        with warnings.catch_warnings(action="ignore"):
            library.load_text("probe.json", text)
            if sections.get("scenes"):
                ms.Sandbox(library, narrate=False, threads=1)
    except ms.Error as error:
        return [it.message for it in error.diagnostics if it.severity == "error"] or [str(error)]
    if sections.get("machines") or "mindstack" not in sections:
        return [it.message for it in library.check() if it.severity == "error"]
    if "lint" not in sections.get("vocabulary", ()):
        return []
    rows = _core.lint(ms.Library()._native, [("probe.json", text.encode())], [], [], [], False)
    return [it.message for it in (ms.Finding(*row) for row in rows) if it.severity == "error"]


def offered(document: object) -> list[str]:
    """The words that the parser would take where the document has UNLIKE_ANY_WORD."""
    said = complaints(document)
    for complaint in said:
        if UNLIKE_ANY_WORD in complaint and (words := complaint.partition("; use one of: ")[2]):
            return words.split(", ")
    raise UndescribedError(f"the parser lists no choices for {json.dumps(document)}; it says {said}")


def required(document: object) -> list[str]:
    return [found[1] for it in complaints(document) if (found := re.search(r" needs the key '(\w+)'$", it))]


def shape_of(key: str, documents: Iterable[object]) -> Schema | None:
    """Each document has the key with the value OF_NO_TYPE. It gives nothing if the key has a reader of its own."""
    for complaint in (it for document in documents for it in complaints(document)):
        if complaint.startswith(f"each of '{key}' must be a name"):
            return one_or_more(NAME)
        if not complaint.startswith(f"'{key}' "):
            continue
        if found := _NUMBER.search(complaint):
            bounds = {bound: float(text) for bound, text in found.groupdict().items() if text and bound != "whole"}
            return number(whole=bool(found["whole"]), **{it: int(x) if x % 1 == 0 else x for it, x in bounds.items()})
        if words := complaint.partition("; use one of: ")[2]:
            return {"enum": words.split(", ")}
        for demand, shape in ("true or false", FLAG), ("a name,", NAME), ("an array of three", array(number(), 3, 3)):
            if f"must be {demand}" in complaint:
                return shape
    return None
