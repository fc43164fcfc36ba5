"""The class, and the class distribution, that a model gives each case."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from c45kb.learning import jit
from c45kb.learning.branching import UNKNOWN, branch_of, total
from c45kb.learning.jit import index, inline
from c45kb.values.dataset import Bools, Floats, Ints
from c45kb.values.errors import DomainError, InputError
from c45kb.values.model import LEAF, THRESHOLD, AnyModel, Condition, Nodes, RuleList, Tree
from c45kb.values.recursion import Recursive, unwind

LANES = 1024  # cases that descend together, a level at a time, so that no step waits for the one before it
STRIDE = 4  # levels between looks at which cases have stopped
FEW_ATTRIBUTES, CACHE_LINE = 50, 8
BATCH = 1 << 16  # cases between chances for Ctrl-C


class Answers(NamedTuple):
    """For each case, where it stopped; for those that stopped at a missing value, the mixture below."""

    stops: Ints
    mixed: Ints
    mixtures: Floats


def predict(model: AnyModel, cells: Floats) -> Ints:
    """The index of each case's class."""
    if isinstance(model, RuleList):
        return np.array([rule.label for rule in model.rules])[first_matches(model, cells)]
    if model.raw:
        return np.array([unwind(_vote(model, case, 0)) for case in cells.T.tolist()], np.int64)
    answers = walk(model, cells)
    labels = model.nodes.label[answers.stops]
    labels[answers.mixed] = model.heaviest(answers.mixtures)
    return labels


def distributions(model: AnyModel, cells: Floats) -> Floats:
    """Each case's probability of each class."""
    if model.raw:
        raise InputError("A raw tree has no counts, so it gives no probabilities.")
    if isinstance(model, RuleList):
        counts = model.counts[first_matches(model, cells)]
    else:
        answers = walk(model, cells)
        counts = model.counts[answers.stops]
        counts[answers.mixed] = answers.mixtures
    return counts / counts.sum(axis=1, keepdims=True)


def walk(tree: Tree, cells: Floats) -> Answers:
    nodes, n = tree.nodes, cells.shape[1]
    depth = 2 * math.log2(tree.n_nodes + 1)
    stops, lanes = np.zeros(n, np.int64), np.zeros((3, LANES), np.int64)
    descend = jit.loop(_descend, jit.worth_compiling([_descend], 3 * n * depth))
    for start in range(0, n if tree.n_nodes > 1 else 0, BATCH):
        descend(nodes, cells, stops, lanes, start, min(start + BATCH, n))
    inner = np.flatnonzero(nodes.kind[stops] != LEAF)
    mixed = inner[np.isnan(cells[nodes.attribute[stops[inner]], inner])]
    mixtures = np.zeros((len(mixed), nodes.counts.shape[1]))
    if len(mixed):
        mix = jit.loop(_mix, jit.worth_compiling([_mix], 5 * len(mixed) * min(tree.n_nodes, 5 * depth)))
        stack, shares = np.empty(tree.n_nodes, np.int64), np.empty(tree.n_nodes)
        for start in range(0, len(mixed), batch := 1 + 100 * BATCH // tree.n_nodes):
            mix(nodes, cells, stops, mixed[start : start + batch], mixtures[start : start + batch], stack, shares)
    return Answers(stops, mixed, mixtures)


def _descend(nodes: Nodes, cells: Floats, stops: Ints, lanes: Ints, start: int, end: int) -> None:
    """Takes each case down to a leaf, or to a test that its value does not pass through."""
    cases, places, before = lanes[0], lanes[1], lanes[2]
    for block in range(start, end, len(cases)):
        n_lanes = min(len(cases), end - block)
        for lane in range(n_lanes):
            cases[lane], places[lane] = block + lane, 0
        # Reading each column once, in order, brings the block into the cache sooner than the walk would.
        for a in range(len(cells) if len(cells) <= FEW_ATTRIBUTES and cells.strides[1] == cells.itemsize else 0):
            for lane in range(0, n_lanes, CACHE_LINE):
                before[lane] = cells[a, index(block + lane)] > 0
        while n_lanes:
            for _ in range(STRIDE):
                for lane in range(n_lanes):
                    before[lane] = node = index(places[lane])
                    places[lane] = _next_node(nodes, node, cells[index(nodes.attribute[node]), index(cases[lane])])
            going = 0
            for lane in range(n_lanes):
                case, node = cases[lane], places[lane]
                stops[index(case)], cases[index(going)], places[index(going)] = node, case, node
                going += node != before[lane]
            n_lanes = going


@inline
def _next_node(nodes: Nodes, node: int, cell: float) -> int:
    """The child that a value leads to, or the node itself. LEAF is 0 and THRESHOLD 1, so these need no branch."""
    if nodes.kind[node] > THRESHOLD or math.isnan(cell):
        branch = branch_of(nodes, node, cell)
        return nodes.first[node] + branch if branch >= 0 else node
    return node + nodes.kind[node] * (nodes.first[node] + (cell > nodes.threshold[node]) - node)


def _mix(nodes: Nodes, cells: Floats, stops: Ints, cases: Ints, mixtures: Floats, stack: Ints, shares: Floats) -> None:
    """Adds up the distributions below each case's stop, in proportion to the masses of the branches."""
    for i in range(len(cases)):
        stack[0], shares[0], height = stops[cases[i]], 1.0, 1
        while height:
            height -= 1
            node, share = stack[height], shares[height]
            pushed = push_branches(nodes, node, cells, cases[i], share, stack[height:], shares[height:])
            height += pushed
            if not pushed:
                scale = share / total(nodes.counts[node])
                for c in range(mixtures.shape[1]):
                    mixtures[i, c] += scale * nodes.counts[node, c]


@inline
def push_branches(nodes: Nodes, node: int, cells: Floats, case: int, share: float, stack: Ints, shares: Floats) -> int:
    """Lists the children that a case goes on to, with its share in each. With none, the node's own counts decide."""
    if nodes.kind[node] == LEAF:
        return 0
    first, branch = nodes.first[node], branch_of(nodes, node, cells[nodes.attribute[node], case])
    if branch != UNKNOWN:
        stack[0], shares[0] = first + branch, share
        return int(branch >= 0)
    mass, pushed = total(nodes.mass[first : first + nodes.size[node]]), 0
    for child in range(first, first + nodes.size[node]):
        if nodes.mass[child] > 0:
            stack[pushed], shares[pushed] = child, share * nodes.mass[child] / mass
            pushed += 1
    return pushed


def reached(tree: Tree, case: list[float]) -> dict[int, float]:
    """The share of one case at each node that it comes to. In a raw tree, the branches share evenly."""
    nodes = tree.nodes._replace(mass=np.ones(tree.n_nodes)) if tree.raw else tree.nodes
    cells, children, shares = (
        np.array([case]).T,
        np.zeros(nodes.size.max() + 1, np.int64),
        np.zeros(nodes.size.max() + 1),
    )
    found = [(0, 1.0)]
    for node, share in found:
        n = push_branches(nodes, node, cells, 0, share, children, shares)
        found += zip(children[:n].tolist(), shares[:n].tolist(), strict=True)
    return dict(found)


def _vote(tree: Tree, case: list[float], node: int) -> Recursive[int]:
    """A raw tree's class. At a missing value each branch has one vote."""
    nodes = tree.nodes
    if nodes.kind[node] == LEAF:
        return int(nodes.label[node])
    branch = branch_of(nodes, node, case[nodes.attribute[node]])
    if branch >= 0:
        return (yield _vote(tree, case, nodes.first[node] + branch))
    if branch != UNKNOWN:
        name = tree.schema.attributes[nodes.attribute[node]].label
        raise DomainError(f"The raw tree has no branch for this value of {name}, and no counts to fall back on.")
    votes = Counter[int]()
    for child in tree.children(node):
        votes[(yield _vote(tree, case, child))] += 1
    return max(tree.precedence.tolist(), key=votes.__getitem__)


def holds(condition: Condition, column: Floats) -> Bools:
    """Which values meet a condition. A missing one never does."""
    if condition.codes is None:
        return (column > condition.low) & (column <= condition.high)
    return column == condition.codes[0] if len(condition.codes) == 1 else np.isin(column, condition.codes)


def first_matches(model: RuleList, cells: Floats) -> Ints:
    """The first rule that each case matches."""
    matches, undecided = np.full(cells.shape[1], model.n_rules - 1), np.arange(cells.shape[1])
    for rule in model.rules[:-1]:
        cases = undecided
        for condition in rule.conditions:
            cases = cases[holds(condition, cells[condition.attribute].take(cases))]
        if len(cases):
            matches[cases] = rule.node
            undecided = undecided[matches[undecided] != rule.node]
    return matches
