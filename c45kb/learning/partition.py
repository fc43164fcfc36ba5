"""Dividing a node's examples between its children, so that each order stays sorted.

The children are halved again and again, which serves two branches and ten thousand alike. The larger half keeps
its place and waits, so the orders and the stack need little more room however deep the tree is.
"""

from __future__ import annotations

from c45kb.learning.branching import branch_of
from c45kb.learning.examples import row_of
from c45kb.learning.jit import index, inline
from c45kb.learning.workspace import Rows, Task
from c45kb.values.dataset import Floats, Ints
from c45kb.values.model import Nodes

# `Nodes.size` of a leaf that has yet to be offered a split.
OPEN = -1
# The bits of `Rows.side`. An example whose value is missing has both.
LOW, HIGH = 1, 2
BOTH = LOW | HIGH


@inline
def open_span(nodes: Nodes, low: int, high: int) -> tuple[int, int]:
    """These children, without those at either end that are leaves for good."""
    while low < high and nodes.size[low] != OPEN:
        low += 1
    while low < high and nodes.size[high - 1] != OPEN:
        high -= 1
    return low, high


@inline
def divide(rows: Rows, nodes: Nodes, shares: Floats, cells: Floats, task: Task) -> tuple[Task, Task]:
    """Halves a task, and returns the larger half first. The examples of closed children are dropped."""
    middle = (task.low + task.high + 1) // 2
    n_low, n_high = _mark_sides(rows, nodes, cells, task, middle)
    swap = int(n_high > n_low)
    low_span, high_span = open_span(nodes, task.low, middle), open_span(nodes, middle, task.high)
    stay, leave = (high_span, low_span) if swap else (low_span, high_span)
    end, n_leaving = task.start + max(n_low, n_high), min(n_low, n_high)
    # With missing values the halves overlap, and the smaller no longer fits behind the larger.
    away = end if end + n_leaving <= task.end or task.end == task.free else task.free
    larger = Task(task.parent, stay[0], stay[1], task.start, end, task.free, task.depth)
    smaller = Task(
        task.parent, leave[0], leave[1], away, away + n_leaving, max(task.free, away + n_leaving), task.depth
    )
    _move_weights(rows, task, swap, away, _share(shares, larger), _share(shares, smaller))
    for k in range(len(rows.orders)):
        _sieve(rows, rows.orders[k, task.start : task.end], swap)
        moved = rows.orders[k, away : away + n_leaving]
        for i in range(len(moved)):
            moved[i] = rows.spill[i]
    return larger, smaller


@inline
def _share(shares: Floats, task: Task) -> float:
    """What is left of an example with a missing value, once a task is down to one child."""
    return shares[task.low] if task.high - task.low == 1 else 1.0


@inline
def _mark_sides(rows: Rows, nodes: Nodes, cells: Floats, task: Task, middle: int) -> tuple[int, int]:
    column, first = cells[nodes.attribute[task.parent]], nodes.first[task.parent]
    n_low = n_high = 0
    for entry in rows.orders[0, task.start : task.end]:
        branch = branch_of(nodes, task.parent, column[row_of(entry)])
        side = (LOW + (first + branch >= middle)) * (nodes.size[first + branch] == OPEN) if branch >= 0 else BOTH
        rows.side[row_of(entry)] = side
        n_low += side & LOW
        n_high += side >= HIGH
    return n_low, n_high if middle < task.high else 0


@inline
def _move_weights(rows: Rows, task: Task, swap: int, away: int, staying_share: float, leaving_share: float) -> None:
    entries, weights = rows.orders[0, task.start : task.end], rows.weights[task.start : task.end]
    n_staying = n_leaving = 0
    for i in range(len(entries)):
        side, weight = int(rows.side[row_of(entries[i])]), weights[i]
        weights[n_staying] = weight * (staying_share if side == BOTH else 1.0)
        rows.spilt_weights[n_leaving] = weight * (leaving_share if side == BOTH else 1.0)
        n_staying += (side >> swap) & 1
        n_leaving += (side >> (1 - swap)) & 1
    for i in range(n_leaving if task.high - task.low > 1 else 0):
        rows.weights[away + i] = rows.spilt_weights[i]


@inline
def _sieve(rows: Rows, order: Ints, swap: int) -> None:
    """Closes up the entries that stay, and spills those that leave. It writes both and branches on neither."""
    n_staying = n_leaving = 0
    for i in range(len(order)):
        entry = order[i]
        side = int(rows.side[row_of(entry)])
        order[index(n_staying)] = rows.spill[index(n_leaving)] = entry
        n_staying += (side >> swap) & 1
        n_leaving += (side >> (1 - swap)) & 1
