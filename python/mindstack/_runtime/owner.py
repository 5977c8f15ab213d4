"""The owner of a native World."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from .. import _core
from .options import HostOptions
from .reporting import Reporter
from .spelling import Spelling

Result = TypeVar("Result")


class Facade(Protocol):
    """A `mindstack.World`, as the modules below it see it."""

    _owner: "Owner"


class Owner:
    """Owns one native World, and the Python objects that it runs. A World, its Agents and its contexts all hold it.

    It has no strong reference to the World, so that a World ends as soon as its user lets go of it. Agents and contexts
    hold the World as well, to keep it open.
    """

    __slots__ = ("_texts", "hooks", "native", "objects", "options", "reporter", "saved_sets", "tags", "values")

    def __init__(self, world: Facade) -> None:
        self.native = native = _core.World(world)  # It is empty until the World has linked its Library.
        self.reporter = Reporter()
        self.hooks: list[Any] = []  # The Library's classes and functions, which the core knows by their places.
        self.options = HostOptions()
        self.objects: dict[int, Any] = {}  # The running States and Tasks, by the addresses of their native stand-ins.
        self.saved_sets: set[str] | None = None  # They are gathered only during `saving`.
        self._texts = {0: ""}
        self.tags = Spelling("tag", lambda: map(native.text, native.tag_names()))
        self.values = Spelling("value", lambda: map(native.text, native.value_names()))

    def text(self, symbol: int) -> str:
        if (known := self._texts.get(symbol)) is not None:
            return known
        if text := self.native.text(symbol):
            self._texts[symbol] = text
        return text

    def saving(self, save: Callable[..., Result], *arguments: object) -> Result:
        """Makes a call whose records will be read back, unlike those of a hash, and warns of the sets in them."""
        places: set[str] = set()
        outer, self.saved_sets = self.saved_sets, places
        try:
            result = save(*arguments)
        finally:
            self.saved_sets = outer
        self.reporter.tell_of_saved_sets(places)
        return result


def owner_of(world: Facade) -> Owner:
    """Made on first use, since unpickling makes the Agents among a World's attributes before it opens the World."""
    if not hasattr(world, "_owner"):
        world._owner = Owner(world)
    return world._owner
