"""Prints PyTorch's losses for the steps of examples/text_classifier.py, from a file of its head and batches."""

import json
import sys

import numpy as np
import torch
from transformers import AutoModel

given = {name: torch.from_numpy(array) for name, array in np.load(sys.argv[1]).items()}
rate, head_rate, total_steps = given["settings"].tolist()
encoder = AutoModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2", add_pooling_layer=False).eval()
head = [given[name].requires_grad_() for name in ("head.weight", "head.bias")]
optimizer = torch.optim.AdamW([{"params": encoder.parameters()}, {"params": head, "lr": head_rate}], lr=rate)
schedule = torch.optim.lr_scheduler.LambdaLR(
    optimizer, lambda step: (step + 1) / 10 if step < 10 else 1 - (step - 10) / (total_steps - 10)
)
losses: list[float] = []
while f"labels{len(losses)}" in given:
    ids, mask, labels = (given[f"{name}{len(losses)}"] for name in ("input_ids", "attention_mask", "labels"))
    steps = encoder(input_ids=ids, attention_mask=mask).last_hidden_state
    embeddings = (steps * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    loss = torch.nn.functional.cross_entropy(torch.nn.functional.linear(embeddings, *head), labels)
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *head], 1)
    optimizer.step()
    schedule.step()
    losses.append(loss.item())
print(json.dumps(losses))
