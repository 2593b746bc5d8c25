"""Times an epoch of `ongrad.training` and of scikit-learn's own SGD on one MLPRegressor, in alternating rounds.

Each round is a whole call of `fit`, so set-up counts on both sides.
"""

import time
import warnings

import numpy as np
from ongrad.training import LearningRateSGDNesterov, OrtGradientForwardBackwardOptimizer
from skl2onnx import to_onnx
from sklearn.datasets import make_regression
from sklearn.neural_network import MLPRegressor

ROUNDS, EPOCHS, BATCH_SIZE, RATE = 9, 20, 10, 1e-3


def compare(features: int, hidden: tuple[int, ...]) -> str:
    X, y = make_regression(2000, n_features=features, random_state=0)
    X, y = X.astype(np.float32), (y / y.std()).astype(np.float32)
    theirs = MLPRegressor(
        hidden_layer_sizes=hidden,
        solver="sgd",
        alpha=0,
        batch_size=BATCH_SIZE,
        learning_rate_init=RATE,
        max_iter=1,
        n_iter_no_change=EPOCHS,
    )
    onx = to_onnx(theirs.fit(X, y), X[:1])
    theirs.set_params(max_iter=EPOCHS)

    def fit_ours() -> None:
        rate = LearningRateSGDNesterov(RATE, learning_rate="constant")
        ours = OrtGradientForwardBackwardOptimizer(
            onx, max_iter=EPOCHS, batch_size=BATCH_SIZE, learning_rate=rate, warm_start=True
        )
        losses = ours.fit(X, y).train_losses_
        assert losses[-1] < losses[0]

    times = np.zeros((ROUNDS, 2))
    for index in np.ndindex(times.shape):
        start = time.perf_counter()
        theirs.fit(X, y) if index[1] else fit_ours()
        times[index] = 1e3 * (time.perf_counter() - start) / EPOCHS
    assert theirs.n_iter_ == EPOCHS
    ratios = times[:, 1] / times[:, 0]
    name = "-".join(map(str, (features, *hidden, 1)))
    our_time, their_time = np.median(times, axis=0)
    speedup = f"{np.median(ratios):.1f} ({ratios.min():.1f} to {ratios.max():.1f})"
    return f"| {name} | {our_time:.3g} | {their_time:.3g} | {speedup} |"


def main() -> None:
    warnings.simplefilter("ignore")
    print("\n| MLPRegressor | Ongrad, ms | scikit-learn, ms | Times faster (range) |\n|---|---|---|---|")
    for features, hidden in (10, (10, 10)), (100, (50, 10)), (10, (100,)):
        print(compare(features, hidden), flush=True)


if __name__ == "__main__":
    main()
