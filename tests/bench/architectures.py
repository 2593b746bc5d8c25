"""Architectures that people fine-tune, from torchvision, timm and transformers, with random weights and no dropout."""

import torch
from networks import CLASSES
from torch import nn


def from_timm(name: str) -> nn.Module:
    import timm

    return timm.create_model(name, num_classes=CLASSES)


def from_torchvision(name: str) -> nn.Module:
    import torchvision

    return torchvision.models.get_model(name, num_classes=CLASSES)


class UNet(nn.Module):
    """One level, around the `inner` ones, which work at half the resolution."""

    def __init__(self, before: int, width: int, *inner: int) -> None:
        super().__init__()
        self.entry = self.stage(before, width)
        if inner:
            self.inner = nn.Sequential(
                nn.MaxPool2d(2), UNet(width, *inner), nn.Upsample(scale_factor=2.0, mode="bilinear")
            )
            self.exit = self.stage(inner[0] + width, width)

    @staticmethod
    def stage(before: int, after: int) -> nn.Module:
        layers = [[nn.Conv2d(each, after, 3, padding=1), nn.GroupNorm(8, after), nn.SiLU()] for each in (before, after)]
        return nn.Sequential(*layers[0], *layers[1])

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.entry(x)
        return self.exit(torch.cat([self.inner(x), x], 1)) if hasattr(self, "inner") else x


def segmenter(*widths: int) -> nn.Module:
    return nn.Sequential(UNet(3, *widths), nn.Conv2d(widths[0], CLASSES, 1))


class TextClassifier(nn.Module):
    """It reads the mean of the tokens, or else the first. Token 0 is padding."""

    def __init__(self, kind: str, takes_mean: bool, **settings: float) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        self.encoder, self.takes_mean = AutoModel.from_config(AutoConfig.for_model(kind, **settings)), takes_mean
        self.encoder.pooler = None
        self.head = nn.Linear(self.encoder.config.hidden_size, CLASSES)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        mask = (ids > 0).long()
        states = self.encoder(input_ids=ids, attention_mask=mask)[0]
        return self.head((states * mask[:, :, None]).sum(1) / mask.sum(1)[:, None] if self.takes_mean else states[:, 0])


class LanguageModel(nn.Module):
    def __init__(self, kind: str, **settings: float) -> None:
        from transformers import AutoConfig, AutoModelForCausalLM

        super().__init__()
        self.decoder = AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, use_cache=False, **settings))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.decoder(input_ids=ids, attention_mask=torch.ones_like(ids))[0].flatten(0, 1)


def minilm() -> nn.Module:
    sizes = {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": 6, "num_attention_heads": 12}
    return TextClassifier("bert", True, **sizes, hidden_dropout_prob=0, attention_probs_dropout_prob=0)


def distilbert() -> nn.Module:
    return TextClassifier("distilbert", False, n_layers=3, dropout=0, attention_dropout=0)


def smollm() -> nn.Module:
    sizes = {"vocab_size": 49152, "hidden_size": 576, "intermediate_size": 1536, "num_hidden_layers": 4}
    return LanguageModel("llama", **sizes, num_attention_heads=9, num_key_value_heads=3, tie_word_embeddings=True)


def gpt2() -> nn.Module:
    return LanguageModel("gpt2", n_layer=3, resid_pdrop=0, embd_pdrop=0, attn_pdrop=0)
