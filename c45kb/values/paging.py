"""Large arrays that live in temporary files, so that only the part in use is in memory.

A paged array is an ordinary array, and any code may use it. Code that takes it a piece at a time stays small.
"""

from __future__ import annotations

import math
import mmap
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import DTypeLike, NDArray

PAGED_FROM = 10_000_000  # numbers in a table; with fewer, the libraries take more memory than learning does
SMALLEST = 1 << 18  # cells of an array that is worth a file
PIECE = 1 << 20  # cells
WINDOWS = 16  # a window has this share of the examples, with all their attributes

_mappings = WeakValueDictionary[int, mmap.mmap]()


def empty(shape: tuple[int, ...], dtype: DTypeLike, paged: bool) -> NDArray[Any]:
    """A paged array is in a file that has no name. If it is small, or the disk has no room, it is in memory."""
    if paged and math.prod(shape) >= SMALLEST and hasattr(os, "posix_fallocate"):
        from tempfile import TemporaryFile

        size = math.prod(shape) * np.dtype(dtype).itemsize
        with suppress(OSError), TemporaryFile(dir=os.environ.get("TMPDIR", "/var/tmp")) as file:  # /tmp may be memory
            os.posix_fallocate(file.fileno(), 0, size)  # or a disk that fills later would kill the process
            mapping = mmap.mmap(file.fileno(), size)
            with suppress(AttributeError, OSError):  # where there are large pages, they come back much sooner
                mapping.madvise(mmap.MADV_HUGEPAGE)
            _mappings[id(mapping)] = mapping
            return np.ndarray(shape, dtype, mapping)
    return np.empty(shape, dtype)


def kept(array: NDArray[Any], paged: bool) -> NDArray[Any]:
    """The array itself, or a paged copy."""
    if not paged:
        return array
    copy = empty(array.shape, array.dtype, paged)
    copy[:] = array
    release()
    return copy


def is_paged(array: Any) -> bool:
    while isinstance(array, np.ndarray):
        array = array.base
    return id(array) in _mappings


def release() -> None:
    """Lets all that has been read or written of the paged arrays leave memory. It comes back when it is used."""
    for reference in _mappings.valuerefs():
        if (mapping := reference()) is not None:
            mapping.madvise(mmap.MADV_DONTNEED)


def pieces(array: NDArray[Any]) -> Iterator[slice]:
    """Slices that cover the first axis. Those of a paged array are small, and each is released after its turn."""
    size = max(PIECE * len(array) // max(array.size, 1) if is_paged(array) else len(array), 1)
    for start in range(0, len(array), size):
        yield slice(start, min(start + size, len(array)))
        release()


def columns(cells: NDArray[Any]) -> Iterator[NDArray[Any]]:
    return (column for piece in pieces(cells) for column in cells[piece])


def window_size(cells: NDArray[Any]) -> int:
    """How many examples may have all their cells in memory at once."""
    return cells.shape[1] // WINDOWS + 1 if is_paged(cells) else cells.shape[1]


def taken(cells: NDArray[Any], rows: NDArray[np.int64], paged: bool = False) -> NDArray[Any]:
    """The cells of these examples."""
    some = empty((len(cells), len(rows)), cells.dtype, paged)
    for piece in pieces(cells):
        cells[piece].take(rows, 1, some[piece], "wrap")  # the other modes are slower
    return some
