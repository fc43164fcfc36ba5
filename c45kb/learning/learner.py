"""Learning a model from a dataset, and pruning one that exists."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from c45kb.learning import jit
from c45kb.learning.finishing import complete_groups, finished, lower_thresholds, renumbered
from c45kb.learning.grower import grow_nodes, thread_count
from c45kb.learning.presets import growth_for, pruning_for
from c45kb.learning.pruner import Pruner, collapse
from c45kb.values import limits
from c45kb.values.dataset import Dataset
from c45kb.values.model import AnyModel, Tree
from c45kb.values.settings import Settings


def fitting_steps(data: Dataset) -> float:
    """About how many Python steps it takes to grow a tree."""
    return 8 * data.cells.size * math.log2(len(data) + 1)


def learn(data: Dataset, settings: Settings, threads: int | None = None, compiled: bool | None = None) -> AnyModel:
    data = data.labelled()
    limits.EXAMPLES.enforce(len(data), data.schema.name)
    compiled = jit.worth_compiling(fitting_steps(data)) if compiled is None else compiled
    growth, pruning = growth_for(settings), pruning_for(settings)
    nodes = grow_nodes(data, growth, compiled, thread_count(threads))
    if growth.release8:
        collapse(nodes)
        nodes = renumbered(nodes)
        lower_thresholds(nodes, data)
    complete_groups(nodes, data.schema)
    if settings.prune:
        Pruner(nodes, pruning, compiled, data if pruning.raising else None).finish()
    nodes.counts[nodes.mass == 0] = 0
    return finished(Tree(schema=data.schema, settings=settings, nodes=nodes))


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
    Pruner(nodes, pruning_for(settings), jit.worth_compiling(50 * len(data) * tree.depths.max()), data).finish()
    if not tree.raw:
        nodes.label[:] = np.where(tree.nodes.kind == nodes.kind, labels, -1)
    return finished(replace(tree, schema=schema, nodes=nodes, settings=None if tree.raw else settings))
