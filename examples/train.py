"""Trains a classifier of 28 x 28 images to tell a bright top half from a bright bottom half.

Usage: train.py MODEL.onnx TRAINED.onnx
"""

import sys

import numpy as np
import ongrad as og

labels = np.arange(16) % 2
images = np.zeros((16, 1, 28, 28), np.float32)
images[labels == 1, :, :14] = images[labels == 0, :, 14:] = 1

model = og.Model.load(sys.argv[1])
trainer = og.Trainer(model, loss="cross_entropy", optimizer=og.optim.AdamW(1e-3))
history = trainer.fit(og.DataLoader({"x": images}, labels, batch_size=16), epochs=30)
print(f"loss after {len(history.step_losses)} steps: {history.losses[-1]:.4f}")
model.save(sys.argv[2])
