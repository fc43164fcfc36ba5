"""Entropy, gain and split information.

The sums are kept in bits times weight, `n log n - sum(n_c log n_c)`, and divided by the node's weight at the end.
"""

from __future__ import annotations

import math

from c45kb.learning.jit import inline
from c45kb.learning.workspace import GAIN, SPLIT_INFORMATION, Search, Visit
from c45kb.values.dataset import Floats


@inline
def xlogx(weight: float, whole: bool, nlogn: Floats) -> float:
    if whole:
        return nlogn[int(weight)]
    return weight * math.log2(weight) if weight > 0 else 0.0


@inline
def disorder(counts: Floats, search: Search, visit: Visit, nlogn: Floats) -> tuple[float, float]:
    """The weight of these class counts, and their entropy times that weight."""
    weight = spread = 0.0
    for k in range(visit.n_classes):
        part = counts[search.classes[k]]
        weight += part
        spread += xlogx(part, visit.whole, nlogn)
    return weight, xlogx(weight, visit.whole, nlogn) - spread


@inline
def record(offer: Floats, saved: float, spread: float, known: float, visit: Visit, nlogn: Floats) -> None:
    """Notes a split that saves this much disorder. `spread` is `sum(K_i log K_i)` over its branches."""
    spread += xlogx(visit.weight - known, visit.whole, nlogn)
    offer[GAIN] = max(saved, 0.0) / visit.weight
    offer[SPLIT_INFORMATION] = (xlogx(visit.weight, visit.whole, nlogn) - spread) / visit.weight


@inline
def ratio_of(offer: Floats, tolerance: float) -> float:
    if offer[GAIN] <= tolerance or offer[SPLIT_INFORMATION] <= 0:
        return 0.0
    return offer[GAIN] / offer[SPLIT_INFORMATION]
