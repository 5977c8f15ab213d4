"""The workers of a sweep, and how a Library with Python hooks reaches them."""

import multiprocessing
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import cloudpickle

from .._runtime.library import Library
from .._values.errors import DefinitionWarning

Result = TypeVar("Result")


@contextmanager
def local_workers(batches: int, has_hooks: bool) -> Iterator[Executor]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if multiprocessing.current_process().daemon:
        # Such a process, as a Dask worker is, may have no children. Hooks hold the GIL, and may share their globals.
        with ThreadPoolExecutor(1 if has_hooks else min(cores, batches)) as threads:
            yield threads
        return
    try:
        with ProcessPoolExecutor(min(cores, batches), initializer=_start_worker) as pool:
            yield pool
    except BrokenProcessPool as error:
        error.add_note("a script must call sweep under `if __name__ == '__main__':`")
        raise


def _start_worker() -> None:
    """The caller has had the warnings of linking."""
    warnings.simplefilter("ignore", DefinitionWarning)


def pack(library: Library, executor: Executor, is_ours: bool) -> Library | bytes:
    """What to give `call_with`: the Library, or a pickle that holds the code of the hooks that workers cannot find."""
    # Threads need no pickle, and executors such as Dask's send code by themselves.
    if not library._hooks or not isinstance(executor, ProcessPoolExecutor):
        return library
    # By name, a hook keeps its worker's own globals. But a notebook's name may mean an older class in an older worker.
    names_hold = multiprocessing.get_start_method() == "fork" if is_ours else _main_is_a_script()
    if names_hold and _arrives_by_name(library, executor):
        return library
    try:
        return bytes(cloudpickle.dumps(library))
    except Exception as error:
        if not names_hold and _arrives_by_name(library, executor):
            return library
        error.add_note("the Library's hooks, and the globals that they use, must be picklable; or else pass threads")
        raise


def _main_is_a_script() -> bool:
    return hasattr(sys.modules["__main__"], "__file__")


def _arrives_by_name(library: Library, pool: Executor) -> bool:
    try:
        pickled = pickle.dumps(library)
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

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (cloudpickle.dumps(self.__cause__),)


def call_with(function: Callable[..., Result], packed: Library | bytes, *arguments: object) -> Result:
    """In a worker: calls `function(library, *arguments)`."""
    if isinstance(packed, Library):
        return function(packed, *arguments)
    try:
        return function(pickle.loads(packed), *arguments)
    except Exception as error:
        raise _CarriedError from error
