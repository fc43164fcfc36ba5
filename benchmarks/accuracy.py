"""Accuracy against size on the 36 public datasets, beside the peers' recorded results."""

import csv
from statistics import fmean, geometric_mean

from common import parser, show, uci
from joblib import Parallel, delayed

import c45kb

PEERS = {
    "Weka J48": ("j48_accuracy", "j48_nonempty_leaves"),
    "C5.0 tree": ("c50_accuracy", "c50_nonempty_leaves"),
    "C5.0 rules": ("c50_rules_accuracy", "c50_rules"),
    "scikit-learn": ("sklearn_accuracy", "sklearn_leaves"),
    "ydf CART": ("ydf_accuracy", "ydf_leaves"),
}
COSTS = [0.5, 0.7, 1, 1.5, 2.5]


def measure(folder, name, algorithm, cost):
    (result,) = c45kb.evaluate(uci(folder, name), algorithm, leaf_cost=cost)
    return 100 * result.accuracy, result.size


def summary(results):
    return fmean(accuracy for accuracy, _ in results), geometric_mean(size for _, size in results)


def plot(results, curves, path):
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "c45kb", "font.family": "sans-serif"})
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for curve in curves.values():
        axes.plot(*zip(*(summary(point)[::-1] for point in curve), strict=True), ".-", color="#0072B2", alpha=0.4)
    for tool, result in results.items():
        accuracy, size = summary(result)
        colour, marker = ("#D55E00", "s") if tool in PEERS else ("#0072B2", "o")
        axes.plot(size, accuracy, marker, color=colour, markersize=4 if tool in PEERS else 8)
        offset, side = ((7, 2), "left") if tool in PEERS else ((-8, 4), "right")
        axes.annotate(tool, (size, accuracy), offset, textcoords="offset points", color=colour, ha=side)
    axes.set(xscale="log", xlabel="leaves or rules (geometric mean)", ylabel="held-out accuracy, % (mean)")
    axes.set_xticks([5, 10, 20, 50, 100], ["5", "10", "20", "50", "100"])
    axes.minorticks_off()
    axes.grid(alpha=0.25)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main():
    options = parser(__doc__)
    options.add_argument("algorithms", nargs="*", default=["c45", "j48", "compact", "rules"])
    options.add_argument("--each", action="store_true", help="also show each dataset")
    options.add_argument("--plot", metavar="FILE", help="also try other leaf costs, and draw them all")
    arguments = options.parse_args()
    with (arguments.uci / "peers.tsv").open() as file:
        peers = sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: row["dataset"])
    names = [row["dataset"] for row in peers]
    results = {tool: [(float(row[a]), float(row[s])) for row in peers] for tool, (a, s) in PEERS.items()}
    with Parallel(n_jobs=-1) as parallel:

        def run(algorithm, cost=None):
            return parallel(delayed(measure)(arguments.uci, name, algorithm, cost) for name in names)

        results |= {algorithm: run(algorithm) for algorithm in arguments.algorithms}
        sized = [a for a in ("compact", "rules") if a in results and arguments.plot]
        curves = {a: [results[a] if cost == 1 else run(a, cost) for cost in COSTS] for a in sized}
    text = "{:.2f}% {:6.1f}".format
    if arguments.each:
        rows = [[name, *(text(*result[i]) for result in results.values())] for i, name in enumerate(names)]
        show("Each dataset", [["", *results], *rows])
    # In alphabetical order, the defaults were chosen on the first set and every other one after it.
    rows = [[tool, *(text(*summary(part)) for part in (r, r[::2], r[1::2]))] for tool, r in results.items()]
    show("Mean accuracy, and geometric mean size", [["", "all 36", "development half", "other half"], *rows])
    if arguments.plot:
        show(
            "Other leaf costs",
            [["", *COSTS], *([a, *(text(*summary(p)) for p in curve)] for a, curve in curves.items())],
        )
        plot(results, curves, arguments.plot)


if __name__ == "__main__":
    main()
