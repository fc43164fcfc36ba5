import csv

import joblib
import numpy as np
import pytest
from sklearn import metrics

import c45kb
from tests.support import SHARED, refusal, write


def test_the_figures_agree_with_scikit_learns_metrics():
    data = c45kb.load("iris")
    shuffled, fold = np.random.default_rng(0).permutation(150), np.empty(150, int)
    fold[shuffled[np.argsort(data.labels[shuffled], kind="stable")]] = np.arange(150) % 10
    actual, predicted = [], []
    for k in range(10):
        held_out = data.take(np.flatnonzero(fold == k))
        actual += held_out.classes
        predicted += c45kb.learn(data.take(np.flatnonzero(fold != k))).predict(held_out)
    (result,) = c45kb.evaluate(data)
    assert result.accuracy == metrics.accuracy_score(actual, predicted)
    assert result.confusion.tolist() == metrics.confusion_matrix(actual, predicted).tolist()
    assert np.array(result.scores()) == pytest.approx(
        np.array(metrics.precision_recall_fscore_support(actual, predicted)[:3])
    )


@pytest.mark.shared
@pytest.mark.parametrize("name", ["labor", "glass", "soybean"])
def test_j48_gets_wekas_figures_on_the_same_folds(name):
    with (SHARED / "data" / "uci" / "peers.tsv").open() as file:
        weka = next(row for row in csv.DictReader(file, delimiter="\t") if row["dataset"] == name)
    (result,) = c45kb.evaluate(SHARED / "data" / "uci" / f"{name}.arff", "j48")
    assert (round(100 * result.accuracy, 2), round(result.size, 1)) == (
        float(weka["j48_accuracy"]),
        float(weka["j48_nonempty_leaves"]),
    )


def test_a_test_file_may_have_other_columns_and_classes():
    header = "play,wind,humidity,temperature,outlook\n"
    write(
        "t.csv",
        header + "yes,weak,high,hot,overcast\nyes,weak,high,hot,sunny\nmaybe,weak,high,hot,rain\n,weak,high,hot,rain\n",
    )
    (result,) = c45kb.evaluate("play_tennis", test="t.csv")
    assert (result.accuracy, result.baseline, result.training_accuracy) == (1 / 3, 2 / 3, 1)
    assert "has a class" in refusal(
        c45kb.evaluate, "play_tennis", test=write("t.csv", header + ",weak,high,hot,rain\n")
    )


def test_the_same_call_runs_on_a_dask_cluster():
    from distributed import Client, get_task_stream

    local = [result.as_dict() for result in c45kb.evaluate("labor", ["c45", "j48"])]
    with (
        Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None),
        get_task_stream() as tasks,
        joblib.parallel_config(backend="dask"),
    ):
        remote = [result.as_dict() for result in c45kb.evaluate("labor", ["c45", "j48"])]
    assert remote == local and tasks.data
