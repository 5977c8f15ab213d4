"""How a World is run: what `World` and `World.load` take that is no part of a save."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeAlias, get_args

from numpy.typing import ArrayLike

from .. import _core
from .._values.answers import Answers
from .._values.arrays import whole_number
from .._values.errors import ArgumentError
from .._values.rows import Rows
from .reporting import OnEvent

QueryCallback: TypeAlias = Callable[[Rows], ArrayLike]
AnswerCallback: TypeAlias = Callable[[Rows], Answers]


class HostOptions(NamedTuple):
    """A pickle holds them in this order, so a new one goes at the end, with a default."""

    threads: int = _core.default_threads
    answer_queries: QueryCallback | None = None
    on_event: OnEvent = "keep"
    give_answers: AnswerCallback | None = None
    path_queries: bool = False
    query_budget: int = 0
    reports_transitions: bool = False

    def checked(self) -> Self:
        if self.on_event not in get_args(OnEvent):
            raise ArgumentError(f"on_event must be one of {get_args(OnEvent)}, not {self.on_event!r}")
        for name, callback in {"answer_queries": self.answer_queries, "give_answers": self.give_answers}.items():
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} must be a function, not {callback!r:.80}")
        return self._replace(
            threads=whole_number(self.threads, "threads", 32),
            query_budget=whole_number(self.query_budget, "query_budget", 32),
        )

    @property
    def has_callback(self) -> bool:
        return self.answer_queries is not None or self.give_answers is not None

    def fields(self) -> tuple[Any, ...]:
        """As python/bindings/world.cpp takes them."""
        callbacks = self.answer_queries is not None, self.give_answers is not None
        return self.threads, *callbacks, bool(self.path_queries), self.query_budget, bool(self.reports_transitions)
