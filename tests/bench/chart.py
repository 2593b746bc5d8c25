"""Draws the results of step_time.py that have every peer: chart.py RESULTS.json CHART.svg."""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

COLOURS = {"PyTorch": "#d55e00", "torch.compile": "#e69f00", "JAX": "#0072b2"}


def draw(results: dict[str, dict[str, list[float]]], path: Path) -> None:
    plt.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "", "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, axes = plt.subplots(figsize=(8.5, 3.4), layout="constrained")
    for place, (peer, colour) in enumerate(COLOURS.items(), -1):
        ratios = np.array([np.median(each[peer]) for each in results.values()])
        bars = axes.bar(np.arange(len(results)) + 0.28 * place, ratios - 1, 0.26, bottom=1, color=colour, label=peer)
        axes.bar_label(bars, [f"{ratio:.{int(ratio < 10)}f}" for ratio in ratios], fontsize=8, padding=1)
    axes.set(yscale="log", ylabel="Times faster that Ongrad is", title="A training step, against each peer")
    axes.set_yticks([1, 2, 5, 10, 20, 50], ["1", "2", "5", "10", "20", "50"])
    axes.set_xticks(range(len(results)), results)
    axes.minorticks_off()
    axes.legend(frameon=False, ncols=len(COLOURS))
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    ratios = {name: result["ratios"] for name, result in json.loads(Path(sys.argv[1]).read_text()).items()}
    if complete := {name: each for name, each in ratios.items() if len(each) == len(COLOURS)}:
        draw(complete, Path(sys.argv[2]))
