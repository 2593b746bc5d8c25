"""Writes the fuzzers' first inputs, from the tests' own models: seeds.py FOLDER."""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import ongrad as og
from numpy.typing import ArrayLike
from onnx import numpy_helper

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))

from building import DATA, normal
from operator_cases import CASES
from operator_cases.common import Case
from test_limits import loop_model, nested_functions, nested_ifs
from test_operators import SCHEMAS, build

MOST_BYTES = 3000
EXTREMES = (-(2**63), 2**63 - 1, 2**62, 2**32)


def with_each_extreme(values: ArrayLike) -> Iterator[np.ndarray]:
    """Copies in which the first, the last or every integer is extreme."""
    for extreme in EXTREMES:
        for at in (0, -1, slice(None)) if np.size(values) > 1 else range(np.size(values)):
            changed = np.array(values, np.int64)
            changed.reshape(-1)[at] = extreme
            yield changed


def extreme_cases(name: str, case: Case) -> Iterator[Case]:
    """Random changes are slow to try each integer of each operator at the sizes where arithmetic overflows."""
    unset = {entry["name"]: 0 for entry in SCHEMAS.get(name, {}).get("attributes", []) if entry["type"] == "int"}
    for key, value in (unset | case.attributes).items():
        if np.asarray(value).dtype == np.int64:
            for changed in with_each_extreme(value):
                yield replace(case, attributes=case.attributes | {key: changed.tolist()})
    for index, value in enumerate(case.inputs):
        if value is not None and value.dtype == np.int64:
            for changed in with_each_extreme(value):
                yield replace(case, inputs=(*case.inputs[:index], changed, *case.inputs[index + 1 :]))


def write_models(folder: Path) -> None:
    """The inputs of a case are stored in its file, where the fuzzer can change their shapes and values."""
    protos = [loop_model(3), nested_functions(2, 2), nested_ifs(2)]
    for name, cases in CASES.items():
        for case in cases + [extreme for plain in cases for extreme in extreme_cases(name, plain)]:
            proto, feeds = build(name, case, np.float32)
            del proto.graph.input[:]
            proto.graph.initializer.extend(numpy_helper.from_array(value, key) for key, value in feeds.items())
            protos.append(proto)
    for index, proto in enumerate(protos):
        if proto.ByteSize() <= MOST_BYTES:
            (folder / str(index)).write_bytes(proto.SerializeToString())
    for path in DATA.glob("*.onnx"):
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
