"""The best threshold of a continuous attribute, in one pass over its sorted examples."""

from __future__ import annotations

import math

from c45kb.learning.examples import FAR, MISSING_RANK, Examples, class_of, rank_of, reach_of, row_of
from c45kb.learning.jit import index, inline
from c45kb.learning.presets import Growth
from c45kb.learning.scoring import disorder, record, xlogx
from c45kb.learning.workspace import CUT, N_CUTS, Search, Visit
from c45kb.values.dataset import Floats, Ints

# Under Release 8, each side needs this share of the known weight for each class, but never more than the cap.
SIDE_SHARE, SIDE_CAP = 0.1, 25.0
LN2 = math.log(2)
ROUNDING = 1e-11  # what the chi-square bound may have lost, as a share of the weight cubed
INVERSE, LOW_SEEN, TERM = range(3)  # the rows of `Search.memo`


@inline
def offer_threshold(examples: Examples, search: Search, growth: Growth, visit: Visit, a: int, order: Ints) -> None:
    """Fills in attribute `a`'s offer, from the node's entries in the order of its values."""
    order = order[: _count_known(search, visit, order)]
    if len(order) < 2 or rank_of(order[0]) == rank_of(order[-1]):
        return
    known, before = disorder(search.known, search, visit, examples.nlogn)
    least = _least_side(growth, known, len(search.counts))
    # The two calls differ in a constant, so the compiler makes a loop for each with no test of it inside.
    if visit.whole:
        saved, at, low, n_cuts = _scan(examples, search, growth, visit, a, order, known, before, least, True)
    else:
        saved, at, low, n_cuts = _scan(examples, search, growth, visit, a, order, known, before, least, False)
    search.offers[a, N_CUTS] = n_cuts
    if at < 0:
        return
    if growth.release8:
        saved -= math.log2(n_cuts)
        if saved <= growth.tolerance * visit.weight:
            return
    spread = xlogx(low, visit.whole, examples.nlogn) + xlogx(known - low, visit.whole, examples.nlogn)
    record(search.offers[a], saved, spread, known, visit, examples.nlogn)
    search.offers[a, CUT] = between(examples.cells[a, row_of(order[at])], examples.cells[a, row_of(order[at + 1])])


@inline
def between(low: float, high: float) -> float:
    """The threshold for two neighbouring values. Halving first cannot overflow."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


@inline
def _count_known(search: Search, visit: Visit, order: Ints) -> int:
    """Sets `search.known`, and returns how many entries come before the missing values."""
    for k in range(visit.n_classes):
        search.known[search.classes[k]] = search.counts[search.classes[k]]
    n = len(order)
    while n > 0 and rank_of(order[n - 1]) == MISSING_RANK:
        n -= 1
        search.known[class_of(order[n])] -= 1.0 if visit.whole else search.weight_of[row_of(order[n])]
    return n


@inline
def _least_side(growth: Growth, known: float, n_classes: int) -> float:
    if not growth.release8:
        return -math.inf
    share = SIDE_SHARE * known / n_classes
    return (growth.min_branch if share <= growth.min_branch else min(share, SIDE_CAP)) - growth.tolerance


@inline
def _scan(
    examples: Examples, search: Search, growth: Growth, visit: Visit,
    a: int, order: Ints, known: float, before: float, least: float, whole: bool,
) -> tuple[float, int, float, int]:  # fmt: skip
    """Moves the examples to the low side one by one. Returns the best cut's saving, place and low weight, and
    the number of admissible cuts.

    With whole weights the disorder is updated from a table. Fractions need logarithms, so these are taken only
    at cuts whose chi-square, which is never below the saving, could beat the best so far.
    """
    nlogn, values, memo = examples.nlogn, examples.cells[a], search.memo
    recording = len(search.record) > 0
    spread = _start_scan(search, visit, nlogn, whole)
    margin = growth.tolerance * visit.weight
    best, at, best_low, n_cuts = (margin if growth.release8 else -math.inf), -1, 0.0, 0
    bar, low, squares, slack = -math.inf, 0.0, 0.0, ROUNDING * known**3
    for i in range(len(order) - 1):
        entry, following = order[i], order[i + 1]
        c = class_of(entry)
        if whole:
            m, n = index(search.low_rows[c]), index(search.high_rows[c] - 1)
            search.low_rows[c], search.high_rows[c] = m + 1, n
            spread += (nlogn[m + 1] - nlogn[m]) - (nlogn[n + 1] - nlogn[n])
            low += 1.0
        else:
            weight = search.weight_of[row_of(entry)]
            squares += (2 * search.low[c] + weight) * weight * memo[INVERSE, c]
            search.low[c] += weight
            low += weight
        if rank_of(following) == rank_of(entry):
            continue
        # Whether a cut is admissible is hard to foresee, so nothing branches on that alone.
        admissible = rank_of(following) - rank_of(entry) >= reach_of(entry)
        if reach_of(entry) == FAR and admissible:
            admissible = values[row_of(entry)] + growth.min_gap < values[row_of(following)]
        admissible &= (low >= least) & (known - low >= least)
        n_cuts += admissible
        if whole:
            saved = before + spread - nlogn[i + 1] - nlogn[index(len(order) - i - 1)]
        elif admissible & (recording | (known * (known * squares - low * low) + slack > bar * low * (known - low))):
            saved = before + _spread(search, visit, nlogn) - xlogx(low, False, nlogn) - xlogx(known - low, False, nlogn)
            bar = LN2 * max(best, saved, math.log2(n_cuts) if growth.release8 else 0.0)
        else:
            continue
        if recording and admissible:
            search.record[a, i] = max(saved, 0.0) / visit.weight
        if admissible & (saved > best):
            best, at, best_low = saved + margin, i, low
    return best - margin, at, best_low, n_cuts


@inline
def _start_scan(search: Search, visit: Visit, nlogn: Floats, whole: bool) -> float:
    """Puts all known examples on the high side, and returns `sum(n_c log n_c)` if the weights are whole."""
    spread = 0.0
    for k in range(visit.n_classes):
        c = search.classes[k]
        if whole:
            search.low_rows[c], search.high_rows[c] = 0, int(search.known[c])
            spread += nlogn[search.high_rows[c]]
        else:
            search.low[c], search.memo[LOW_SEEN, c] = 0.0, -1.0
            search.memo[INVERSE, c] = 1 / max(search.known[c], 1e-100)
    return spread


@inline
def _spread(search: Search, visit: Visit, nlogn: Floats) -> float:
    """`sum(n_c log n_c)` over both sides, taking logarithms only for the classes that have moved."""
    spread = 0.0
    for k in range(visit.n_classes):
        c = search.classes[k]
        low = search.low[c]
        if low != search.memo[LOW_SEEN, c]:
            search.memo[LOW_SEEN, c] = low
            search.memo[TERM, c] = xlogx(low, False, nlogn) + xlogx(search.known[c] - low, False, nlogn)
        spread += search.memo[TERM, c]
    return spread
