"""Plays a scene in real time, for `mindstack run --debug`."""

import contextlib
import math
import time
from typing import TextIO

from .._tools.debugging import Debugger
from .._tools.sandbox import Sandbox

# However long a scene's ticks are, the browser's requests are served this often, in seconds.
_LONGEST_SLEEP = 0.02
# A run that has fallen further behind than this, in seconds, does not hurry to catch up.
_LONGEST_LAG = 0.25


def play_live(run: Sandbox, seconds: float | None, port: int, out: TextIO) -> None:
    """Ctrl-C ends the run as its last tick would, so that its story is still told and its files are written."""
    ticks_left = math.inf if seconds is None else run._native.ticks_in(seconds)
    with Debugger(run.name, port=port) as debugger, contextlib.suppress(KeyboardInterrupt):
        print(f"Playing {run.name}. Open {debugger.address} to debug it; Ctrl-C ends.", file=out, flush=True)
        due = time.monotonic()
        while ticks_left > 0:
            goes_on, now = debugger.serve(run), time.monotonic()
            if goes_on and now >= due:
                run.step()
                ticks_left -= 1
                due = max(due + run.tick_length, now - _LONGEST_LAG)
            elif goes_on:
                time.sleep(min(due - now, _LONGEST_SLEEP))
            else:
                time.sleep(_LONGEST_SLEEP)
                due = now
