"""Mappings that read and write a World, and keep nothing themselves."""

from collections.abc import MutableMapping
from typing import TypeVar

from .tables import html_table

Value = TypeVar("Value")


class View(MutableMapping[str, Value]):
    """It prints what the World holds now, and a notebook shows it as a table and completes its keys."""

    __slots__ = ()

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)!r})"

    def _repr_html_(self) -> str:
        return html_table(["name", "holds"], ([name, repr(it)] for name, it in self.items()), type(self).__name__)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)
