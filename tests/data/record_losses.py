"""Writes losses.json: what PyTorch makes of each loss, and of groups, clipping and schedules."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim import lr_scheduler

torch.manual_seed(0)
torch.set_default_dtype(torch.float64)


def numbers(*shape: int) -> Tensor:
    return (torch.randn(*shape) * 150).round() / 100


def case(loss: str, output: Tensor, target: Tensor, function: Callable[..., Tensor], **options: Any) -> dict[str, Any]:
    output = output.clone().requires_grad_()
    value = function(output, target)
    value.backward()
    given = {"loss": loss, "options": options, "output": output.tolist(), "target": target.tolist()}
    return given | {"value": value.item(), "gradient": output.grad.tolist()}


def losses() -> list[dict[str, Any]]:
    scores, other, tokens = numbers(4, 3), numbers(4, 3), numbers(2, 2, 3)
    labels, soft, flags = torch.tensor([2, -100, 0, 1]), other.softmax(1), (other > 0).double()
    weights = [0.5, 2.0, 1.5]
    w = torch.tensor(weights)

    def entropy(**options: Any) -> Callable[..., Tensor]:
        return lambda x, y: functional.cross_entropy(x, y, **options)

    def binary(**options: Any) -> Callable[..., Tensor]:
        return lambda x, y: functional.binary_cross_entropy_with_logits(x, y, **options)

    def contrastive(x: Tensor, y: Tensor, temperature: float = 0.05) -> Tensor:
        similar = functional.normalize(x) @ functional.normalize(y).T
        return functional.cross_entropy(similar / temperature, torch.arange(len(x)))

    both = {"class_weights": weights, "label_smoothing": 0.2}
    return [
        case("cross_entropy", scores, labels, entropy()),
        case("cross_entropy", scores, labels.clamp(0), entropy(ignore_index=0), ignored_label=0),
        case("cross_entropy", scores, labels, entropy(weight=w), class_weights=weights),
        case("cross_entropy", scores, labels, entropy(label_smoothing=0.2), label_smoothing=0.2),
        case("cross_entropy", scores, labels, entropy(weight=w, label_smoothing=0.2), **both),
        case("cross_entropy", scores, labels, entropy(reduction="sum"), reduction="sum"),
        case("cross_entropy", scores, soft, entropy()),
        case("cross_entropy", scores, soft, entropy(weight=w, label_smoothing=0.2), **both),
        case("cross_entropy", tokens, labels.view(2, 2), lambda x, y: entropy()(x.view(4, 3), y.view(4))),
        case("binary_cross_entropy", scores, flags, binary()),
        case("binary_cross_entropy", scores * 100, soft, binary()),
        case("binary_cross_entropy", scores, flags, binary(pos_weight=w), positive_weights=weights),
        case("binary_cross_entropy", scores, flags, binary(weight=w), class_weights=weights),
        case("binary_cross_entropy", scores, flags, lambda x, y: binary()(x, y * 0.8 + 0.1), label_smoothing=0.2),
        case("binary_cross_entropy", soft, flags, functional.binary_cross_entropy, from_logits=False),
        case("mse", scores, other, functional.mse_loss),
        case("l1", scores, other, functional.l1_loss),
        case("huber", scores, other, functional.huber_loss),
        case("huber", scores, other, lambda x, y: functional.huber_loss(x, y, delta=2), delta=2),
        case("cosine", scores, other, lambda x, y: (1 - functional.cosine_similarity(x, y)).mean()),
        case("contrastive", scores, other, contrastive),
        case(
            "contrastive",
            scores,
            other,
            lambda x, y: (contrastive(x, y, 0.5) + contrastive(y, x, 0.5)) / 2,
            temperature=0.5,
            symmetric=True,
        ),
    ]


def controlled_run(clip: str, limit: float) -> dict[str, Any]:
    """AdamW with a group for the bias, under a cosine schedule."""
    x, y, w, b = numbers(6, 4), numbers(6, 3), numbers(4, 3), numbers(3)
    given = {"options": {clip: limit}, "x": x.tolist(), "y": y.tolist(), "w": w.tolist(), "b": b.tolist()}
    groups = [{"params": [w.requires_grad_()]}, {"params": [b.requires_grad_()], "lr": 0.3, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, lr=0.1, weight_decay=0.2, eps=0.1)
    schedule = lr_scheduler.CosineAnnealingLR(optimizer, 8)
    for _ in range(6):
        optimizer.zero_grad()
        functional.mse_loss(x @ w + b, y).backward()
        getattr(torch.nn.utils, f"clip_grad_{clip.removeprefix('clip_')}_")([w, b], limit)
        optimizer.step()
        schedule.step()
    return given | {"trained": {"w": w.tolist(), "b": b.tolist()}}


def rates(make: Callable[[Any], Any]) -> list[float]:
    """After a warm-up of 4 steps."""
    optimizer = torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=0.4)
    schedule = lr_scheduler.SequentialLR(
        optimizer, [lr_scheduler.LinearLR(optimizer, 1 / 4, 1, 3), make(optimizer)], [4]
    )
    found = []
    for _ in range(11):
        found.append(schedule.get_last_lr()[0])
        optimizer.step()
        schedule.step()
    return found


RECORD = {
    "losses": losses(),
    "runs": [controlled_run("clip_norm", 0.5), controlled_run("clip_norm", 1e3), controlled_run("clip_value", 0.3)],
    "rates": {
        "cosine": rates(lambda optimizer: lr_scheduler.CosineAnnealingLR(optimizer, 6, eta_min=0.1)),
        "linear": rates(lambda optimizer: lr_scheduler.LinearLR(optimizer, 1, 1 / 4, 6)),
        "step": rates(lambda optimizer: lr_scheduler.StepLR(optimizer, 3, 0.5)),
    },
}
Path(__file__).with_name("losses.json").write_text(json.dumps(RECORD) + "\n")
