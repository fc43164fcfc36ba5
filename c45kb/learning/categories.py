"""The split of a discrete attribute: a branch for each value, or two groups of values."""

from __future__ import annotations

import math

from c45kb.learning.examples import Examples, class_of, row_of
from c45kb.learning.jit import inline
from c45kb.learning.presets import Growth
from c45kb.learning.scoring import disorder, record, xlogx
from c45kb.learning.workspace import Rows, Search, Visit
from c45kb.values.dataset import Floats, Ints

UNGROUPED = -1
MOST_ORDERINGS = 1 << 14  # values times classes; past it, fewer classes get a turn at ordering the values


@inline
def offer_categories(
    examples: Examples, search: Search, growth: Growth, visit: Visit, a: int, rows: Rows, chosen: bool
) -> None:
    """Fills in attribute `a`'s offer and, if it has been chosen to split into groups, `search.group`."""
    seen = search.seen[: _tabulate(examples, search, visit, a, rows)]
    if len(seen) > 1:
        if growth.grouped:
            _offer_groups(
                search, growth, visit, seen, search.offers[a], examples.nlogn, chosen or len(search.record) > 0
            )
            for value in seen[: len(seen) if len(search.record) else 0]:
                search.record[a, value] = search.group[value]
        else:
            _offer_values(search, growth, visit, seen, search.offers[a], examples.nlogn)
    for k in range(visit.n_classes):
        c = search.classes[k]
        search.table[examples.n_values[a], c] = 0.0
        for value in seen:
            search.table[value, c] = 0.0


@inline
def _tabulate(examples: Examples, search: Search, visit: Visit, a: int, rows: Rows) -> int:
    """Fills `search.table`, `search.known` and `search.seen`, and returns how many values are present."""
    codes, n_values, table = examples.codes[examples.slot[a]], examples.n_values[a], search.table
    entries, weights = rows.orders[0, visit.start : visit.end], rows.weights[visit.start : visit.end]
    for i in range(len(entries)):
        table[codes[row_of(entries[i])], class_of(entries[i])] += weights[i]
    for k in range(visit.n_classes):
        search.known[search.classes[k]] = 0.0
    # Look for the values among the declared ones or among the examples, whichever are fewer.
    n_seen, few_rows = 0, len(entries) < n_values
    for i in range(min(len(entries), n_values)):
        value = int(codes[row_of(entries[i])]) if few_rows else i
        if value < n_values and search.marks[value] == 0:
            for k in range(visit.n_classes):
                c = search.classes[k]
                search.marks[value] += table[value, c]
                search.known[c] += table[value, c]
            search.seen[n_seen] = value
            n_seen += search.marks[value] > 0
    for value in search.seen[:n_seen]:
        search.marks[value] = 0.0
    return n_seen


@inline
def _offer_values(search: Search, growth: Growth, visit: Visit, seen: Ints, offer: Floats, nlogn: Floats) -> None:
    known, saved = disorder(search.known, search, visit, nlogn)
    spread, n_heavy = 0.0, 0
    for value in seen:
        weight, remaining = disorder(search.table[value], search, visit, nlogn)
        saved -= remaining
        spread += xlogx(weight, visit.whole, nlogn)
        n_heavy += weight > growth.min_branch - growth.tolerance
    if n_heavy > 1:
        record(offer, saved, spread, known, visit, nlogn)


@inline
def _offer_groups(
    search: Search, growth: Growth, visit: Visit, seen: Ints, offer: Floats, nlogn: Floats, chosen: bool
) -> None:
    """For each class, orders the values by that class's share, and tries each prefix as a group."""
    known, before = disorder(search.known, search, visit, nlogn)
    # The choice of one grouping among 2^(v-1) - 1 costs its logarithm.
    price = len(seen) - 1 + math.log2(1 - 0.5 ** (len(seen) - 1)) if len(seen) > 2 else 0.0
    finest = before  # no grouping saves more than a branch for each value would
    for value in seen:
        finest -= disorder(search.table[value], search, visit, nlogn)[1]
    if finest < price - 2 * growth.tolerance * visit.weight:
        return
    least, margin = growth.min_branch - growth.tolerance, growth.tolerance * visit.weight
    best, best_low = -math.inf, 0.0
    n_orderings = 1 if min(visit.n_classes, len(seen)) == 2 else min(visit.n_classes, 1 + MOST_ORDERINGS // len(seen))
    for turn in range(n_orderings):
        _order_by_share(search, visit, seen, search.classes[turn])
        low, size = 0.0, 0
        for i in range(len(seen) - 1):
            spread = 0.0
            for k in range(visit.n_classes):
                c = search.classes[k]
                low += search.table[seen[i], c]
                search.low[c] = search.table[seen[i], c] + (search.low[c] if i else 0.0)
                spread += xlogx(search.low[c], visit.whole, nlogn)
                spread += xlogx(search.known[c] - search.low[c], visit.whole, nlogn)
            saved = before + spread - xlogx(low, visit.whole, nlogn) - xlogx(known - low, visit.whole, nlogn)
            if saved > best + margin and min(low, known - low) >= least:
                best, best_low, size = saved, low, i + 1
        if chosen and size:
            for i in range(len(seen)):
                search.group[seen[i]] = i >= size
    best -= price
    if best > -margin:
        spread = xlogx(best_low, visit.whole, nlogn) + xlogx(known - best_low, visit.whole, nlogn)
        record(offer, best, spread, known, visit, nlogn)


@inline
def _order_by_share(search: Search, visit: Visit, seen: Ints, c: int) -> None:
    """Shell sort, since a loop may not allocate. Equal shares stay in declared order."""
    share = search.marks
    for value in seen:
        weight = 0.0
        for k in range(visit.n_classes):
            weight += search.table[value, search.classes[k]]
        share[value] = math.floor(search.table[value, c] / weight * 1e9 + 0.5) + value / len(share)
    gap = len(seen)
    while gap > 1:
        gap = gap // 3 + 1
        for i in range(gap, len(seen)):
            value, j = seen[i], i
            while j >= gap and share[seen[j - gap]] > share[value]:
                seen[j] = seen[j - gap]
                j -= gap
            seen[j] = value
    for value in seen:
        share[value] = 0.0
