"""A workload is a network, its batches and its optimizer. `prepare` writes them out for the processes that time it."""

import pickle
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import architectures
import networks
import numpy as np
import torch
from networks import CLASSES, WORDS
from torch import nn

SGD = "SGD", {"lr": 0.01}
MOMENTUM = "SGD", {"lr": 0.01, "momentum": 0.9}
NESTEROV = "SGD", {"lr": 0.01, "momentum": 0.9, "nesterov": True}
RMSPROP = "RMSprop", {"lr": 1e-4, "alpha": 0.99, "eps": 1e-8}
ADAM = "Adam", {"lr": 1e-3}
ADAMW = "AdamW", {"lr": 1e-4, "weight_decay": 0.01}


def describe(layer: nn.Module) -> dict[str, Any]:
    """As plain data, for a process that has no PyTorch."""
    settings = {key: value for key, value in vars(layer).items() if isinstance(value, int | float | tuple)}
    tensors = [*layer.named_parameters(recurse=False), *layer.named_buffers(recurse=False)]
    return settings | {
        "kind": type(layer).__name__,
        "tensors": {name: tensor.detach().numpy() for name, tensor in tensors if tensor.is_floating_point()},
        "children": [describe(child) for child in layer.children()],
    }


@dataclass(frozen=True)
class Workload:
    make: Callable[[], nn.Module]
    shape: tuple[int, ...]
    optimizer: tuple[str, dict[str, Any]]
    """A class in torch.optim, and its arguments."""
    steps_together = 1

    def network(self) -> nn.Module:
        torch.manual_seed(0)
        return self.make()

    def inputs(self, network: nn.Module, index: int, random: np.random.Generator) -> dict[str, np.ndarray]:
        takes_words = isinstance(next(network.children()), nn.Embedding)
        return {
            "x": random.integers(WORDS, size=self.shape) if takes_words else random.standard_normal(self.shape, "f")
        }

    def labels(self, random: np.random.Generator) -> np.ndarray:
        return random.integers(CLASSES, size=self.shape[0])

    def export(self, network: nn.Module, inputs: dict[str, np.ndarray], path: Path) -> None:
        """Keeps BatchNorm as it is in training."""
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                network,
                (torch.from_numpy(inputs["x"]),),
                path,
                input_names=["x"],
                training=torch.onnx.TrainingMode.TRAINING,
                do_constant_folding=False,
                dynamo=False,
            )

    def prepare(self, folder: Path) -> None:
        network, random = self.network(), np.random.default_rng(0)
        batches = [(self.inputs(network, i, random), self.labels(random)) for i in range(8)]
        job = {"batches": batches, "optimizer": self.optimizer, "steps_together": self.steps_together}
        (folder / "job.pickle").write_bytes(pickle.dumps(job))
        if self in SMALL.values():
            (folder / "layers.pickle").write_bytes(pickle.dumps(describe(network)))
        torch.save(network, folder / "network.pt")
        self.export(network, batches[0][0], folder / "model.onnx")


class Segmentation(Workload):
    def labels(self, random: np.random.Generator) -> np.ndarray:
        return random.integers(CLASSES, size=(self.shape[0], *self.shape[2:]))


class PaddedText(Workload):
    """One text fills its row, and the others an eighth of it or more, so about 40% is padding."""

    def inputs(self, network: nn.Module, index: int, random: np.random.Generator) -> dict[str, np.ndarray]:
        lengths = random.integers(self.shape[1] // 8, self.shape[1], size=(self.shape[0], 1))
        lengths[0] = self.shape[1]
        return {"x": np.where(np.arange(self.shape[1]) < lengths, random.integers(1, WORDS, size=self.shape), 0)}


class Answers(Workload):
    """Each row begins with a prompt that has no labels, which is half of it on average."""

    def inputs(self, network: nn.Module, index: int, random: np.random.Generator) -> dict[str, np.ndarray]:
        return {"x": random.integers(WORDS, size=self.shape)}

    def labels(self, random: np.random.Generator) -> np.ndarray:
        starts = random.uniform(0.25, 0.75, size=(self.shape[0], 1)) * self.shape[1]
        return np.where(np.arange(self.shape[1]) < starts, -100, random.integers(WORDS, size=self.shape)).flatten()


class VaryingText(Workload):
    """Each batch has its own length, so all are timed together. Ongrad trains the published file."""

    LENGTHS = 23, 61, 12, 40, 96, 31, 17, 52
    steps_together = len(LENGTHS)

    def inputs(self, network: nn.Module, index: int, random: np.random.Generator) -> dict[str, np.ndarray]:
        length = self.LENGTHS[index]
        mask = np.arange(length) < random.integers(length // 2, length + 1, size=(self.shape[0], 1))
        ids = random.integers(1000, WORDS, size=mask.shape) * mask
        return {"input_ids": ids, "attention_mask": mask.astype(np.int64), "token_type_ids": 0 * ids}

    def export(self, network: nn.Module, inputs: dict[str, np.ndarray], path: Path) -> None:
        import ongrad as og
        from huggingface_hub import hf_hub_download

        embedder = og.Model.load(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
        model = embedder.with_mean_pooling().with_head(CLASSES)
        for name, tensor in network.head.named_parameters("head"):
            model.weights[name] = tensor.detach().numpy()
        model.save(path)


FINE_SGD = "SGD", {"lr": 1e-5, "momentum": 0.9}
FINE_ADAMW = "AdamW", {"lr": 2e-5, "weight_decay": 0.01}
PICTURES = 8, 3, 224, 224

REAL = {
    "resnet18": Workload(partial(architectures.from_torchvision, "resnet18"), PICTURES, FINE_SGD),
    "efficientnet": Workload(partial(architectures.from_timm, "efficientnet_b0"), PICTURES, FINE_SGD),
    "vit": Workload(partial(architectures.from_timm, "vit_small_patch16_224"), (2, 3, 224, 224), FINE_ADAMW),
    "unet": Segmentation(partial(architectures.segmenter, 16, 32, 64), (4, 3, 128, 128), FINE_ADAMW),
    "minilm": PaddedText(architectures.minilm, (16, 96), FINE_ADAMW),
    "smollm": Answers(architectures.smollm, (2, 192), FINE_ADAMW),
}

OTHER_ARCHITECTURES = {
    "resnet50": Workload(partial(architectures.from_torchvision, "resnet50"), (6, 3, 160, 160), FINE_SGD),
    "mobilenetv3": Workload(partial(architectures.from_timm, "mobilenetv3_large_100"), (12, 3, 192, 192), FINE_SGD),
    "convnext": Workload(partial(architectures.from_timm, "convnext_atto"), PICTURES, FINE_ADAMW),
    "deit": Workload(partial(architectures.from_timm, "deit_tiny_patch16_224"), (5, 3, 224, 224), FINE_ADAMW),
    "wide-unet": Segmentation(partial(architectures.segmenter, 24, 48, 96, 192), (3, 3, 96, 112), FINE_ADAMW),
    "distilbert": PaddedText(architectures.distilbert, (8, 70), FINE_ADAMW),
    "gpt2": Answers(architectures.gpt2, (3, 100), FINE_ADAMW),
}

SMALL = {
    "tiny": Workload(lambda: networks.perceptron(64, 64, CLASSES), (16, 64), SGD),
    "mlp": Workload(lambda: networks.perceptron(784, 512, 512, CLASSES), (128, 784), RMSPROP),
    "cnn": Workload(lambda: networks.convolutional((1, 32, 64), 3, 28), (64, 1, 28, 28), ADAM),
    "resnet": Workload(lambda: networks.residual(16, 16, 16, 16, 32, 32, 32, 64, 64, 64), (64, 3, 32, 32), NESTEROV),
    "mobile": Workload(
        lambda: networks.mobile((32, 16, 24, 24, 32, 32, 64, 64, 96), (24, 32, 64)), (32, 3, 64, 64), MOMENTUM
    ),
    "encoder": Workload(lambda: networks.transformer(128, 256, 4, 4), (8, 128), ADAMW),
    "lstm": Workload(lambda: networks.recurrent(nn.LSTM, 64, 128), (32, 64), ADAM),
}

OTHER_SHAPES = {
    "odd-mlp": Workload(lambda: networks.perceptron(301, 757, 129, CLASSES), (97, 301), ADAM),
    "wide-mlp": Workload(lambda: networks.perceptron(1024, 2048, 2048, CLASSES), (256, 1024), MOMENTUM),
    "one-row": Workload(lambda: networks.perceptron(784, 512, 512, CLASSES), (1, 784), ADAM),
    "5x5": Workload(lambda: networks.convolutional((3, 21, 45), 5, 36), (24, 3, 36, 36), ADAM),
    "7x7-odd": Workload(lambda: networks.residual(27, 27, 50, 91, stem=(7, 2)), (12, 3, 90, 90), MOMENTUM),
    "groups": Workload(lambda: networks.residual(48, 48, 96, 96, groups=8), (16, 3, 32, 32), MOMENTUM),
    "one-image": Workload(lambda: networks.residual(64, 64, 128, 256, 512, stem=(7, 2)), (1, 3, 112, 112), MOMENTUM),
    "depthwise-5x5": Workload(lambda: networks.mobile((24, 14, 22, 22, 37), (22, 37), 5), (12, 3, 72, 72), ADAM),
    "causal": Workload(lambda: networks.transformer(200, 168, 6, 3, is_causal=True), (4, 200), ADAMW),
    "long-causal": Workload(lambda: networks.transformer(1024, 128, 4, 2, is_causal=True), (2, 1024), ADAMW),
    "gru": Workload(lambda: networks.recurrent(nn.GRU, 50, 150, num_layers=2), (20, 45), ADAM),
    "two-way-lstm": Workload(lambda: networks.recurrent(nn.LSTM, 100, 200, bidirectional=True), (9, 40), ADAM),
    "varying-text": VaryingText(networks.PretrainedClassifier, (16,), ADAMW),
}
