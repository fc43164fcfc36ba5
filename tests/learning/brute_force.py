"""c45 and id3 straight from their definition, with no thought for speed."""

import math
from collections import Counter

from c45kb import Term

EQUAL = 1e-10


def entropy(weights):
    total = sum(weights)
    return -sum(w / total * math.log2(w / total) for w in weights if w > 0)


def counts(examples):
    tally = Counter()
    for _, label, weight in examples:
        tally[label] += weight
    return tally


def weight(examples):
    return sum(w for _, _, w in examples)


def score(examples, branches):
    known = [example for branch in branches for example in branch]
    remainder = sum(weight(b) / weight(known) * entropy(counts(b).values()) for b in branches if b)
    gain = max(weight(known) / weight(examples) * (entropy(counts(known).values()) - remainder), 0)
    information = entropy([*map(weight, branches), weight(examples) - weight(known)])
    return {"gain": gain, "ratio": gain / information if gain > EQUAL else 0, "branches": branches}


def first_best(offers, measure):
    top = max(offer[measure] for offer in offers)
    return next(offer for offer in offers if offer[measure] >= top - EQUAL)


def offers(attributes, examples):
    for attribute in attributes:
        known = [example for example in examples if example[0][attribute.name] is not None]
        value = lambda example, name=attribute.name: example[0][name]  # noqa: E731
        values = list(dict.fromkeys(map(value, known)))
        if len(values) > 1 and not attribute.continuous:
            branches = [[e for e in known if value(e) == v] for v in attribute.values]
            yield score(examples, branches) | {"attribute": attribute}
        elif len(values) > 1:
            cuts = [low / 2 + high / 2 for low, high in zip(sorted(values), sorted(values)[1:], strict=False)]
            sides = [[[e for e in known if (value(e) > cut) == side] for side in (False, True)] for cut in cuts]
            tried = [
                score(examples, b) | {"attribute": attribute, "cut": cut} for cut, b in zip(cuts, sides, strict=True)
            ]
            yield first_best(tried, "gain")


def leaf(tally):
    bar = max(tally.values()) - EQUAL * sum(tally.values())
    pairs = [Term("-", label, float(tally[label])) for label in sorted(tally)]
    return Term("leaf", min(label for label in tally if tally[label] >= bar)), Term("leaf_stats", pairs)


def estimate(tally, z):
    n = sum(tally.values())
    e = n - max(tally.values())
    return min(n * (e + z * z / 2 + z * math.sqrt(max(e * (1 - e / n), 0) + z * z / 4)) / (n + z * z), n)


def grow(attributes, examples, by_ratio, z):
    """The tree, its statistics and its estimated errors. It is pruned unless z is None."""
    tally = counts(examples)
    as_leaf = (*leaf(tally), estimate(tally, z or 0))
    offered = list(offers(attributes, examples)) if len(tally) > 1 else []
    if not offered:
        return as_leaf
    mean = sum(offer["gain"] for offer in offered) / len(offered)
    best = (
        first_best([o for o in offered if o["gain"] >= mean - EQUAL], "ratio")
        if by_ratio
        else first_best(offered, "gain")
    )
    attribute, known = best["attribute"], sum(map(weight, best["branches"]))
    unknown = [example for example in examples if example[0][attribute.name] is None]
    parts = [b and b + [(case, label, w * weight(b) / known) for case, label, w in unknown] for b in best["branches"]]
    trees, stats, errors = zip(
        *(grow(attributes, p, by_ratio, z) if p else (*leaf(tally), 0) for p in parts), strict=True
    )
    total, masses, pairs = weight(examples), [float(weight(part)) for part in parts], as_leaf[1].args[0]
    if z is not None and (as_leaf[2] <= sum(errors) + EQUAL * total or total < 2 - 2 * EQUAL):
        return as_leaf
    if attribute.continuous:
        tree = Term("tree", attribute.name, Term("threshold", best["cut"]), *trees)
        return tree, Term("threshold_stats", pairs, masses[0], stats[0], masses[1], stats[1]), sum(errors)
    tree = Term("tree", attribute.name, [Term("-", *pair) for pair in zip(attribute.values, trees, strict=True)])
    branches = [Term("branch", *branch) for branch in zip(attribute.values, masses, stats, strict=True)]
    return tree, Term("discrete_stats", pairs, branches), sum(errors)


def model_term(data, by_ratio=True, z=None):
    examples = [(data.case(row), label, 1.0) for row, label in enumerate(data.classes)]
    return Term("c45_model", *grow(data.schema.attributes, examples, by_ratio, z)[:2])
