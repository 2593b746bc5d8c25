"""Fits scikit-learn's MLPRegressor, exported by skl2onnx, with onnxcustom's training classes.

The import from `ongrad.training` is all that differs from the same program for onnxcustom.
"""

import warnings

import numpy as np
import onnxruntime
from ongrad.training import LearningRateSGDNesterov, OrtGradientForwardBackwardOptimizer
from skl2onnx import to_onnx
from sklearn.datasets import make_regression
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPRegressor


def main() -> None:
    np.random.seed(0)
    X, y = make_regression(1000, n_features=10, bias=2)
    X_train, X_test, y_train, y_test = train_test_split(X.astype(np.float32), (y / 100).astype(np.float32))

    with warnings.catch_warnings(action="ignore"):  # One pass only gives the network its shape.
        network = MLPRegressor(hidden_layer_sizes=(10, 10), max_iter=1).fit(X_train, y_train)
    onx = to_onnx(network, X_train[:1], target_opset=15)

    optimizer = OrtGradientForwardBackwardOptimizer(
        onx,
        device="cpu",
        learning_rate=LearningRateSGDNesterov(1e-2, nesterov=True, momentum=0.9),
        warm_start=True,
        max_iter=50,
        batch_size=10,
    )
    optimizer.fit(X_train, y_train, X_val=X_test, y_val=y_test)
    first, *_, last = optimizer.train_losses_
    print(f"Training loss: {first:.4f} in the first epoch, {last:.4f} in the last")

    session = onnxruntime.InferenceSession(optimizer.get_trained_onnx().SerializeToString())
    print(f"Held-out R2 in ONNX Runtime: {r2_score(y_test, session.run(None, {'X': X_test})[0]):.4f}")


if __name__ == "__main__":
    main()
