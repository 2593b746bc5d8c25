"""One tour of the library, which every language repeats bit for bit.

Usage: scenario.py CNN.onnx FOLDER
Each result goes to FOLDER/<name>.bin as its raw elements, and the trained model to FOLDER/trained.onnx.
"""

import sys
from pathlib import Path

import numpy as np
import ongrad as og
from numpy.typing import ArrayLike, NDArray

ROWS, IMAGE, CLASSES = 20, (1, 28, 28), 10


def pattern(*shape: int) -> NDArray[np.float32]:
    """Numbers from -1 to 1 that are easy to make in any language."""
    return ((np.arange(np.prod(shape)) * 37 % 101 - 50).astype(np.float32) / np.float32(50)).reshape(shape)


def main(source: str, folder: Path) -> None:
    def record(name: str, values: ArrayLike) -> None:
        (folder / f"{name}.bin").write_bytes(np.asarray(values).tobytes())

    model = og.Model.load(source)
    loader = og.DataLoader({"x": pattern(ROWS, *IMAGE)}, np.arange(ROWS) * 7 % CLASSES, batch_size=8, seed=3)

    rmsprop = og.optim.RMSPropOptimizer(0.001, momentum=0.5)
    record("rmsprop_losses", og.Trainer(model, "cross_entropy", rmsprop).fit(loader, epochs=2).step_losses)

    nesterov = og.optim.SGD(og.schedules.InversePower(0.01, power=0.5), momentum=0.9, nesterov=True)
    trainer = og.Trainer(model, "cross_entropy", nesterov)
    record("nesterov_losses", trainer.fit(loader, epochs=2).step_losses)
    record("next_rate", trainer.learning_rate)

    tape = model.forward({"x": pattern(2, *IMAGE)}, wrt=["x"])
    record("logits", tape.outputs["logits"])
    for index, saved in enumerate(tape.saved_tensors):
        record(f"saved_{index}", saved)
    record("input_gradient", tape.backward({"logits": pattern(2, CLASSES)})["x"])
    model.save(folder / "trained.onnx")

    graph = og.Graph()
    inputs = graph.input("inputs", "float32", [None, 3])
    low, high = (graph.constant(np.array(values, np.float32)) for values in ([-0.5, -0.25, 0], [0.5, 0.75, 0.25]))
    inst = og.ops.FakeQuantWithMinMaxVarsPerChannelGradient(
        graph.constant(pattern(5, 3)), inputs, low, high, num_bits=4
    )
    names = ["backprops_wrt_input", "backprop_wrt_min", "backprop_wrt_max"]
    results = graph.run(
        [inst.backprops_wrt_input, inst.backprop_wrt_min, inst.backprop_wrt_max], {inputs: pattern(5, 3)}
    )
    for name, result in zip(names, results, strict=True):
        record(name, result)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
