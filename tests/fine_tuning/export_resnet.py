"""Exports timm's pretrained ResNet-18 the ordinary way, at batch size 1. Usage: export_resnet.py MODEL.onnx"""

import sys

import timm
import torch

model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
torch.onnx.export(model, (torch.zeros(1, 3, 224, 224),), sys.argv[1])
