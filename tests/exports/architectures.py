"""Tiny models for export_architectures.py, each chosen for the operators that its export contains."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional
from torchvision import models, ops
from torchvision.models.efficientnet import FusedMBConvConfig, MBConvConfig
from torchvision.models.segmentation.deeplabv3 import ASPP

VOCABULARY = 24
WIDTH = 16
SPECIAL_TOKENS: dict[str, Any] = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": VOCABULARY - 1}
TEXT_CONFIG: dict[str, Any] = {
    "vocab_size": VOCABULARY,
    "hidden_size": WIDTH,
    "intermediate_size": 24,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "max_position_embeddings": 16,
    **SPECIAL_TOKENS,
}
TEXT_AXES = {"input_ids": 1, "attention_mask": 1}


@dataclass(frozen=True)
class Architecture:
    description: str
    build: Callable[[], nn.Module]
    # The model's arguments, in order, for a batch size and a length (of a sequence, or of an image's side).
    inputs: Callable[[int, int], dict[str, Tensor]]
    legacy_opset: int
    dynamo_opset: int | None
    # The axis of each input that holds the length, where it is dynamic. Axis 0 is always a dynamic batch.
    length_axes: dict[str, int] = field(default_factory=dict)
    # Off, the exporters fold nothing, which keeps BatchNorm apart from the convolution before it.
    optimize: bool = True


class Adapter(nn.Module):
    """Gives a transformers model two positional arguments and a single output."""

    def __init__(self, model: nn.Module, keywords: Callable[[Tensor, Tensor], dict[str, Any]], output: str) -> None:
        super().__init__()
        self.model, self.keywords, self.output = model, keywords, output

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.model(**self.keywords(first, second))[self.output]


def encoder_keywords(ids: Tensor, mask: Tensor) -> dict[str, Any]:
    return {"input_ids": ids, "attention_mask": mask}


def decoder_keywords(ids: Tensor, mask: Tensor) -> dict[str, Any]:
    return encoder_keywords(ids, mask) | {"use_cache": False}


def generation_keywords(ids: Tensor, mask: Tensor) -> dict[str, Any]:
    """Counts positions from the end of each row's left padding."""
    return decoder_keywords(ids, mask) | {"position_ids": (mask.cumsum(1) - 1).clamp(min=0)}


def whisper_keywords(mel: Tensor, ids: Tensor) -> dict[str, Any]:
    # Without a mask, transformers calls torch.diff, which the legacy exporter lacks.
    return {"input_features": mel, "decoder_input_ids": ids, "decoder_attention_mask": ids != 0, "use_cache": False}


def fuse_batch_norms(model: nn.Module) -> nn.Module:
    """Folds each BatchNorm into the convolution before it, so that the folded weights are the parameters."""
    for sequence in [module for module in model.eval().modules() if isinstance(module, nn.Sequential)]:
        for index, (conv, norm) in enumerate(pairwise(list(sequence))):
            if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                sequence[index] = nn.utils.fuse_conv_bn_eval(conv, norm)
                sequence[index + 1] = nn.Identity()
    return model.requires_grad_()  # Fusing makes biases that do not train.


def images(side: int) -> Callable[[int, int], dict[str, Tensor]]:
    return lambda batch, _: {"image": torch.randn(batch, 3, side, side)}


def tall_images(batch: int, length: int) -> dict[str, Tensor]:
    return {"image": torch.randn(batch, 3, 2 * length + 1, 14)}


def features(batch: int, length: int) -> dict[str, Tensor]:
    return {"features": torch.randn(batch, length, WIDTH)}


def tokens(batch: int, length: int) -> Tensor:
    return torch.randint(3, VOCABULARY - 1, (batch, length))


def row_lengths(batch: int, length: int) -> Tensor:
    """Distinct lengths that are not in descending order; the longest is `length`."""
    return (length - 2 * torch.arange(batch)).roll(1)


def padded_tokens(batch: int, length: int, *, left: bool = False) -> dict[str, Tensor]:
    mask = (torch.arange(length) < row_lengths(batch, length)[:, None]).long()
    mask = mask.flip(1) if left else mask
    return {"input_ids": tokens(batch, length) * mask, "attention_mask": mask}


def swin() -> nn.Module:
    return models.SwinTransformer([2, 2], 8, [2, 1], [2, 2], [3, 3], mlp_ratio=2.0, num_classes=5)


def efficientnet() -> nn.Module:
    blocks = [FusedMBConvConfig(2, 3, 1, 8, 8, 1), MBConvConfig(2, 5, 2, 8, 16, 2)]
    return models.EfficientNet(blocks, dropout=0.0, num_classes=5, last_channel=16)


def shufflenet() -> nn.Module:
    return fuse_batch_norms(models.ShuffleNetV2([2, 2, 1], [8, 16, 16, 24, 24], num_classes=5))


class DeepLab(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(nn.Conv2d(3, 6, 3, padding=1), nn.Hardswish(), nn.MaxPool2d(2, ceil_mode=True))
        self.coarse = nn.Sequential(nn.Conv2d(6, 8, 3, 2, 1), nn.Mish())
        self.pyramid = ops.FeaturePyramidNetwork([6, 8], 8)
        self.context = fuse_batch_norms(ASPP(8, [2, 3], 8))
        self.classes = nn.Conv2d(8, 4, 1)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(image)
        levels = self.pyramid({"fine": fine, "coarse": self.coarse(fine)})
        resize = partial(functional.interpolate, size=image.shape[-2:])
        return (
            resize(self.classes(self.context(levels["fine"])), mode="bilinear", align_corners=True),
            resize(levels["coarse"], mode="bicubic"),
        )


class SpatialTransformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(3, 4, 3, padding=1)
        self.locate = nn.Sequential(nn.Conv2d(4, 4, 3), nn.ReLU(), nn.AvgPool2d(4), nn.Flatten(), nn.Linear(16, 6))
        self.flow = nn.Conv2d(4, 2, 3, padding=1)
        self.classify = nn.Linear(4 * 6 * 6, 5)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        maps = self.stem(image)
        theta = torch.eye(2, 3) + 0.3 * self.locate(maps).tanh().view(-1, 2, 3)
        grid = functional.affine_grid(theta, [image.shape[0], 4, 6, 6], align_corners=False)
        crop = functional.grid_sample(maps, grid, align_corners=False)
        moved = grid + 0.2 * self.flow(crop).permute(0, 2, 3, 1)
        warped = functional.grid_sample(maps, moved, padding_mode="border", align_corners=True)
        return self.classify(crop.flatten(1)), warped


class DetectionHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(3, 6, 3, 2, 1)
        self.objectness = nn.Conv2d(6, 2, 1)
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(6 * 3 * 3, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 4))
        corners = torch.rand(2 * 8 * 8, 2) * 9
        self.register_buffer("anchors", torch.cat([corners, corners + 2 + 6 * torch.rand_like(corners)], 1))

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        maps = self.stem(image).tanh()
        scores, chosen = self.objectness(maps).flatten(1).sigmoid().topk(4)
        boxes = self.anchors[chosen.flatten()]
        owners = torch.arange(image.shape[0])[:, None].expand(-1, 4).reshape(-1, 1).to(boxes.dtype)
        regions = ops.roi_align(maps, torch.cat([owners, boxes], 1), 3, 0.5, sampling_ratio=2, aligned=True)
        shift, growth = self.head(regions).chunk(2, 1)
        size = (boxes[:, 2:] - boxes[:, :2]) * growth.clamp(max=0.5).exp()
        return scores, torch.stack([boxes[:, :2] + shift, size], 1), chosen


class Translator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(VOCABULARY, WIDTH)
        self.transformer = nn.Transformer(WIDTH, 2, 1, 1, 24, dropout=0.0, batch_first=True)
        self.project = nn.Linear(WIDTH, VOCABULARY)

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        padding = source == 0
        hidden = self.transformer(
            self.embed(source),
            self.embed(target),
            tgt_mask=torch.full((target.shape[1], target.shape[1]), -math.inf).triu(1),
            src_key_padding_mask=padding,
            memory_key_padding_mask=padding,
            tgt_is_causal=False,
        )
        return self.project(hidden).log_softmax(-1)


def whisper() -> nn.Module:
    stacks = {"layers": 1, "attention_heads": 2, "ffn_dim": 24}
    config = transformers.WhisperConfig(
        vocab_size=VOCABULARY,
        num_mel_bins=6,
        d_model=WIDTH,
        max_source_positions=8,
        max_target_positions=12,
        decoder_start_token_id=1,
        begin_suppress_tokens=None,
        tie_word_embeddings=False,
        **{f"{stack}_{key}": value for stack in ("encoder", "decoder") for key, value in stacks.items()},
        **SPECIAL_TOKENS,
    )
    model = transformers.WhisperForConditionalGeneration(config)
    return Adapter(model, whisper_keywords, "logits")


def deberta() -> nn.Module:
    config = transformers.DebertaV2Config(
        relative_attention=True, position_buckets=6, pos_att_type=["p2c", "c2p"], **TEXT_CONFIG
    )
    return Adapter(transformers.DebertaV2Model(config), encoder_keywords, "last_hidden_state")


def clip_text() -> nn.Module:
    config = transformers.CLIPTextConfig(projection_dim=8, **TEXT_CONFIG)
    return Adapter(transformers.CLIPTextModelWithProjection(config), encoder_keywords, "text_embeds")


def clip_tokens(batch: int, length: int) -> dict[str, Tensor]:
    inputs = padded_tokens(batch, length)
    inputs["input_ids"][torch.arange(batch), row_lengths(batch, length) - 1] = SPECIAL_TOKENS["eos_token_id"]
    return inputs


def gpt_neox() -> nn.Module:
    config = transformers.GPTNeoXConfig(attn_implementation="eager", **TEXT_CONFIG)
    return Adapter(transformers.GPTNeoXForCausalLM(config), decoder_keywords, "logits")


def qwen3() -> nn.Module:
    config = transformers.Qwen3Config(attn_implementation="sdpa", num_key_value_heads=1, head_dim=8, **TEXT_CONFIG)
    return Adapter(transformers.Qwen3ForCausalLM(config), generation_keywords, "logits")


class MaskedQwen3(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.decoder = qwen3()

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        return self.decoder(input_ids, attention_mask) * attention_mask[..., None]


class DiffusionBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.time = nn.Sequential(nn.Linear(8, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))
        self.stem = nn.Conv2d(3, 8, 3, padding=1)
        self.down = nn.Sequential(nn.GroupNorm(2, 8), nn.SiLU(), nn.Conv2d(8, 8, 3, 2, 1), nn.GroupNorm(4, 8))
        self.qkv = nn.Conv2d(8, 24, 1)
        self.out = nn.Sequential(nn.GroupNorm(4, 16), nn.SiLU(), nn.Conv2d(16, 3, 3, 1, 1, padding_mode="replicate"))

    def forward(self, image: Tensor, timestep: Tensor) -> Tensor:
        angles = timestep[:, None] * torch.exp(torch.arange(4) * (-math.log(1000) / 4))
        scale, shift = self.time(torch.cat([angles.sin(), angles.cos()], 1))[:, :, None, None].chunk(2, 1)
        skip = self.stem(image)
        hidden = functional.silu(self.down(skip) * (1 + scale) + shift)
        query, key, value = self.qkv(hidden).reshape(-1, 3, 2, 4, 16).transpose(-1, -2).unbind(1)
        attended = functional.scaled_dot_product_attention(query, key, value)
        hidden = hidden + attended.transpose(-1, -2).reshape(-1, 8, 4, 4)
        return self.out(torch.cat([functional.interpolate(hidden, scale_factor=2.0), skip], 1))


class MixtureOfExperts(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Linear(WIDTH, 8)
        self.router = nn.Linear(8, 4, bias=False)
        self.experts = nn.ModuleList(nn.Sequential(nn.Linear(8, 12), nn.GLU(), nn.Linear(6, 8)) for _ in range(4))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        rows = self.embed(features).flatten(0, 1)
        logits = self.router(rows)
        best, chosen = logits.topk(2)
        gates = torch.zeros_like(logits).scatter(1, chosen, best.softmax(1))
        mixed = torch.zeros_like(rows)
        for index, expert in enumerate(self.experts):
            routed = (chosen == index).any(1).nonzero()[:, 0]
            update = expert(rows[routed]) * gates[:, index][routed, None]
            mixed = mixed.scatter_add(0, routed[:, None].expand_as(update), update)
        return (rows + mixed).view(features.shape[0], -1, 8), logits.logsumexp(1).square().mean()


class PackedLstm(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(VOCABULARY, 6)
        self.lstm = nn.LSTM(6, 5, batch_first=True, bidirectional=True)
        self.tag = nn.Linear(10, 4)

    def forward(self, input_ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        packed = nn.utils.rnn.pack_padded_sequence(self.embed(input_ids), lengths, True, enforce_sorted=False)
        states, (last, _) = self.lstm(packed)
        return self.tag(nn.utils.rnn.pad_packed_sequence(states, batch_first=True)[0]), last


class SelectiveScan(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.expand = nn.Linear(WIDTH, 12)
        self.conv = nn.Conv1d(6, 6, 3, padding=2, groups=6)
        self.select = nn.Linear(6, 6 + 4 + 4)
        self.log_decay = nn.Parameter(torch.zeros(6, 4))
        self.skip = nn.Parameter(torch.ones(6))
        self.project = nn.Linear(6, WIDTH)

    def forward(self, features: Tensor) -> Tensor:
        signal, gate = self.expand(features).chunk(2, -1)
        signal = functional.silu(self.conv(signal.transpose(1, 2))[..., :-2].transpose(1, 2))
        step, write, read = self.select(signal).split([6, 4, 4], -1)
        step = functional.softplus(step)
        decay = (step[..., None] * -self.log_decay.exp()).cumsum(1)
        future = torch.ones(features.shape[1], features.shape[1]).tril() == 0
        transfer = (decay[:, :, None] - decay[:, None]).masked_fill(future[..., None, None], -math.inf).exp()
        states = (transfer * ((step * signal)[..., None] * write[:, :, None])[:, None]).sum(2)
        return self.project((torch.einsum("btdn,btn->btd", states, read) + self.skip * signal) * functional.silu(gate))


class AudioFrontEnd(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.emphasis = nn.Conv1d(1, 1, 5, bias=False)
        self.register_buffer("window", torch.hann_window(16))
        self.register_buffer("mel", (1 - (torch.arange(9) / 1.5 - torch.arange(6)[:, None]).abs()).relu())
        self.conv = nn.Conv1d(6, 8, 3, padding=2, dilation=2)
        self.classify = nn.Linear(16, 4)

    def forward(self, waveform: Tensor) -> Tensor:
        filtered = self.emphasis(waveform[:, None])[:, 0]
        if torch.jit.is_tracing():  # The legacy exporter has no complex tensors.
            spectrum = torch.stft(filtered, 16, 4, window=self.window, return_complex=False)
        else:
            spectrum = torch.view_as_real(torch.stft(filtered, 16, 4, window=self.window, return_complex=True))
        hidden = functional.selu(self.conv((self.mel @ spectrum.square().sum(-1)).clamp(min=1e-5).log10()))
        return self.classify(torch.cat([hidden.amax(2), hidden.std(2)], 1))


ARCHITECTURES = {
    "swin": Architecture("torchvision Swin: padded and shifted windows, relative positions", swin, images(16), 17, 20),
    "efficientnet": Architecture(
        "torchvision EfficientNet with squeeze-and-excitation, BatchNorm kept, graph not optimized",
        efficientnet,
        tall_images,
        15,
        18,
        {"image": 2},
        optimize=False,
    ),
    "shufflenet": Architecture("torchvision ShuffleNetV2, BatchNorm folded", shufflenet, images(48), 10, 19),
    "deeplab": Architecture(
        "Feature pyramid and DeepLabV3 head: dilation; nearest, bilinear and bicubic Resize",
        DeepLab,
        tall_images,
        13,
        19,
        {"image": 2},
    ),
    "spatial_transformer": Architecture(
        "Spatial transformer: affine grid, grid sampling and a learned flow", SpatialTransformer, images(10), 20, 20
    ),
    "detection": Architecture(
        "Detection head: top-k anchors, RoiAlign, box decoding", DetectionHead, images(16), 16, 18
    ),
    "translator": Architecture(
        "nn.Transformer with causal and padding masks",
        Translator,
        lambda batch, length: {"source": padded_tokens(batch, 7)["input_ids"], "target": tokens(batch, 5)},
        14,
        22,  # From 23 on it uses Attention, with a padding mask that ONNX Runtime does not broadcast.
    ),
    "whisper": Architecture(
        "Whisper encoder and decoder with cross-attention",
        whisper,
        lambda batch, length: {"mel": torch.randn(batch, 6, 16), "input_ids": tokens(batch, length)},
        17,
        21,
        {"input_ids": 1},
    ),
    "deberta": Architecture(
        "DeBERTa-v2: disentangled attention, padded batch", deberta, padded_tokens, 15, 18, TEXT_AXES
    ),
    "clip_text": Architecture("CLIP text encoder, pooled at the end token", clip_text, clip_tokens, 18, 23, TEXT_AXES),
    # Rounding absorbs the scores of a fully masked row, but autograd still passes a gradient through the Add:
    # finite differences disagree with this reference.
    "gpt_neox": Architecture(
        "GPT-NeoX with eager attention; left padding masks whole rows",
        gpt_neox,
        partial(padded_tokens, left=True),
        16,
        20,
        TEXT_AXES,
    ),
    "qwen3": Architecture(
        "Qwen3 with scaled_dot_product_attention; left padding masks whole rows",
        qwen3,
        partial(padded_tokens, left=True),
        18,
        None,  # Its file does not compute what PyTorch does on fully masked rows.
        TEXT_AXES,
    ),
    "qwen3_masked": Architecture(
        "Qwen3 on a left-padded batch, with the logits of the padding multiplied by 0",
        MaskedQwen3,
        partial(padded_tokens, left=True),
        14,
        23,
        TEXT_AXES,
    ),
    "diffusion": Architecture(
        "Diffusion U-Net block: timestep sinusoids, GroupNorm, SiLU, attention",
        DiffusionBlock,
        lambda batch, _: {"image": torch.randn(batch, 3, 8, 8), "timestep": torch.randint(1, 50, (batch,))},
        18,
        21,
    ),
    "experts": Architecture(
        "Mixture of experts: top-k routing, NonZero, scatter", MixtureOfExperts, features, 16, 18, {"features": 1}
    ),
    "packed_lstm": Architecture(
        "Bidirectional LSTM over a packed, unsorted batch",
        PackedLstm,
        lambda batch, length: {"input_ids": tokens(batch, length), "lengths": row_lengths(batch, length)},
        14,
        None,  # torch.export cannot trace a packed sequence.
        {"input_ids": 1},
    ),
    "mamba": Architecture(
        "Mamba-like selective scan written with cumulative sums", SelectiveScan, features, 14, 22, {"features": 1}
    ),
    "stft": Architecture(
        "Audio classifier: learned filter, STFT, log-mel bands, statistics pooling",
        AudioFrontEnd,
        lambda batch, length: {"waveform": torch.randn(batch, 8 * length)},
        17,
        18,
        {"waveform": 1},
    ),
}
