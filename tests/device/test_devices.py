"""Choosing a device, and training on one beside the CPU. ONGRAD_DEVICE names the device."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from building import DATA, linear_model, make_model, node, normal
from commands import fails, succeeds
from manual import arrays, blocks_of, copy_model, loss_of
from ongrad.training import OrtDataLoader
from test_distributed import on_ranks

DEVICE = og.get_device()
FEEDS, LABELS = {"x": normal(12, 3, 8, 8)}, np.arange(12) % 10


@pytest.fixture(autouse=True)
def from_the_cpu(tmp_path, monkeypatch):
    assert DEVICE != "cpu"
    monkeypatch.chdir(tmp_path)
    og.set_device("cpu")
    yield
    og.set_device(DEVICE)


def resnet_trainer(device, **options):
    model = og.Model.load(DATA / "resnet.onnx")
    return og.Trainer(model, "cross_entropy", og.optim.SGD(0.05, momentum=0.9), device=device, **options)


def losses(trainer, count=3):
    return [trainer.step(FEEDS, LABELS) for _ in range(count)]


def assert_same_weights(model, expected):
    for name in expected.weights:
        np.testing.assert_allclose(model.weights[name], expected.weights[name], atol=2e-5, err_msg=name)


def devices_of(call):
    with og.Profiler() as profiler:
        call()
    return {row.device for row in profiler.rows if row.kernel.startswith(("matmul", "conv"))}


def python(code, **environment):
    command = [sys.executable, "-c", f"import ongrad as og\n{code}"]
    result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)
    return (result.stdout + result.stderr).strip()


def test_the_list_starts_with_the_cpu():
    cpu, *others = og.devices()
    assert (cpu.name, cpu.kind, cpu.problem) == ("cpu", "cpu", None)
    (tested,) = (each for each in others if each.name == DEVICE)
    assert tested.kind in ("gpu", "software") and tested.memory > 2**28 and tested.problem is None


def test_models_and_graphs_follow_the_process_and_a_trainer_stays():
    model, graph, x = linear_model(), og.Graph(), normal(2, 4)
    product = graph.variable("w", x.T) @ graph.variable("v", x)
    early = og.Trainer(model, "cross_entropy", og.optim.SGD(0.1))
    for device in (DEVICE, "cpu", DEVICE):
        og.set_device(device)
        assert og.get_device() == device
        assert devices_of(lambda: model.run({"x": x})) == {device}
        assert devices_of(lambda: model.forward({"x": x}).backward({"y": normal(2, 3)})) == {device}
        assert devices_of(lambda: graph.run(product)) == {device}
        assert devices_of(lambda: early.step({"x": x}, [0, 1])) == {"cpu"}


@pytest.mark.parametrize("options", [{}, {"accumulate": 2, "clip_norm": 0.5}, {"recompute": True, "average": 0.5}])
def test_steps_match_the_cpus_and_repeat_bit_for_bit(options):
    trainers = [resnet_trainer(device, **options) for device in ("cpu", DEVICE, DEVICE)]
    on_cpu, first, second = (losses(each, 4) for each in trainers)
    np.testing.assert_allclose(first, on_cpu, rtol=1e-4)
    assert first == second and trainers[1].model.to_bytes() == trainers[2].model.to_bytes()
    assert_same_weights(og.Model.load(trainers[1].model.to_bytes()), trainers[0].model)
    np.testing.assert_allclose(*([*each.model.run(FEEDS).values()] for each in trainers[::2]), atol=1e-4)


@pytest.mark.parametrize("devices", [("cpu", DEVICE), (DEVICE, "cpu")])
def test_a_checkpoint_moves_between_devices(devices):
    first, second = map(resnet_trainer, devices)
    losses(first), losses(second, 1)
    first.save_checkpoint("checkpoint")
    second.load_checkpoint("checkpoint")
    np.testing.assert_allclose(losses(second), losses(first), rtol=1e-4)


def test_a_weight_that_is_assigned_reaches_the_device():
    trainers = [resnet_trainer(device) for device in ("cpu", DEVICE)]
    for trainer in trainers:
        losses(trainer, 1)
        for name in trainer.weight_names:
            trainer.model.weights[name] = trainer.model.weights[name] / 2
    np.testing.assert_allclose(*map(losses, trainers), rtol=1e-4)


def test_ranks_train_as_one_process_does():
    x, labels = normal(10, 4), np.arange(10) % 3

    def train(ranks, device=DEVICE):
        rows = slice(None) if ranks is None else slice(ranks.rank, None, 2)
        trainer = og.Trainer(linear_model(), "cross_entropy", og.optim.Adam(0.1), device=device, communicator=ranks)
        for _ in range(3):
            trainer.step({"x": x[rows]}, labels[rows])
        return trainer.model

    for model in on_ranks(2, train):
        assert_same_weights(model, train(None, "cpu"))
    with pytest.raises(og.Error, match="use devices of one model"):
        on_ranks(2, lambda ranks: train(ranks, ["cpu", DEVICE][ranks.rank]))


def test_the_summary_and_the_profiler_name_what_runs_on_the_cpu():
    model = linear_model(node("Sinh", ["h"], ["y"], name="rare"))
    trainer = og.Trainer(model, "mse", og.optim.SGD(0.1), device=DEVICE, precision="bfloat16")
    with og.Profiler() as profiler:
        trainer.step({"x": normal(2, 4)}, normal(2, 3))
    summary = trainer.summary()
    assert (summary["device"], summary["precision"]) == (DEVICE, "float32")
    assert "node 'rare' (Sinh)" in summary["on_cpu"] and "rare" in str(summary)
    assert {row.device for row in profiler.rows if row.node == "node 'rare' (Sinh)"} == {"cpu"}
    assert all(row.device == DEVICE and row.seconds > 0 for row in profiler.rows if row.kernel == "matmul")


@pytest.mark.parametrize(("feeds", "labels"), [(FEEDS, LABELS + 10**12), ({"x": FEEDS["x"] * np.inf}, LABELS)])
def test_a_bad_batch_is_refused_in_the_cpus_words(feeds, labels):
    messages = []
    for trainer in map(resnet_trainer, ("cpu", DEVICE)):
        losses(trainer, 1)
        before = trainer.model.to_bytes()
        with pytest.raises(og.Error) as refusal:
            trainer.step(feeds, labels)
        messages.append((refusal.type, str(refusal.value)))
        assert trainer.model.to_bytes() == before
    assert messages[0] == messages[1]


def test_recomputing_starts_when_the_optimizers_state_leaves_too_little():
    """The activations fit this limit only if the device's 96 MiB of weights and slots are not counted."""
    if next(each.kind for each in og.devices() if each.name == DEVICE) != "software":
        pytest.skip("the limit on memory does not hold for a card")
    x = np.ones((2**16, 64), "f")
    nodes = [node("Softmax", [f"h{i}"], [f"h{i + 1}"]) for i in range(16)]
    nodes = [node("Mul", ["x", "v"], ["h0"]), *nodes, node("Mul", ["h16", "w"], ["y"])]
    script = "t = og.Trainer(og.Model.load('m.onnx'), 'mse', og.optim.Adam(0.1)); x = np.ones((2**16, 64), 'f')"
    make_model(nodes, ["x"], ["y"], {"v": x, "w": normal(*x.shape)}).save("m.onnx")
    said = python(f"import numpy as np; og.set_limits(memory=530 << 20); {script}; print(t.step(x, x))")
    assert float(said) == pytest.approx(np.mean((normal(*x.shape) / 64 - 1) ** 2), rel=1e-4)


def test_a_tensor_past_the_largest_allocation_is_refused():
    og.set_device(DEVICE)
    model = make_model([node("Mul", ["a", "b"], ["c"]), node("ReduceSum", ["c"], ["y"])], ["a", "b"], ["y"])
    with pytest.raises(og.OutOfMemoryError, match="holds in one piece"):
        model.run({"a": np.ones((24000, 1), "f"), "b": np.ones(24000, "f")})


def test_with_no_driver_the_cpu_works_and_a_gpu_is_an_error():
    no_driver = dict.fromkeys(("VK_DRIVER_FILES", "VK_ICD_FILENAMES"), str(Path("none.json").resolve()))
    assert python("print([each.kind for each in og.devices()])", **no_driver) == "['cpu']"
    said = python("og.run_op('Neg', 1.0)", ONGRAD_DEVICE="gpu", **no_driver)
    assert "DeviceError: ONGRAD_DEVICE: there is no GPU" in said and "no Vulkan driver is installed" in said
    assert python("og.set_device('cpu'); print(*og.run_op('Neg', 1.0))", ONGRAD_DEVICE="gpu", **no_driver) == "-1.0"


def test_an_unknown_name_lists_the_devices_and_changes_nothing():
    with pytest.raises(og.InvalidArgumentError, match=r"unknown device 'cuda'; expected 'gpu'.*'cpu'"):
        og.set_device("cuda")
    assert og.get_device() == "cpu"


@pytest.mark.parametrize("first", ["og.devices()", "og.run_op('Neg', 1.0)"])
def test_the_child_of_a_fork_gets_an_error_and_no_hang(first):
    fork = "multiprocessing.get_context('fork').Process(target=og.run_op, args=('Neg', 1.0))"
    said = python(
        f"import multiprocessing; {first}; child = {fork}; child.start(); child.join(); print(*og.run_op('Neg', 2.0))"
    )
    assert "spawn a new process instead" in said and said.startswith("-2.0")


def test_the_ported_names_of_a_gpu_work_once_one_is_chosen():
    og.set_device(DEVICE)
    assert len(OrtDataLoader(normal(5, 2), normal(5), device="cuda:0")) == 5
    graph = og.Graph()
    with graph.device("/gpu:0"):
        assert graph.run(graph.variable("w", np.float32(2)) * 3) == 6


def test_the_command_line_takes_a_device():
    linear_model().save("model.onnx")
    np.savez("data.npz", x=normal(40, 4), y=np.arange(40) % 3)
    train = "train model.onnx --data data.npz --output out.onnx --device"
    fails(f"{train} tpu", "unknown device 'tpu'")
    assert devices_of(lambda: succeeds(f"{train} '{DEVICE}'")) >= {DEVICE}


def test_the_samples_of_the_manual(tmp_path):
    copy_model(tmp_path)
    names = {name: array[:64] for name, array in arrays().items()}
    for block in blocks_of("docs/gpu.md", "python"):
        exec(block.code.replace('"gpu"', repr(DEVICE)), names)
    assert names["trainer"].summary()["on_cpu"] == ["the update"]
    assert loss_of(og.Model.load("trained.onnx")) < loss_of(og.Model.load("model.onnx"))
