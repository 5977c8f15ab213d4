"""Ways to find out what the built library knows, without reading its sources."""

import functools
import json
import re
from pathlib import Path
from typing import Any

import mindstack as ms

NONSENSE = "qqqqqqqqqqqq"
"""So unlike any real word that the library lists the real ones instead of suggesting one."""


@functools.cache
def strings() -> frozenset[str]:
    """The pieces of text in the compiled extension."""
    binary = Path(ms._core.__file__).read_bytes()
    return frozenset(found.decode() for found in re.findall(rb"[ -~]{2,}(?=\0)", binary))


@functools.cache
def _words() -> frozenset[str]:
    # The compiler may fold a short word into an instruction, or the linker into the end of a longer one.
    recorded = (Path(__file__).parent / "files.txt").read_text("utf-8").splitlines()
    texts = [*strings(), *(line.partition(": ")[2] for line in recorded)]
    return frozenset(word for text in texts for word in (text.partition(" ")[0], text.rpartition(" ")[2]))


def candidates(pattern: str) -> list[str]:
    """The words of that shape that the library might know. Only the library's answer makes one count."""
    return sorted(word for word in _words() if re.fullmatch(pattern, word))


def library_of(**sections: Any) -> ms.Library:
    library = ms.Library()
    library.load_text("probe.json", json.dumps({"mindstack": 1, **sections}))
    return library


def complaints(**sections: Any) -> list[str]:
    """What loading and linking say against a definitions file."""
    try:
        return [each.message for each in library_of(**sections).check()]
    except ms.DefinitionError as error:
        return [each.message for each in error.diagnostics]


def offered(messages: list[str]) -> list[str]:
    """The words that the library offers in place of NONSENSE."""
    lists = [message.partition("use one of: ")[2] for message in messages if NONSENSE in message]
    return [word for words in lists if words for word in words.split(", ")]
