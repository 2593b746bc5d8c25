"""Living beside other libraries, in any locale, and writing hostile names harmlessly."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from building import DATA, make_model, node, normal

USES = {
    "ongrad": f"ongrad.Model.load({str(DATA / 'mlp.onnx')!r}).run(x)['logits']",
    "onnxruntime": f"onnxruntime.InferenceSession({str(DATA / 'mlp.onnx')!r}).run(None, {{'x': x}})[0]",
    "torch": "(torch.from_numpy(x) @ torch.ones(5, 10)).numpy()",
}


def run_in_order(python, names):
    lines = ["import numpy", "x = numpy.ones((3000, 5), 'f')", "results = {}"]
    lines += [f"import {name}; {USES[name]}" for name in names] + [
        f"results[{name!r}] = {USES[name]}" for name in names
    ]
    lines.append("numpy.testing.assert_allclose(results['ongrad'], results['onnxruntime'], atol=1e-5)")
    subprocess.run([python, "-c", "\n".join(lines)], check=True)


@pytest.mark.parametrize("names", list(itertools.permutations(["ongrad", "onnxruntime"])))
def test_it_loads_beside_onnx_runtime(names):
    run_in_order(sys.executable, names)


@pytest.mark.slow
@pytest.mark.parametrize("names", list(itertools.permutations(USES)))
def test_it_loads_beside_pytorch_too(names):
    run_in_order(Path(os.environ.get("ONGRAD_PEERS", DATA.parents[1] / "build/peers"), "bin/python"), names)


def test_a_locale_with_decimal_commas_changes_nothing_and_is_kept(tmp_path):
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "commas"], check=True)
    script = f"""
import locale, sys, numpy, ongrad as og
locale.setlocale(locale.LC_ALL, sys.argv[1])
model = og.Model.load({str(DATA / "mlp.onnx")!r})
history = og.Trainer(model, optimizer=og.optim.SGD(0.25)).fit([(numpy.ones((1, 5)), [1])], 2, checkpoint=sys.argv[2])
assert locale.setlocale(locale.LC_ALL) == sys.argv[1]
print(history.losses, open(sys.argv[2], "rb").read())
"""
    plain, commas = (
        subprocess.check_output(
            [sys.executable, "-c", script, name, tmp_path / f"{name}.run"], env=os.environ | {"LOCPATH": str(tmp_path)}
        )
        for name in ("C", "commas")
    )
    assert plain == commas


def test_names_stay_text_in_errors_reports_and_traces(tmp_path):
    name = 'a"b\\c\n\x1b[2J\x9b31m</script>'
    model = make_model([node("MatMul", ["x", name], ["y"], name=name)], ["x"], ["y"], {name: normal(3, 2)})
    with pytest.raises(og.Error) as raised:
        model.run(np.ones((1, 4)))
    with og.Profiler() as profiler:
        model.run(np.ones((1, 3)))
    profiler.save_trace(tmp_path / "trace.json")
    trace = (tmp_path / "trace.json").read_text()
    report = og.quant.report(og.quant.prepare(model, normal(2, 3)), normal(2, 3))
    for text in str(raised.value), trace, repr(model.weights), str(report).splitlines()[2]:
        assert text.isprintable()
        assert "31m</script>" in text
    assert json.loads(trace)["traceEvents"]
    assert model.inspect()["weights"][0]["name"] == report.layers[0].name == name
    model.save_weights(tmp_path / "weights")
    assert model.load_weights(tmp_path / "weights") == [name]
