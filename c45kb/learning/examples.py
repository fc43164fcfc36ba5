"""A dataset in the form that the growth loop reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from c45kb.learning.jit import inline
from c45kb.values.dataset import Bools, Dataset, Floats, Ints

# An entry is one integer: the rank of an example's value, then its class, then its row. A scan of an attribute
# reads entries in order, and nothing else.
ROW_BITS, CLASS_BITS, RANK_BITS = 26, 11, 26
RANK_SHIFT = ROW_BITS + CLASS_BITS
MISSING_RANK = (1 << RANK_BITS) - 1

Entries = TypeVar("Entries", int, Ints)

# Under Release 8, an attribute with this many values for each example stays out of the mean gain.
MANY_VALUES = 0.3


@inline
def row_of(entry: Entries) -> Entries:
    return entry & ((1 << ROW_BITS) - 1)


@inline
def class_of(entry: Entries) -> Entries:
    return (entry >> ROW_BITS) & ((1 << CLASS_BITS) - 1)


@inline
def rank_of(entry: Entries) -> Entries:
    return entry >> RANK_SHIFT


class Examples(NamedTuple):
    cells: Floats
    codes: NDArray[np.uint32]  # of the discrete attributes; a missing value comes after the declared ones
    continuous: Bools
    slot: Ints  # an attribute's row in `codes` or, if it is continuous, in the orders
    n_values: Ints
    window: Ints  # values whose ranks differ by this much are surely far enough apart to cut between
    in_mean: Bools
    nlogn: Floats  # n * log2(n) for whole weights
    complete: bool


def entries_of(data: Dataset) -> Ints:
    return np.arange(len(data)) | (data.labels << ROW_BITS)


def weights_of(data: Dataset) -> Floats:
    return np.ones(len(data)) if data.weights is None else data.weights.copy()


def encode(
    data: Dataset, min_gap: float, release8: bool, each: Callable[..., Iterable[Any]] = map
) -> tuple[Examples, Ints]:
    """The examples, and their entries: in row order, then sorted by each continuous attribute."""
    attributes = data.schema.attributes
    continuous = np.array([attribute.continuous for attribute in attributes], bool)
    n_values = np.array([len(attribute.categories) for attribute in attributes], np.int64)
    slot = np.where(continuous, continuous.cumsum(), (~continuous).cumsum() - 1)
    orders = np.empty((1 + int(continuous.sum()), len(data)), np.int64)
    orders[0] = entries_of(data)
    codes = np.empty((int((~continuous).sum()), len(data)), np.uint32)
    window = np.ones(len(attributes), np.int64)

    def prepare(a: int) -> bool:
        column = data.cells[a]
        complete = not np.isnan(column.min())
        if continuous[a]:
            window[a] = _sort(column if complete else np.fmin(column, np.inf), orders[0], orders[slot[a]], min_gap)
        else:
            codes[slot[a]] = column if complete else np.fmin(column, n_values[a])
        return complete

    complete = all(list(each(prepare, range(len(attributes)))))
    in_mean = continuous | (n_values < MANY_VALUES * len(data))
    if not (release8 and in_mean.any()):
        in_mean[:] = True
    whole = np.arange(len(data) + 1.0)
    nlogn = whole * np.log2(np.maximum(whole, 1))
    return Examples(data.cells, codes, continuous, slot, n_values, window, in_mean, nlogn, complete), orders


def _sort(column: Floats, entries: Ints, order: Ints, min_gap: float) -> int:
    """Fills `order` with the entries sorted by a column that has infinity for a gap, and returns its window."""
    rows = column.argsort()
    values = column.take(rows)
    n_known = int(values.searchsorted(np.inf))
    rises = values[1:] != values[:-1]
    order[0] = 0
    rises.cumsum(out=order[1:])
    order[n_known:] = MISSING_RANK
    order <<= RANK_SHIFT
    order |= entries.take(rows)
    window = 1
    if min_gap and n_known:
        distinct = values if rises.all() else np.concatenate([values[:1], values[1:][rises]])
        while window < len(distinct) and (distinct[:-window] + min_gap >= distinct[window:]).any():
            window *= 2
    return window
