"""Ends the Worlds that have Python hooks when the program ends, while their hooks can still import and use modules."""

import atexit
import itertools
import sys
import weakref

from .owner import Facade

_worlds: weakref.WeakValueDictionary[int, Facade] = weakref.WeakValueDictionary()
_numbers = itertools.count()


def end_at_exit(world: Facade) -> None:
    _worlds[next(_numbers)] = world


class _Closer:
    """Acts when `atexit` lets go of it, after every function there, so that those still have their Worlds."""

    # `atexit` also lets go of them without calling any, in a child of multiprocessing.
    is_exiting = False

    def __call__(self) -> None:
        self.is_exiting = True

    def __del__(self) -> None:
        if not self.is_exiting:
            return
        # This list is made in one step, though daemon threads may be adding Worlds.
        for reference in reversed(_worlds.valuerefs()):
            if (world := reference()) is not None and world._owner.native.runs_python:
                try:
                    world._owner.native.close_at_exit(world)
                except Exception as error:
                    sys.excepthook(type(error), error, error.__traceback__)


atexit.register(_Closer())
