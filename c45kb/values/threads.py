"""Doing independent pieces of work side by side."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from c45kb.values.errors import InputError

Piece = TypeVar("Piece")
Result = TypeVar("Result")


def thread_count(threads: int | None = None) -> int:
    """As asked, or else as the C45KB_THREADS variable says, or else one for each processor."""
    setting = str(threads or os.environ.get("C45KB_THREADS", ""))
    if setting and not (setting.isdecimal() and int(setting) > 0):
        raise InputError(f"The number of threads must be a positive integer, not {setting}.")
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(setting or available or 1)


def spread(threads: int, work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    if min(threads, len(pieces)) <= 1:
        return list(map(work, pieces))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, pieces))
