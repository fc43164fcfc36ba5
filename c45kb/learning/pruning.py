"""The pruning loop: bottom-up, each node stays, becomes a leaf, or gives way to its heaviest branch."""

from __future__ import annotations

import math
from typing import NamedTuple

from c45kb.learning.branching import branch_of, count_branches, largest, total
from c45kb.learning.estimates import estimated_errors
from c45kb.learning.examples import row_of
from c45kb.learning.jit import DONE, NEEDS_ROWS, PAUSED, inline, step
from c45kb.learning.presets import RELEASE8_TOLERANCE, Pruning
from c45kb.values.dataset import Floats, Ints
from c45kb.values.model import LEAF, TOLERANCE, Nodes

KEPT, MADE_LEAF, RAISED, TOO_LIGHT = range(4)
# The columns of `Shears.frames`: a node, where its examples are, and whether its children are done.
NODE, START, END, FREE, EXPANDED = range(5)
NO_ROOM = -1


class Shears(NamedTuple):
    """The pruning loop's memory. With no entries it goes by the counts that the tree has."""

    cells: Floats
    entries: Ints
    weights: Floats
    branches: Ints  # by place among a node's examples
    table: Floats  # branch by class
    shares: Floats  # by branch
    cursors: Ints  # by branch
    estimates: Floats  # by node
    shared: Ints  # by node: whether some example below it is shared among branches
    frames: Ints
    n_frames: Ints
    decision: Floats  # the last: node, estimates as a leaf, as a subtree and as its heaviest branch, outcome


def prune(nodes: Nodes, shears: Shears, pruning: Pruning, budget: int) -> int:
    """Prunes until the root is decided, the budget is spent, or there is no room for a node's examples."""
    while shears.n_frames[0] > 0:
        if budget <= 0:
            return PAUSED
        top = shears.n_frames[0] - 1
        frame = shears.frames[top]
        budget -= 10 * (1 + frame[END] - frame[START])
        n_frames = _decide(nodes, shears, pruning, top) if frame[EXPANDED] else _expand(nodes, shears, pruning, top)
        if n_frames == NO_ROOM:
            return NEEDS_ROWS
        shears.n_frames[0] = n_frames
    return DONE


@inline
def _expand(nodes: Nodes, shears: Shears, pruning: Pruning, top: int) -> int:
    """Recounts a node's children, and puts those that are subtrees on the stack."""
    node = shears.frames[top, NODE]
    first, n_frames = nodes.first[node], top + 1
    if len(shears.entries):
        n_frames, shears.shared[node] = _send_down(nodes, shears, top, n_frames)
        if n_frames == NO_ROOM:
            return NO_ROOM
    for branch in range(nodes.size[node] - 1, -1, -1):
        child = first + branch
        if len(shears.entries):
            nodes.mass[child] = total(shears.table[branch])
            for c in range(shears.table.shape[1] if nodes.mass[child] > 0 else 0):
                nodes.counts[child, c] = shears.table[branch, c]
        elif nodes.kind[child] != LEAF:
            n_frames = _push(shears, n_frames, child, 0, 0)
        shears.estimates[child] = _as_leaf(nodes.counts[child], nodes.mass[child], nodes.label[child], pruning)
    shears.frames[top, EXPANDED] = True
    return n_frames


@inline
def _decide(nodes: Nodes, shears: Shears, pruning: Pruning, top: int) -> int:
    node = shears.frames[top, NODE]
    heaviest, subtree, branch = nodes.first[node], 0.0, math.inf
    for child in range(nodes.first[node], nodes.first[node] + nodes.size[node]):
        subtree += shears.estimates[child]
        shears.shared[node] |= shears.shared[child] if nodes.kind[child] != LEAF else 0
        heaviest = child if nodes.mass[child] > nodes.mass[heaviest] - RELEASE8_TOLERANCE else heaviest
    leaf = _as_leaf(nodes.counts[node], nodes.mass[node], -1, pruning)
    slack = pruning.slack + TOLERANCE * nodes.mass[node]
    if pruning.raising and nodes.kind[heaviest] != LEAF:
        branch = _if_raised(nodes, shears, pruning, top, heaviest)
        if branch == NO_ROOM:
            return NO_ROOM
    if nodes.mass[node] < pruning.min_population:
        outcome = TOO_LIGHT
    elif leaf <= min(subtree, branch) + slack:
        outcome = MADE_LEAF
    else:
        outcome = RAISED if branch <= subtree + slack else KEPT
    log = shears.decision
    log[0], log[1], log[2], log[3], log[4] = node, leaf, subtree, branch, outcome
    if outcome == RAISED:
        _take_test(nodes, node, heaviest)
        shears.frames[top, EXPANDED] = False
        return top + 1
    if outcome != KEPT:
        nodes.kind[node], nodes.label[node] = LEAF, -1
    shears.estimates[node] = subtree if outcome == KEPT else leaf
    return top


@inline
def _take_test(nodes: Nodes, node: int, child: int) -> None:
    nodes.kind[node], nodes.attribute[node] = nodes.kind[child], nodes.attribute[child]
    nodes.threshold[node], nodes.route[node] = nodes.threshold[child], nodes.route[child]
    nodes.first[node], nodes.size[node] = nodes.first[child], nodes.size[child]


@inline
def _as_leaf(counts: Floats, mass: float, label: int, pruning: Pruning) -> float:
    """The estimate for a leaf of the given class, or of the heaviest."""
    return estimated_errors(max(mass - (counts[label] if label >= 0 else largest(counts)), 0.0), mass, pruning)


@inline
def _if_raised(nodes: Nodes, shears: Shears, pruning: Pruning, top: int, child: int) -> float:
    """The estimate for a child's subtree, given all the examples of the node in frame `top`.

    Unless missing values are involved, whose shares would change, only the other children's examples need be sent.
    """
    node, start, end, free, _ = shears.frames[top]
    adding = not shears.shared[node]
    if adding and free + end - start > len(shears.entries):
        return NO_ROOM
    while True:
        n_frames, estimate = _push(shears, top + 1, child, start, end), 0.0
        shears.frames[top + 1, FREE] = free
        if adding:
            _push(shears, top + 1, child, free, _copy_others(nodes, shears, top, child))
        while n_frames > top + 1:
            below = shears.frames[n_frames - 1, NODE]
            n_frames, n_unknown = _send_down(nodes, shears, n_frames - 1, n_frames - 1)
            if n_frames == NO_ROOM:
                return NO_ROOM
            if adding and n_unknown:
                break
            estimate += _settled(nodes, shears, pruning, below, adding)
        else:
            return estimate
        adding = False


@inline
def _copy_others(nodes: Nodes, shears: Shears, top: int, child: int) -> int:
    """Copies the examples that do not go to this child to the free room, and returns where they end."""
    node, start, end, free, _ = shears.frames[top]
    column, entries, weights = shears.cells[nodes.attribute[node]], shears.entries[start:end], shears.weights[start:end]
    for i in range(len(entries)):
        shears.entries[free], shears.weights[free] = entries[i], weights[i]
        free += nodes.first[node] + branch_of(nodes, node, column[row_of(entries[i])]) != child
    return free


@inline
def _settled(nodes: Nodes, shears: Shears, pruning: Pruning, node: int, adding: bool) -> float:
    """The estimates of a node's children that need no further visit, by `shears.table`."""
    estimate = 0.0
    for branch in range(nodes.size[node]):
        child, counts = nodes.first[node] + branch, shears.table[branch]
        if total(counts) == 0:
            estimate += shears.estimates[child] if adding else 0.0
        elif nodes.kind[child] == LEAF:
            for c in range(len(counts) if adding and nodes.mass[child] > 0 else 0):
                counts[c] += nodes.counts[child, c]
            estimate += _as_leaf(counts, total(counts), -1, pruning)
    return estimate


@step
def _send_down(nodes: Nodes, shears: Shears, top: int, n_frames: int) -> tuple[int, int]:
    """Fills `shears.table` for the node in a frame, and pushes a frame with its examples for each subtree.

    Returns the number of frames, and of examples that have no branch.
    """
    node, start, end, free, _ = shears.frames[top]
    entries, weights, cursors, size = (
        shears.entries[start:end],
        shears.weights[start:end],
        shears.cursors,
        nodes.size[node],
    )
    n_unknown = count_branches(
        nodes, node, shears.cells, entries, weights, shears.branches, shears.table, shears.shares
    )
    for branch in range(size + 1):
        cursors[branch] = 0
    for i in range(len(entries)):
        cursors[shears.branches[i]] += 1
    # The examples of leaves are not needed again. They are written over one another, at `free`.
    lowest, needed = n_frames, free + 1
    for turn in range(size + 1):
        branch = (2 * size - turn) % (size + 1)  # the first child goes on top, and then those with no branch
        wanted = branch == size or (nodes.kind[nodes.first[node] + branch] != LEAF and total(shears.table[branch]) > 0)
        n = cursors[branch] + (n_unknown if branch < size else 0)
        cursors[branch] = 2 * needed + 1 if wanted else 2 * free
        if wanted and branch < size:
            n_frames = _push(shears, n_frames, nodes.first[node] + branch, needed, needed + n)
        needed += n if wanted else 0
    if needed > len(shears.entries):
        return NO_ROOM, n_unknown
    for i in range(len(entries) if n_frames > lowest else 0):
        cursor = cursors[shears.branches[i]]  # twice the place, plus the step
        shears.entries[cursor >> 1], shears.weights[cursor >> 1] = entries[i], weights[i]
        cursors[shears.branches[i]] = cursor + 2 * (cursor & 1)
    for frame in range(lowest, n_frames):
        _share_unknown(shears, shears.frames[frame], nodes.first[node], needed - n_unknown, n_unknown)
    return n_frames, n_unknown


@inline
def _share_unknown(shears: Shears, frame: Ints, first: int, source: int, n: int) -> None:
    """Ends a child's examples with its share of those that have no branch."""
    share, start = shears.shares[frame[NODE] - first], frame[END] - n
    for i in range(n):
        shears.entries[start + i], shears.weights[start + i] = (
            shears.entries[source + i],
            share * shears.weights[source + i],
        )


@inline
def _push(shears: Shears, n_frames: int, node: int, start: int, end: int) -> int:
    frame = shears.frames[n_frames]
    frame[NODE], frame[START], frame[END], frame[FREE], frame[EXPANDED] = node, start, end, end, False
    return n_frames + 1
