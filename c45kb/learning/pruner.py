"""Running the pruning loop."""

from __future__ import annotations

import numpy as np

from c45kb.learning import jit
from c45kb.learning.examples import entries_of, weights_of
from c45kb.learning.presets import Pruning
from c45kb.learning.pruning import NODE, Shears, prune
from c45kb.learning.workspace import enlarged
from c45kb.values.dataset import Dataset, Floats, Ints
from c45kb.values.model import LEAF, Nodes

COLLAPSE_SLACK = 1e-3


class Pruner:
    """Prunes nodes in place. With data, it sends the examples down and recounts."""

    def __init__(self, nodes: Nodes, pruning: Pruning, compiled: bool, data: Dataset | None) -> None:
        self.nodes, self.pruning, self.compiled = nodes, pruning, compiled
        n_nodes, n_classes = nodes.counts.shape
        n, width = 0 if data is None else len(data), int(nodes.size.max()) + 1
        cells, entries, weights = np.zeros((0, 0)), np.zeros(0, np.int64), np.zeros(0)
        if data is not None:
            cells, entries, weights = data.cells, enlarged(entries_of(data), 8 * n), enlarged(weights_of(data), 8 * n)
            nodes.counts[0] = np.bincount(data.labels, weights[:n], n_classes)
            nodes.mass[0] = nodes.counts[0].sum()
        frames = np.zeros((n_nodes + 2, 5), np.int64)
        frames[0] = 0, 0, n, n, False
        rows = cells, entries, weights, np.empty(n, np.int64)
        by_branch = np.zeros((width, n_classes)), np.zeros(width), np.zeros(width, np.int64)
        by_node = np.zeros(n_nodes), np.zeros(n_nodes, np.int64)
        self.shears = Shears(*rows, *by_branch, *by_node, frames, np.array([int(nodes.kind[0] != LEAF)]), np.zeros(5))

    def advance(self, budget: int) -> bool:
        """Does about this much work, and says whether any is left."""
        run = jit.loop(prune, self.compiled)
        while (status := run(self.nodes, self.shears, self.pruning, budget)) == jit.NEEDS_ROWS:
            entries, weights = (enlarged(array, 2 * len(array)) for array in self.shears[1:3])
            self.shears = self.shears._replace(entries=entries, weights=weights)
        return status == jit.PAUSED

    def next_node(self) -> int:
        return int(self.shears.frames[max(self.shears.n_frames[0] - 1, 0), NODE])

    def finish(self) -> None:
        while self.advance(10 * jit.BUDGET):
            pass


def collapsible(nodes: Nodes) -> tuple[Ints, Floats, Floats]:
    """The subtrees that have no fewer training errors than a leaf, and each node's errors as a leaf and as it is."""
    as_leaf = nodes.mass - nodes.counts.max(axis=1)
    as_subtree = np.where(nodes.kind == LEAF, as_leaf, 0.0)
    for level in reversed(list(nodes.levels())):
        children, parents = nodes.children_of(level)
        np.add.at(as_subtree, parents, as_subtree[children])
    return np.flatnonzero((nodes.kind != LEAF) & (as_subtree >= as_leaf - COLLAPSE_SLACK)), as_leaf, as_subtree
