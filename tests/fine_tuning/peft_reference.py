"""Prints PEFT's logits after some tokens as JSON, with a folder's adapters: peft_reference.py NAME FOLDER IDS."""

import json
import sys

import peft
import torch
import transformers

name, folder, ids = sys.argv[1:]
model = peft.PeftModel.from_pretrained(
    transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32), folder
)
with torch.no_grad():
    print(json.dumps(model(torch.tensor([json.loads(ids)])).logits[0, -1].tolist()))
