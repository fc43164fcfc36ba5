"""From the nodes that the loops leave to a tidy tree."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45kb.learning.examples import Examples, numbers_of
from c45kb.values.model import GROUPS, LEAF, NO_BRANCH, THRESHOLD, TOLERANCE, Nodes, Tree, ranges
from c45kb.values.schema import Schema
from c45kb.values.threads import spread


def renumbered(nodes: Nodes) -> Nodes:
    """The nodes that the root reaches, numbered level by level."""
    nodes = nodes.take(np.concatenate(list(nodes.levels())))
    for array in (nodes.attribute, nodes.threshold, nodes.size, nodes.route):
        array[nodes.kind == LEAF] = 0
    nodes.first[:] = 1 + nodes.size.cumsum() - nodes.size
    return nodes


def lower_thresholds(nodes: Nodes, examples: Examples, tolerance: float, threads: int) -> None:
    """Moves each threshold down to the greatest value in the training set that does not exceed it."""
    tests = np.flatnonzero(nodes.kind == THRESHOLD)
    tests = tests[nodes.attribute[tests].argsort(kind="stable")]
    attributes, starts = np.unique(nodes.attribute[tests], return_index=True)
    groups = dict(zip(attributes.tolist(), np.split(tests, starts[1:]), strict=False))

    def lower(a: int) -> None:
        numbers, group = numbers_of(examples, a), groups[a]
        nodes.threshold[group] = numbers[numbers.searchsorted(nodes.threshold[group] + tolerance, "right") - 1]

    spread(threads, lower, list(groups))


def complete_groups(nodes: Nodes, schema: Schema) -> None:
    """Puts each value that is in no group into the heaviest, so that every declared value has a branch."""
    tests = np.flatnonzero(nodes.kind == GROUPS)
    if not len(tests):
        return
    children, parents = nodes.children_of(tests)
    by_weight = children[np.lexsort([-nodes.mass[children], parents])]
    heaviest = by_weight[nodes.size[tests].cumsum() - nodes.size[tests]] - nodes.first[tests]
    n_values = np.array([len(attribute.categories) for attribute in schema.attributes])[nodes.attribute[tests]]
    places = ranges(nodes.route[tests], n_values)
    nodes.routes[places] = np.where(nodes.routes[places] == NO_BRANCH, heaviest.repeat(n_values), nodes.routes[places])


def finished(tree: Tree) -> Tree:
    tree = labelled(tree)
    if (tree.nodes.kind == GROUPS).any():
        _drop_unreachable_values(tree)
    return tree


def labelled(tree: Tree) -> Tree:
    """The tree renumbered and labelled. An empty branch that has no counts gets its parent's."""
    nodes = renumbered(tree.nodes)
    tree = replace(tree, nodes=nodes)
    children, parents = nodes.children_of(np.arange(tree.n_nodes))
    empty = ~nodes.counts[children].any(axis=1)
    nodes.counts[children[empty]] = nodes.counts[parents[empty]]
    # A class that a leaf came with stays if it is among the heaviest, and always in a raw tree.
    own = nodes.counts[np.arange(tree.n_nodes), nodes.label]
    fits = tree.raw or own >= nodes.counts.max(axis=1) - TOLERANCE * nodes.counts.sum(axis=1)
    nodes.label[:] = np.where(
        (nodes.label >= 0) & (nodes.kind == LEAF) & fits, nodes.label, tree.heaviest(nodes.counts)
    )
    if tree.raw:
        nodes.counts[:], nodes.mass[:] = 0, 0
    return tree


def _drop_unreachable_values(tree: Tree) -> None:
    """Leaves out of each group the values that a test above has ruled out."""
    nodes = tree.nodes
    for node, path in tree.paths():
        if nodes.kind[node] == GROUPS and (above := path.get(int(nodes.attribute[node]))):
            routes, reachable = tree.routes(node), list(above.codes or ())
            kept = routes[reachable]
            if len(set(kept.tolist()) - {NO_BRANCH}) == nodes.size[node]:
                routes[:] = NO_BRANCH
                routes[reachable] = kept
