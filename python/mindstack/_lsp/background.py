"""Runs a long check in a second process, since lint holds the interpreter's lock and would hold up every answer."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")


def _end_with_the_server() -> None:
    """Editors often kill a server, which then cannot stop its worker."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _prepare_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


class Background:
    """The process starts with the first job, and again after it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], _Result]) -> _Result:
        try:
            return await self._start(job)
        except BrokenExecutor:
            self._pool = None
            return await self._start(job)

    def _start(self, job: Callable[[], _Result]) -> asyncio.Future[_Result]:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        return asyncio.wrap_future(self._pool.submit(job))
