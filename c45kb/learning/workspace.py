"""The arrays in which one thread grows a tree."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from c45kb.learning.examples import Examples
from c45kb.values.dataset import Floats, Ints

# The columns of `Search.offers`. An attribute that offers no split has the gain NOT_OFFERED.
GAIN, SPLIT_INFORMATION, CUT, N_CUTS = range(4)
NOT_OFFERED = -1.0


class Visit(NamedTuple):
    """The node being split: where its examples are, their weight, and whether each weighs exactly 1."""

    start: int
    end: int
    n_classes: int
    weight: float
    whole: bool


class Search(NamedTuple):
    """What the split search reads and writes at a node."""

    weight_of: Floats  # by row
    classes: Ints  # those present at the node
    counts: Floats  # by class, as are the next five
    known: Floats
    low: Floats
    low_rows: Ints
    high_rows: Ints
    memo: Floats
    table: Floats  # value by class, with a last row for missing values; zero between uses
    seen: Ints  # the values present at the node
    marks: Floats  # by value
    group: Ints  # by value
    offers: Floats  # by attribute
    # Kept only if it has room. For each attribute, the gain of the cut after each example, or each value's group.
    record: Floats

    @staticmethod
    def sized_for(examples: Examples, n_classes: int) -> Search:
        n_attributes, n_rows = examples.cells.shape
        n_values = int(examples.n_values.max(initial=2)) + 1
        classes, low_rows, high_rows = np.zeros((3, n_classes), np.int64)
        counts, known, low = np.zeros((3, n_classes))
        seen, group = np.zeros((2, n_values), np.int64)
        by_class = classes, counts, known, low, low_rows, high_rows, np.zeros((3, n_classes))
        by_value = np.zeros((n_values, n_classes)), seen, np.zeros(n_values), group
        return Search(np.empty(n_rows), *by_class, *by_value, np.zeros((n_attributes, 4)), np.zeros((0, 0)))


class Rows(NamedTuple):
    """The examples of the nodes that wait to be split. Each node has the same stretch of every order."""

    orders: Ints
    weights: Floats  # beside `orders[0]`
    side: NDArray[np.uint8]  # by row
    spill: Ints
    spilt_weights: Floats


class Task(NamedTuple):
    """Children `low` to `high - 1` of a parent, whose examples are together from `start` to `end`."""

    parent: int
    low: int
    high: int
    start: int
    end: int
    free: int  # where the unused part of the orders begins
    depth: int


def enlarged(array: NDArray[Any], length: int, axis: int = 0) -> NDArray[Any]:
    """A longer copy. Memory that is never written to costs nothing."""
    shape = list(array.shape)
    shape[axis] = length
    longer = np.zeros(shape, array.dtype)
    longer[tuple(map(slice, array.shape))] = array
    return longer
