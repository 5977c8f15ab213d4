"""The workers of a sweep, and how Python hooks, models and measures reach them."""

import multiprocessing
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import product
from typing import Any, TypeVar

import cloudpickle

from ..._values.errors import DefinitionWarning, Error
from .runs import Setup

Result = TypeVar("Result")


@contextmanager
def local_workers(batches: int, has_code: bool, is_linked: bool) -> Iterator[Executor]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if multiprocessing.current_process().daemon:
        # Such a process, as a Dask worker is, may have no children. Python holds the GIL, and may share its globals.
        with ThreadPoolExecutor(1 if has_code else min(cores, batches)) as threads:
            yield threads
        return
    try:
        with ProcessPoolExecutor(min(cores, batches), initializer=_start_worker if is_linked else None) as pool:
            yield pool
    except BrokenProcessPool as error:
        error.add_note("a script must call sweep under `if __name__ == '__main__':`")
        raise


def _start_worker() -> None:
    """The caller has had the warnings of linking."""
    warnings.simplefilter("ignore", DefinitionWarning)


def pack(setup: Setup, executor: Executor, is_ours: bool) -> Setup | bytes:
    """What to give `submit`: the Setup, or a pickle that holds the code that workers cannot find."""
    # Threads need no pickle, and executors such as Dask's send code by themselves.
    if not setup.has_code or not isinstance(executor, ProcessPoolExecutor):
        return setup
    # By name, a hook keeps its worker's own globals. But a notebook's name may mean an older class in an older worker.
    names_hold = multiprocessing.get_start_method() == "fork" if is_ours else _main_is_a_script()
    if names_hold and _arrives_by_name(setup, executor):
        return setup
    try:
        return bytes(cloudpickle.dumps(setup))
    except Exception as error:
        if not names_hold and _arrives_by_name(setup, executor):
            return setup
        error.add_note(
            "hooks, a model and a measure, and the globals that they use, must be picklable; or else pass threads"
        )
        raise


def _main_is_a_script() -> bool:
    return hasattr(sys.modules["__main__"], "__file__")


def _arrives_by_name(setup: Setup, pool: Executor) -> bool:
    try:
        pickled = pickle.dumps(setup)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return pool.submit(_can_load, pickled).result()


def _can_load(pickled: bytes) -> bool:
    with suppress(AttributeError, ImportError):
        pickle.loads(pickled)
        return True
    return False


class _CarriedError(Exception):
    """Unpickles as its cause, whose class may have come by value, so that pickle alone could not send it back."""

    def __init__(self, came_by_name: bool) -> None:
        # A class that came by name must go back by name, or the caller would get a copy that `except` does not know.
        self._picklers = (pickle, cloudpickle) if came_by_name else (cloudpickle,)
        super().__init__("the error above goes back to the caller")

    def __reduce__(self) -> tuple[Any, ...]:
        error: Any = self.__cause__
        # A class whose __init__ does not take its own `args` fails to unpickle, and that would break the whole pool.
        for pickler, form in product(self._picklers, (error, _Rebuilt(error))):
            with suppress(Exception):
                pickled = pickler.dumps(form)
                if str(pickle.loads(pickled)) == str(error):
                    return pickle.loads, (pickled,)
        return Error, (f"{type(error).__name__}: {error}",), {"__notes__": getattr(error, "__notes__", [])}


class _Rebuilt:
    """Unpickles as the exception, without a call of its __init__."""

    def __init__(self, error: BaseException) -> None:
        self._error = error

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_error, (type(self._error), self._error.args), vars(self._error)


def _blank_error(kind: type[BaseException], arguments: tuple[Any, ...]) -> BaseException:
    return kind.__new__(kind, *arguments)


class _CarriedResult:
    """Unpickles as the result, which may hold objects of a class that came by value."""

    def __init__(self, result: object) -> None:
        self._pickled = cloudpickle.dumps(result)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._pickled,)


def submit(
    executor: Executor, function: Callable[..., Result], packed: Setup | bytes, *arguments: object
) -> Future[Result]:
    """Has a worker call `function(setup, *arguments)`."""
    if isinstance(executor, ProcessPoolExecutor):
        return executor.submit(_call_in_process, function, packed, *arguments)
    return executor.submit(function, packed, *arguments)


def _call_in_process(function: Callable[..., object], packed: Setup | bytes, *arguments: object) -> Any:
    try:
        if isinstance(packed, Setup):
            return function(packed, *arguments)
        return _CarriedResult(function(pickle.loads(packed), *arguments))
    except Exception as error:
        raise _CarriedError(isinstance(packed, Setup)) from error
