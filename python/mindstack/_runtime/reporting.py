"""Tells the user of a World's troubles, as warnings or as exceptions."""

from typing import Literal, TypeAlias

from .._values.errors import AgentError, AgentWarning, warn
from .._values.records import Event

OnEvent: TypeAlias = Literal["warn", "raise", "keep"]

_MOST_SHOWN = 5
_MOST_REMEMBERED = 10_000


class Reporter:
    """It warns of each trouble once, since the same one in each agent and each tick would bury all else."""

    def __init__(self) -> None:
        self.on_event: OnEvent = "keep"
        self._warned: set[int] = set()

    def tell_of_events(self, events: list[Event], raised: BaseException | None) -> None:
        """`raised` is on its way out of the call that led to the events."""
        troubles = [event for event in events if event.kind != "script"]
        if not troubles:
            return
        if raised is not None:
            raised.add_note(_summary(troubles))
        elif self.on_event == "raise":
            raise AgentError(_summary(troubles))
        elif fresh := [it for it in troubles if self._is_news(it.state, it.file, it.line, it.message)]:
            warn(_summary(fresh), AgentWarning)

    def tell_of_saved_sets(self, places: set[str]) -> None:
        if fresh := [place for place in sorted(places) if self._is_news(place)]:
            warn(
                f"a set in {', '.join(fresh[:_MOST_SHOWN])} may come back in another order, so a World that loops "
                "over it or pops from it may go on differently after a load; use a dict, which keeps its order",
                AgentWarning,
            )

    def _is_news(self, *trouble: object) -> bool:
        """Only a hash is remembered, since the texts may be long and all different."""
        if (digest := hash(trouble)) in self._warned:
            return False
        if len(self._warned) >= _MOST_REMEMBERED:
            self._warned.clear()
        self._warned.add(digest)
        return True


def _summary(events: list[Event]) -> str:
    lines = [str(event) for event in events[:_MOST_SHOWN]]
    if len(events) > _MOST_SHOWN:
        lines.append(f"... and {len(events) - _MOST_SHOWN} more; see World.drain_events()")
    return "\n".join(lines)
