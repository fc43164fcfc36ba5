"""Learns, exports and checks each of the 36 public datasets with every row, and each algorithm."""

from common import parser, show
from joblib import Parallel, delayed

import c45kb

ALGORITHMS = ["c45", "j48", "compact", "rules"]


def check(path):
    data = c45kb.load(path)
    return [c45kb.check(c45kb.learn(data, algorithm), data) for algorithm in ALGORITHMS]


if __name__ == "__main__":
    paths = sorted(parser(__doc__).parse_args().uci.glob("*.arff"))
    columns = zip(*Parallel(n_jobs=-1)(map(delayed(check), paths)), strict=True)
    rows = [
        [algorithm, len(reports), f"{sum(r.n_cases for r in reports):,}", sum(len(r.mismatches) for r in reports)]
        for algorithm, reports in zip(ALGORITHMS, columns, strict=True)
    ]
    show("Python against SWI-Prolog", [["", "datasets", "cases", "mismatches"], *rows])
