import json
import re
from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import pandas as pd
import pytest
from building import run_onnxruntime
from commands import customers, fails, predictions, scores, succeeds, write_csv, write_perceptron, written
from skl2onnx import to_onnx
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

HEADER, *ROWS = TABLE = customers()
FRAME = pd.DataFrame(ROWS, columns=HEADER)
MATRIX = FRAME.iloc[:, :2].to_numpy(np.float32)
TRAIN = "train model.onnx --data table.csv --target churn --output out.onnx"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_perceptron("model.onnx", [2], 2)
    write_csv("table.csv", TABLE)


def test_the_trained_file_takes_raw_numbers_and_the_scores_are_true():
    assert "standardizes" in succeeds(TRAIN)
    [logits] = run_onnxruntime("out.onnx", {"x": MATRIX})
    guesses = np.array(["left", "stayed"])[logits.argmax(1)]
    rows, measured = predictions("table.csv"), scores("table.csv")
    assert [(row["row"], row["prediction"]) for row in rows] == [(str(i + 2), each) for i, each in enumerate(guesses)]
    chances = np.exp(logits.max(1) - np.logaddexp.reduce(logits, 1))
    np.testing.assert_allclose([float(row["confidence"]) for row in rows], chances, atol=1e-4)
    assert measured["accuracy"] == pytest.approx(np.mean(guesses == FRAME["churn"]))
    assert measured["f1"] == pytest.approx(f1_score(FRAME["churn"], guesses, average="macro"))
    assert measured["accuracy"] > 0.95


def with_title(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"about": ["Churn"]}).to_excel(book, sheet_name="notes")
        FRAME.to_excel(book, sheet_name="data", startrow=2, index=False)
        book.sheets["data"]["A1"] = "Churn"


@pytest.mark.parametrize(
    ("name", "save", "flags"),
    [
        ("t.csv", lambda path: FRAME.to_csv(path, sep=";", decimal=",", encoding="utf-8-sig"), ""),
        ("t.TSV", lambda path: FRAME.to_csv(path, sep="\t", index=False, encoding="utf-16"), "--encoding utf-16"),
        ("t.csv", lambda path: write_csv(path, [["Churn"], [], *TABLE, ["", "", ""]], delimiter="|"), ""),
        ("t.csv", lambda path: FRAME.assign(name="Ann").to_csv(path, index=False, quoting=1), ""),
        ("t.csv", lambda path: FRAME.assign(id=FRAME.index).to_csv(path, index=False), "--drop ID"),
        ("t.csv", lambda path: write_csv(path, [*TABLE, (1, 2, "?")]), "--ignore-label ?"),
        ("t.xlsx", with_title, ""),
        ("t.parquet", lambda path: FRAME.set_axis(FRAME.index**2).to_parquet(path), ""),
        ("t.jsonl", lambda path: FRAME.to_json(path, orient="records", lines=True), ""),
    ],
)
def test_another_form_trains_the_same_weights(name, save, flags):
    succeeds(f"{TRAIN} --epochs 2")
    save(name)
    succeeds(f"train model.onnx --data {name} --target CHURN --output other.onnx --epochs 2 {flags}")
    np.testing.assert_equal(dict(og.Model.load("other.onnx").weights), dict(og.Model.load("out.onnx").weights))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no rows"),
        (b"a,b,churn\n", "no rows"),
        (b"a,b,fate\n1,2,x\n", r"no column 'churn'; its header is \['a', 'b', 'fate'\]"),
        (b"a,A ,churn\n1,2,x\n".replace(b"A ", b"a"), "2 columns named 'a'"),
        (b"a,b,c,churn\n1,2,3,x\n", "3 columns .* takes 2; leave some out with --drop"),
        (b"a,b,churn\n1,2,x\n1,2,5,y\n", "row 3 has 4 cells, and the header has 3"),
        (b"a,b,churn\n1,2,x\n1,2", "row 3 has 2 cells"),
        (b'a,b,churn\n1,2,x\n1,2,"y\n3,4,x\n', "row 3 has unmatched quotes"),
        (b"a,b,churn\n1,2,x\n\n1,$2,y\n", r"row 4, column 'b' is '\$2', which is not a number"),
        (b"a,b,churn\n1,NA,x\n", "row 2, column 'b' has no value"),
        (b"a,b,churn\n1,1e39,x\n", "does not fit the model's float32"),
        (b"a,b,churn\n1,2,x\n1,2,\n", "row 3, column 'churn' has no value"),
        (b"a;b;churn\n1;2,500;x\n", "'2,500', and its mark may be for decimals or for thousands"),
        (b"a;b;churn\n1;2.500;x\n", "give --decimal"),
        (b"a;b;churn\n1.5;2,5;x\n", "other cells have a decimal point"),
        (b"a,b,churn\n1,2,\xe9\n", "not UTF-8 text; name its encoding"),
        (b"a,b,churn\n1,2,yes\n1,2,Yes\n1,2,no\n", "row 3 has the class 'Yes', and others have 'yes'"),
        (b"a,b,churn\n1,2,0\n1,2,1\n1,2,NA\n", "row 4, column 'churn' has no value.*--ignore-label 'NA'"),
        (b'a,b,churn\n1,2,"x\n1,2,y\n1,2,x"\n', "row 2 has unmatched quotes"),
        (b"id,a,sex,churn\n1,5,m,x\n2,5,f,y\n3,6,m,x\n4,6,f,y\n", "column 'sex' is 'm', which is not a number"),
        (b"a,b,churn\n" + b"".join(b"1,2,%d%%\n" % (i % 30) for i in range(90)), "write amounts as plain numbers"),
        (b"a,b,churn\n1,2,yes\n1,3,yes\n", "only the class 'yes'"),
        (b"a,b,churn\n1,2,yes\n1,3,no\n", "too small to hold any of it out"),
        (b"a,b,churn\n" + b"".join(b"1,2,%d\n" % i for i in range(30)), "30 different whole numbers; give --loss"),
        (b"a,b,churn\n1,2,lost\n" + b"".join(b"1,2,%d.5\n" % i for i in range(30)), "row 2 has the target 'lost'"),
    ],
)
def test_a_doubtful_table_is_refused_by_name(content, message):
    Path("table.csv").write_bytes(content)
    fails(TRAIN, f"table.csv.*{message}")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "xls", "jsonl"])
def test_a_damaged_file_is_named(suffix):
    Path(f"t.{suffix}").write_text("a,b,churn")
    fails(f"{TRAIN} --data t.{suffix}", f"t.{suffix}")


@pytest.mark.parametrize(
    ("cells", "flags", "numbers"),
    [
        (["1.234,5", "2.000", "\u22121 000"], "", [1234.5, 2000, -1000]),
        (["1,234.5", "2,000", "TRUE"], "", [1234.5, 2000, 1]),
        (["1,500", "2", "1e2"], "--decimal ,", [1.5, 2, 100]),
    ],
)
def test_numbers_as_people_write_them(cells, flags, numbers):
    graph = og.Graph()
    x = graph.input("x", "float32", [None, 1])
    graph.to_model([x], {"y": x * graph.variable("one", np.float32(1))}).save("out.onnx")
    write_csv("table.csv", [("x", "note"), *((cell, "a") for cell in cells)], delimiter=";")
    assert [float(row["prediction"]) for row in predictions(f"table.csv {flags}")] == numbers


@pytest.mark.parametrize("outputs", [1, 3])
def test_large_amounts_are_regressed(outputs):
    write_perceptron("model.onnx", [2], outputs)
    prices = 200_000.5 + MATRIX @ [1000, -500]
    FRAME.assign(churn=prices).to_csv("table.csv", index=False)
    succeeds(f"{TRAIN} --report report.html")
    assert og.Model.load("out.onnx").outputs == ["y"]
    error = np.abs(run_onnxruntime("out.onnx", {"x": MATRIX})[0][:, 0] - prices).mean()
    assert scores("table.csv")["mae"] == pytest.approx(error, rel=1e-3)
    assert error < 0.05 * prices.std()


@pytest.mark.parametrize("labels", [("no", "yes"), (0, 1), (False, True), ("007", "08")])
def test_one_score_serves_two_classes(labels):
    write_perceptron("model.onnx", [2], 1)
    write_csv("table.csv", [HEADER, *((*row[:2], labels[row[1] > 50]) for row in ROWS)])
    assert "binary_cross_entropy" in succeeds(TRAIN)
    assert np.mean((run_onnxruntime("out.onnx", {"x": MATRIX})[0][:, 0] > 0) == (MATRIX[:, 1] > 50)) > 0.95
    assert {row["prediction"].lower() for row in predictions("table.csv")} <= {
        str(each).lower() for each in (*labels, 0, 1)
    }


@pytest.mark.parametrize("estimator", [LogisticRegression(), Ridge()])
def test_a_fitted_pipeline_keeps_what_it_knows(estimator):
    target = FRAME["churn"] if isinstance(estimator, LogisticRegression) else MATRIX[:, 1] * 3.5
    onnx.save(to_onnx(make_pipeline(StandardScaler(), estimator).fit(MATRIX, target), MATRIX[:1]), "model.onnx")
    FRAME.assign(churn=target).to_csv("table.csv", index=False)
    out = succeeds(TRAIN)
    assert "taken as pretrained" in out and "new head" not in out and "now standardizes" not in out
    assert scores("table.csv")["loss"] <= scores("table.csv --target churn", "model.onnx")["loss"] * 1.05


def test_an_unknown_class_is_named():
    succeeds(f"{TRAIN} --epochs 1 --output first.onnx")
    write_csv("table.csv", [*TABLE[:3], (1, 2, "moved")])
    fails("evaluate first.onnx --data table.csv", "row 4 has the class 'moved', which is none of the model's")


def test_names_stay_text_in_the_predictions_and_the_report():
    names = {"left": "=1+<script>", "stayed": "-1"}
    write_csv("table.csv", [("<b>", *HEADER[1:]), *((*row[:2], names[row[2]]) for row in ROWS)])
    succeeds(f"{TRAIN} --epochs 3 --report report.html")
    assert {row["prediction"] for row in predictions("table.csv")} == {"'=1+<script>", "-1"}
    page = Path("report.html").read_text(encoding="utf-8")
    assert "=1+&lt;script&gt;" in page and "<script" not in page and "['<b>" not in page
    assert not re.search('(src|href)="(?!data:)', page)


def test_the_confusion_matrix_counts_each_row():
    succeeds(f"{TRAIN} --epochs 1")
    succeeds("evaluate out.onnx --data table.csv --report report.html")
    counts = pd.crosstab(FRAME["churn"], np.array([row["prediction"] for row in predictions("table.csv")]))
    assert re.findall(r'">(\d+)</td>', Path("report.html").read_text(encoding="utf-8")) == list(
        map(str, counts.values.flat)
    )


def test_a_resumed_run_has_the_same_split_and_result():
    succeeds(f"{TRAIN} --epochs 2 --schedule constant --checkpoint run")
    succeeds(f"{TRAIN} --epochs 4 --schedule constant --checkpoint run --resume")
    succeeds(f"{TRAIN} --epochs 4 --schedule constant --output whole.onnx")
    assert written() == written("whole.onnx")


def test_the_notes_of_the_first_format_are_read():
    model = og.Model.load("model.onnx").with_classes(["left", "stayed"])
    model.set_metadata(
        "ongrad.cli", json.dumps({"format": 1, "kind": "table", "target": "churn", "loss": "cross_entropy"})
    )
    model.save("noted.onnx")
    assert "accuracy" in scores("table.csv", "noted.onnx")
    model.set_metadata("ongrad.cli", json.dumps({"format": 2}))
    model.save("noted.onnx")
    fails("evaluate noted.onnx --data table.csv", "a later Ongrad")


def test_a_flag_for_other_data_is_refused():
    fails(f"{TRAIN} --flip", "--flip does not apply to table.csv", expected=2)


def test_amounts_that_the_last_activation_cannot_reach_are_refused():
    graph = og.Graph()
    x = graph.input("x", "float32", [None, 2])
    graph.to_model([x], {"y": og.ops.Sigmoid(og.layers.linear(x, 1)).Y}).save("model.onnx")
    FRAME.assign(churn=MATRIX[:, 1] / 200).to_csv("shares.csv", index=False)
    succeeds(f"{TRAIN} --data shares.csv --epochs 1 --output shares.onnx")
    FRAME.assign(churn=MATRIX[:, 1]).to_csv("table.csv", index=False)
    fails(TRAIN, "last activation gives only 0 to 1")


def test_a_fitted_regressor_of_large_amounts_moves():
    prices = 200_000.5 + MATRIX @ [5000, -3000]
    pipeline = make_pipeline(StandardScaler(), Ridge(alpha=10)).fit(MATRIX, prices)
    onnx.save(to_onnx(pipeline, MATRIX[:1]), "model.onnx")
    FRAME.assign(churn=prices).to_csv("table.csv", index=False)
    succeeds(TRAIN)
    assert scores("table.csv")["mae"] < 0.5 * np.abs(pipeline.predict(MATRIX) - prices).mean()


def test_labels_may_count_in_the_classes_of_the_config():
    Path("config.json").write_text(json.dumps({"id2label": {"0": "STAYED", "1": "LEFT"}}))
    FRAME.assign(churn=(MATRIX[:, 1] > 50).astype(int)).to_csv("numbers.csv", index=False)
    assert "new head" not in succeeds(f"{TRAIN} --data numbers.csv")
    assert og.Model.load("out.onnx").classes.tolist() == ["STAYED", "LEFT"]
    assert scores("table.csv")["accuracy"] == scores("numbers.csv")["accuracy"] > 0.95
