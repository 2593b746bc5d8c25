import json

import numpy as np
import ongrad as og
import pytest
from building import make_model, node

X = np.ones((7, 3), np.float32)


def linear(name="dense"):
    product = node("MatMul", ["x", "w"], ["y"])
    product.name = name
    return make_model([product], ["x"], ["y"], {"w": np.ones((3, 5), np.float32)})


def test_it_counts_what_runs_inside_the_block():
    model = linear()
    model.run({"x": X})
    with og.Profiler() as profiler:
        model.run({"x": X})
        model.run({"x": X})
    model.run({"x": X})
    (row,) = profiler.rows
    assert "dense" in row.node
    assert (row.kernel, row.calls, row.flops, row.bytes) == ("matmul", 2, 2 * 2 * 7 * 3 * 5, 2 * 4 * (21 + 15 + 35))
    assert row.gflops == pytest.approx(row.flops / row.seconds / 1e9)
    assert "dense" in str(profiler).splitlines()[1]


def test_a_gradient_is_charged_to_its_node_and_the_step_is_unchanged():
    plain, watched = (og.Trainer(linear(), "mse", og.optim.Adam(0.1)) for _ in range(2))
    targets = np.zeros((7, 5), np.float32)
    with og.Profiler() as profiler:
        losses = [watched.step(X, targets) for _ in range(3)]
    assert losses == [plain.step(X, targets) for _ in range(3)]
    products = [row for row in profiler.rows if row.kernel == "matmul"]
    assert sum(row.calls for row in products) == 6
    assert all("dense" in row.node for row in products)
    assert [row.seconds for row in profiler.rows] == sorted((row.seconds for row in profiler.rows), reverse=True)


def test_a_name_stays_text_in_the_trace(tmp_path):
    name = 'a"},{"b\\ \n</script> 層'
    with og.Profiler() as profiler:
        for _ in range(2):
            linear(name).run({"x": X})
    profiler.save_trace(tmp_path / "trace.json")
    first, second = json.loads((tmp_path / "trace.json").read_text(encoding="utf-8"))["traceEvents"]
    assert "</script> 層" in first["name"]
    assert (first["ph"], first["cat"]) == ("X", "matmul")
    assert first["ts"] + first["dur"] <= second["ts"]


def test_one_records_at_a_time():
    with og.Profiler(), pytest.raises(og.Error, match="another profiler"):
        og.Profiler()
    with og.Profiler() as later:
        assert later.rows == []


def test_it_says_how_the_work_divides_among_threads():
    model, before = make_model([node("Exp", ["x"], ["y"])], ["x"], ["y"]), og.get_num_threads()
    rows = []
    for threads, size in (16, 2**22), (16, 8):
        og.set_num_threads(threads)
        with og.Profiler() as profiler:
            model.run({"x": np.zeros(size, np.float32)})
        rows += profiler.rows
    og.set_num_threads(before)
    large, small = rows
    assert large.tasks >= 16
    assert 0 < large.serial_seconds < large.spread_seconds
    assert (small.tasks, small.serial_seconds, small.spread_seconds) == (0, small.seconds, small.seconds)
