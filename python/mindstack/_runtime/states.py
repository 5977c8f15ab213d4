"""The base classes of States and Tasks that are written in Python."""

from typing import Any

from .._values.records import TaskResult
from .._values.vectors import Vec3
from .._values.words import TaskOutcome, TaskStatus
from .agent import Message, Stimulus
from .contexts import StateContext, TaskContext


class Persistent:
    """What States and Tasks share. Each is made with no arguments, one for each use by each agent."""

    def save(self) -> Any:
        """What a save, snapshot or reload keeps: by default the attributes.

        It may hold None, bools, numbers, str, bytes, lists, tuples, sets, dicts, deques, agents, NumPy arrays and
        Mindstack's records. Each is kept by value, so two attributes that share a list come back with one each.
        A set may come back in another order, so saving one gives an AgentWarning; a dict keeps its order.
        """
        # Since Python 3.11 this gives the attributes, or those and the slots.
        state: Any = object.__getstate__(self)
        return {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}

    def restore(self, data: Any) -> None:
        """Takes what `save` returned, on a newly made object. No hook runs."""
        for name, value in data.items():
            object.__setattr__(self, name, value)

    def shift_origin(self, offset: Vec3) -> None:
        """The host has shifted the origin. Override it to add `offset` to the places in its attributes.

        By default it does nothing, since a Vec3 may be a direction. It has no context, and runs even if it is covered.
        """


class State(Persistent):
    """A State written in Python. Override the hooks that it needs, and register it with `Library.state`.

    Hooks are never re-entered. An exception is a fault of that agent alone, and is raised when the tick has finished.
    """

    def enter(self, ctx: StateContext) -> None:
        """It has become the top State."""

    def think(self, ctx: StateContext) -> None:
        """Each think, while it is the top State."""

    def suspend(self, ctx: StateContext) -> None:
        """It is about to be covered. Requests are refused here and in `exit`."""

    def resume(self, ctx: StateContext, outcome: str) -> None:
        """The State above it has ended with `outcome`, which may be empty."""

    def exit(self, ctx: StateContext) -> None:
        """Runs once for each `enter`."""

    def on_message(self, ctx: StateContext, message: Message) -> None:
        """A message from the inbox, after `think`; or a priority message, at once."""

    def on_task_finished(self, ctx: StateContext, result: TaskResult) -> None:
        """A task that it handed out has ended."""

    def on_sight(self, ctx: StateContext, sight: Stimulus) -> None:
        """Each think, for each agent that is seen. By default it reacts."""
        ctx.react(sight)

    def on_sight_lost(self, ctx: StateContext, sight: Stimulus) -> None:
        """An agent is no longer seen."""

    def on_sound(self, ctx: StateContext, sound: Stimulus) -> None:
        """Something is heard. By default it reacts."""
        ctx.react(sound)

    def on_stimulus(self, ctx: StateContext, stimulus: Stimulus) -> None:
        """An alarm, or a stimulus that the host raised. By default it reacts."""
        ctx.react(stimulus)

    def child_goes_on(self, ctx: StateContext) -> bool:
        """Each think, while a child that it supervises runs. By default it goes on.

        If this returns False, the States above end, and this one resumes with the outcome "preempted" and thinks at
        once. A request that is made here preempts them too.
        """
        return True


class Task(Persistent):
    """A Task written in Python. Register it with `Library.task`. An exception from a hook fails the task."""

    def start(self, ctx: TaskContext) -> None:
        """Its first turn at the front of its lane."""

    def think(self, ctx: TaskContext) -> TaskStatus | None:
        """Each think, while it is the front of its lane. Returns "succeeded" or "failed" to end, or None to go on."""
        raise NotImplementedError(f"the Task {type(self).__name__} needs a think method")

    def suspend(self, ctx: TaskContext) -> None:
        """Another task has covered it."""

    def resume(self, ctx: TaskContext) -> None:
        """It is the front of its lane again."""

    def stop(self, ctx: TaskContext, outcome: TaskOutcome) -> None:
        """Runs once for each `start`."""
