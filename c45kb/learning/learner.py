"""Learning a model from a dataset, and pruning one that exists."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

from c45kb.learning import jit, presets, pruning
from c45kb.learning.examples import pack, weights_of
from c45kb.learning.finishing import complete_groups, finished, labelled, lower_thresholds, renumbered
from c45kb.learning.grower import grow_nodes, thread_count
from c45kb.learning.growth import grow
from c45kb.learning.pruner import Pruner, collapsible
from c45kb.learning.sizing import drop_idle_splits, fit_budget
from c45kb.values import limits
from c45kb.values.dataset import Dataset
from c45kb.values.model import LEAF, AnyModel, Nodes, Tree
from c45kb.values.settings import Settings

SMOOTHING_EFFORT = 30  # times the work of one tree
COST_ROUNDS = 3


class Learner:
    """The stages of learning. The narrator of `steps` overrides them, to watch."""

    def __init__(self, data: Dataset, settings: Settings, threads: int | None = None) -> None:
        self.data = self.training = data = data.labelled()
        self.settings, self.threads = settings, thread_count(threads)
        limits.EXAMPLES.enforce(len(data), data.schema.name)
        self.plan = presets.plan_for(settings, len(data), len(data.cells), float(weights_of(data).sum()))
        self.growth, self.pruning = self.plan.growth, self.plan.pruning
        steps = 8 * data.cells.size * math.log2(len(data) + 1)
        loops: list[Any] = [
            grow,
            *[pack] * any(a.continuous for a in data.schema.attributes),
            *[pruning.prune] * bool(settings.prune),
        ]
        self.compiled = jit.worth_compiling(loops, steps, SMOOTHING_EFFORT if self.plan.copies else 1)

    def learn(self) -> AnyModel:
        nodes = self.grown()
        if self.growth.release8:
            lower_thresholds(nodes, self.data, self.growth.min_gap / 10)
        complete_groups(nodes, self.data.schema)
        self.simplify(nodes)
        tree = Tree(schema=self.data.schema, settings=self.settings, nodes=nodes)
        return self._rule_list(tree) if self.settings.algorithm == "rules" else self._finished_tree(tree)

    def grown(self) -> Nodes:
        if self.plan.copies:
            from c45kb.learning.smoothing import smoothed

            self.training = smoothed(self.data, self.plan.copies, self._committee_member)
        return self.grow()

    def grow(self) -> Nodes:
        return grow_nodes(self.training, self.growth, self.compiled, self.threads)

    def simplify(self, nodes: Nodes) -> None:
        if self.growth.release8:
            self.collapse(nodes)
        if self.settings.prune:
            self.pruning = _at_full_cost(nodes, self.plan, self.compiled)
            self.prune(Pruner(nodes, self.pruning, self.compiled, self.training if self.pruning.raising else None))

    def collapse(self, nodes: Nodes) -> None:
        nodes.kind[collapsible(nodes)[0]] = LEAF

    def prune(self, pruner: Pruner) -> None:
        pruner.finish(self.threads)

    def _committee_member(self, sample: Dataset) -> Tree:
        nodes = grow_nodes(sample, presets.committee_growth(len(sample)), self.compiled)
        nodes.kind[collapsible(nodes)[0]] = LEAF
        complete_groups(nodes, sample.schema)
        return labelled(Tree(schema=sample.schema, settings=self.settings, nodes=nodes))

    def _finished_tree(self, tree: Tree) -> Tree:
        if self.settings.max_leaves is not None:
            fit_budget(tree.nodes, self.settings.max_leaves, self.pruning)
        if self.plan.copies:  # the counts that users see are of real examples
            Pruner(tree.nodes, self.pruning._replace(raising=False, leaf_cost=0.0), self.compiled, self.data).finish()
        if self.growth.grouped:
            drop_idle_splits(tree)
        tree.counts[tree.mass == 0] = 0
        return finished(tree)

    def _rule_list(self, tree: Tree) -> AnyModel:
        from c45kb.learning.rule_lists import RuleSearch, counted

        drop_idle_splits(tree)
        tree, search = finished(tree), None
        if tree.n_nodes > 1:
            search = RuleSearch(tree, self.training, self.plan.condition_cost)
            search.run(self.plan.rule_cost.at, self.settings.max_leaves)
        return counted(search, tree, self.data)


def _at_full_cost(nodes: Nodes, plan: presets.Plan, compiled: bool) -> presets.Pruning:
    """The cost of a leaf depends on the size of the tree, and that on the cost. A few trials settle both."""
    shears = plan.pruning._replace(leaf_cost=plan.leaf_cost.fixed)
    for _ in range(COST_ROUNDS if plan.leaf_cost.shared else 0):
        nodes = renumbered(nodes)
        Pruner(nodes, shears._replace(raising=False), compiled, None).finish()
        shears = shears._replace(leaf_cost=plan.leaf_cost.at(nodes.count_leaves()))
    return shears


def learn(data: Dataset, settings: Settings, threads: int | None = None) -> AnyModel:
    return Learner(data, settings, threads).learn()


def prune(tree: Tree, data: Dataset, settings: Settings) -> Tree:
    """A new tree: this one with the examples sent down it, recounted and pruned."""
    data = data.labelled().matched_to(tree.schema)
    nodes = tree.nodes.take(np.arange(tree.n_nodes))
    new_classes = len(data.schema.classes) - len(tree.schema.classes)
    nodes = nodes._replace(counts=np.pad(nodes.counts, [(0, 0), (0, new_classes)]), routes=nodes.routes.copy())
    schema = replace(data.schema, name=tree.schema.name) if new_classes else tree.schema
    if not tree.raw:  # a raw tree's leaves keep their classes, and are judged by them
        nodes.label[:] = -1
    if tree.settings is not None:
        complete_groups(nodes, schema)
    plan = presets.plan_for(settings, len(data), len(data.cells), float(weights_of(data).sum()), smoothing=False)
    compiled = jit.worth_compiling([pruning.prune], 10 * len(data) * (1 + tree.depths.mean()))
    Pruner(nodes, plan.pruning._replace(leaf_cost=plan.leaf_cost.at(tree.n_rules)), compiled, data).finish()
    if settings.max_leaves is not None:
        fit_budget(nodes, settings.max_leaves, plan.pruning)
    pruned = replace(tree, schema=schema, nodes=nodes, settings=None if tree.raw else settings)
    if plan.growth.grouped:
        drop_idle_splits(pruned)
    elif not tree.raw:
        nodes.label[:] = np.where(tree.nodes.kind == nodes.kind, tree.nodes.label, -1)
    return finished(pruned)
