"""Running the pruning loop."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

import numpy as np

from c45kb.learning import jit
from c45kb.learning.examples import entries_of, weights_of
from c45kb.learning.presets import Pruning
from c45kb.learning.pruning import END, NODE, START, Shears, prune
from c45kb.learning.workspace import enlarged
from c45kb.values.dataset import Dataset, Floats, Ints
from c45kb.values.model import LEAF, Nodes

COLLAPSE_SLACK = 1e-3
ROOM = 8  # times the examples, for the copies that go down the branches
THREADS_FROM, LEAST_PART = 20_000, 1_000  # examples
MOST_TOPS = 16  # nodes that are left to one thread


class Pruner:
    """Prunes nodes in place. With data, it sends the examples down and recounts."""

    def __init__(self, nodes: Nodes, pruning: Pruning, compiled: bool, data: Dataset | None) -> None:
        self.nodes, self.pruning, self.compiled = nodes, pruning, compiled
        cells, entries, weights = np.zeros((0, 0)), np.zeros(0, np.int64), np.zeros(0)
        if data is not None:
            cells, entries, weights = data.cells, entries_of(data), weights_of(data)
            nodes.counts[0] = np.bincount(data.labels, weights, nodes.counts.shape[1])
            nodes.mass[0] = nodes.counts[0].sum()
        self.cells, self.by_node = cells, (np.zeros(len(nodes.kind)), np.zeros(len(nodes.kind), np.int64))
        self.width = int(nodes.size.max()) + 1
        self._start_at(0, entries, weights)

    def _start_at(self, node: int, entries: Ints, weights: Floats) -> None:
        (n_nodes, n_classes), n, width = self.nodes.counts.shape, len(entries), self.width
        frames, n_frames = np.empty((n_nodes + 2, 5), np.int64), np.array([int(self.nodes.kind[node] != LEAF)])
        frames[0] = node, 0, n, n, False
        rows = self.cells, enlarged(entries, ROOM * n), enlarged(weights, ROOM * n), np.empty(n, np.int64)
        by_branch = np.zeros((width, n_classes)), np.zeros(width), np.zeros(width, np.int64)
        self.shears = Shears(*rows, *by_branch, *self.by_node, frames, n_frames, np.zeros(5))

    def advance(self, budget: int) -> bool:
        """Does about this much work, and says whether any is left."""
        run = jit.loop(prune, self.compiled)
        while (status := run(self.nodes, self.shears, self.pruning, budget)) == jit.NEEDS_ROWS:
            entries, weights = (enlarged(array, 2 * len(array)) for array in self.shears[1:3])
            self.shears = self.shears._replace(entries=entries, weights=weights)
        return status == jit.PAUSED

    def next_node(self) -> int:
        return int(self.shears.frames[max(self.shears.n_frames[0] - 1, 0), NODE])

    def finish(self, threads: int = 1) -> None:
        if threads > 1 and self.compiled and len(self.shears.branches) >= THREADS_FROM and self.shears.n_frames[0]:
            self._share_out(threads)
        while self.advance(10 * jit.BUDGET):
            pass

    def _share_out(self, threads: int) -> None:
        """Prunes the subtrees below the top of the tree side by side, and then the top, up to the root."""
        from concurrent.futures import ThreadPoolExecutor

        small = len(self.shears.branches) // (2 * threads)
        tops, subtrees = [self], list[Pruner]()
        for top in tops:
            for part in top._parts():
                (tops if len(part.shears.branches) > small and len(tops) < MOST_TOPS else subtrees).append(part)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(Pruner.finish, sorted(subtrees, key=lambda part: -len(part.shears.branches))))
        for top in reversed(tops[1:]):
            top.finish()

    def _parts(self) -> Iterator[Pruner]:
        """Recounts the first node's children, and gives each large subtree a pruner of its own."""
        self.advance(1)
        shears = self.shears
        frames = shears.frames[1 : shears.n_frames[0]]
        large = frames[:, END] - frames[:, START] >= LEAST_PART
        for node, start, end, *_ in frames[large].tolist():
            part = copy(self)
            part._start_at(node, shears.entries[start:end], shears.weights[start:end])
            yield part
        frames[: (~large).sum()], shears.n_frames[0] = frames[~large], 1 + (~large).sum()


def collapsible(nodes: Nodes) -> tuple[Ints, Floats, Floats]:
    """The subtrees that have no fewer training errors than a leaf, and each node's errors as a leaf and as it is."""
    as_leaf = nodes.mass - nodes.counts.max(axis=1)
    as_subtree = np.where(nodes.kind == LEAF, as_leaf, 0.0)
    for level in reversed(list(nodes.levels())):
        children, parents = nodes.children_of(level)
        np.add.at(as_subtree, parents, as_subtree[children])
    return np.flatnonzero((nodes.kind != LEAF) & (as_subtree >= as_leaf - COLLAPSE_SLACK)), as_leaf, as_subtree
