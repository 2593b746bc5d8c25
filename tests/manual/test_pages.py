"""Every code block of the manual has a test, its excerpts are true, and its links lead somewhere."""

import re
import textwrap
from urllib.parse import unquote

import pytest
from manual import PAGES, QUOTING_PAGE, ROOT, TUTORIALS, blocks_of, parse, read

EVERYWHERE = {"python", "text"}
"""test_python_samples.py runs the first on any page. The second is for diagrams and outputs."""

COVERED = {
    "README.md": {"sh"},  # the packages' tests
    "docs/packages.md": {"sh"},
    **{page: {"sh"} for page in TUTORIALS.values()},
    "docs/c.md": {"c"},  # test_c_samples.py
    "docs/rust.md": {"rust"},  # the crate's tests
    "docs/dotnet.md": {"csharp"},  # the .NET tests
    "docs/command-line.md": {"sh"},  # the command line's tests
    "docs/distributed.md": {"sh"},  # test_distributed_samples.py
    QUOTING_PAGE: {"cpp"},  # below
}


@pytest.mark.parametrize("page", PAGES)
def test_every_block_is_of_a_kind_that_a_test_runs(page):
    covered = EVERYWHERE | COVERED.get(page, set())
    uncovered = [block for block in read(page).blocks if block.language not in covered]
    assert [f"{page}:{block.line}: {block.language or 'no language'}" for block in uncovered] == []


@pytest.mark.parametrize(
    ("language", "files"), [("cpp", "core/ops/*.cc"), ("python", "tests/python/operator_cases/*.py")]
)
def test_the_example_operator_stands_in_the_sources_as_quoted(language, files):
    sources = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob(files))
    excerpts = blocks_of(QUOTING_PAGE, language)
    assert excerpts
    for excerpt in excerpts:
        assert any("\n" + textwrap.indent(excerpt.code, " " * depth) in sources for depth in range(9)), excerpt.code


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = ((ROOT / page).parent / path).resolve() if path else ROOT / page
    if not (target.is_relative_to(ROOT) and target.exists()):
        return False
    return not anchor or (target.suffix == ".md" and anchor in read(target).anchors)


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_resolves(page):
    relative = [link for link in read(page).links if not re.match(r"\w+:", link)]
    assert [link for link in relative if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {link.partition("#")[0] for link in read("README.md").links}
    assert set(PAGES) - linked == {"README.md"}


@pytest.mark.parametrize("link", ["missing.md", "#missing", "training.md#missing", "../LICENSE#top", "../.."])
def test_a_broken_link_is_found(link):
    assert not resolves("docs/models.md", link)


def test_blocks_anchors_and_links_are_found_in_each_of_their_forms():
    lines = [
        "# The `fit`, again",
        "    indented",
        "",
        "- An item with [a",
        "    link](a.md#b), ![a picture](c.svg) and `[code](d.md)`",
        "  ```python",
        "  # [no heading](e.md)",
        "  ```",
        "## The `fit`, again",
        "~~~",
        "bare",
        "~~~",
        "[name]: f.md",
    ]
    page = parse("\n".join(lines))
    assert [(block.line, block.language) for block in page.blocks] == [(2, "indented"), (7, "python"), (11, "")]
    assert page.blocks[1].code == "# [no heading](e.md)\n"
    assert page.anchors == ["the-fit-again", "the-fit-again-1"]
    assert page.links == ["a.md#b", "c.svg", "f.md"]
