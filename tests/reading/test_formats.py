"""ARFF, C4.5's files, frames and Parquet."""

import datetime

import pandas as pd
import polars as pl
import pytest

import c45kb
from tests.support import WEKA_EXAMPLES, refusal, same_data, write

ARFF = """% A comment
@RELATION test
@attribute 'sky colour' {blue, 'dark, grey', 3}
@attribute size real % another
@attribute ok {no,
               yes}
@data
"""
CASES = [{"sky colour": "blue", "size": 0}, {"sky colour": "dark, grey", "size": 2.5}, {"sky colour": 3, "size": None}]


def cases(data):
    return [data.case(row) for row in range(len(data))]


@pytest.mark.parametrize(
    "rows",
    ["blue,0,no\n'dark, grey', 2.5, yes % note\n\n3 ? 'no'\n", "{}\n{0 'dark, grey', 1 2.5, 2 yes}\n{0 3,1 ?}\n"],
)
def test_arff_dense_and_sparse(rows):
    data = c45kb.load(write("d.arff", ARFF + rows))
    assert (cases(data), data.classes) == (CASES, ["no", "yes", "no"])


def test_arff_weights_count():
    model = c45kb.learn(write("d.arff", ARFF + "blue,1,no\nblue,1,yes,{3}\n"))
    assert model.distribution({}) == {"no": 0.25, "yes": 0.75}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("bleu,1,no", "Did you mean blue?"), ("blue,x,no", "x is not a number"), ("blue,no", "2 values for 3"),
     ("{7 1}", "indexes from 0 to 2"),
     ("blue,inf,no", "no finite float"), ("blue,9007199254740993,no", "no finite float")],
)  # fmt: skip
def test_arff_mistakes(row, cause):
    message = refusal(c45kb.load, write("d.arff", ARFF + row))
    assert message.startswith("d.arff:8: ") and cause in message


@pytest.mark.weka
@pytest.mark.parametrize("path", sorted(WEKA_EXAMPLES.glob("*.arff")), ids=lambda path: path.stem)
def test_wekas_examples_load_or_are_refused_for_a_reason(path):
    if reason := {"Reu": "free text", "cpu": "regression target"}.get(path.stem[:3]):
        assert reason in refusal(c45kb.load, path)
    else:
        rows = path.read_text(encoding="latin-1").lower().split("@data")[1].split("\n")
        assert len(c45kb.load(path)) == sum(bool(row.strip()) and not row.startswith("%") for row in rows)


@pytest.mark.parametrize("name", ["d.names", "d.data"])
def test_quinlans_files(name):
    write(
        "d.names", "no, yes. | the classes\n\nsky colour: blue, dark\\, grey,\n  3.\nsize: continuous.\nnote: ignore.\n"
    )
    write("d.data", "blue, 0, a, no.\ndark\\, grey, 2.5, b, yes\n3, ?, c, no | a comment\n")
    data = c45kb.load(name)
    assert (cases(data), data.classes) == (CASES, ["no", "yes", "no"])


COLUMNS = {
    "sky": ["blue", None, "grey", "grey"],
    "size": [1, None, 3, 4],
    "wet": [True, False, None, True],
    "y": [True, False, True, True],
}


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, lambda columns: pd.DataFrame(columns).convert_dtypes()])
def test_frames(make):
    frame = make(COLUMNS)
    assert same_data(
        c45kb.load(frame),
        c45kb.load(write("d.csv", "sky,size,wet,y\nblue,1,true,true\n,,false,false\ngrey,3,,true\ngrey,4,true,true\n")),
    )
    predictions = c45kb.learn(c45kb.load(frame, target="y"), "id3").predict(make(dict(reversed(COLUMNS.items()))))
    assert predictions == COLUMNS["y"] and {type(p) for p in predictions} == {bool}


def test_a_frames_types_are_kept():
    day = datetime.date(2024, 1, 1)
    frame = pd.DataFrame(
        {"code": pd.Categorical([1, 2, 1]), "when": pd.to_datetime([day] * 3), 7: [1.5, 2, 3], "y": ["1", "2", "1"]}
    )
    data = c45kb.load(frame)
    assert [(a.name, a.values) for a in data.schema.attributes] == [("code", (1, 2)), ("7", None)]
    assert c45kb.learn(data).predict(frame.iloc[1][["code", 7]]) == "2"
    assert "finite" in refusal(c45kb.load, pd.DataFrame({"x": [1, float("inf")], "y": ["a", "b"]}))
    assert "beyond 2^53" in refusal(c45kb.load, pl.DataFrame({"x": [2**53 + 1, 1], "y": ["a", "b"]}))


def test_parquet():
    pl.DataFrame(COLUMNS).write_parquet("d.parquet")
    assert same_data(c45kb.load("d.parquet"), c45kb.load(pl.DataFrame(COLUMNS)))
    assert "not a Parquet file" in refusal(c45kb.load, write("d.parquet", "x,y\n"))


def test_the_extension_chooses_and_an_option_overrides():
    assert "--input-format" in refusal(c45kb.load, write("d.dat", ARFF + "blue,1,no"))
    assert len(c45kb.load("d.dat", input_format="arff")) == 1
    assert "Did you mean play_tennis?" in refusal(c45kb.load, "play_tenis")


def test_numbers_that_pandas_read_as_text(caplog):
    X, y = (
        pd.DataFrame({"charge": [" "] + [str(i * 1.5) for i in range(39)], "name": [f"n{i}" for i in range(40)]}),
        [0] * 20 + [1] * 20,
    )
    assert str(c45kb.C45Classifier(max_depth=1).fit(X, y).model_).startswith("charge =< 27.75")
    assert "free text: name" in caplog.text
    assert c45kb.load(pd.DataFrame({"x": ["1", " ", "3"], "y": ["1.5", "2.5", "1.5"]}), numeric="x").classes[0] == "1.5"


def test_missing_markers_in_a_frame():
    data = c45kb.load(pd.DataFrame({"x": [1, -999], "z": ["unk", "p"], "y": ["a", "b"]}), missing=[-999, "unk"])
    assert cases(data) == [{"x": 1, "z": None}, {"x": None, "z": "p"}]


def test_intervals_are_categories_and_periods_are_dates():
    frame = pd.DataFrame(
        {"y": list("aabb"), "x": pd.cut([1, 2, 8, 9], [0, 5, 10]), "p": pd.period_range("2024", periods=4, freq="M")}
    )
    assert str(c45kb.learn(frame, target="y")) == "x = '(0, 5]': a (2)\nx = '(5, 10]': b (2)"


def test_booleans_pass_between_a_frame_and_its_csv():
    frame = pd.DataFrame({"x": [True, False], "y": ["a", "b"]})
    frame.to_csv("d.csv", index=False)
    assert c45kb.learn(frame).predict("d.csv") == c45kb.learn("d.csv").predict(frame) == ["a", "b"]
    assert c45kb.learn("d.csv").predict({"x": False}) == "b"


def test_text_that_is_read_as_numbers_stays_exact_or_is_refused():
    frame = pd.DataFrame({"x": [str(2**53 + 1), "1"], "y": ["a", "b"]})
    assert "no finite float holds exactly" in refusal(c45kb.load, frame, numeric="x")
