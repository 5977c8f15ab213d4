"""The base classes of States and Tasks that are written in Python."""

from typing import Any

from .._values.records import TaskResult
from .._values.vectors import Vec3
from .._values.words import TaskOutcome, TaskStatus
from .agent import Message, Stimulus
from .contexts import StateContext, TaskContext


class Persistent:
    """The methods that States and Tasks share. Each use by each agent gets a new object, created with no arguments."""

    def save(self) -> Any:
        """Returns the data to keep in a save, snapshot or reload. By default, that is the object's attributes.

        The data may hold None, bools, numbers, str, bytes, lists, tuples, sets, dicts, deques, agents, NumPy arrays and
        the records that hooks are given. Any other type raises SaveError. Everything is saved by value, so two
        attributes that share a list come back with a list each. A set may come back in another order, so saving one
        gives an AgentWarning. A dict keeps its order.
        """
        # Since Python 3.11 this gives the attributes, or those and the slots.
        state: Any = object.__getstate__(self)
        return {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}

    def restore(self, data: Any) -> None:
        """Sets up a newly created object from the data that `save` returned. No hook runs for a restored object."""
        for name, value in data.items():
            object.__setattr__(self, name, value)

    def shift_origin(self, offset: Vec3) -> None:
        """Runs during `World.shift_origin`. Override it to add `offset` to any positions that the object stores.

        By default it does nothing, because a Vec3 may be a direction. It gets no context, and runs even while the State
        is covered or the Task is paused.
        """


class State(Persistent):
    """The base class for a State written in Python. A State decides what an agent does while it is on top of the
    agent's stack. Override the methods, or "hooks", that you need, and register the class with `Library.state`. Each
    use by each agent gets a new object, created with no arguments.

    Hooks are never re-entered. An exception in a hook is a fault of that agent alone, and is raised when the tick has
    finished.
    """

    def enter(self, ctx: StateContext) -> None:
        """Runs when the State starts."""

    def think(self, ctx: StateContext) -> None:
        """Runs in each of the agent's thinks while the State is on top."""

    def suspend(self, ctx: StateContext) -> None:
        """Runs before another State is pushed on top of this one. It cannot request a change of State."""

    def resume(self, ctx: StateContext, outcome: str) -> None:
        """Runs when the State above this one has ended. `outcome` is that State's outcome, which may be ""."""

    def exit(self, ctx: StateContext) -> None:
        """Runs when the State ends, once for each `enter`. It cannot request a change of State."""

    def on_message(self, ctx: StateContext, message: Message) -> None:
        """Runs for each message in the inbox, after `think`, and at once for each priority message."""

    def on_task_finished(self, ctx: StateContext, result: TaskResult) -> None:
        """Runs when a task that this State started has ended."""

    def on_sight(self, ctx: StateContext, sight: Stimulus) -> None:
        """Runs in each think for each agent in sight. By default, it calls `ctx.react(sight)`."""
        ctx.react(sight)

    def on_sight_lost(self, ctx: StateContext, sight: Stimulus) -> None:
        """Runs when an agent goes out of sight."""

    def on_sound(self, ctx: StateContext, sound: Stimulus) -> None:
        """Runs for each sound that the agent hears. By default, it calls `ctx.react(sound)`."""
        ctx.react(sound)

    def on_stimulus(self, ctx: StateContext, stimulus: Stimulus) -> None:
        """Runs for an alarm, or for a stimulus that the host raised. By default, it calls `ctx.react(stimulus)`."""
        ctx.react(stimulus)

    def child_goes_on(self, ctx: StateContext) -> bool:
        """Runs in each think while a child from `ctx.supervise` is running, and returns whether the child may continue.

        By default it returns True. If it returns False, the States above this one end, and this one resumes with the
        outcome "preempted" and thinks at once. Requesting a change of State here also ends them.
        """
        return True


class Task(Persistent):
    """The base class for a Task written in Python. A Task is a job that a State starts, and that runs over several
    thinks. Override `think` and any other hooks that you need, and register the class with `Library.task`. An exception
    in a hook fails the task.
    """

    def start(self, ctx: TaskContext) -> None:
        """Runs when the Task first gets its turn at the front of its lane."""

    def think(self, ctx: TaskContext) -> TaskStatus | None:
        """Runs in each think while the Task is at the front of its lane. Return "succeeded" or "failed" to end the
        Task, or None to keep running. Every Task must override this method.
        """
        raise NotImplementedError(f"the Task {type(self).__name__} needs a think method")

    def suspend(self, ctx: TaskContext) -> None:
        """Runs when another task is pushed in front of this one."""

    def resume(self, ctx: TaskContext) -> None:
        """Runs when the Task is back at the front of its lane."""

    def stop(self, ctx: TaskContext, outcome: TaskOutcome) -> None:
        """Runs once for each `start`, however the Task ends."""
