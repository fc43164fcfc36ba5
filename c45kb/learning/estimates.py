"""Pessimistic estimates of the errors that a leaf will make."""

from __future__ import annotations

import math

from c45kb.learning.jit import inline, step
from c45kb.learning.presets import RELEASE8_TOLERANCE, Pruning


@inline
def error_bound(errors: float, n: float, z: float) -> float:
    """The upper end of Wilson's interval for the error rate."""
    spread = z * math.sqrt(max(errors * (1 - errors / n), 0.0) + z * z / 4)
    return min((errors + z * z / 2 + spread) / (n + z * z), 1.0)


@step
def estimated_errors(errors: float, n: float, pruning: Pruning) -> float:
    """The estimate for a leaf of weight `n`, with the cost of a leaf."""
    if n <= (RELEASE8_TOLERANCE if pruning.release8 else 0.0):
        return 0.0
    if not pruning.release8:
        return n * error_bound(errors, n, pruning.z) + pruning.leaf_cost
    at_least_one = max(errors, 1.0)
    if at_least_one + 0.5 >= n:
        extra = max(n - at_least_one, 0.0)
    else:
        extra = n * error_bound(at_least_one + 0.5, n, pruning.z) - at_least_one
    if errors < 1:  # the normal approximation fails here, but the bound for no errors is exact
        exact = n * (1 - pruning.confidence ** (1 / n))
        extra = exact + errors * (extra - exact)
    return errors + extra + pruning.leaf_cost
