"""The threads that run the networks, and what their caller can do while it waits for them."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")


def thread_count() -> int:
    """How many cores to use: REPORTGEN_THREADS, or else all of them up to eight."""
    asked = os.environ.get("REPORTGEN_THREADS", "")
    return max(1, int(asked)) if asked.isdecimal() else min(8, os.cpu_count() or 1)


class Workers(ThreadPoolExecutor):
    """A network needs no Python, so the time spent waiting for one is free for `chores`.

    A chore, such as an import, only saves time later: it may never be done.
    """

    def __init__(self) -> None:
        super().__init__(thread_count())
        self.chores: deque[Callable[[], object]] = deque()

    def wait_for(self, future: Future[Result]) -> Result:
        while self.chores and not future.done():
            with suppress(IndexError):  # another thread took the last one
                self.chores.popleft()()
        return future.result()
