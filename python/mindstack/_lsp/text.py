"""Converts between offsets in a text, the protocol's positions, and lint's lines and columns."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, partial
from itertools import accumulate

from lsprotocol import types

BOM = "\ufeff"
# The protocol ends a line at these alone. pygls would also end one at a form feed or at U+2028.
_LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Lines:
    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._encoding = encoding

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    @cached_property
    def _wide(self) -> tuple[list[int], list[int]]:
        """Where the letters are that may take several units, and how many extra units come before each and in all."""
        codec, width = _CODECS[self._encoding]
        letters = list(_NOT_ASCII.finditer(self.text))
        extras = (len(letter[0].encode(codec, "surrogatepass")) // width - 1 for letter in letters)
        return [letter.start() for letter in letters], list(accumulate(extras, initial=0))

    def _units(self, start: int, end: int) -> int:
        places, extras = self._wide
        return end - start + extras[bisect_left(places, end)] - extras[bisect_left(places, start)]

    def _bounds(self, line: int) -> tuple[int, int]:
        if line >= len(self._starts):
            return len(self.text), len(self.text)
        end = _LINE_END.search(self.text, self._starts[line])
        return self._starts[line], end.start() if end else len(self.text)

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        start, end = self._bounds(position.line)
        return start + bisect_right(range(start + 1, end + 1), position.character, key=partial(self._units, start))

    def offset_of_finding(self, line: int, column: int) -> int:
        """Lint counts letters from 1, gives 0 for what it does not know, and never sees a byte order mark."""
        start, end = self._bounds(max(line - 1, 0))
        return min(start + max(column - 1, 0) + (start == 0 and self.text.startswith(BOM)), end)

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._units(self._starts[line], offset))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def changed(self, change: types.TextDocumentContentChangeEvent) -> str:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return change.text
        start, end = sorted(map(self.offset, (change.range.start, change.range.end)))
        return self.text[:start] + change.text + self.text[end:]
