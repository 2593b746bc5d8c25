"""Small models that an exporter distorts must train as they do in PyTorch. ./dev exports runs this."""

import numpy as np
import ongrad as og
import onnxruntime
import pytest
import safetensors.torch
import torch
from torch import nn
from torch.nn import Conv2d, Linear, functional

ROWS, STEPS, IMAGES = (8, 6), (4, 5, 6), (4, 3, 6, 6)
BOTH, DEFAULT, OLDER = (True, False), (True,), (False,)
pytestmark = pytest.mark.filterwarnings("ignore")


class Net(nn.Module):
    def __init__(self, predict, **parts):
        super().__init__()
        self.predict = predict
        for name, part in parts.items():
            setattr(self, name, part)

    def forward(self, x):
        return self.predict(self, x)


def of_two_layers(combine):
    return lambda: Net(lambda net, x: combine(net.a(x), net.b(x)), a=Linear(6, 4), b=Linear(6, 4))


def cross_attention():
    attention = nn.MultiheadAttention(6, 2, batch_first=True)
    return Net(lambda net, x: net.attention(x[:, :2], x, x.flip(1))[0], attention=attention)


def tied(decode):
    return lambda: Net(lambda net, x: decode(net.encode(x).tanh(), net.encode.weight), encode=Linear(6, 4))


def heads_of_zeros():
    heads = {"mean": Linear(6, 3), "spread": Linear(6, 3)}
    for parameter in nn.ModuleDict(heads).parameters():
        nn.init.zeros_(parameter)
    return Net(lambda net, x: torch.cat([net.mean(x), net.spread(x)], 1), **heads)


def three_norms():
    parts = {name: Linear(6, 6) for name in "abc"} | {f"n{i}": nn.LayerNorm(6) for i in range(3)}
    return Net(lambda net, x: net.a(net.n0(x)) * net.b(net.n1(x)) + net.c(net.n2(x)), **parts)


def kaiming_block():
    net = nn.Sequential(Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.Tanh(), Conv2d(8, 2, 1))
    nn.init.kaiming_normal_(net[0].weight)
    return net


def shared_batch_norm():
    parts = {"a": Conv2d(3, 4, 1, bias=False), "b": Conv2d(3, 4, 1, bias=False), "norm": nn.BatchNorm2d(4)}
    return Net(lambda net, x: net.norm(net.a(x)) + net.norm(net.b(x)).tanh(), **parts)


def scaled(layer, *shape):
    parts = {"weight": nn.Parameter(torch.randn(shape)), "bias": nn.Parameter(torch.zeros(shape[0]))}
    return Net(lambda net, x: layer(x, 0.2 * net.weight, 0.5 * net.bias), **parts)


MODELS = {
    "cross attention": (cross_attention, STEPS, BOTH),
    "tied by a transpose": (tied(lambda h, w: functional.linear(h, w.t())), STEPS, BOTH),
    "tied by a product": (tied(torch.matmul), STEPS, BOTH),
    "kaiming block": (kaiming_block, IMAGES, BOTH),
    "shared BatchNorm": (shared_batch_norm, IMAGES, DEFAULT),
    "heads of zeros": (heads_of_zeros, ROWS, DEFAULT),
    "three norms": (three_norms, STEPS, DEFAULT),
    "detach in where": (of_two_layers(lambda a, b: torch.where(a > 0, a.detach(), a) + b), ROWS, DEFAULT),
    "detach in stack": (of_two_layers(lambda a, b: torch.stack([a, a.detach()]).prod(0) + b), ROWS, DEFAULT),
    "detach in a twin": (of_two_layers(lambda a, b: a.detach().sigmoid() * b + a.sigmoid()), ROWS, DEFAULT),
}


@pytest.fixture
def export(tmp_path):
    torch.manual_seed(0)

    def exported(net, x, dynamo):
        torch.onnx.export(net.eval(), (x,), tmp_path / "model.onnx", input_names=["x"], dynamo=dynamo, verbose=False)
        return og.Model.load(tmp_path / "model.onnx")

    return exported


def saved_output(model, x):
    return onnxruntime.InferenceSession(model.to_bytes()).run(None, {"x": x.numpy()})[0]


@pytest.mark.parametrize(("name", "dynamo"), [(name, each) for name, (*_, ways) in MODELS.items() for each in ways])
def test_it_trains_as_in_pytorch(export, name, dynamo):
    make, shape, _ = MODELS[name]
    net, x = make(), torch.randn(shape)
    trainer, start = og.Trainer(export(net, x, dynamo), "mse", og.optim.SGD(0.05)), net(x).detach()
    y, optimizer = start + torch.randn_like(start) + 1, torch.optim.SGD(net.parameters(), 0.05)
    for _ in range(8):
        trainer.step(x.numpy(), y.numpy())
        optimizer.zero_grad()
        functional.mse_loss(net.train()(x), y).backward()
        optimizer.step()
    expected = net.eval()(x).detach()
    np.testing.assert_allclose(
        saved_output(trainer.model, x), expected, atol=1e-3 * (expected - start).abs().max().item()
    )


def test_a_cumulative_average_does_not_freeze_new_statistics(export):
    x = 5 * torch.randn(IMAGES) + 3
    model = export(nn.Sequential(Conv2d(3, 4, 3), nn.BatchNorm2d(4, momentum=None)), x, True)
    og.Trainer(model, "mse", og.optim.SGD(1e-9)).fit([(x.numpy(), np.zeros((4, 4, 4, 4)))], 100)
    np.testing.assert_allclose(saved_output(model, x).mean((0, 2, 3)), 0, atol=1e-3)


def test_scaled_filters_are_not_taken_for_a_folded_batch_norm(export):
    net = nn.Sequential(scaled(functional.conv2d, 4, 3, 3, 3), scaled(functional.conv2d, 2, 4, 3, 3))
    x = torch.randn(IMAGES)
    assert og.Trainer(export(net, x, False), "mse", og.optim.SGD(0.1)).step(x.numpy(), net(x).detach()) < 1e-10


def test_a_state_dict_does_not_overwrite_a_scaled_matrix(export, tmp_path):
    net = nn.Sequential(scaled(functional.linear, 4, 6))
    safetensors.torch.save_file(net.state_dict(), tmp_path / "state")
    with pytest.raises(og.InvalidArgumentError, match="folded"):
        export(net, torch.randn(STEPS), False).load_weights(tmp_path / "state", strict=False)
