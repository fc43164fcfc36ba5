"""From the nodes that the loops leave to a tidy tree."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45kb.learning.examples import Examples, numbers_of
from c45kb.values import paging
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
        paging.release()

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
    kinds, attributes = tree.nodes.kind.tolist(), tree.nodes.attribute.tolist()
    stack: list[tuple[int, dict[int, list[int]]]] = [(0, {})]
    while stack:
        node, possible = stack.pop()
        children, a = tree.children(node), attributes[node]
        if kinds[node] == THRESHOLD:
            stack += [(child, possible) for child in children if kinds[child] != LEAF]
            continue
        routes, groups = tree.routes(node).tolist(), [list[int]() for _ in children]
        for code in possible.get(a, range(len(routes))):
            if routes[code] != NO_BRANCH:
                groups[routes[code]].append(code)
        if kinds[node] == GROUPS and a in possible and all(groups):
            tree.routes(node)[list(set(range(len(routes))).difference(possible[a]))] = NO_BRANCH
        stack += [
            (child, possible | {a: group})
            for child, group in zip(children, groups, strict=True)
            if kinds[child] != LEAF
        ]
