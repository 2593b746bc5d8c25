"""Follows each tutorial in an empty folder, with the wheel and nothing of ./dev's in reach."""

import re

import pytest
from manual import TUTORIALS, read
from packages import run_as_a_user


def output_of(page, folder):
    blocks = [block for block in read(page).blocks if block.language != "text"]
    steps = [block.code if block.language == "sh" else f"python - <<'END'\n{block.code}END\n" for block in blocks]
    output = run_as_a_user("".join(steps), folder)
    print(output)
    assert "<h2>Curves</h2>" in (folder / "report.html").read_text(encoding="utf-8")
    return output


@pytest.mark.parametrize("page", [TUTORIALS["table"], pytest.param(TUTORIALS["pictures"], marks=pytest.mark.slow)])
def test_a_classifier(page, tmp_path):
    output = output_of(page, tmp_path / "empty")
    assert float(re.search("^scores.* accuracy (.*?),", output, re.MULTILINE)[1]) >= 0.94
    assert ",prediction,confidence" in output


@pytest.mark.slow
def test_the_language_model(tmp_path):
    answer = output_of(TUTORIALS["language-model"], tmp_path / "empty").splitlines()[-1]
    assert answer == read(TUTORIALS["language-model"]).blocks[-1].code.strip()
