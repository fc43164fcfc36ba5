"""Each algorithm, as options of the one growth loop and the one pruner."""

from __future__ import annotations

import math
from typing import NamedTuple

from c45kb.values.model import TOLERANCE
from c45kb.values.settings import Settings

NO_LIMIT = 1 << 60
RELEASE8_TOLERANCE = 1e-6


class Growth(NamedTuple):
    by_ratio: bool = True  # the mean-gain test and the gain ratio, or else the gain alone
    release8: bool = False  # thresholds pay for the cuts tried, sides have a least size, and gain must be positive
    grouped: bool = False  # a discrete attribute splits into two groups of values
    min_node: float = 0.0  # a lighter node is a leaf
    min_branch: float = 0.0  # two branches must weigh this much
    min_gap: float = 0.0  # between the values on either side of a threshold
    tolerance: float = TOLERANCE
    mean_slack: float = TOLERANCE
    max_depth: int = NO_LIMIT


class Pruning(NamedTuple):
    confidence: float
    z: float
    release8: bool = False  # its estimate of errors, in place of the plain bound
    raising: bool = False
    slack: float = 0.0  # the simpler choice wins within this many errors
    leaf_cost: float = 0.0
    min_population: float = 0.0


def growth_for(settings: Settings) -> Growth:
    least = float(settings.min_population)
    growth = Growth(max_depth=NO_LIMIT if settings.max_depth is None else settings.max_depth)
    if settings.algorithm in ("c45", "id3"):
        min_node = least * (1 - TOLERANCE) if settings.prune else 0.0
        return growth._replace(by_ratio=settings.algorithm == "c45", min_node=min_node)
    return growth._replace(
        release8=True,
        grouped=settings.algorithm != "j48",
        min_node=2 * least - RELEASE8_TOLERANCE,
        min_branch=least,
        min_gap=1e-5,
        tolerance=RELEASE8_TOLERANCE,
        mean_slack=1e-3,
    )


def pruning_for(settings: Settings) -> Pruning:
    confidence = settings.confidence
    if settings.algorithm in ("c45", "id3"):
        return Pruning(confidence, approximate_z(confidence), min_population=settings.min_population * (1 - TOLERANCE))
    from statistics import NormalDist

    pruning = Pruning(confidence, -NormalDist().inv_cdf(confidence), True, slack=0.1 + RELEASE8_TOLERANCE)
    if settings.algorithm == "j48":
        return pruning._replace(raising=True)
    return pruning._replace(leaf_cost=1.0 if settings.leaf_cost is None else settings.leaf_cost)


def approximate_z(confidence: float) -> float:
    """The upper normal quantile, by Abramowitz and Stegun's formula 26.2.23."""
    if confidence == 0.5:
        return 0.0
    t = math.sqrt(-2 * math.log(confidence))
    return t - (2.515517 + 0.802853 * t + 0.010328 * t * t) / (1 + 1.432788 * t + 0.189269 * t * t + 0.001308 * t**3)
