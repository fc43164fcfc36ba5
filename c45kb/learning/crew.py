"""Threads that share the growth of one tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import Protocol, Self, TypeVar

from c45kb.learning import jit

# Work between looks at whether a thread is idle: if one was at the last look, and if none was.
SHORT, LONG = jit.BUDGET // 16, jit.BUDGET // 2


class Job(Protocol):
    def advance(self, budget: int) -> bool: ...
    def hand_over(self) -> Self | None: ...
    def release(self) -> None: ...


J = TypeVar("J", bound=Job)


def finish_together(first: J, threads: int, watch: Callable[[Iterable[J]], None]) -> None:
    """While a thread is idle, a busy one hands it a subtree."""
    running: dict[Future[None], J] = {}
    stopped = False

    def some_idle() -> bool:
        return sum(not future.done() for future in list(running)) < threads

    def work(job: J) -> None:
        while job.advance(SHORT if some_idle() else LONG) and not stopped:
            if some_idle() and (other := job.hand_over()):
                running[pool.submit(work, other)] = other
        job.release()

    with ThreadPoolExecutor(threads) as pool:
        running[pool.submit(work, first)] = first
        try:
            while running:
                for future in wait(list(running), 0.1, FIRST_EXCEPTION).done:
                    del running[future]
                    future.result()
                watch(list(running.values()))
        finally:
            stopped = True
