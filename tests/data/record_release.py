"""Writes release_0_1/ from the exports in sources/. It must run with release 0.1.0, whose files these are.

NAME.npz has what each file's model gave for the batch in sources/.
"""

from pathlib import Path

import numpy as np
import ongrad as og

HERE = Path(__file__).parent
FOLDER = HERE / "release_0_1"


def trained(model: og.Model, loader: og.DataLoader, checkpoint: Path | None = None) -> og.Model:
    trainer = og.Trainer(model, "mse", og.optim.Adam(0.01))
    trainer.fit(loader, 2, checkpoint=checkpoint, resume=False, keep_best=True)
    return model


def record(network: str, exporter: str) -> None:
    name, batch = f"{network}_{exporter}", np.load(HERE / "sources" / f"{network}.npz")
    source, loader = HERE / "sources" / f"{name}.onnx", og.DataLoader(batch["x"], batch["y"])
    models = {"checkpoint": trained(og.Model.load(source), loader, FOLDER / f"{name}.checkpoint")}
    models["checkpoint"].save_weights(FOLDER / f"{name}.weights")
    models["prepared"] = trained(og.quant.prepare(og.Model.load(source), loader), loader)
    models["prepared"].save(FOLDER / f"{name}_prepared.onnx")
    if network == "text":
        models["adapters"] = trained(og.lora.attach(og.Model.load(source), rank=2), loader)
        models["adapters"].save_weights(FOLDER / f"{name}.adapters")
        models["adapters"].save(FOLDER / f"{name}_adapted.onnx")
    np.savez(FOLDER / f"{name}.npz", **{kind: model.run(batch["x"])["y"] for kind, model in models.items()})


if __name__ == "__main__":
    assert og.__version__ == "0.1.0"
    for network in ("text", "image"):
        for exporter in ("default", "older"):
            record(network, exporter)
