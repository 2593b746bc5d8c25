"""Writes one self-contained HTML page: the scores, the curves, the confusion matrix and the worst mistakes."""

import base64
import io
from html import escape
from typing import Any

import matplotlib
import numpy as np
from matplotlib import pyplot

from .._convert import Array
from .._history import History
from .classes import class_columns
from .paths import write_text
from .scoring import Scorer
from .terminal import say

_MOST_CLASSES, _MOST_MISTAKES, _MOST_POINTS, _MOST_LETTERS = 20, 24, 3000, 300
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; color: #1c2430 }
h1, p, td, figure { overflow-wrap: anywhere } h2 { margin-top: 2rem } img { max-width: 100% }
.scores { display: flex; flex-wrap: wrap; gap: 1rem } .scores b { display: block; font-size: 1.7rem }
.scores div, figure { background: #f2f5f9; border-radius: 8px; padding: .7rem 1rem; margin: 0 }
.wide { overflow-x: auto } table { border-collapse: collapse } th { max-width: 11rem; overflow-wrap: break-word }
th, td { padding: .35rem .6rem; border: 1px solid #dde3ea; text-align: center; min-width: 2rem }
.mistakes { display: grid; gap: .7rem; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)) }
figure img { display: block; width: 8rem; height: 8rem; object-fit: contain; margin-bottom: .4rem }
figure p { margin: 0 0 .4rem } small { color: #5a6676 } pre { white-space: pre-wrap; font-size: 13px }
"""


def _image(content: bytes, kind: str, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/{kind};base64,{base64.b64encode(content).decode()}">'


def _plot(figure: Any, description: str) -> str:
    file = io.BytesIO()
    figure.savefig(file, format="svg")
    pyplot.close(figure)
    return _image(file.getvalue(), "svg+xml", description)


def _example(scorer: Scorer, row: int) -> str:
    """What the model saw."""
    data = scorer.data
    if scorer.job.recipe.kind == "pictures":
        from .pictures import thumbnail

        return _image(thumbnail(next(iter(data.inputs.values()))[row]), "jpeg", data.places[row])
    text = "" if data.shown is None else ", ".join(map(str, data.shown[row]))
    return f"<p>{escape(text[:_MOST_LETTERS] + '…' * (len(text) > _MOST_LETTERS))}</p>" if text else ""


def _mistakes(scorer: Scorer, captions: dict[int, tuple[object, object, str]]) -> str:
    """Each caption has the truth, the prediction, and a remark."""
    data = scorer.data
    cards = [
        f"<figure>{_example(scorer, row)}<figcaption>Is <b>{escape(str(truth))}</b><br>"
        f"Predicted <b>{escape(str(guess))}</b>{remark}<br>"
        f"<small>{data.place_name} {escape(str(data.places[row]))}</small></figcaption></figure>"
        for row, (truth, guess, remark) in captions.items()
    ]
    return "<h2>Worst mistakes</h2>" + (
        f'<div class="mistakes">{"".join(cards)}</div>' if cards else "<p>There are none.</p>"
    )


def _confusion(classes: Array, truth: Array, guesses: Array) -> str:
    wrong = truth != guesses
    errors = np.bincount(np.concatenate([truth[wrong], guesses[wrong]]), minlength=len(classes))
    present = np.union1d(truth, guesses)
    shown = np.sort(present[np.argsort(-errors[present], kind="stable")[:_MOST_CLASSES]])
    names = [escape(str(classes[column])) for column in shown]
    rows = [f"<tr><th></th>{''.join(f'<th>{name}</th>' for name in names)}<th>Recall</th></tr>"]
    for column, name in zip(shown, names, strict=True):
        counts = np.bincount(guesses[truth == column], minlength=len(classes))
        total = max(counts.sum(), 1)
        cells = (
            f'<td style="background: rgb({"46 160 110" if other == column else "220 70 60"} / '
            f'{0.12 * (counts[other] > 0) + 0.55 * counts[other] / total:.2f})">{counts[other]:,}</td>'
            for other in shown
        )
        recall = f"{counts[column] / total:.0%}" if counts.any() else ""
        rows.append(f"<tr><th>{name}</th>{''.join(cells)}<td>{recall}</td></tr>")
    cut = f" It shows the {len(shown)} of {len(present):,} classes with the most mistakes." * (
        len(shown) < len(present)
    )
    return (
        f"<h2>Confusion matrix</h2><p>A row is the true class, and a column the predicted one.{cut}</p>"
        f'<div class="wide"><table>{"".join(rows)}</table></div>'
    )


def _true_columns(scorer: Scorer, classes: Array) -> Array:
    """-1 for a row whose label is ignored."""
    labels = scorer.data.labels.reshape(len(scorer.data), -1)
    if scorer.data.has_names:
        return class_columns(classes, scorer.data)
    if labels.shape[1] > 1:
        return np.asarray(labels.argmax(1))
    columns = {name: column for column, name in enumerate(classes.tolist())}
    columns.pop(scorer.job.loss_options(scorer.data).get("ignored_label"), None)
    return np.array([columns.get(label, -1) for label in labels[:, 0].tolist()])


def _classification(scorer: Scorer, classes: Array) -> str:
    chances, truth = scorer.outputs(), _true_columns(scorer, classes)
    guesses, counts = chances.argmax(1), truth >= 0
    wrong = np.flatnonzero((guesses != truth) & counts)
    worst = wrong[np.argsort(chances[wrong, truth[wrong]], kind="stable")[:_MOST_MISTAKES]]
    captions = {
        int(row): (classes[truth[row]], classes[guesses[row]], f" at {chances[row].max():.0%}") for row in worst
    }
    return _confusion(classes, truth[counts], guesses[counts]) + _mistakes(scorer, captions)


def _regression(scorer: Scorer) -> str:
    guesses, truth = scorer.outputs().ravel(), scorer.objective.target(scorer.data).ravel()
    figure, panel = pyplot.subplots(figsize=(5, 5), layout="tight")
    step = len(truth) // _MOST_POINTS + 1
    panel.axline((truth[0], truth[0]), slope=1, color="grey", linewidth=1)
    panel.scatter(truth[::step], guesses[::step], s=10, alpha=0.5)
    panel.set(xlabel="true", ylabel="predicted")
    worst = np.argsort(-np.abs(guesses - truth), kind="stable")[:_MOST_MISTAKES]
    captions: dict[int, tuple[object, object, str]] = {
        int(row): (f"{truth[row]:.6g}", f"{guesses[row]:.6g}", "") for row in worst
    }
    return f"<h2>Predictions</h2>{_plot(figure, 'Predicted against true values')}{_mistakes(scorer, captions)}"


def write_report(
    path: str,
    model: str,
    scored: str,
    scorer: Scorer,
    notes: list[str],
    history: History | None,
    scores: dict[str, float] | None = None,
) -> None:
    matplotlib.use("svg")
    objective = scorer.objective
    tiles = "".join(f"<div><b>{value:.4g}</b>{name}</div>" for name, value in (scores or scorer.scores()).items())
    parts = [
        f"<h1>{escape(model)}</h1><p>On {len(scorer.data):,} examples of {escape(scored)}:</p>",
        f'<div class="scores">{tiles}</div>',
    ]
    if history is not None and history.losses:
        parts.append(f"<h2>Curves</h2>{_plot(history.plot(), 'The scores after each epoch')}")
    if objective.classes is not None:
        parts.append(_classification(scorer, objective.classes))
    elif objective.metric == "mae" and np.prod(objective.row_shape) == 1:
        parts.append(_regression(scorer))
    log = escape("\n".join(notes))
    write_text(
        path,
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{escape(model)}</title><style>{_STYLE}</style>\n{''.join(parts)}<h2>Log</h2><pre>{log}</pre></html>\n",
    )
    say(f"report: {path}")
