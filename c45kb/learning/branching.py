"""Sending examples down the branches of a test."""

from __future__ import annotations

import math

from c45kb.learning.examples import class_of, row_of
from c45kb.learning.jit import index, inline
from c45kb.values.dataset import Floats, Ints
from c45kb.values.model import NO_BRANCH, THRESHOLD, Nodes

UNKNOWN = -2


@inline
def branch_of(nodes: Nodes, node: int, cell: float) -> int:
    """The branch that a value takes: its index, UNKNOWN if it is missing, or NO_BRANCH if it is unseen."""
    if math.isnan(cell):
        return UNKNOWN
    if nodes.kind[node] == THRESHOLD:
        return int(cell > nodes.threshold[node])
    return nodes.routes[nodes.route[node] + int(cell)] if cell >= 0 else NO_BRANCH


@inline
def count_branches(
    nodes: Nodes,
    node: int,
    cells: Floats,
    entries: Ints,
    weights: Floats,
    branches: Ints,
    table: Floats,
    shares: Floats,
) -> int:
    """Notes each example's branch, and fills a table of weights, branch by class. Returns how many have no branch.

    Those examples are shared among the branches in proportion to the known weight, or evenly if there is none.
    The table has one more row, for them.
    """
    size, column = nodes.size[node], cells[nodes.attribute[node]]
    for branch in range(size + 1):
        for c in range(table.shape[1]):
            table[branch, c] = 0.0
    n_unknown = 0
    for i in range(len(entries)):
        branch = branch_of(nodes, node, column[row_of(entries[i])])
        n_unknown += branch < 0
        branches[i] = branch = size if branch < 0 else branch
        table[index(branch), class_of(entries[i])] += weights[i]
    if n_unknown:
        known = 0.0
        for branch in range(size):
            shares[branch] = total(table[branch])
            known += shares[branch]
        for branch in range(size):
            shares[branch] = shares[branch] / known if known > 0 else 1 / size
            for c in range(table.shape[1]):
                table[branch, c] += shares[branch] * table[size, c]
    return n_unknown


@inline
def total(counts: Floats) -> float:
    weight = 0.0
    for c in range(len(counts)):
        weight += counts[c]
    return weight


@inline
def largest(counts: Floats) -> float:
    weight = 0.0
    for c in range(len(counts)):
        weight = max(weight, counts[c])
    return weight
