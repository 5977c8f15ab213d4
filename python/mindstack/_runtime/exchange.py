"""The World's calls that hand the host its rows, and take its answers."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._values.answers import Answers, answer_rows
from .._values.arrays import numbers, whole_number, whole_numbers
from .._values.errors import ArgumentError
from .._values.records import Event
from .._values.rows import COMMANDS, COMMANDS_WITH_LANES, QUERIES, TRANSITIONS, Rows
from .owner import Owner

_ALL = 2**63


class ExchangeCalls:
    """A part of `World`."""

    __slots__ = ()
    _owner: Owner

    def drain_commands(self, most: int = _ALL, *, lanes: bool = False) -> Rows:
        """Takes up to `most` of the oldest commands, by default all, and returns them as a structured array. The host
        must then carry them out.

        The columns are agent, key, name, text, task, subject, subject_key, number, position, kind (a CommandKind) and
        has_position. `lanes=True` adds the column lane, which holds the symbol of a task's lane, or 0 in other rows.
        `text` and `decode` turn symbols into names.
        """
        return self._commands(self._owner.native.drain_commands(whole_number(most, "most")), lanes)

    def drain_queries(self, most: int = _ALL) -> Rows:
        """Takes up to `most` of the oldest queries, by default all, and returns them as a structured array. A query
        asks the host about a line of sight, a sound or a path between two points. Queries are queued only if the World
        has `buffered_queries`.

        The columns are id, agent, key, subject, subject_key, from, to and kind (a QueryKind). Answer them with
        `answer_queries` or `give_answers`.
        """
        return np.frombuffer(self._owner.native.drain_queries(whole_number(most, "most")), QUERIES.dtype)

    def drain_events(self, most: int = _ALL) -> list[Event]:
        """Takes and returns up to `most` of the oldest Events, such as faults and refused requests, by default all."""
        return [Event(*fields) for fields in self._owner.native.drain_events(whole_number(most, "most"))]

    def drain_transitions(self, most: int = _ALL) -> Rows:
        """Takes up to `most` of the oldest changes of State, rung and enemy, by default all, and returns them as a
        structured array. There are none unless the World has `reports_transitions`.

        The columns are time, agent, key, name, previous, cause, alert_cause, subject, subject_key, position, rung,
        previous_rung and kind (a TransitionKind). Up to `max_commands` transitions can wait.
        """
        return np.frombuffer(self._owner.native.drain_transitions(whole_number(most, "most")), TRANSITIONS.dtype)

    @property
    def waiting_commands(self) -> int:
        """The number of commands that are waiting for `drain_commands`."""
        return self._owner.native.waiting_commands()

    @property
    def waiting_queries(self) -> int:
        """The number of queries that are waiting for `drain_queries`."""
        return self._owner.native.waiting_queries()

    @property
    def waiting_events(self) -> int:
        """The number of events that are waiting for `drain_events`."""
        return self._owner.native.waiting_events()

    @property
    def waiting_transitions(self) -> int:
        """The number of transitions that are waiting for `drain_transitions`."""
        return self._owner.native.waiting_transitions()

    @property
    def lanes(self) -> list[str]:
        """The names of the lanes, such as "movement". A lane is one of an agent's queues of tasks."""
        return [self._owner.text(symbol) for symbol in self._owner.native.lanes()]

    def finish_task(self, task: int | Iterable[int], outcome: Literal["succeeded", "failed"] = "succeeded") -> None:
        """Reports that a host task has ended, or that many have ended with the same outcome. The task's State is told
        at its next think. A report about a task that has already ended is ignored.
        """
        self._owner.native.finish_tasks(whole_numbers(task, "tasks"), [outcome])

    def finish_tasks(
        self, tasks: Iterable[int], outcomes: Literal["succeeded", "failed"] | Iterable[str] = "succeeded"
    ) -> None:
        """Reports that many host tasks have ended, with an outcome for each task or one for all. If any outcome is
        invalid, no task is reported.
        """
        column = whole_numbers(tasks, "tasks")
        words = [outcomes] if isinstance(outcomes, str) else list(outcomes)
        if len(words) != len(column) and not isinstance(outcomes, str):
            raise ArgumentError(f"there are {len(column)} tasks, but {len(words)} outcomes")
        self._owner.native.finish_tasks(column, words)

    def open_host_tasks(self, *, lanes: bool = False) -> Rows:
        """Returns the host tasks that are in progress, as rows like those of `drain_commands`, so that the host can
        restart them after a load.

        Each task has a TASK_START row, followed by a TASK_SUSPEND row if it is paused. A task is left out if its first
        row is still waiting to be drained.
        """
        return self._commands(self._owner.native.open_host_tasks(), lanes)

    def answer_queries(self, ids: Iterable[int], fractions: ArrayLike) -> None:
        """Answers drained queries, each with a fraction from 0 for blocked to 1 for clear. A late answer is ignored."""
        column = whole_numbers(ids, "ids")
        self._owner.native.answer_queries(column, numbers(fractions, "fractions", len(column)))

    def give_answers(self, ids: Iterable[int], answers: Answers) -> None:
        """Answers drained queries with an Answer for each id, one Answer for all, or an array from `Answer.rows`."""
        column = whole_numbers(ids, "ids")
        self._owner.native.give_answers(column, answer_rows(answers, "answers", len(column)))

    def set_query_budget(self, queries: int) -> None:
        """Sets the most queries in one tick, or 0 for no limit. It replaces `query_budget` from the next tick on."""
        owner, budget = self._owner, whole_number(queries, "the query budget", 32)
        owner.native.set_query_budget(budget)
        owner.options = owner.options._replace(query_budget=budget)

    def _commands(self, buffer: bytearray | memoryview, lanes: bool) -> Rows:
        if not lanes:
            return np.frombuffer(buffer, COMMANDS.dtype)
        size = COMMANDS.dtype.itemsize
        plain = np.frombuffer(buffer, np.uint8).reshape(-1, size)
        rows = np.zeros(len(plain), COMMANDS_WITH_LANES.dtype)
        rows.view(np.uint8).reshape(-1, rows.itemsize)[:, :size] = plain
        # A lane's number may change at a reload, and its symbol does not.
        rows["lane"] = np.array([0, *self._owner.native.lanes()], np.uint64)[plain[:, _core.command_lane_offset]]
        return rows
