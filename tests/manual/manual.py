"""Reads the manual's pages and their code blocks, and makes the files and arrays that the samples assume."""

import re
import shutil
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
MODEL = ROOT / "examples/fashion_cnn.onnx"
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
TUTORIALS = {name: f"docs/tutorial-{name}.md" for name in ("pictures", "table", "language-model")}
QUOTING_PAGE = "docs/adding-an-operator.md"
"""Its blocks are excerpts of the sources, and no programs."""


@dataclass(frozen=True)
class Block:
    page: str
    section: str
    """The anchor of the heading above it."""
    line: int
    """Of its first line of code, from 1."""
    language: str
    """As its fence says, or "indented"."""
    code: str


@dataclass(frozen=True)
class Page:
    blocks: list[Block]
    anchors: list[str]
    links: list[str]


def anchor_of(heading, taken):
    """As GitHub makes it."""
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", heading)
    plain = re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")
    candidates = [plain, *(f"{plain}-{repeat + 1}" for repeat in range(len(taken)))]
    return next(anchor for anchor in candidates if anchor not in taken)


def parse(text, page=""):
    blocks, anchors, prose = [], [], [""]
    lines = enumerate(text.splitlines(), 1)
    for number, line in lines:
        section = anchors[-1] if anchors else ""
        if fence := re.fullmatch(r"[ >]*(`{3,}|~{3,})\s*([^`]*)", line):
            code = []
            for _, inner in lines:
                if inner.strip(" >") == fence[1]:
                    break
                code.append(inner + "\n")
            else:
                raise ValueError(f"{page}:{number}: this block has no end")
            blocks.append(Block(page, section, number + 1, fence[2].strip(), textwrap.dedent("".join(code))))
            line = ""
        elif heading := re.fullmatch(r"#+ (.*)", line):
            anchors.append(anchor_of(heading[1], anchors))
            prose.append(line)
            line = ""
        elif re.match(r"( {4}|\t)\s*\S", line) and not prose[-1].strip():
            blocks.append(Block(page, section, number, "indented", line))
        prose.append(line)
    outside_code = re.sub(r"`[^`]*`", "", "\n".join(prose))
    links = re.findall(r"(?:\]\(|^\[[^]\n]+\]: +|\b(?:src|href)=\")([^\s)\"]+)", outside_code, re.MULTILINE)
    return Page(blocks, anchors, links)


def read(page):
    return parse((ROOT / page).read_text(encoding="utf-8"), page)


def blocks_of(page, language):
    return [block for block in read(page).blocks if block.language == language]


def arrays():
    """Noisy images of five classes, each of which has a bright stripe of its own."""
    labels = np.arange(256) % 5
    images = np.random.default_rng(0).uniform(0, 0.3, (len(labels), 1, 28, 28)).astype(np.float32)
    for image, label in zip(images, labels, strict=True):
        image[:, 5 * label : 5 * label + 5] += 0.7
    return {"images": images, "labels": labels}


def copy_model(folder):
    shutil.copy(MODEL, folder / "model.onnx")


def loss_of(model):
    """The cross-entropy on `arrays()`. The untrained model's is about log(10)."""
    data = arrays()
    logits = model.run(data["images"])["logits"].astype(np.float64)
    return np.mean(np.log(np.exp(logits).sum(axis=1)) - logits[np.arange(len(logits)), data["labels"]])


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
