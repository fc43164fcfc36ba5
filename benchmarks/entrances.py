"""What users wait for through the command line, Python and Prolog, each beside its yardstick."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars
from common import COMMAND, ONE_THREAD, numbers, parser, process, seconds, show, write_csv
from sklearn.tree import DecisionTreeClassifier

import c45kb

PEERS = Path(__file__).absolute().with_name("peers")
TIMED_GOAL = """
findall(Goal, (example(_, _, Values), append(Values, [_], Arguments), Goal =.. [classify|Arguments]), Goals),
forall(member(Goal, Goals), once(Goal)), statistics(cputime, Start),
forall((between(1, 5, _), member(Goal, Goals)), once(Goal)),
statistics(cputime, End), Seconds is End - Start, print(Seconds)
"""


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True, **options).stdout


def start_up():
    """In a new installation, made as pip makes one."""
    run("uv", "venv", "--python", sys.executable, "new")
    run(
        "uv",
        "pip",
        "install",
        "--python",
        "new",
        "--compile-bytecode",
        "--reinstall-package",
        "c45kb",
        PEERS.parents[1],
    )
    learn, imports = ["new/bin/c45kb", "learn", "play_tennis"], ["new/bin/python", "-c", "import numpy, lark"]
    first, later, theirs = (seconds(lambda c=c: run(*c), n) for c, n in [(learn, 1), (learn, 15), (imports, 15)])
    yield "learn play_tennis, the first run", first, "import numpy, lark", theirs
    yield "learn play_tennis", later, "import numpy, lark", theirs


def break_even():
    """Near the size from which the loops are compiled, the whole process should take as long either way."""
    for rows in (600, 700):
        c45kb.convert(numbers(rows), f"{rows}.pl")
    below, above = (seconds(lambda n=n: run(*COMMAND, "learn", f"{n}.pl")) for n in (600, 700))
    yield "learn 700 x 20, compiled", above, "600 x 20, as it is", below


def compiling():
    write_csv(numbers(20_000, missing=0.1), "small.csv")
    cold, warm = (process([*COMMAND, "learn", "small.csv", "-a", "j48"], {"NUMBA_CACHE_DIR": "cache"})[0] for _ in "12")
    yield "the first large job, which compiles", cold, "the second", warm


def predicting():
    training, data = numbers(100_000), numbers(1_000_000, seed=1)
    table = np.ascontiguousarray(data.cells.T, np.float32)
    for algorithm in ("j48", "c45"):
        model = c45kb.learn(training, algorithm)
        theirs = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=model.n_rules)
        theirs.fit(training.cells.T, training.labels)
        peer = f"scikit-learn, {theirs.get_n_leaves():,} leaves", seconds(lambda theirs=theirs: theirs.predict(table))
        yield f"predict 1,000,000 rows, {model.n_rules:,} leaves", seconds(lambda m=model: m.predict(data)), *peer


def reading():
    data = numbers(200_000)
    data.cells[:] = data.cells.round(4)
    c45kb.convert(data, "position.pl")
    c45kb.convert(data, "name.lgt")
    lines = Path("name.lgt").read_text().split("\n")
    Path("name.pl").write_text("\n".join(line for line in lines if not line.startswith((":-", "    implements"))))
    for way in ("position", "name"):
        ours = seconds(lambda way=way: c45kb.load(f"{way}.pl"))
        theirs = seconds(lambda way=way: run("swipl", "-g", "halt", f"{way}.pl"), patience=1)
        yield f"read 200,000 examples by {way}", ours, "SWI-Prolog's consult", theirs


def big_table():
    write_csv(numbers(1_000_000), "big.csv")
    yield (
        "load a CSV of 1,000,000 x 20",
        seconds(lambda: c45kb.load("big.csv")),
        "polars.read_csv",
        seconds(lambda: polars.read_csv("big.csv")),
    )
    ours = process([*COMMAND, "learn", "big.csv", "-a", "j48", "-o", "m.pl"], ONE_THREAD)
    theirs = process([sys.executable, PEERS / "ydf_cart.py", "big.csv", "ydf"], ONE_THREAD)
    yield "learn it with j48 and export, whole process", ours[0], "ydf", theirs[0]
    yield "the peak megabytes of that", round(ours[1]), "ydf", round(theirs[1])


def prolog():
    model = c45kb.learn(numbers(30_000), max_leaves=1000)
    model.export("walk.pl")
    model.export("plain.pl", plain=True)
    c45kb.convert(numbers(2000, seed=1), "cases.pl")
    ours, theirs = (float(run("swipl", "-g", TIMED_GOAL, "-t", "halt", f, "cases.pl")) for f in ("walk.pl", "plain.pl"))
    yield f"10,000 calls of classify/21, {model.n_rules:,} leaves", ours, "the plain clauses", theirs
    data = numbers(100_000, seed=2)
    yield "check 100,000 rows in one goal", seconds(lambda: c45kb.check("walk.pl", data), repeats=1), "", None


def main():
    jobs = {job.__name__: job for job in (start_up, break_even, compiling, predicting, reading, big_table, prolog)}
    options = parser(__doc__)
    options.add_argument("jobs", nargs="*", default=list(jobs))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    c45kb.learn(numbers(20_000), "j48").predict(numbers(50_000))  # loads the compiled code
    rows = [["", "c45kb", "beside", "", "theirs / ours"]]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in options.parse_args().jobs:
            rows += [[*row[:3], row[3] or "", row[3] / row[1] if row[3] else ""] for row in jobs[name]()]
    show("Seconds", rows)


if __name__ == "__main__":
    main()
