"""What the core needs to run Python's States, Tasks and callbacks. The bindings find each thing here by its name."""

from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from .._values.answers import answer_rows
from .._values.arrays import numbers
from .._values.records import Event, TaskId, TaskResult
from .._values.rows import QUERIES, InputBatch, Rows, ids_from
from .._values.vectors import Vec3
from .._values.words import TaskStatus
from .agent import Agent, Arguments, Message, Stimulus
from .attributes import Saved, decode, encode
from .batches import Batch
from .contexts import CommandContext, StateContext, TaskContext
from .owner import Facade
from .states import State, Task

# python/bindings/moulds.cpp makes the objects of these classes for hooks.
CLASSES = (Agent, Arguments, Batch, CommandContext, Message, StateContext, Stimulus, TaskContext, TaskId, TaskResult)
_TASK_STATUSES = get_args(TaskStatus)


def create_object(world: Facade, address: int, hook: int) -> bool:
    """Returns whether the core must call `child_goes_on`, which would cost a call into Python in each think."""
    it = world._owner.objects[address] = world._owner.hooks[hook]()
    return isinstance(it, State) and type(it).child_goes_on is not State.child_goes_on


def destroy_object(world: Facade, address: int) -> None:
    del world._owner.objects[address]


def save_object(world: Facade, address: int) -> Saved:
    owner = world._owner
    it = owner.objects[address]
    saved, sets = encode(world, type(it).__name__, it.save())
    if owner.saved_sets is not None:
        owner.saved_sets |= sets
    return saved


def restore_object(world: Facade, address: int, text: str, agents: list[int], tasks: list[int]) -> None:
    it = world._owner.objects[address]
    it.restore(decode(world, type(it).__name__, text, agents, tasks))


def shift_object(world: Facade, address: int, offset: Vec3) -> None:
    world._owner.objects[address].shift_origin(offset)


def refuse_batch_result(result: object) -> None:
    # An input has the same form and does return its answer, so the mistake is easily made.
    raise TypeError(f"a batched function answers with batch.reply, so it must return None, not {result!r:.80}")


def read_child_goes_on(state: State, goes_on: object) -> bool:
    # A forgotten `return` would otherwise end the child in every think.
    if goes_on is None:
        raise TypeError(f"{type(state).__name__}.child_goes_on must return True or False, not None")
    return bool(goes_on)


def read_task_status(task: Task, status: object) -> object:
    if status not in _TASK_STATUSES:
        raise TypeError(f"{type(task).__name__}.think must return 'succeeded', 'failed' or None, not {status!r:.80}")
    return status


def run_input(world: Facade, hook: int, *columns: bytearray) -> NDArray[np.float32]:
    batch = InputBatch(*map(ids_from, columns), world=world)
    return _answers(world._owner.hooks[hook], batch, len(batch))


def run_queries(world: Facade, buffer: bytearray) -> NDArray[np.float32]:
    queries = np.frombuffer(buffer, QUERIES.dtype)
    return _answers(world._owner.options.answer_queries, queries, len(queries))


def run_answers(world: Facade, buffer: bytearray) -> Rows:
    queries = np.frombuffer(buffer, QUERIES.dtype)
    function: Any = world._owner.options.give_answers
    return answer_rows(function(queries), _result_of(function), len(queries))


def report_events(world: Facade, events: list[tuple[Any, ...]], raised: BaseException | None) -> None:
    world._owner.reporter.tell_of_events([Event(*fields) for fields in events], raised)


def _result_of(function: object) -> str:
    return f"the result of {getattr(function, '__name__', function)}"


def _answers(function: Any, question: object, count: int) -> NDArray[np.float32]:
    what = _result_of(function)
    if (answers := function(question)) is None:
        raise TypeError(f"{what} must be numbers, not None")
    return numbers(answers, what, count)
