"""Running the growth loop: its memory, its progress, and its threads."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from c45kb.learning import jit
from c45kb.learning.examples import Examples, encode, weights_of
from c45kb.learning.growth import N_NODES, N_ROUTES, N_TASKS, READY, Seedling, grow, may_split
from c45kb.learning.partition import OPEN
from c45kb.learning.presets import Growth
from c45kb.learning.workspace import Rows, Search, Task, enlarged
from c45kb.values import limits
from c45kb.values.dataset import Dataset, Floats, Ints
from c45kb.values.errors import InputError, notes
from c45kb.values.model import GROUPS, LEAF, Nodes
from c45kb.values.progress import progress

THREADS_FROM = 200_000  # cells; a smaller job is over before threads would help
SHARE_FROM = 20_000  # cells of a node that is worth handing to another thread
SLOW = 5.0  # seconds


@dataclass
class Grower:
    """One thread's part of a tree. Other growers may take over subtrees of it."""

    examples: Examples
    growth: Growth
    search: Search
    rows: Rows
    tree: Seedling
    compiled: bool
    grafts: list[tuple[int, Grower]] = field(default_factory=list)

    @staticmethod
    def start(
        examples: Examples, growth: Growth, orders: Ints, weights: Floats, counts: Floats, task: Task, compiled: bool
    ) -> Grower:
        search = Search.sized_for(examples, len(counts))
        n, width = task.end - task.start, len(search.table)
        rows = Rows(orders, weights, np.zeros(examples.cells.shape[1], np.uint8), np.empty(n + 1, int), np.empty(n + 1))
        capacity = 2 * width + min(n, 1 << 20) // 4
        nodes = Nodes.leaves(capacity, len(counts), np.arange(2 * width))
        nodes.counts[0], nodes.mass[0] = counts, counts.sum()
        tasks = np.zeros((16, len(task)), np.int64)
        tasks[0] = task._replace(low=0, high=1)
        used = np.array([1, width, may_split(counts, task.depth, growth)], np.int64)
        return Grower(examples, growth, search, rows, Seedling(nodes, np.zeros(capacity), tasks, used), compiled)

    @staticmethod
    def at_root(data: Dataset, growth: Growth, compiled: bool, each: Callable[..., Iterable[Any]] = map) -> Grower:
        examples, orders = encode(data, growth, compiled, each)
        weights = weights_of(data)
        counts = np.bincount(data.labels, weights, len(data.schema.classes)).astype(float)
        task = Task(READY, 0, 1, 0, len(data), len(data), 0)
        return Grower.start(examples, growth, orders, enlarged(weights, orders.shape[1]), counts, task, compiled)

    def advance(self, budget: int) -> bool:
        """Does about this much work, and says whether any is left."""
        run = jit.loop(grow, self.compiled)
        while (status := run(self.examples, self.search, self.growth, self.rows, self.tree, budget)) > jit.PAUSED:
            self._make_room(status)
        return status == jit.PAUSED

    def _make_room(self, shortage: int) -> None:
        nodes, shares, tasks, used = self.tree
        if shortage == jit.NEEDS_NODES:
            check_size(int(used[N_NODES]), nodes.counts.shape[1])
            nodes = Nodes._make([*(enlarged(array, 2 * len(shares)) for array in nodes[:-1]), nodes.routes])
            shares = enlarged(shares, 2 * len(shares))
        elif shortage == jit.NEEDS_ROUTES:
            nodes = nodes._replace(routes=enlarged(nodes.routes, 2 * len(nodes.routes)))
        elif shortage == jit.NEEDS_STACK:
            tasks = enlarged(tasks, 2 * len(tasks))
        else:
            room = 2 * len(self.rows.weights)
            orders, weights = enlarged(self.rows.orders, room, axis=1), enlarged(self.rows.weights, room)
            self.rows = self.rows._replace(orders=orders, weights=weights)
        self.tree = Seedling(nodes, shares, tasks, used)

    def waiting(self) -> list[Task]:
        return [Task(*task) for task in self.tree.tasks[: self.tree.used[N_TASKS]].tolist()]

    def next_task(self) -> Task | None:
        n_tasks = self.tree.used[N_TASKS]
        return Task(*self.tree.tasks[n_tasks - 1].tolist()) if n_tasks else None

    def unsettled(self) -> float:
        """The weight that has not yet reached a leaf."""
        nodes = self.tree.nodes
        return sum(nodes.mass[t.low : t.high][nodes.size[t.low : t.high] == OPEN].sum() for t in self.waiting())

    def hand_over(self) -> Grower | None:
        """A new grower for the largest node that waits, if that leaves this one something to do."""
        tasks = self.waiting()
        ready = [task for task in tasks[:-1] if task.parent == READY]
        task = max(ready, key=lambda task: task.end - task.start, default=None)
        if task is None or (task.end - task.start) * len(self.search.offers) < SHARE_FROM:
            return None
        tasks.remove(task)
        self.tree.tasks[: len(tasks)], self.tree.used[N_TASKS] = tasks, len(tasks)
        node, orders, weights = task.low, self.rows.orders, self.rows.weights
        self.tree.nodes.size[node] = 0
        if not self.examples.complete:  # with complete data, each task stays inside its own stretch
            stretch, n = slice(task.start, task.end), task.end - task.start
            orders, weights = enlarged(orders[:, stretch], 3 * n, axis=1), enlarged(weights[stretch], 3 * n)
            task = task._replace(start=0, end=n, free=n)
        counts = self.tree.nodes.counts[node]
        other = Grower.start(self.examples, self.growth, orders, weights, counts, task, self.compiled)
        self.grafts.append((node, other))
        return other

    def release(self) -> None:
        """Frees what only growing needs."""
        del self.rows, self.search

    def nodes(self) -> Nodes:
        """The whole tree, with the subtrees that others grew. Children come after their parents."""
        growers: list[tuple[int, Grower]] = [(0, self)]
        parts, n_nodes, n_routes = [], 0, 0
        for _, grower in growers:
            used = grower.tree.used
            part = grower.tree.nodes.take(np.arange(used[N_NODES]))
            part.first[:] += n_nodes
            part.route[part.kind == GROUPS] += n_routes
            parts.append(part._replace(routes=part.routes[: used[N_ROUTES]]))
            growers += [(node + n_nodes, other) for node, other in grower.grafts]
            n_nodes, n_routes = n_nodes + used[N_NODES], n_routes + used[N_ROUTES]
        nodes = Nodes._make(np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        stocks = [node for node, _ in growers]
        roots = np.cumsum([0, *(len(part.kind) for part in parts[:-1])])
        for array in nodes[:-1]:
            array[stocks] = array[roots]
        nodes.kind[roots[1:]], nodes.label[:] = LEAF, -1
        return nodes


def check_size(n_nodes: int, n_classes: int) -> None:
    advice = "Learn with -a j48 or -a compact, or set --max-depth or --min-population."
    limits.NODES.enforce(n_nodes, "The tree", advice)
    limits.COUNTS.enforce(n_nodes * n_classes, "The tree", advice)


def thread_count(threads: int | None) -> int:
    """As asked, or else as the C45KB_THREADS variable says, or else one for each processor."""
    setting = str(threads or os.environ.get("C45KB_THREADS", ""))
    if setting and not (setting.isdecimal() and int(setting) > 0):
        raise InputError(f"The number of threads must be a positive integer, not {setting}.")
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(setting or available or 1)


def grow_nodes(data: Dataset, growth: Growth, compiled: bool, threads: int = 1) -> Nodes:
    """Grows a tree. Each node's split depends only on its examples, so threads cannot change the result."""
    if threads == 1 or not compiled or data.cells.size < THREADS_FROM:
        root = Grower.at_root(data, growth, compiled)
        with progress("Growing") as report:
            watch = _Watch(root, report)
            while root.advance(jit.BUDGET):
                watch([root])
        return root.nodes()
    from c45kb.learning.crew import Crew

    with Crew(threads) as crew, progress("Growing") as report:
        root = Grower.at_root(data, growth, compiled, crew.map)
        crew.finish(root, _Watch(root, report))
    return root.nodes()


class _Watch:
    """Reports progress, and says so once if missing values are making the work long."""

    def __init__(self, root: Grower, report: Callable[[float], None]) -> None:
        self.weight, self.report = root.tree.nodes.mass[0], report
        self.multiplies = not (root.examples.complete or root.growth.release8)
        self.looked = self.slow_from = 0.0

    def __call__(self, growers: Iterable[Grower]) -> None:
        now = time.monotonic()
        if now - self.looked < 0.1:
            return
        self.looked, self.slow_from = now, self.slow_from or now + SLOW
        self.report(1 - sum(grower.unsettled() for grower in growers) / self.weight)
        if self.multiplies and now > self.slow_from:
            self.multiplies = False
            notes.warning("Missing values multiply the work of c45 and id3. -a j48 and -a compact are much quicker.")
