"""Doing independent pieces of work side by side."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from c45kb.values.errors import InputError

Piece = TypeVar("Piece")
MOST_TURNS = 16  # for each thread; more pieces than that go in batches


def thread_count(threads: int | None = None) -> int:
    """As asked, or else as the C45KB_THREADS variable says, or else one for each processor."""
    setting = str(threads or os.environ.get("C45KB_THREADS", ""))
    if setting and not (setting.isdecimal() and int(setting) > 0):
        raise InputError(f"The number of threads must be a positive integer, not {setting}.")
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(setting or available or 1)


def spread(threads: int, work: Callable[[Piece], None], pieces: Sequence[Piece]) -> None:
    if min(threads, len(pieces)) <= 1:
        for piece in pieces:
            work(piece)
        return
    from concurrent.futures import ThreadPoolExecutor

    size = 1 + len(pieces) // (MOST_TURNS * threads)
    batches = [pieces[start : start + size] for start in range(0, len(pieces), size)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(lambda batch: spread(1, work, batch), batches))
