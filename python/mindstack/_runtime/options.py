"""How a World is run: what `World` and `World.load` take that is no part of a save."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple, Self, TypeAlias, get_args

from numpy.typing import ArrayLike

from .. import _core
from .._values.answers import Answers
from .._values.arrays import whole_number
from .._values.errors import ArgumentError
from .._values.records import Settings
from .._values.rows import Rows
from .reporting import OnEvent

QueryCallback: TypeAlias = Callable[[Rows], ArrayLike]
AnswerCallback: TypeAlias = Callable[[Rows], Answers]


def settings_fields(settings: Settings) -> tuple[Any, ...]:
    """Checked, and as python/bindings/casters.hpp takes them."""
    limits = ("step_budget", "max_commands", "max_events", "max_neighbor_entries")
    checked = {name: whole_number(getattr(settings, name), name, 32) for name in limits}
    return tuple((asdict(settings) | checked | {"seed": whole_number(settings.seed, "seed")}).values())


class HostOptions(NamedTuple):
    """A pickle holds them in this order, so a new one goes at the end, with a default."""

    threads: int = _core.default_threads
    answer_queries: QueryCallback | None = None
    on_event: OnEvent = "keep"
    give_answers: AnswerCallback | None = None
    path_queries: bool = False
    query_budget: int = 0
    reports_transitions: bool = False
    save_limits: Settings | None = None

    def checked(self) -> Self:
        if self.on_event not in get_args(OnEvent):
            raise ArgumentError(f"on_event must be one of {get_args(OnEvent)}, not {self.on_event!r}")
        for name, callback in {"answer_queries": self.answer_queries, "give_answers": self.give_answers}.items():
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} must be a function, not {callback!r:.80}")
        if self.save_limits is not None and not isinstance(self.save_limits, Settings):
            raise TypeError(f"save_limits takes a mindstack.Settings, such as Settings(), not {self.save_limits!r:.80}")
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
        wishes = bool(self.path_queries), self.query_budget, bool(self.reports_transitions)
        return self.threads, *callbacks, *wishes, self.save_limits and settings_fields(self.save_limits)
