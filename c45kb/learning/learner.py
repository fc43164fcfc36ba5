"""Learning a model from a dataset, and pruning one that exists."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from c45kb.learning import jit
from c45kb.learning.finishing import complete_groups, finished, lower_thresholds
from c45kb.learning.grower import grow_nodes, thread_count
from c45kb.learning.growth import grow
from c45kb.learning.pruning import prune as pruning_loop
from c45kb.learning.presets import growth_for, pruning_for
from c45kb.learning.pruner import Pruner, collapsible
from c45kb.values import limits
from c45kb.values.dataset import Dataset
from c45kb.values.model import LEAF, AnyModel, Nodes, Tree
from c45kb.values.settings import Settings


class Learner:
    """The stages of learning. The narrator of `steps` overrides them, to watch."""

    def __init__(self, data: Dataset, settings: Settings, threads: int | None = None) -> None:
        self.data, self.settings, self.threads = data.labelled(), settings, thread_count(threads)
        limits.EXAMPLES.enforce(len(self.data), data.schema.name)
        self.growth, self.pruning = growth_for(settings), pruning_for(settings)
        self.compiled = jit.worth_compiling(grow, _growing_steps(self.data))

    def learn(self) -> AnyModel:
        nodes = self.grow()
        if self.growth.release8:
            lower_thresholds(nodes, self.data)
        complete_groups(nodes, self.data.schema)
        self.simplify(nodes)
        nodes.counts[nodes.mass == 0] = 0
        return finished(Tree(schema=self.data.schema, settings=self.settings, nodes=nodes))

    def grow(self) -> Nodes:
        return grow_nodes(self.data, self.growth, self.compiled, self.threads)

    def simplify(self, nodes: Nodes) -> None:
        if self.growth.release8:
            self.collapse(nodes)
        if self.settings.prune:
            self.prune(Pruner(nodes, self.pruning, self.compiled, self.data if self.pruning.raising else None))

    def collapse(self, nodes: Nodes) -> None:
        nodes.kind[collapsible(nodes)[0]] = LEAF

    def prune(self, pruner: Pruner) -> None:
        pruner.finish()


def _growing_steps(data: Dataset) -> float:
    return 8 * data.cells.size * math.log2(len(data) + 1)


def learn(data: Dataset, settings: Settings, threads: int | None = None) -> AnyModel:
    return Learner(data, settings, threads).learn()


def prune(tree: Tree, data: Dataset, settings: Settings) -> Tree:
    """A new tree: this one with the examples sent down it, recounted and pruned."""
    data = data.labelled().matched_to(tree.schema)
    nodes = tree.nodes.take(np.arange(tree.n_nodes))
    new_classes = len(data.schema.classes) - len(tree.schema.classes)
    nodes = nodes._replace(counts=np.pad(nodes.counts, [(0, 0), (0, new_classes)]), routes=nodes.routes.copy())
    schema = replace(data.schema, name=tree.schema.name) if new_classes else tree.schema
    labels = nodes.label.copy()
    if not tree.raw:
        nodes.label[:] = -1
    if tree.settings is not None:
        complete_groups(nodes, schema)
    Pruner(
        nodes, pruning_for(settings), jit.worth_compiling(pruning_loop, 10 * len(data) * (1 + tree.depths.mean())), data
    ).finish()
    if not tree.raw:
        nodes.label[:] = np.where(tree.nodes.kind == nodes.kind, labels, -1)
    return finished(replace(tree, schema=schema, nodes=nodes, settings=None if tree.raw else settings))
