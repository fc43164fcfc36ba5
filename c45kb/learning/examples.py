"""A dataset in the form that the growth loop reads."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from c45kb.learning import jit
from c45kb.learning.jit import index, inline
from c45kb.learning.presets import Growth
from c45kb.values.dataset import Bools, Dataset, Floats, Ints

# An entry is one integer: the rank of an example's value, its reach, its class and its row. A scan of an attribute
# reads entries in order, and nothing else. The reach is how many ranks up the first value is that lies far enough
# away to cut between the two, or FAR if it is that many or more.
ROW_BITS, CLASS_BITS, REACH_BITS, RANK_BITS = 24, 10, 5, 24
REACH_SHIFT = ROW_BITS + CLASS_BITS
RANK_SHIFT = REACH_SHIFT + REACH_BITS
MISSING_RANK, FAR = (1 << RANK_BITS) - 1, (1 << REACH_BITS) - 1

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


@inline
def reach_of(entry: int) -> int:
    return (entry >> REACH_SHIFT) & FAR


class Examples(NamedTuple):
    cells: Floats
    codes: NDArray[np.uint32]  # of the discrete attributes; a missing value comes after the declared ones
    continuous: Bools
    slot: Ints  # an attribute's row in `codes` or, if it is continuous, in the orders
    n_values: Ints
    in_mean: Bools
    nlogn: Floats  # n * log2(n) for whole weights
    complete: bool


def entries_of(data: Dataset) -> Ints:
    return np.arange(len(data)) | (data.labels << ROW_BITS)


def weights_of(data: Dataset) -> Floats:
    return np.ones(len(data)) if data.weights is None else data.weights.copy()


def encode(data: Dataset, growth: Growth, compiled: bool, each: Callable[..., Iterable[Any]]) -> tuple[Examples, Ints]:
    """The examples, and their entries: in row order, then sorted by each continuous attribute."""
    attributes = data.schema.attributes
    continuous = np.array([attribute.continuous for attribute in attributes], bool)
    n_values = np.array([len(attribute.categories) for attribute in attributes], np.int64)
    slot = np.where(continuous, continuous.cumsum(), (~continuous).cumsum() - 1)
    lows = data.cells.min(axis=1)
    complete, entries = not np.isnan(lows).any(), entries_of(data)
    # Examples with missing values go down several branches. Room that is never written to costs nothing.
    orders = np.empty((1 + int(continuous.sum()), len(data) * (1 if complete else 3)), np.int64)
    orders[0, : len(data)] = entries
    codes = np.empty((int((~continuous).sum()), len(data)), np.uint32)

    def prepare(a: int) -> None:
        column = (
            np.fmin(data.cells[a], np.inf if continuous[a] else n_values[a]) if np.isnan(lows[a]) else data.cells[a]
        )
        if continuous[a]:
            rows = column.argsort()
            jit.loop(pack, compiled)(column.take(rows), entries.take(rows), growth.min_gap, orders[slot[a]])
        else:
            codes[slot[a]] = column

    list(each(prepare, range(len(attributes))))
    in_mean = continuous | (n_values < MANY_VALUES * len(data))
    if not (growth.release8 and in_mean.any()):
        in_mean[:] = True
    whole = np.arange(len(data) + 1.0)
    nlogn = whole * np.log2(np.maximum(whole, 1))
    return Examples(data.cells, codes, continuous, slot, n_values, in_mean, nlogn, complete), orders


def pack(values: Floats, entries: Ints, min_gap: float, order: Ints) -> None:
    """Adds ranks and reaches to entries that are sorted by value, with infinity for missing. It reuses `values`."""
    rank, previous = 0, values[0]
    for i in range(len(values)):
        rank += values[i] != previous
        values[index(rank)] = previous = values[i]
        order[i] = entries[i] | (MISSING_RANK if previous == math.inf else rank) << RANK_SHIFT
    beyond, n_ranks = 0, rank + 1
    for i in range(len(values)):
        rank = rank_of(order[i])
        if rank == MISSING_RANK:
            break
        while beyond < n_ranks and values[index(rank)] + min_gap >= values[index(beyond)]:
            beyond += 1
        order[i] |= min(beyond - rank, FAR) << REACH_SHIFT
