"""The core's descriptions of options and reports, from which each language's types are generated, are true."""

import inspect
import json

import numpy as np
import ongrad as og
import pytest
from building import DATA, linear_model, make_model, node, normal
from ongrad import _native
from ongrad._convert import json_from
from ongrad._fit import Fit

RECORDS = {record["name"]: record for record in json_from(_native.records())}
X, Y = normal(8, 4), normal(8, 3)
SCALARS = {"text": str, "dtype": str, "flag": bool, "number": (int, float), "count": int, "unsigned": int}
FUNCTIONS = {
    "adam": og.optim.Adam,
    "adamw": og.optim.AdamW,
    "attach_lora": og.lora.attach,
    "data_loader": og.DataLoader,
    "fit": og.Trainer.fit,
    "forward": og.Model.forward,
    "head": og.Model.with_head,
    "load_weights": og.Model.load_weights,
    "mean_pooling": og.Model.with_mean_pooling,
    "quant": og.quant.prepare,
    "rmsprop": og.optim.RMSPropOptimizer,
    "save": og.Model.save,
    "save_weights": og.Model.save_weights,
    "sgd": og.optim.SGD,
    "trainer": og.Trainer,
    "velocity": og.optim.VelocitySGD,
}


def defaults_of(name):
    record = RECORDS[name]
    inherited = defaults_of(record["base"]) if record["base"] else {}
    return inherited | {field["name"]: field["default"] for field in record["fields"]}


def names_of_kind(kind):
    return [name for name, record in RECORDS.items() if record["kind"] == kind]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_python_has_each_option_with_its_default(name):
    parameters, defaults = inspect.signature(FUNCTIONS[name]).parameters, defaults_of(name)
    defaults.pop("lengths", None)  # Python's rows are lists, which know their own.
    shown = {option: parameters[option].default for option in defaults}
    assert json.loads(json.dumps(shown)) == defaults


@pytest.mark.parametrize("loss", names_of_kind("loss"))
def test_a_trainer_takes_each_option_of_its_own_and_of_its_loss(loss):
    teacher = linear_model() if loss == "distillation" else None
    options = defaults_of(loss) | defaults_of("trainer")
    assert og.Trainer(linear_model(), loss, og.optim.SGD(0.1), teacher=teacher, **options).weight_names


def test_a_fit_takes_each_of_its_options_and_no_other():
    trainer = og.Trainer(linear_model(), "mse", og.optim.SGD(0.1))
    assert len(trainer.fit(og.DataLoader(X, Y), **defaults_of("fit")).losses) == 1
    with pytest.raises(TypeError, match=r"unknown option 'patients'.*'patience'"):
        trainer.fit(og.DataLoader(X, Y), patients=2)
    assert "Stops the fit after this many epochs" in og.Trainer.fit.__doc__


def test_a_fit_can_go_on_after_a_refused_batch():
    trainer, rows = og.Trainer(linear_model(), "mse", og.optim.SGD(0.1)), X.copy()
    rows[3] = np.nan
    fit = Fit(trainer._handle, trainer.model, None, og.DataLoader(rows, Y, 2, False), None, skip_refused=True)
    with pytest.raises(og.NotFiniteError, match=r"^batch 2: "):
        fit.finish()
    fit.finish()
    assert len(fit.history().step_losses) == trainer.step_count == 3
    with pytest.raises(og.InvalidArgumentError, match="one epoch of a loader"):
        Fit(trainer._handle, trainer.model, None, [(X, Y)], None, skip_refused=True)


def check(value, spelling, seen):
    if spelling.endswith("?"):
        if value is not None:
            check(value, spelling[:-1], seen)
    elif spelling.startswith("["):
        assert isinstance(value, list)
        for item in value:
            check(item, spelling[1:-1], seen)
    elif spelling in SCALARS:
        assert isinstance(value, SCALARS[spelling])
    else:
        seen.add(spelling)
        members = value if isinstance(value, dict) else vars(value)
        types = {field["name"]: field["type"] for field in RECORDS[spelling]["fields"]}
        assert members.keys() <= types.keys()
        for name, own in types.items():
            check(members.get(name), own, seen)


def test_every_report_is_as_its_record_says():
    nodes = [node("MatMul", ["x", "w"], ["a"]), node("MatMul", ["a", "w"], ["b"]), node("Add", ["b", "mask"], ["y"])]
    model = make_model(nodes, ["x"], ["y"], {"w": normal(4, 4), "mask": np.float32([0, 1, 2, 3])})
    unknown = make_model([node("Frobnicate", ["x"], ["y"])], ["x"], ["y"])
    with og.Profiler() as profiler:
        model.run(X)
    seen = set()
    for value, spelling in [
        (model.inspect(), "inspection"),
        (unknown.inspect(), "inspection"),
        (model.signature(), "signature"),
        (linear_model().tensors(), "[named_tensor]"),
        (og.Trainer(og.Model.load(DATA / "sources/text_older.onnx"), "mse", og.optim.SGD(0.1)).summary(), "summary"),
        (profiler.rows, "[profile_row]"),
        (og.devices(), "[device]"),
        (og.quant.report(og.quant.prepare(linear_model(), X), X), "quant_report"),
    ]:
        check(value, spelling, seen)
    assert seen == set(names_of_kind("report"))
