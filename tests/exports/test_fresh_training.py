"""Each architecture, as it is initialised, must train with default settings as it does in PyTorch.

./dev exports runs this, in a Python that has PyTorch.
"""

from fnmatch import fnmatch

import numpy as np
import ongrad as og
import onnxruntime
import pytest
import torch
from architectures import ARCHITECTURES
from export_architectures import EXPORT_SIZES, EXPORTS, as_tuple, exported

STEPS = 20

# Parameters that the default exporter folded into other tensors. `summary()` must list exactly these, and they
# are frozen on both sides. No export of the older exporter needs an exception.
FOLDED = {
    "swin_dynamo20": ["*.relative_position_bias_table"],
    "deberta_dynamo18": ["*.rel_embeddings.weight", "*.pos_key_proj.*", "*.pos_query_proj.*"],
}


def fresh(architecture):
    torch.manual_seed(0)
    model = architecture.build().eval()
    return model, architecture.inputs(EXPORT_SIZES["batch"], EXPORT_SIZES["length"])


def float_outputs(model, inputs):
    return {f"output_{i}": y for i, y in enumerate(as_tuple(model(*inputs.values()))) if y.is_floating_point()}


def with_batch_statistics(model):
    for module in model.modules():
        module.training = isinstance(module, torch.nn.BatchNorm2d)
    return model


def train_in_pytorch(model, inputs, targets):
    """By SGD, at the rate at which the first step takes about 1% off the loss. Returns the rate and the losses."""
    rate, losses = None, []
    for _ in range(STEPS):
        model.zero_grad()
        outputs = float_outputs(with_batch_statistics(model), inputs)
        loss = sum(torch.nn.functional.mse_loss(outputs[name], target) for name, target in targets.items())
        loss.backward()
        moving = [parameter for parameter in model.parameters() if parameter.grad is not None]
        rate = rate or min(0.01 * loss.item() / sum(each.grad.square().sum().item() for each in moving), 0.1)
        with torch.no_grad():
            for parameter in moving:
                parameter -= rate * parameter.grad
        losses.append(loss.item())
    model.eval()
    return rate, losses


def take_step(trainer, feeds, targets):
    if len(targets) == 1:
        return trainer.step(feeds, *targets.values())
    tape = trainer.forward(feeds)
    errors = {name: tape.outputs[name] - target for name, target in targets.items()}
    trainer.apply(tape, {name: 2 * error / error.size for name, error in errors.items()})
    return sum(np.mean(error**2) for error in errors.values())


def listed_as_folded(model):
    facts = og.Trainer(model, "mse", og.optim.SGD(1)).summary()["assumed"]
    return {name for fact in facts if fact["what"].startswith("the exporter folded") for name in fact["names"]}


def matching(names, patterns):
    return {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", EXPORTS)
def test_twenty_steps_agree_with_pytorch(case):
    name, is_default_exporter, opset = EXPORTS[case]
    theirs, inputs = fresh(ARCHITECTURES[name])
    ours = og.Model.load(exported(ARCHITECTURES[name], theirs, inputs, is_default_exporter, opset).SerializeToString())
    parameters = dict(theirs.named_parameters())
    left_out = matching(parameters, FOLDED.get(case, ()))
    assert listed_as_folded(ours) == left_out
    for path in left_out:
        parameters[path].requires_grad_(False)

    start = {name: y.detach() for name, y in float_outputs(theirs, inputs).items()}
    targets = {name: y + torch.randn_like(y) for name, y in start.items()}
    before = {path: parameter.detach().clone() for path, parameter in parameters.items()}
    rate, their_losses = train_in_pytorch(theirs, inputs, targets)

    feeds = {name: inputs[name].numpy() for name in ours.inputs}
    trainer = og.Trainer(ours, "mse", og.optim.SGD(rate), freeze=left_out or None)
    losses = [take_step(trainer, feeds, {name: y.numpy() for name, y in targets.items()}) for _ in range(STEPS)]
    np.testing.assert_allclose(losses, their_losses, rtol=1e-3)

    # The saved file must have moved as PyTorch's model has, and so must each weight that has a parameter's path.
    saved = onnxruntime.InferenceSession(ours.to_bytes()).run(list(start), feeds)
    for (output, expected), actual in zip(float_outputs(theirs, inputs).items(), saved, strict=True):
        change = np.abs((expected - start[output]).detach().numpy()).max()
        np.testing.assert_allclose(actual, expected.detach(), atol=0.01 * change + 1e-6, err_msg=output)
    moves = {path: (parameters[path] - before[path]).abs().max().item() for path in parameters}
    paths = {weight["path"]: weight["name"] for weight in ours.inspect()["weights"]}
    if is_default_exporter:
        assert {path for path, move in moves.items() if move > 1e-3 * max(moves.values())} <= paths.keys()
    for path in paths.keys() & parameters.keys() - left_out:
        actual, expected = np.sort(ours.weights[paths[path]], None), np.sort(parameters[path].detach(), None)
        if actual.size == expected.size:  # Sorting sees through transposes. A part of a parameter is smaller.
            np.testing.assert_allclose(actual, expected, atol=0.02 * moves[path] + 1e-6, err_msg=path)
