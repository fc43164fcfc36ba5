"""The examples in the order of each continuous attribute that is not coded."""

from __future__ import annotations

import math

import numpy as np

from c45kb.learning import jit
from c45kb.learning.entries import FAR, MISSING_RANK, RANK_SHIFT, REACH_SHIFT, rank_of
from c45kb.learning.examples import Examples
from c45kb.learning.jit import index
from c45kb.values.dataset import Floats, Ints
from c45kb.values.threads import spread

SHARING_ROOM = 3  # times the examples, where those with missing values go down several branches


def sorted_orders(examples: Examples, entries: Ints, min_gap: float, compiled: bool, threads: int) -> Ints:
    """The entries by row, and then by each sorted attribute. Room that is never written to costs nothing."""
    orders = np.empty((examples.order[-1], len(entries) * (1 if examples.complete else SHARING_ROOM)), np.int64)
    orders[0, : len(entries)] = entries

    def sort(a: int) -> None:
        column = examples.cells[a] if examples.complete else jit.frozen(np.fmin(examples.cells[a], np.inf))
        jit.loop(pack, compiled)(
            column, entries, column.argsort(), min_gap, orders[examples.order[a]], np.empty_like(column)
        )

    spread(threads, sort, np.flatnonzero(np.diff(examples.order)).tolist())
    return orders


def pack(column: Floats, entries: Ints, rows: Ints, min_gap: float, order: Ints, values: Floats) -> None:
    """Lists these rows' entries with their ranks and reaches. A missing value is infinity here."""
    for i in range(len(rows)):
        values[i], order[i] = column[index(rows[i])], entries[index(rows[i])]
    rank, previous = 0, values[0]
    for i in range(len(rows)):
        rank += values[i] != previous
        values[index(rank)] = previous = values[i]
        order[i] |= (MISSING_RANK if previous == math.inf else rank) << RANK_SHIFT
    beyond, n_ranks = 0, rank + 1
    for i in range(len(rows)):
        rank = rank_of(order[i])
        if rank == MISSING_RANK:
            break
        while beyond < n_ranks and values[index(rank)] + min_gap >= values[index(beyond)]:
            beyond += 1
        order[i] |= min(beyond - rank, FAR) << REACH_SHIFT
