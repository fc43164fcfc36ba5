"""Threads that share the growth of one tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol, Self, TypeVar

from c45kb.learning import jit


class Job(Protocol):
    def advance(self, budget: int) -> bool: ...
    def hand_over(self) -> Self | None: ...
    def release(self) -> None: ...


J = TypeVar("J", bound=Job)


def finish_together(first: J, threads: int, watch: Callable[[Iterable[J]], None]) -> None:
    """While a thread is idle, a busy one hands it a subtree."""
    running: dict[Future[J | None], J] = {}
    stopped = False

    def work(job: J) -> J | None:
        while job.advance(jit.BUDGET // 8) and not stopped:
            if len(running) < threads and (other := job.hand_over()):
                return other
        return None

    with ThreadPoolExecutor(threads) as pool:
        running[pool.submit(work, first)] = first
        try:
            while running:
                for future in wait(running, 0.1, FIRST_COMPLETED).done:
                    job, other = running.pop(future), future.result()
                    if other is None:
                        job.release()
                    else:
                        running.update({pool.submit(work, each): each for each in (job, other)})
                watch(running.values())
        finally:
            stopped = True
