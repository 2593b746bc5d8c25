"""Writes the fuzzers' first inputs, from the tests' own models: seeds.py FOLDER."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import ml_dtypes
import numpy as np
import ongrad as og
import onnx
from numpy.typing import ArrayLike
from onnx import numpy_helper

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))

from building import DATA, normal, parse, saved
from operator_cases import CASES
from operator_cases.common import Case
from test_detector_heads import ssd, yolo_v5, yolo_v8
from test_edited_files import image_model
from test_limits import loop_model, nested_functions, nested_ifs
from test_operators import SCHEMAS, build
from test_opsets import sparse
from test_source_model import DAMAGES, damaged

MOST_BYTES = 3000
EXTREMES = {"i": (-(2**63), 2**63 - 1, 2**62, 2**32), "f": (1e-30, 1e30, -np.inf, np.nan)}
MOST_SETTINGS = 8  # A longer list of floats is data, which decides no size.


def with_each_extreme(given: ArrayLike) -> Iterator[np.ndarray]:
    """Copies in which the first, the last or every number is extreme."""
    values = np.asarray(given)
    if values.dtype != np.int64 and (values.dtype.kind != "f" or values.size > MOST_SETTINGS):
        return
    for extreme in EXTREMES[values.dtype.kind]:
        for at in (0, -1, slice(None)) if values.size > 1 else range(values.size):
            changed = values.copy()
            changed.reshape(-1)[at] = extreme
            yield changed


def extreme_cases(name: str, case: Case) -> Iterator[Case]:
    """Random changes are slow to try each setting of each operator at the sizes where arithmetic overflows."""
    zeros, entries = {"int": 0, "float": 0.0}, SCHEMAS.get(name, {}).get("attributes", [])
    unset = {entry["name"]: zeros[entry["type"]] for entry in entries if entry["type"] in zeros}
    for key, value in (unset | case.attributes).items():
        for changed in with_each_extreme(value):
            yield replace(case, attributes=case.attributes | {key: changed.tolist()})
    for index, value in enumerate(case.inputs):
        for changed in with_each_extreme(value):
            yield replace(case, inputs=(*case.inputs[:index], changed, *case.inputs[index + 1 :]))


def unusual_files() -> Iterator[onnx.ModelProto]:
    """What no operator's case holds."""
    yield from map(saved, (ssd(), yolo_v5(), yolo_v8(), image_model(6, 3)))
    branch = "() => (float[N,3] c) { c = MatMul(x, w) }"
    text = (
        f"(float[N,2] x, bool b) => (float[N,3] y) {{ y = If(b) <then_branch = a {branch}, else_branch = b {branch}> }}"
    )
    yield parse(text, w=normal(2, 3))
    proto = parse(text)
    proto.graph.sparse_initializer.append(sparse([1, 5]))
    yield proto
    text = "(float[N,3] x) => (float[N,3] y) { w = DequantizeLinear(q, scale) y = MatMul(x, w) }"
    yield parse(text, 21, q=np.eye(3).astype(ml_dtypes.int4), scale=np.float32(0.5))
    for call in "DictVectorizer<int64_vocabulary=[1, 2]>", 'CastMap<map_form="SPARSE", max_map=3>':
        yield parse(f"(map(int64, float) x) => (float[1,N] y) {{ y = ai.onnx.ml.{call}(x) }}")


def write_models(folder: Path) -> None:
    """The inputs of a case are stored in its file, where the fuzzer can change their shapes and values."""
    protos = [loop_model(3), nested_functions(2, 2), nested_ifs(2)]
    for name, cases in CASES.items():
        for case in cases + [extreme for plain in cases for extreme in extreme_cases(name, plain)]:
            proto, feeds = build(name, case, np.float32)
            del proto.graph.input[:]
            proto.graph.initializer.extend(numpy_helper.from_array(value, key) for key, value in feeds.items())
            protos.append(proto)
    for damage in DAMAGES:
        for where in "graph", "nodes":
            onnx.save(damaged("image", damage, where), folder / f"{damage} {where}.onnx")
    for index, proto in enumerate(unusual_files()):
        onnx.save(proto, folder / f"unusual {index}.onnx")
    for index, proto in enumerate(protos):
        if proto.ByteSize() <= MOST_BYTES:
            (folder / str(index)).write_bytes(proto.SerializeToString())
    for path in DATA.glob("**/*.onnx"):  # Those in sources/ have the exporter's record.
        shutil.copy(path, folder)


def write_checkpoints(folder: Path) -> None:
    """For the trainer that checkpoint_fuzzer.cc makes."""
    model, loader = og.Model.load(DATA / "mlp.onnx"), og.DataLoader(normal(4, 5), np.arange(4), batch_size=1)
    trainer = og.Trainer(model, optimizer=og.optim.SGD(0.1, 0.5), accumulate=2)
    trainer.save_checkpoint(folder / "fresh", loader)
    trainer.fit(
        loader, 2, patience=1, metrics="accuracy", on_step=lambda at: trainer.save_checkpoint(folder / str(at.step))
    )
    trainer.save_checkpoint(folder / "finished", loader)
    model.save_weights(folder / "weights")
    shutil.copy(DATA / "checkpoint_format_1.safetensors", folder)


def write_calls(folder: Path) -> None:
    for index, row in enumerate(np.random.default_rng(0).integers(256, size=(200, 300), dtype=np.uint8)):
        (folder / str(index)).write_bytes(row.tobytes())


if __name__ == "__main__":
    for name, write in {"model": write_models, "checkpoint": write_checkpoints, "calls": write_calls}.items():
        Path(sys.argv[1], name).mkdir(parents=True, exist_ok=True)
        write(Path(sys.argv[1], name))
